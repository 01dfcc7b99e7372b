"""Never a wrong graph: it is read right, or there is a question or a refusal with a remedy."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io

from sdne_core.errors import InputError
from sdne_core.io import AmbiguousInput, FixableInput, ReadSettings, preview, sniff, split_offer
from sdne_core.io import read as read_exactly
from tests.io.reading import column, expected, links, read, upload, workbook, written, zipped
from tests.io.test_read_tables import CLEAN, SPELLINGS, WEIGHTED

RNG = np.random.default_rng(0)
ENDS = RNG.permutation(list(nx.gnm_random_graph(30, 70, seed=1).edges))
A, B = ENDS.T
PLAIN = {tuple(sorted((str(a), str(b)))): 1 for a, b in ENDS}
CODES = np.arange(70) % 4


def table(*columns, header=False, sep=" "):
    return pd.DataFrame(dict(enumerate(columns))).to_csv(index=False, header=header, sep=sep)


@pytest.mark.parametrize(
    "data",
    [
        written(np.savetxt, ENDS),
        written(np.savetxt, ENDS.T),
        pd.DataFrame(ENDS.T).to_csv(index=False, header=False),
        pd.DataFrame(ENDS.T).to_csv(index=False),
        pd.DataFrame(ENDS.T).to_csv(),
        "70\n" + table(A, B, CODES),
        table(A, B, np.arange(70) // 3 * 20),
        table(A, B, 1990 + CODES),
        table(A, B, np.arange(70) ** 0.5),
        table(A, B, 20240101 + CODES),
        table(A, B, RNG.permutation(70) + 1),
        table(A, B, B + 500),
        table(np.arange(70) + 1, A, B, header=["Edge", "Node1", "Node2"]),
        table(2000 + CODES, A, B, header=["year", "who", "whom"]),
    ],
    ids=lambda _: "",
)
def test_times_and_ids_are_no_weights_and_ends_are_found(data):
    assert links(read(data)) == PLAIN


@pytest.mark.parametrize(
    "data",
    [
        table(A, CODES, B),
        table(A, B, CODES),
        table(100 + CODES, 7, A, B),
        table(np.arange(70), A, B),
    ],
    ids=lambda _: "",
)
def test_the_true_reading_is_among_those_offered(data):
    with pytest.raises(AmbiguousInput) as caught:
        read(data)
    assert any(links(read(data, **answer)) == PLAIN for answer in caught.value.readings.values())


def test_ordinary_weights_stay_weights():
    for weights in (CODES + 1, RNG.integers(1, 100, 70), np.sort(CODES + 1)[::-1], RNG.random(70)):
        assert read(table(A, B, weights)).adjacency.sum() == pytest.approx(2 * weights.sum())


def test_a_note_offers_the_column_that_was_not_taken_for_weights():
    data = table(A, B, 1990 + CODES)
    (answer,) = (a for note in read(data).notes for a in split_offer(note)[1].values())
    assert read(data, **answer).adjacency.max() == 1993


def test_users_and_items_of_the_same_number():
    data = table(A % 8 + 1, B % 15 + 1, CODES + 1, 900_000_000 + A * B)
    with pytest.raises(AmbiguousInput, match="bipartite=true"):
        read(data)
    with pytest.raises(AmbiguousInput, match="bipartite=true"):
        read(table(A % 8 + 1, B % 15 + 1, header=["student", "course"]))
    assert read(data, bipartite=True).n_nodes == len(set(A % 8)) + len(set(B % 15))
    assert len(links(read("1 1 2\n2 1\n3\n", format="adjacency-list", bipartite=True))) == 3


def test_routes_and_airports_without_headers():
    code = np.array([f"P{n}" for n in range(30)])
    routes = table("Z", 11, code[A], A + 1, code[B], B + 1, "", 0, ["X"] * 69 + [""], sep=",")
    names, lands = [f"Port {n}" for n in range(30)], [f"Land {n % 3}" for n in range(30)]
    graph = read(routes, table(np.arange(30) + 1, names, lands, code, sep=","))
    assert links(graph) == {(f"P{a}", f"P{b}"): 1 for a, b in PLAIN}
    assert graph.names[0] == f"Port {A[0]}"
    assert len(graph.labels.names) == 3


def test_tuples_as_ids():
    grid = nx.grid_2d_graph(2, 3)
    nx.set_edge_attributes(grid, 2, "weight")
    for write in (nx.write_weighted_edgelist, nx.write_edgelist, nx.write_adjlist):
        found = links(read(written(lambda file, write=write: write(grid, file))))
        assert found.keys() == {(str(a), str(b)) for a, b in grid.edges}


@pytest.mark.parametrize("row", ["d,e,1,f,2", "d,e,heavy", '"d,e,1'])
@pytest.mark.parametrize("header", ["", "source,target,weight\n"])
def test_a_damaged_row_can_be_skipped_and_is_counted(header, row):
    rows = CLEAN.partition("\n")[2]
    data = f"{header}{rows * 3}{row}\n{rows * 3}"
    with pytest.raises(FixableInput, match=f"Line {13 + bool(header)}") as caught:
        read(data)
    graph = read(data, **caught.value.readings["skip 1 such row"])
    assert links(graph) == {pair: 6 * weight for pair, weight in expected(WEIGHTED).items()}
    assert graph.n_nodes == 4
    assert "Skipped 1 damaged row" in " ".join(graph.notes)


def test_formulas_without_results_are_not_taken_for_gaps():
    data = workbook(S=[["from", "to", "weight"], ["a", "b", "=1+1"], ["b", "c", "=2+1"]])
    with pytest.raises(FixableInput, match="formula with no saved result") as caught:
        read(data)
    assert links(read(data, **caught.value.readings["read it without weights"])) == expected(
        "a-b b-c"
    )
    assert (
        read(
            workbook(S=[["from", "to", "n"], ["a", "b", 2], ["b", "c", 1], ["Total", None, "=C2"]])
        ).n_edges
        == 2
    )


def test_node_tables_that_count_from_another_number():
    nodes = "id,class\n1,first\n2,second\n3,first\n"
    path = np.eye(3, k=1)
    assert column(read(written(scipy.io.savemat, {"A": path}), nodes), "class")["1"] == "second"
    with pytest.raises(AmbiguousInput, match="counts from 1 and the graph from 0"):
        read("0,1\n1,2\n", nodes)
    assert column(read("0,1\n1,2\n", nodes, node_id_offset=0), "class")["1"] == "first"


def test_codes_and_words_in_node_tables():
    graph = read("1,2\n2,3\n3,4\n", "id,class\n1,1.1\n2,1.10\n3,1.1\n4,1.10\n")
    assert graph.labels.names == ["1.1", "1.10"]
    words = list(RNG.integers(2, size=(12, 30)))
    assert read(table(A, B), table(np.arange(30), *words)).class_column is None
    assert len(read(table(A, B), table(np.arange(30), *words, CODES[:30])).labels.names) == 4


def test_a_packed_table_that_does_not_fit_is_mentioned():
    data = zipped({"edges.csv": CLEAN, "nodes.csv": "id,x\np,1\nq,2\n"})
    assert "Could not join" in " ".join(read(data).notes)
    assert "'nodes.csv'" in read(data, node_sheet="none").notes[-1]


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ("graph { a -- b }", {"separator": "comma"}),
        ("graph { a -- b }", {"bipartite": True}),
        (SPELLINGS["matrix"], {"weight": "b"}),
        (SPELLINGS["Excel"], {"encoding": "gbk"}),
        (CLEAN, {"sheet": "2"}),
        (CLEAN, {"id_column": "2"}),
        (CLEAN, {"split_value": "2"}),
        (CLEAN, {"link_ends": "ids"}),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_setting_that_cannot_apply_is_refused(data, settings):
    with pytest.raises(FixableInput, match="cannot apply") as caught:
        read(data, **settings)
    assert read(data, **caught.value.readings["read it without"]).n_edges


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_read_gives_the_graph_from_what_sniff_found(spelling):
    file = upload(SPELLINGS[spelling])
    found = sniff(file)
    assert found.evidence.keys() == found.settings.changed_text().keys()
    assert all(found.evidence.values())
    assert links(read_exactly(file, found.settings)) == expected(WEIGHTED)


def test_read_never_guesses():
    graph = read_exactly(upload(CLEAN), ReadSettings())
    assert links(graph) == expected("source-target a-b b-c a-c c-d")


def test_columns_can_be_named():
    nodes = "1,Al,x\n2,Bo,y\n3,Cy,x\n"
    shown = preview(
        upload("1,9,2\n2,8,3\n"),
        upload(nodes),
        column_names="from,,to",
        node_column_names="id,,team",
    )
    assert shown.columns == ["from", "column 2", "to"]
    assert shown.nodes.columns == ["id", "column 2", "team"]
    assert (shown.settings.target, shown.settings.class_column) == ("to", "team")


@pytest.mark.parametrize(
    ("data", "arcs"),
    [
        ("a,b\nb,a\nb,c\n", {"ab", "ba", "bc"}),
        ("a,b\nb,a\n", None),
        ("from,to,direction\na,b,undirected\n", None),
        ('{"options":{"type":"undirected"},"edges":[{"source":"a","target":"b"}]}', None),
        ("% sym unweighted\na b\nb c\n", None),
        ("Source,Target,Type\na,b,Undirected\nb,c,Directed\n", {"ab", "ba", "bc"}),
        ('*Vertices 3\n1 "a"\n2 "b"\n3 "c"\n*Edges\n1 2\n*Arcs\n3 2\n', {"ab", "ba", "cb"}),
        *(
            (written(lambda file, w=write, k=kind: w(k(["ab", "cb"]), file)), arcs)
            for write in (nx.write_graphml_xml, nx.write_gexf, nx.write_gml)
            for kind, arcs in ((nx.DiGraph, {"ab", "cb"}), (nx.Graph, None))
        ),
    ],
    ids=lambda _: "",
)
def test_arcs_are_kept_as_the_file_gave_them(data, arcs):
    graph = read(data)
    if arcs is None:
        assert graph.arcs is None
    else:
        ids = np.array(graph.node_ids)
        assert set(map("".join, ids[np.argwhere(graph.arcs)])) == arcs
        assert f"{graph.n_one_way} of them listed one way only" in " ".join(graph.notes)


def test_a_plain_list_can_be_declared_undirected():
    graph = read("a,b\nb,c\n", link_direction="drop")
    assert (graph.arcs, links(graph)) == (None, expected("a-b b-c"))
    assert "without direction" in " ".join(graph.notes)


def test_one_table_is_split_by_a_column():
    data = "from,to,book\na,b,10\nb,c,2\nc,d,2\n"
    assert preview(upload(data), split_column="book").split_values == {"2": 2, "10": 1}
    graph = read(data, split_column="book", split_value=2)
    assert (links(graph), graph.node_ids) == (expected("b-c c-d"), list("bcd"))
    assert (
        read("graph { a -- b [y=1]; b -- c [y=2] }", split_column="y", split_value=1).n_nodes == 2
    )
    with pytest.raises(InputError, match="No link has '3'"):
        read(data, split_column="book", split_value=3)
