import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist

from scripts import derive_airports
from scripts.derive_wordnet import DEBIAN_FOLDER, derive
from sdne_core import Graph, Hypergraph, InputError
from sdne_core.datasets import DATASETS, load_dataset
from sdne_core.datasets.catalogue import TERM_COUNTS
from sdne_core.datasets.download import DATA
from sdne_core.datasets.newsgroups import read_term_counts, term_count_graph
from sdne_core.settings.datasets import PlantedSettings

OFFLINE = [name for name, card in DATASETS.items() if not card.files]
DOWNLOADED = [name for name, card in DATASETS.items() if card.files and not card.digest]


def check_card(name):
    card = DATASETS[name]
    assert card.is_available()
    graph = load_dataset(name)
    if card.kind == "graph":
        assert isinstance(graph, Graph) and graph.n_edges == card.n_links
        assert (graph.adjacency != graph.adjacency.T).nnz == 0
        assert not graph.adjacency.diagonal().any()
        assert (graph.arcs is not None) == card.directed
        assert card.directed or "one way only" not in " ".join(graph.notes)
    else:
        assert isinstance(graph, Hypergraph)
        assert len(graph.hyperedges) + len(graph.held_out) == card.n_links
        assert 0.15 < len(graph.held_out) / card.n_links < 0.25
    assert graph.n_nodes == card.n_nodes == len(graph.nodes)
    assert (graph.labels is None) == (card.labels is None)
    if card.kind == "graph" and card.labels:
        assert graph.labels.counts.all()
    return graph


@pytest.mark.parametrize("name", OFFLINE)
def test_offline_cards_are_true(name):
    graph = check_card(name)
    if isinstance(graph, Hypergraph):
        assert not set(map(tuple, graph.held_out)) & set(map(tuple, graph.hyperedges))


@pytest.mark.parametrize("name", DOWNLOADED)
def test_downloaded_cards_are_true(name, shared, monkeypatch):
    monkeypatch.setenv("SDNE_DATA_DIR", str(shared / "datasets"))
    check_card(name)
    assert all(file.path.stat().st_size == file.size for file in DATASETS[name].files)


def test_every_source_is_listed(shared):
    tables = (shared / "datasets").glob("*SOURCES.tsv")
    sources = pd.concat(pd.read_csv(table, sep="\t") for table in tables)
    sources = sources[sources["dataset"].isin(DOWNLOADED)]
    listed = [(n, f.name, f.sha256, f.url) for n in DOWNLOADED for f in DATASETS[n].files]
    assert sorted(listed) == sorted(sources.iloc[:, :4].itertuples(index=False, name=None))


def test_movie_labels_follow_the_ids(shared, monkeypatch):
    monkeypatch.setenv("SDNE_DATA_DIR", str(shared / "datasets"))
    assert DATASETS["movielens"].is_available()
    graph = load_dataset("movielens")
    genres = graph.nodes.assign(id=graph.node_ids).set_index(["type", "id"])["genres"]
    assert set(genres["movie", "1"]) == {"Adventure", "Children", "Fantasy"}
    assert genres["user"].isna().all()


def test_the_cards_import_nothing_heavy():
    heavy = "{'numpy', 'sklearn', 'networkx', 'torch', 'pooch'}"
    code = f"import sys, sdne_core.datasets; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_names_and_settings_are_checked():
    assert load_dataset(" Karate ").n_nodes == 34
    with pytest.raises(InputError, match="Choose from: airports, digits"):
        load_dataset("judo")
    with pytest.raises(InputError, match="no settings"):
        load_dataset("karate", size=5)
    with pytest.raises(InputError, match="Settings: seed, size"):
        load_dataset("planted", nodes=5)
    with pytest.raises(InputError, match="two nodes"):
        load_dataset("planted", size=10, communities=6)


def test_every_slider_position_is_allowed():
    specs = PlantedSettings.specs()
    assert min(specs["size"].stops) >= 2 * max(specs["communities"].stops)
    for settings_type in filter(None, (card.settings_type for card in DATASETS.values())):
        for name, spec in settings_type.specs().items():
            assert not spec.stops or spec.default in [spec.check(name, at) for at in spec.stops]


