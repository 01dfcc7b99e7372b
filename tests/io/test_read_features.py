"""Features, vectors and links that are in memory."""

import json

import numpy as np
import pandas as pd
import pytest
import scipy.io
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.io import read_graph, read_vector_file
from tests.io.reading import expected, links, read, upload, written

EDGES = "from,to\n2,0\n0,1\n1,3\n"
ROWS = np.array([[0.5, 0, 0], [0, 1.5, 0], [0, 0, 2.5], [1.5, 0, 3.5]], np.float32)
FRAME = pd.DataFrame(ROWS, columns=["p", "q", "r"]).rename_axis("id").iloc[::-1]
MATRICES = {
    "csv": FRAME.to_csv(),
    "content": FRAME.assign(c=list("xxyy")).to_csv(sep="\t", header=False),
    "word2vec": "4 3\n" + FRAME.to_csv(sep=" ", header=False),
    "csv with row numbers": FRAME.reset_index().to_csv(),
    "csv with numbered columns": pd.DataFrame(ROWS).to_csv(index=False),
    "json": json.dumps(dict(enumerate(ROWS.tolist()))),
    "without ids": written(np.savetxt, ROWS, delimiter="\t"),
    "npy": written(np.save, ROWS),
    "npz": written(np.savez, ids=FRAME.index, features=FRAME),
    "sparse npz": written(sp.save_npz, sp.csr_matrix(ROWS)),
    "matrix market": written(scipy.io.mmwrite, sp.coo_matrix(ROWS)),
    "DataFrame": FRAME,
    "DataFrame with an id column": FRAME.reset_index(),
    "array": ROWS,
}
NODES = "id,team,age,town,bio\n0,x,10,A,likes graphs\n1,y,30,B,likes maps\n"
NODES += "2,x,,A,draws maps\n3,y,20,A,\n"


def given(source):
    return upload(source) if isinstance(source, str | bytes) else source


def dense(matrix):
    return matrix.toarray() if sp.issparse(matrix) else matrix


@pytest.mark.parametrize("kind", MATRICES)
def test_a_matrix_is_joined_by_id(kind):
    graph = read_graph(upload(EDGES), features=given(MATRICES[kind]))
    assert graph.features.dtype == np.float32
    assert np.array_equal(dense(graph.features), ROWS[[2, 0, 1, 3]])
    vectors = read_vector_file(given(MATRICES[kind]))
    assert np.array_equal(vectors.matrix, ROWS[list(map(int, vectors.ids))])


def test_nodes_without_features_get_zeros_and_are_counted():
    graph = read_graph(upload(EDGES), features=FRAME.drop(index=2))
    assert not dense(graph.features)[0].any()
    assert graph.feature_names == ["p", "q", "r"]
    assert "3 matched, 1 missing from it ('2')" in " ".join(graph.notes)


def test_rows_without_ids_are_never_joined_by_order():
    with pytest.raises(InputError, match="rows have no ids"):
        read_graph(upload("a,b\nb,c\nc,d\n"), features=ROWS)


def test_the_class_is_never_a_feature():
    content = upload(FRAME.assign(c=[0, 1, 0, 1]).to_csv(sep="\t", header=False), "x.content")
    graph = read_graph(upload(EDGES), features=content)
    assert (graph.features.shape[1], graph.labels.primary.tolist()) == (3, [1, 1, 0, 0])
    graph = read_graph(upload(EDGES), upload(NODES), features=FRAME.assign(team=[1, 0, 1, 0]))
    assert graph.feature_names == ["p", "q", "r"]
    assert not any("team" in n for n in read(EDGES, NODES, feature_columns="all").feature_names)
    with pytest.raises(InputError, match="'team' is the class"):
        read(EDGES, NODES, feature_columns="age,team")


def test_chosen_columns_become_numbers_categories_and_words():
    assert read(EDGES, NODES).features is None
    graph = read(EDGES, NODES, feature_columns="age,town,bio")
    found = pd.DataFrame(dense(graph.features), graph.node_ids, graph.feature_names).sort_index()
    assert found["age"].tolist() == [0, 1, 0.5, 0.5]
    assert found["town: B"].tolist() == [0, 1, 0, 0]
    assert found.loc["0", "graphs"] > found.loc["0", "likes"] > found.loc["0", "maps"] == 0


def test_the_graph_file_may_hold_features():
    data = written(np.savez, edge_index=[[2, 0, 1], [0, 1, 3]], x=ROWS, y=[0, 1, 0, 1])
    assert np.array_equal(dense(read(data).features), ROWS)
    assert read(data, feature_columns="none").features is None


@pytest.mark.parametrize(
    "source",
    [
        pd.DataFrame({"to": [0, 1, 3.0], "from": [2, 0, 1], "note": "x"}),
        pd.DataFrame([[2, 0], [0, 1], [1, 3]]),
        pd.DataFrame({"u": [2, 0, 1], "v": [0, 1, 3]}).value_counts().to_frame(),
        pd.DataFrame(sp.coo_matrix(([1] * 3, ([2, 0, 1], [0, 1, 3])), (4, 4)).toarray()),
        np.array([[2, 0, 1], [0, 1, 3]]),
        [(2, 0), (0, 1), (1, 3)],
    ],
    ids=lambda _: "",
)
def test_links_in_memory(source):
    graph = read_graph(source)
    assert links(graph) == expected("0-2 0-1 1-3")
    assert graph.arcs[graph.node_ids.index("2"), graph.node_ids.index("0")] == 1


def test_an_edge_index_keeps_its_row_order():
    assert read_graph(np.array([[4, 1], [1, 2]])).node_ids == list("01234")


def test_json_lists_of_feature_numbers():
    graph = read_graph(upload("a,b\nb,a\n"), features=upload('{"b": [7, 30], "a": [30]}'))
    assert dense(graph.features).tolist() == [[0, 1], [1, 1]]


def test_vectors_with_their_ids_beside_them():
    matrix = upload(written(np.save, ROWS))
    for ids in (list("abcd"), "a\nb\nc\nd\n", written(np.save, list("abcd"))):
        assert read_vector_file(matrix, given(ids)).ids == list("abcd")
    with pytest.raises(InputError, match="3 ids for 4 vectors"):
        read_vector_file(matrix, list("abc"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,p,q\na,1,2\nb,,3\n", "vector of 'b' has a missing"),
        ("id,p,q\na,1,2\na,2,3\n", "Several rows have the id 'a'"),
        ("3 2\na 1 2\nb 2 3\n", "declares 3 rows and 2 follow"),
        ("id,p\na,x\nb,y\n", "no column of numbers"),
    ],
)
def test_unusable_vectors_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_vector_file(upload(text))
