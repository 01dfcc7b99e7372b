"""Exports give ids back exactly, and never hand a spreadsheet a formula."""

import codecs
import csv
from dataclasses import replace
from io import BytesIO, StringIO
from urllib.parse import unquote

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st

from sdne_core import Graph, InputError, Run, project, read_graph
from sdne_core.io import Upload, read_vector_file
from sdne_core.io.exports import write_export
from sdne_core.io.writers import tables
from sdne_core.settings.sdne import SDNESettings

AWKWARD = [
    "=1+1",
    "@x",
    "+a",
    "-b",
    "-5",
    "007",
    "NA",
    "a b",
    "a\tb",
    "a\nb",
    '"q", r',
    "'=2",
    "50%",
    "%20",
    "<b>x</b>",
    "![x](y)",
    "é中",
    "$x^$",
    "_y",
]
ids = st.lists(
    st.sampled_from(AWKWARD)
    | st.text(st.characters(exclude_categories=["Cc", "Cs", "Cn"]), min_size=1, max_size=6),
    min_size=3,
    max_size=12,
    unique=True,
)


def run_with(node_ids):
    n, random = len(node_ids), np.random.default_rng(len(node_ids))
    upper = sp.triu(sp.random(n, n, 0.3, rng=n) + sp.eye(n, k=1), 1).astype(np.float32)
    nodes = pd.DataFrame({"=class": node_ids[::-1], "x": np.arange(n)})
    graph = Graph(
        adjacency=(upper + upper.T).tocsr(), node_ids=node_ids, nodes=nodes, class_column="=class"
    )
    embedding = random.normal(size=(n, 3)).astype(np.float32)
    return Run(
        graph=graph, settings=SDNESettings(), embedding=embedding, layout=project(embedding, "pca")
    )


def exported(run, kind):
    write_export(run, kind, buffer := BytesIO())
    return buffer.getvalue()


@given(ids)
def test_machine_formats_give_every_id_and_number_back(node_ids):
    run = run_with(node_ids)
    arrays = np.load(BytesIO(exported(run, "embedding.npz")), allow_pickle=False)
    assert list(arrays["ids"]) == node_ids
    np.testing.assert_array_equal(arrays["embedding"], run.embedding)

    lines = [line.split() for line in exported(run, "embedding.w2v").decode().splitlines()[1:]]
    assert [unquote(line[0]) for line in lines] == node_ids
    np.testing.assert_array_equal(np.float32([line[1:] for line in lines]), run.embedding)

    rows = exported(run, "metadata.tsv").decode().splitlines()[1:]
    assert [unquote(row.split("\t")[0]) for row in rows] == node_ids
    vectors = np.loadtxt(BytesIO(exported(run, "vectors.tsv")), np.float32, delimiter="\t")
    np.testing.assert_array_equal(vectors, run.embedding)


@given(ids)
def test_graphml_reads_back_here_and_in_networkx(node_ids):
    run = run_with(node_ids)
    data = exported(run, "graph.graphml")
    again = read_graph(Upload("graph.graphml", data))
    assert again.node_ids == node_ids
    assert (again.adjacency != run.graph.adjacency).nnz == 0
    theirs = nx.read_graphml(BytesIO(data))
    assert list(theirs) == node_ids
    assert {"x", "y", "node_x"} <= theirs.nodes[node_ids[0]].keys()


def test_gephi_gets_names_as_labels_and_no_column_as_a_drawing_property():
    run = run_with(["a", "b", "c"])
    nodes = pd.DataFrame({"name": ["Al", "Bo", "Cy"], "label": list("ppq"), "X": 7, "Size": 2})
    graph = replace(run.graph, nodes=nodes, class_column="label", name_column="name")
    data = exported(replace(run, graph=graph), "graph.graphml")
    values = nx.read_graphml(BytesIO(data)).nodes["c"]
    assert values.keys() == {"label", "x", "y", "name", "node_label", "node_X", "node_Size"}
    assert (values["label"], values["node_label"], values["node_X"]) == ("Cy", "q", 7)


def test_excel_is_told_of_utf8_only_where_it_matters():
    data = exported(run_with(["é", "松", "c"]), "map.csv")
    assert data.startswith(codecs.BOM_UTF8)
    assert pd.read_csv(BytesIO(data))["id"].tolist() == ["é", "松", "c"]
    assert exported(run_with(["a", "b", "c"]), "map.csv").startswith(b"id,")


@given(ids)
def test_exported_vectors_read_back(node_ids):
    run = run_with(node_ids)
    for kind in ("embedding.csv", "embedding.npz", "embedding.w2v", "vectors.tsv"):
        names = Upload("", exported(run, "metadata.tsv")) if kind == "vectors.tsv" else None
        again = read_vector_file(Upload(kind, exported(run, kind)), names)
        assert again.ids == node_ids
        np.testing.assert_array_equal(again.matrix, run.embedding)


def test_gensim_opens_the_word2vec_file(tmp_path):
    KeyedVectors = pytest.importorskip("gensim.models").KeyedVectors
    run = run_with(AWKWARD)
    (tmp_path / "v").write_bytes(exported(run, "embedding.w2v"))
    np.testing.assert_array_equal(
        KeyedVectors.load_word2vec_format(tmp_path / "v")["007"], run.embedding[5]
    )


@pytest.mark.parametrize("kind", ["embedding.csv", "map.csv"])
def test_spreadsheets_get_no_formula(kind):
    text = exported(run_with(AWKWARD), kind).decode("utf-8-sig")
    rows = list(csv.reader(StringIO(text, newline="")))
    assert rows[0][0] == "id"
    assert [row[0] for row in rows[1:]] == [
        "'=1+1",
        "'@x",
        "'+a",
        "'-b",
        *AWKWARD[4:11],
        "''=2",
        *AWKWARD[12:],
    ]
    for cell in (cell for row in rows for cell in row if cell[:1] in tuple("=+-@")):
        assert np.isfinite(float(cell))


def test_pictures_show_names_as_typed():
    run = run_with(AWKWARD)
    assert exported(run, "map.png").startswith(b"\x89PNG")
    drawing = exported(run, "map.svg").decode()
    assert all(f"<!-- {name} -->" in drawing for name in ("$x^$", "_y", "&lt;b&gt;x&lt;/b&gt;"))
    page = exported(run, "map.html").decode()
    assert "<b>x</b>" not in page and "<script src" not in page


def test_what_cannot_be_written_is_named():
    with pytest.raises(InputError, match="XML cannot hold"):
        exported(run_with(["a", "b", "c\x01"]), "graph.graphml")
    with pytest.raises(InputError, match="Choose from"):
        exported(run_with(["a", "b", "c"]), "map.gif")


def test_a_long_table_is_written_in_parts_and_in_order(monkeypatch):
    table = pd.DataFrame({"id": AWKWARD, "y": np.arange(len(AWKWARD)) / 7}, index=AWKWARD[::-1])
    whole = tables.table_bytes(table)
    monkeypatch.setattr(tables, "_CELLS_AT_ONCE", 3)
    assert tables.table_bytes(table) == whole
    assert pd.read_csv(BytesIO(whole))["y"].tolist() == pytest.approx(table["y"].tolist())