def test_digits_links_each_image_to_its_nearest():
    from sklearn.datasets import load_digits

    pixels = load_digits().data
    nearest = np.argsort(cdist(pixels[:200], pixels), axis=1, kind="stable")[:, 1:11]
    assert np.take_along_axis(load_dataset("digits").adjacency[:200].toarray(), nearest, 1).all()


@given(st.integers(2, 9), st.floats(0, 1), st.integers(0, 99))
def test_planted_graphs_follow_their_settings(communities, mixing, seed):
    graph = load_dataset("planted", size=4001, communities=communities, mixing=mixing, seed=seed)
    first, second = (graph.labels.primary[end] for end in graph.adjacency.nonzero())
    assert (first != second).mean() == pytest.approx(mixing, abs=0.02)
    assert graph.degrees.mean() == pytest.approx(12, rel=0.02) and graph.degrees.all()
    assert len(graph.labels.names) == communities and np.ptp(graph.labels.sizes) <= 1


def test_the_seed_alone_decides_a_generated_graph():
    first, again, other = (load_dataset("planted", seed=seed).adjacency for seed in (1, 1, 2))
    assert (first != again).nnz == 0 < (first != other).nnz


@pytest.mark.parametrize("groups", [3, 7, 24])
def test_planted_triples_follow_their_rule(groups):
    graph = load_dataset("planted-triples", size=24, groups=groups, noise=0)
    triples = graph.labels.primary[np.concatenate([graph.hyperedges, graph.held_out])]
    for triple in triples.tolist():
        shared_group = max(triple, key=triple.count)
        assert sorted(triple) == sorted([shared_group] * 2 + [(shared_group + 1) % groups])


def test_airports_are_named_and_placed():
    graph = load_dataset("airports")
    nodes = graph.nodes.set_axis(graph.node_ids)
    assert graph.names[graph.node_ids.index("NAN")] == "Nandi"
    continents = nodes["continent"][["KEF", "HNL", "GRU", "MEX", "DOH", "MRU", "AKL"]]
    assert list(continents) == [
        *("Europe", "North America", "South America", "North America"),
        *("Asia", "Africa", "Oceania"),
    ]
    assert nodes.loc["LHR", ["latitude", "longitude"]].tolist() == [51.471, -0.462]


def test_the_script_derives_the_bundled_airports(shared, tmp_path):
    data = shared / "benchmark-data"
    files = (data / f"openflights-{name}.dat" for name in ("airports", "routes"))
    derive_airports.derive(*files, tmp_path)
    for name in ("airports.csv", "airport-routes.csv"):
        assert (tmp_path / name).read_bytes() == (DATA / name).read_bytes()


def test_words_are_connected_and_named():
    graph = load_dataset("words")
    assert graph.components.max() == 0
    assert graph.nodes["category"][graph.node_ids.index("dog")] == "animal"


@pytest.mark.skipif(not DEBIAN_FOLDER.is_dir(), reason="Debian's wordnet-base is not installed")
def test_the_script_derives_the_bundled_files(tmp_path):
    derive(DEBIAN_FOLDER, tmp_path)
    derived = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert derived == {name: (DATA / name).read_text() for name in derived}
    assert "Copyright 2006 by Princeton University" in derived["WORDNET-LICENSE"]


def test_term_counts_become_tf_idf_cosines():
    counts = np.random.default_rng(0).poisson(0.7, (40, 60))
    counts[0] = 0
    vectors = counts[1:] * (np.log(41 / (1 + (counts > 0).sum(axis=0))) + 1)
    cosines = 1 - cdist(vectors, vectors, "cosine") - np.eye(39)
    nearest = np.where(cosines >= np.sort(cosines)[:, [-15]], cosines, 0)
    expected = np.pad(np.maximum(nearest, nearest.T), (1, 0))
    graph = term_count_graph(counts, ["a", "b"] * 20)
    np.testing.assert_allclose(graph.adjacency.toarray(), expected, atol=1e-6)


def test_the_real_newsgroups_mostly_link_within_a_group(shared):
    graph = read_term_counts(shared / "benchmark-data" / TERM_COUNTS)
    first, second = (graph.labels.primary[end] for end in graph.adjacency.nonzero())
    assert graph.n_nodes == DATASETS["newsgroups"].n_nodes
    assert (first == second).mean() > 0.75
