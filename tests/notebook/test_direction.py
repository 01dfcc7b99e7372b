"""Direction and features beyond training: missing links, exports, evaluation and reproduction."""

import json
import shlex
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from sklearn.metrics import average_precision_score

from sdne_core import SDNE, export, project
from sdne_core.cli.main import main
from sdne_core.evaluation.quick import quick_scores
from sdne_core.figures.captions import describe_groups
from sdne_core.figures.scene import ways
from sdne_core.graph import Graph, as_graph
from sdne_core.pipeline.reproduce import command, python_lines
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings


@pytest.fixture(scope="module")
def network():
    return nx.gnm_random_graph(60, 400, seed=0, directed=True)


@pytest.fixture(scope="module")
def model(network):
    return SDNE(directed=True).fit(network)


def test_directed_suggestions_are_the_best_missing_arcs(model, network):
    scores = model.link_scores(np.arange(60))
    missing = sorted(nx.non_edges(network), key=lambda arc: -scores[arc])
    table = model.suggest_links(len(missing))
    found = list(zip(table["source"].map(int), table["target"].map(int), strict=True))
    assert found[:20] == missing[:20] and set(found) == set(missing)
    own = model.suggest_links(3, node=7)
    assert list(own["target"].map(int)) == [b for a, b in missing if a == 7][:3]


def test_a_directed_decoder_is_scored_on_out_links(model, network):
    logits, arcs = model.decoder_logits(np.arange(60)), nx.to_numpy_array(network)
    others = ~np.eye(60, dtype=bool)
    precisions = [
        average_precision_score(arcs[row, others[row]], logits[row, others[row]])
        for row in np.flatnonzero(arcs.any(axis=1))
    ]
    assert quick_scores(model, model.graph_)["decoder_map"] == pytest.approx(np.mean(precisions))


def test_exports_keep_the_arcs_of_a_directed_run_only(model, network, tmp_path):
    layout = project(model.embedding_, "pca", graph=model.graph_)
    for name in ("graph.graphml", "map.csv"):
        export(model, tmp_path / name, layout)
    written = nx.read_graphml(tmp_path / "graph.graphml", node_type=int)
    assert written.is_directed() and set(written.edges) == set(network.edges)
    table = pd.read_csv(tmp_path / "map.csv", index_col="id")
    assert table["in_degree"].to_dict() == dict(network.in_degree)
    assert table["out_degree"].to_dict() == dict(network.out_degree)
    export(SDNE(epochs=1).fit(network), tmp_path / "graph.graphml", layout)
    assert not nx.read_graphml(tmp_path / "graph.graphml").is_directed()


def test_a_picture_has_a_head_for_each_one_way_link(tmp_path):
    graph = as_graph(nx.DiGraph([(0, 1), (1, 2), (2, 1), (3, 2), (3, 0)]))
    assert list(ways(graph, np.array([[0, 1], [1, 2], [2, 3]]))) == [1, 0, -1]
    shapes = []
    for directed in (False, True):
        plot = SDNE(directed=directed).fit(graph).plot("degree", projection="pca", links=True)
        coords = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
        export(plot.run, tmp_path / "map.svg", replace(plot.layout, coords=coords))
        shapes.append((tmp_path / "map.svg").read_text().count("<path"))
    assert shapes[1] - shapes[0] == 3


def test_every_method_is_scored_on_arcs_beside_a_directed_one(network, tmp_path, capsys):
    nx.write_edgelist(network, path := tmp_path / "arcs.txt", data=False)
    words = ["evaluate", str(path), "--method=sdne,cleora", "--tasks=links", "--json"]
    main([*words, "--directed"])
    rows = json.loads(capsys.readouterr().out)["summary"]
    assert rows["cleora"]["arc_direction"] == pytest.approx(0.5, abs=0.15)
    assert 0 < rows["sdne"]["arc_direction"] < 1
    main(words)
    assert "arc_direction" not in json.loads(capsys.readouterr().out)["summary"]["sdne"]
    main(["embed", "karate", "--directed", "--files=embedding.npz", f"--out={tmp_path}"])
    assert "no direction, so --directed changes nothing" in capsys.readouterr().err


@pytest.mark.parametrize("dataset", [None, "karate"])
def test_the_reproduce_lines_keep_features_and_direction(network, dataset, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nx.write_edgelist(network, path := tmp_path / "arcs.txt", data=False)
    np.save(features := tmp_path / "words.npy", np.random.default_rng(0).random((60, 5)))
    source = GraphSource(dataset=dataset, path=None if dataset else path, features=features)
    settings = SDNESettings(directed=True, feature_share=0.8)
    arguments = (source, settings, MapSettings(projection="pca"))
    main([*shlex.split(command(*arguments))[1:], "--files=embedding.npz"])
    exec(python_lines(*arguments), names := {})
    assert names["graph"].features.shape[1] == 5 and names["model"].is_directed == (not dataset)
    np.testing.assert_array_equal(
        np.load("results/embedding.npz")["embedding"], names["model"].embedding_
    )


def test_an_edge_index_has_a_row_for_each_row_of_features():
    features = np.random.default_rng(0).random((6, 3))
    model = SDNE().fit(np.array([[0, 1, 2], [1, 2, 3]]), features=features)
    assert model.graph_.node_ids == list("012345")


def test_captions_name_the_features_that_set_a_group_apart():
    groups = np.repeat([0, 1, 2], 20)
    features = np.column_stack([np.ones(60), groups == 0, groups == 1, np.arange(60) == 50])
    graph = Graph(
        node_ids=list(map(str, range(60))),
        adjacency=sp.csr_matrix((60, 60), dtype=np.float32),
        features=features.astype(np.float32),
        feature_names=["the", "comet", "protein", "rare"],
    )
    assert describe_groups(graph, groups) == ["comet", "protein", "around 40"]
