import csv
import json
from io import StringIO

import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st

from sdne_core.errors import InputError
from sdne_core.io import preview
from tests.io.reading import column, expected, links, read, upload, written

AWKWARD = [
    "007",
    "7",
    "NA",
    "null",
    "1e5",
    "1.0",
    "a b",
    "#x",
    "é",
    "東",
    "<b>x</b>",
    "=1+1",
    "a,b",
]
UNRULY = ['say "hi"', " a", "a;b", "a&amp;b", "[1]", "# c", "source"]
MATRIX = np.array([[0, 2, 0, 0], [2, 0, 1, 0], [0, 1, 0, 0.5], [0, 0, 0.5, 0]])


def with_networkx(write):
    return lambda graph: written(lambda file: write(graph, file))


def as_json(convert):
    return lambda graph: json.dumps(convert(graph))


def as_csv(graph):
    text = StringIO()
    rows = [("source", "target", "weight"), *graph.edges(data="weight")]
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue()


WITH_ATTRIBUTES = {
    "graphml": with_networkx(nx.write_graphml_xml),
    "gexf": with_networkx(nx.write_gexf),
    "gml": with_networkx(nx.write_gml),
    "pajek": with_networkx(nx.write_pajek),
    "node-link": as_json(nx.node_link_data),
    "adjacency": as_json(nx.adjacency_data),
    "cytoscape": as_json(nx.cytoscape_data),
}
WRITERS = {
    **WITH_ATTRIBUTES,
    "dicts": as_json(nx.to_dict_of_dicts),
    "records": lambda graph: nx.to_pandas_edgelist(graph).to_json(orient="records"),
    "parquet": lambda graph: written(nx.to_pandas_edgelist(graph).to_parquet),
    "csv": as_csv,
    "matrix": lambda graph: nx.to_pandas_adjacency(graph).to_csv(quoting=csv.QUOTE_NONNUMERIC),
}


@pytest.mark.parametrize("format", WRITERS)
@given(data=st.data())
def test_random_graphs_with_awkward_ids_round_trip(format, data):
    ids = st.sampled_from(AWKWARD if format == "pajek" else AWKWARD + UNRULY)
    pairs = st.lists(ids, min_size=2, max_size=2, unique=True).map(lambda p: tuple(sorted(p)))
    weights = data.draw(st.dictionaries(pairs, st.sampled_from([0.5, 1.0, 3.0]), min_size=1))
    graph = nx.Graph((a, b, {"weight": weight}) for (a, b), weight in weights.items())
    found = read(WRITERS[format](graph))
    assert links(found) == weights
    assert sorted(found.node_ids) == sorted(graph)


@pytest.mark.parametrize("format", WITH_ATTRIBUTES)
def test_attributes_and_lone_nodes_come_along(format):
    graph = nx.karate_club_graph()
    graph.add_node(34, club="Officer")
    found = read(WITH_ATTRIBUTES[format](graph), name="misleading.csv")
    assert found.class_column == "club"
    assert column(found, "club") == {str(node): club for node, club in graph.nodes(data="club")}
    assert found.adjacency.sum() == 2 * graph.size("weight")


@pytest.mark.parametrize(
    "write",
    [nx.write_edgelist, nx.write_weighted_edgelist, nx.write_adjlist, nx.write_multiline_adjlist],
)
@pytest.mark.parametrize("make", [nx.karate_club_graph, nx.les_miserables_graph])
def test_networkx_text_output(write, make):
    graph = make()
    weighted = write is not nx.write_adjlist
    assert links(read(with_networkx(write)(graph))) == {
        tuple(sorted((str(a), str(b)))): weight if weighted else 1
        for a, b, weight in graph.edges(data="weight")
    }


@pytest.mark.parametrize(
    "data",
    [
        written(np.save, MATRIX),
        written(np.savez, features=np.ones((4, 9)), adj=MATRIX),
        written(np.save, np.array([[0, 1, 2], [1, 2, 1], [2, 3, 0.5], [1, 0, 2]])),
        written(np.savez, edge_index=[[0, 1, 2], [1, 2, 3]], edge_weight=[2, 1, 0.5]),
        written(np.savetxt, MATRIX),
        *(
            written(sp.save_npz, sp.coo_array(MATRIX).asformat(layout))
            for layout in ("csr", "csc", "coo", "dia", "bsr")
        ),
        written(scipy.io.savemat, {"W": MATRIX, "about": "text"}),
        written(scipy.io.savemat, {"network": sp.csc_matrix(MATRIX)}, do_compression=True),
        written(scipy.io.savemat, {"Problem": {"title": "x", "A": sp.csc_matrix(MATRIX)}}),
    ],
    ids=lambda _: "",
)
def test_arrays_number_their_nodes_from_zero(data):
    assert links(read(data)) == expected("0-1:2 1-2 2-3:0.5")


