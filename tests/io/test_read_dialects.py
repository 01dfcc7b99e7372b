"""One graph in the formats and dialects that other programs write."""

import json

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp

from sdne_core.errors import InputError
from tests.io.reading import column, expected, links, read, workbook, written, zipped

EDGES = [("a", "b", 2), ("b", "c", 3), ("c", "a", 1), ("c", "d", 4)]
WANTED = expected("a-b:2 b-c:3 a-c c-d:4")
NUMBERED = [("abcd".index(a), "abcd".index(b), weight) for a, b, weight in EDGES]
KINDS = dict(zip("abcd", "xxyy", strict=True))
CSR = sp.csr_matrix(nx.to_numpy_array(nx.DiGraph((a, b, {"weight": w}) for a, b, w in EDGES)))
TABLE = "source,target,weight\n" + "".join(f"{a},{b},{w}\n" for a, b, w in EDGES)
NODES = "id,group\n" + "".join(f"{node},{kind}\n" for node, kind in KINDS.items())


def lines(form, rows):
    return "".join(form.format(*row) + "\n" for row in rows)


FILES = {
    "dot": '/* ours */\ndigraph "G 1" {\n  rankdir=LR; node [shape=box]; edge [weight=1]\n'
    '  a [group=x]; "b" [group="x", label=<<b>B</b>>] // two\n  c [group=y] d [group=y]\n'
    "  a:n -> b [weight=2]; b->c [color=red weight=3]\n  c -> a\n  c -> {d} [weight=4]\n}\n",
    "gdf": "nodedef>name VARCHAR,group VARCHAR,note VARCHAR\n"
    + lines("{},{},'so, it is'", KINDS.items())
    + "edgedef>node1 VARCHAR,node2 VARCHAR,weight DOUBLE\n"
    + lines("{},{},{}", EDGES),
    "xgmml": '<graph label="g" xmlns="http://www.cs.rpi.edu/XGMML">\n'
    + lines(
        '<node id="{}" label="{}"><att name="group" value="{}"/></node>',
        ((at, *item) for at, item in enumerate(KINDS.items())),
    )
    + lines('<edge source="{}" target="{}"><att name="weight" value="{}"/></edge>', NUMBERED)
    + "</graph>",
    "cx": json.dumps(
        [
            {"numberVerification": [{"longNumber": 1}]},
            {"nodes": [{"@id": at, "n": node} for at, node in enumerate(KINDS)]},
            {"edges": [{"@id": 9 + w, "s": a, "t": b} for a, b, w in NUMBERED]},
            {"nodeAttributes": [{"po": n, "n": "group", "v": "xxyy"[n]} for n in range(4)]},
            {"edgeAttributes": [{"po": 9 + w, "n": "weight", "v": w} for *_, w in NUMBERED]},
        ]
    ),
    "cx2": json.dumps(
        [
            {"CXVersion": "2.0"},
            {"attributeDeclarations": [{"nodes": {"name": {"a": "n"}, "group": {"a": "g"}}}]},
            {"nodes": [{"id": at, "v": {"n": n, "g": KINDS[n]}} for at, n in enumerate(KINDS)]},
            {"edges": [{"id": w, "s": a, "t": b, "v": {"weight": w}} for a, b, w in NUMBERED]},
        ]
    ),
    "flat elements": json.dumps(
        {
            "elements": [{"data": {"id": node, "group": kind}} for node, kind in KINDS.items()]
            + [{"data": {"source": a, "target": b, "weight": w}} for a, b, w in EDGES]
        }
    ),
    "vosviewer": json.dumps(
        {
            "network": {
                "items": [{"id": node, "group": kind} for node, kind in KINDS.items()],
                "links": [{"source_id": a, "target_id": b, "strength": w} for a, b, w in EDGES],
            }
        }
    ),
    "networkx 1": json.dumps(
        {
            "nodes": [{"id": node, "group": kind} for node, kind in KINDS.items()],
            "links": [{"source": a, "target": b, "weight": w} for a, b, w in NUMBERED],
        }
    ),
    "pajek below prose": "Our network, from May\n\n*Vertices 4\n"
    + lines('{} "{}" group {}', ((at, *item) for at, item in enumerate(KINDS.items(), 1)))
    + "*Edges\n"
    + lines("{} {} {}", ((a + 1, b + 1, w) for a, b, w in NUMBERED)),
    "csr arrays": written(
        np.savez,
        IDs=list(KINDS),
        data=CSR.data,
        indices=CSR.indices,
        indptr=CSR.indptr,
        group=list("xxyy"),
    ),
    "mat with names": written(
        scipy.io.savemat, {"A": CSR, "names": np.array(list(KINDS), object), "group": list("xxyy")}
    ),
    "packed tables": zipped({"net/nodes.csv": NODES, "net/edges.csv": TABLE}),
    "graph-tool": zipped(
        {
            "edges.csv": "# source, target, weight\n" + lines("{},{},{}", EDGES),
            "nodes.csv": "# index, name, group\n" + lines("{0},Mr {0},{1}", KINDS.items()),
        }
    ),
    "two rows of headers": workbook(
        Edges=[["", "", "Other"], ["Vertex 1", "Vertex 2", "Edge Weight"], *EDGES],
        Vertices=[["Vertex", "group"], *KINDS.items()],
    ),
    "sheets": workbook(
        Sheet1=[["from", "to", "weight"], *EDGES], Nodes=[["id", "group"], *KINDS.items()]
    ),
}


