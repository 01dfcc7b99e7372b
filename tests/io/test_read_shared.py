import pandas as pd
import pytest

from sdne_core.errors import InputError
from sdne_core.io import FixableInput, NotUniform, read_graph, read_hypergraph


def test_every_real_file_gives_its_counts_with_no_options(shared):
    folder = shared / "input-files"
    manifest = pd.read_csv(folder / "MANIFEST.tsv", sep="\t").dropna(subset="edges")
    graphs = {name: read_graph(folder / name) for name in manifest["file"]}
    found = {name: (graph.n_nodes, graph.n_edges) for name, graph in graphs.items()}
    assert found == {row.file: (row.nodes, row.edges) for row in manifest.itertuples()}
    assert graphs["quakers-network.graphml"].class_column is None
    assert graphs["Les Miserables.gexf"].names[0] == "Valjean"
    assert (graphs["PPI_subgraph.mat"].labels.counts > 1).sum() == 1584


@pytest.mark.parametrize(
    ("edges", "nodes", "class_column", "classes"),
    [
        ("input-files/brazil-airports.edgelist", "labels-brazil-airports.txt", "label", 4),
        (
            "input-files/political-books-edges.csv",
            "political-books-nodes.csv",
            "political_ideology",
            3,
        ),
        ("input-files/Les Miserables.gexf", None, "modularity_class", 9),
        ("input-files/miserables.json", None, "group", 11),
        ("input-files/PPI_subgraph.mat", None, "group", 50),
        ("datasets/polblogs.gml", None, "value", 2),
        ("datasets/cora.gml", None, "gt", 7),
        ("datasets/wiki-edges.txt", "wiki-labels.txt", "label", 17),
        ("datasets/lastfm-edges.csv", "lastfm-labels.csv", "target", 18),
        ("datasets/blogcatalog-edges.txt", "blogcatalog-labels.txt", "label", 39),
    ],
)
def test_real_classes_are_found(shared, edges, nodes, class_column, classes):
    graph = read_graph(shared / edges, nodes and (shared / edges).with_name(nodes))
    assert (graph.class_column, len(graph.labels.names)) == (class_column, classes)


def test_real_hypergraphs(shared):
    nations = read_hypergraph(shared / "input-files/nations-train.txt")
    assert nations.offsets.tolist() == [0, 14, 69, 83]
    assert len(nations.hyperedges) == 1592
    assert read_hypergraph(shared / "datasets/movielens-train.npz").hyperedges.shape == (38365, 3)
    with pytest.raises(NotUniform, match="402 hyperedges have 1 to 9 nodes"):
        read_hypergraph(shared / "input-files/lesmis.hif.json")


def test_every_reported_input_is_read_right_or_offers_the_right_reading(shared):
    folder = shared / "reported-inputs"
    for row in pd.read_csv(folder / "MANIFEST.tsv", sep="\t").itertuples():
        path = folder / row.file
        nodes = next(folder.glob(f"{path.stem}-nodes.*"), None)
        try:
            graphs = [read_graph(path, nodes, bipartite="bipartite" in row.outcome or None)]
        except FixableInput as error:
            assert " or " in row.outcome, row.file
            graphs = [read_graph(path, nodes, **answer) for answer in error.readings.values()]
        except InputError:
            assert "refused" in row.outcome, row.file
            continue
        assert (row.nodes, row.edges) in [(g.n_nodes, g.n_edges) for g in graphs], row.file


def test_raw_openflights_needs_no_answer(shared):
    files = (shared / f"benchmark-data/openflights-{name}.dat" for name in ("routes", "airports"))
    graph = read_graph(*files)
    row = graph.node_ids.index("KEF")
    assert (graph.n_nodes, graph.n_edges, graph.adjacency.max()) == (3425, 19256, 1)
    assert graph.names[row].startswith("Keflavik")
    assert graph.nodes[graph.class_column][row] == "Iceland"