@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
@pytest.mark.parametrize("matrix", [MATRIX, sp.coo_matrix(MATRIX)], ids=["array", "coordinate"])
def test_matrix_market_numbers_its_nodes_from_one(matrix, symmetry):
    data = written(scipy.io.mmwrite, matrix, symmetry=symmetry)
    assert links(read(data)) == expected("1-2:2 2-3 3-4:0.5")


def test_a_mat_file_gives_its_labels():
    group = sp.csc_matrix([[1, 0], [1, 1], [0, 1], [0, 0]])
    graph = read(written(scipy.io.savemat, {"net": MATRIX, "group": group, "age": [5, 6, 7, 8]}))
    assert graph.nodes["group"].tolist() == [("0",), ("0", "1"), ("1",), None]
    assert graph.nodes["age"].tolist() == [5, 6, 7, 8]
    assert graph.class_column == "group"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n*Arcs\n*Edgeslist\n1 2 3\n', "a-b a-c"),
        ("% hello\n*Network n\n*vertices 3\n*Arcs\n1 2 4 c Red\n*Edges\n2 3\n", "1-2:4 2-3"),
        ("*Vertices 3\r\n*Matrix\r\n0 2 0\r\n2 0 1\r\n0 1 0\r\n", "1-2:2 2-3"),
        ("*Vertices 3 1\n*Matrix\n1 5\n*Partition p\n*Vertices 3\n1\n", "1-2 1-3:5"),
        ("%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 1\n", "1-2 1-3"),
        (
            "graph [ node [id 5] node [id 9] edge [source 5 target 9] edge [source 5 target 9] ]",
            "5-9",
        ),
        (
            'graph[node[id 0 label "é" graphics [x 1]] node[id 1 label b] edge[source 0 target 1]]',
            "é-b",
        ),
        (
            '{"nodes":[{"name":"a"},{"name":"b"}],"links":[{"source":0,"target":1,"value":3}]}',
            "a-b:3",
        ),
        ('{"nodes":[{"id":1},{"id":0},{"id":2}],"links":[{"source":0,"target":2}]}', "0-2"),
        (
            '{"nodes":[{"key":"a"}],"edges":[{"from":"a","to":1.50,"attributes":{"weight":2}}]}',
            "a-1.50:2",
        ),
        ('{"graph":{"nodes":{"a":{},"b":{}},"edges":[{"source":"a","target":"b"}]}}', "a-b"),
        ('{"a": ["b", "c"], "b": []}', "a-b a-c"),
        ("[[1, 2], [2, 3, 4]]", "1-2 2-3:4"),
        (
            '\n<graphml><key id="w" for="edge" attr.name="weight"><default>2</default></key><graph>'
            '<edge source="a" target="b"/><edge source="b" target="c"><data key="w">5</data></edge>'
            "</graph></graphml>",
            "a-b:2 b-c:5",
        ),
    ],
)
def test_dialects(text, wanted):
    assert links(read(text)) == expected(wanted)


def test_yed_labels_are_display_names():
    node = '<node id="n{}"><data key="g"><y:ShapeNode><y:NodeLabel>{}</y:NodeLabel></y:ShapeNode>'
    nodes = "".join(node.format(*pair) + "</data></node>" for pair in enumerate(["Ann", "Bob"]))
    text = f'<graphml xmlns:y="y"><graph>{nodes}<edge source="n0" target="n1"/></graph></graphml>'
    assert read(text).names == ["Ann", "Bob"]


def test_the_weight_attribute_can_be_chosen():
    data = WRITERS["graphml"](nx.Graph([("a", "b", {"weight": 2, "km": 7})]))
    assert links(read(data, weight="km")) == expected("a-b:7")
    assert links(read(data, weight="none")) == expected("a-b")
    shown = preview(upload(data), weight="km")
    assert shown.settings.format == "graphml"
    assert shown.rows.to_dict("records") == [{"source": "a", "target": "b", "weight": "7"}]


@pytest.mark.parametrize("format", ["graphml", "gexf", "gml", "node-link", "parquet"])
def test_a_truncated_file_is_refused(format):
    data = WRITERS[format](nx.karate_club_graph())
    with pytest.raises(InputError, match=r"cut short|not valid GML"):
        read(data[: len(data) * 3 // 4])


def test_a_truncated_matrix_market_file_is_refused():
    with pytest.raises(InputError, match="declares 3 entries and holds 2"):
        read("%%MatrixMarket matrix coordinate pattern general\n3 3 3\n1 2\n2 3\n")