@pytest.mark.parametrize("format", FILES)
def test_links_weights_and_classes(format):
    graph = read(FILES[format])
    assert links(graph) == WANTED
    assert (graph.class_column, column(graph, "group")) == ("group", KINDS)


@pytest.mark.parametrize("orient", ["columns", "split", "records", "values"])
def test_pandas_json(orient):
    frame = nx.to_pandas_edgelist(nx.Graph((a, b, {"weight": w}) for a, b, w in EDGES))
    assert links(read(frame.to_json(orient=orient))) == WANTED


def test_dot_chains_groups_and_clusters():
    graph = read("graph { subgraph cluster_l { a -- b -- c } {a b} -- {x; y}; lone }")
    assert links(graph) == expected("a-b b-c a-x a-y b-x b-y")
    assert (column(graph, "cluster")["b"], graph.node_ids[-1]) == ("cluster_l", "lone")
    with pytest.raises(InputError, match="cut short"):
        read("graph { a -- b")


@pytest.mark.parametrize("ids", [[2, 0, 3, 1], [4, 1, 3, 2]])
def test_old_networkx_links_count_positions_even_where_ids_are_numbers(ids):
    pairs = [(0, 1), (0, 2), (1, 2), (2, 3)]
    wanted = {tuple(sorted((str(ids[a]), str(ids[b])))): 1 for a, b in pairs}
    for ends in (pairs, [(ids[a], ids[b]) for a, b in pairs]):
        edges = [{"source": a, "target": b} for a, b in ends]
        document = {"multigraph": False, "nodes": [{"id": node} for node in ids], "links": edges}
        assert links(read(json.dumps(document))) == wanted


def test_a_tu_archive():
    files = {
        "A": "1, 2\n2, 1\n3, 4\n4, 3\n",
        "graph_indicator": "1\n1\n2\n2\n2\n",
        "node_labels": "0\n1\n0\n1\n1\n",
        "node_attributes": "1, 2\n" * 5,
        "edge_labels": "0\n" * 4,
    }
    graph = read(zipped({f"T/T_{name}.txt": text for name, text in files.items()}))
    assert links(graph) == expected("1-2 3-4")
    assert graph.labels.primary.tolist() == [0, 1, 0, 1, 1]
    assert graph.features.shape == (5, 2)
    assert "Did not use 1 sheet or packed file: 'T/T_edge_labels.txt'." in graph.notes


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("gbk", ["北京", "上海", "广州"]),
        ("shift-jis", ["東京", "大阪", "さいたま"]),
        ("cp1251", ["Москва", "Казань", "Омск"]),
        ("cp1254", ["İstanbul", "Eskişehir", "Muğla"]),
    ],
)
def test_code_pages_are_detected_and_named(encoding, names):
    data = ("source,target\n" + lines("{},hub", zip(names))).encode(encoding)
    assert set(read(data).node_ids) == {*names, "hub"}
    assert f"The text is encoded as {encoding}." in read(data, encoding=encoding).notes
    with pytest.raises(InputError, match="not text in utf-8"):
        read(data, encoding="utf-8")


@pytest.mark.parametrize("form", ["from,to\nAnna,Bob\nBob,{}\n", "{0};Paris;1\nLyon;{0};3\n"])
def test_one_western_accent_is_enough(form):
    for name in ("Niño", "Genève", "Loïc", "Åsa", "Tromsø", "Guimarães", "Château", "Forlì", "£5"):
        assert name in read(form.format(name).encode("cp1252")).node_ids


def test_a_central_european_code_page_can_be_given():
    data = "source,target\nŁódź,Gdańsk\n".encode("cp1250")
    assert read(data, encoding="cp1250").node_ids == ["Łódź", "Gdańsk"]


def test_graphml_in_its_declared_encoding():
    text = '<?xml version="1.0" encoding="GBK"?><graphml><edge source="松" target="梅"/></graphml>'
    assert read(text.encode("gbk")).node_ids == ["松", "梅"]
