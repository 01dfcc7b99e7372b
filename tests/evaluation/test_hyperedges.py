import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from sdne_core import DHNE, Hypergraph, InputError, load_dataset
from sdne_core.evaluation.contrasts import CONTRASTS, PUBLISHED
from sdne_core.evaluation.hyperedges import (
    protocol_negatives,
    score_contrast,
    score_hyperedges,
    with_held_out,
)
from sdne_core.models.hyperedges import area_under_roc

tables = st.integers(2, 4).flatmap(
    lambda k: st.lists(st.tuples(*[st.integers(0, 3)] * k), min_size=1, max_size=80)
)


def as_set(hyperedges):
    return set(map(tuple, hyperedges))


@given(tables, st.integers(0, 9))
def test_the_split_loses_nothing_and_leaks_nothing(table, seed):
    whole = Hypergraph.from_table(table)
    split = with_held_out(whole, seed)
    held = [] if split.held_out is None else split.held_out.tolist()
    assert sorted(split.hyperedges.tolist() + held) == sorted(whole.hyperedges.tolist())
    assert not as_set(held) & as_set(split.hyperedges)
    assert split.degrees.all()


def test_a_fifth_is_held_out_unless_there_is_a_split_already():
    whole = Hypergraph.from_table(list(np.ndindex(10, 10, 10)))
    split = with_held_out(whole)
    assert (len(split.hyperedges), len(split.held_out)) == (800, 200)
    assert with_held_out(split, seed=1) is split
    assert as_set(with_held_out(whole, seed=1).held_out) != as_set(split.held_out)


@given(tables)
def test_negatives_are_false_and_keep_their_types(table):
    graph = with_held_out(Hypergraph.from_table(table))
    false = protocol_negatives(graph, graph.hyperedges)
    assert not as_set(false) & as_set(Hypergraph.from_table(table).hyperedges)
    assert ((false >= graph.offsets[:-1]) & (false < graph.offsets[1:])).all()


def test_negatives_replace_one_node_nine_times_in_ten_uniformly():
    graph = Hypergraph.from_table(np.repeat(np.arange(1000)[:, None], 3, axis=1))
    false = protocol_negatives(graph, np.repeat(graph.hyperedges[:1], 4000, axis=0))
    changed = false != graph.hyperedges[0]
    assert np.bincount(changed.sum(axis=1)) / 20_000 == pytest.approx([0, 0.9, 0.1], abs=0.01)
    assert changed.mean(axis=0) == pytest.approx([1.1 / 3] * 3, abs=0.015)
    assert np.bincount(false[changed] // 250) / changed.sum() == pytest.approx(1 / 12, abs=0.01)


@given(*[st.lists(st.integers(0, 5), min_size=1)] * 2)
def test_auc_is_scikit_learns(true, false):
    expected = roc_auc_score([1] * len(true) + [0] * len(false), true + false)
    assert area_under_roc(np.array(true), np.array(false)) == pytest.approx(expected)


class Memoriser:
    """Scores 1 for a training hyperedge and 0 for anything else."""

    def __init__(self, graph):
        self.graph_ = graph

    def row_scores(self, tuples):
        known = as_set(self.graph_.hyperedges)
        return np.array([tuple(row) in known for row in tuples], float)


def test_a_leaky_split_flatters_only_the_link_scores():
    rows = np.random.default_rng(0).integers(50, size=(100, 3))
    graph = Hypergraph.from_table(rows[:80], held_out=rows[50:90])
    scores = score_hyperedges(Memoriser(graph), graph)
    assert (scores["reconstruction_auc"], scores["unseen_auc"]) == (1, 0.5)
    assert scores["link_auc"] == 0.75 + 0.25 / 2
    truth, ranked = np.repeat([1, 0], [40, 200]), np.repeat([1, 0], [30, 210])
    assert scores["link_aupr"] == pytest.approx(average_precision_score(truth, ranked))
    assert scores["roc"] == {"false_positive_rate": [0, 0, 1], "true_positive_rate": [0, 0.75, 1]}


@pytest.mark.parametrize("table", [[(1, 2, 3)], list(np.ndindex(3, 3, 3))])
def test_undefined_scores_are_none(table):
    graph = with_held_out(Hypergraph.from_table(table))
    results = [score_hyperedges(DHNE(epochs=1).fit(graph), graph)]
    results += [score_contrast(name, graph) for name in ("popularity", "clique", "star")]
    assert {value for scores in results for value in scores.values()} == {None}


def test_a_model_that_saw_the_held_out_hyperedges_is_refused():
    whole = Hypergraph.from_table(list(np.ndindex(4, 4, 4)))
    with pytest.raises(InputError, match="Split first"):
        score_hyperedges(Memoriser(whole), with_held_out(whole))


def test_only_the_non_linear_score_learns_the_planted_rule():
    graph = load_dataset("planted-triples")
    scores = score_hyperedges(DHNE().fit(graph), graph)
    auc = {name: score_contrast(name, graph)["link_auc"] for name in CONTRASTS}
    assert min(scores["link_auc"], auc["alpha-zero"]) > 0.9
    assert scores["link_auc"] != auc["alpha-zero"]
    assert max(auc["linear"], auc["popularity"]) < 0.6
    assert all(0.6 < auc[name] < scores["link_auc"] - 0.05 for name in ("clique", "star"))

    roc = json.loads(json.dumps(scores))["roc"]
    area = np.trapezoid(roc["true_positive_rate"], roc["false_positive_rate"])
    assert area == pytest.approx(scores["link_auc"], abs=0.002)
    with pytest.raises(InputError, match="Choose from: popularity"):
        score_contrast("luck", graph)


def test_gps_beats_the_published_figures(shared, monkeypatch):
    assert (shared / "datasets" / "gps-train.npz").is_file()
    monkeypatch.setenv("SDNE_DATA_DIR", str(shared / "datasets"))
    graph = load_dataset("gps")
    scores = score_hyperedges(DHNE().fit(graph), graph)
    assert scores["link_auc"] >= 0.93
    assert scores["reconstruction_auc"] > PUBLISHED["gps"]["reconstruction_auc"]
