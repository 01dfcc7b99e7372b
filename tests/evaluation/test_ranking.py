import tracemalloc
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from sdne_core import InputError
from sdne_core.evaluation import ranking
from sdne_core.evaluation.links import hide_links, likeliest_links, score_links
from sdne_core.evaluation.ranking import rank_links, sample_rows
from sdne_core.evaluation.reconstruction import reconstruction_map, score_reconstruction
from sdne_core.graph import as_graph


@pytest.fixture(autouse=True)
def several_blocks(monkeypatch):
    monkeypatch.setattr(ranking, "_BLOCK_PAIRS", 1)


def random_case(seed, n=45, levels=6, dtype=np.float32):
    """A graph with isolated nodes, and asymmetric scores that know something of it."""
    graph = as_graph(nx.gnm_random_graph(n, n, seed=seed))
    noise = np.random.default_rng(seed).integers(levels, size=(n, n))
    return graph, (noise + graph.adjacency.toarray() * (levels // 3)).astype(dtype)


def by_sklearn(scores, links, known):
    truth, allowed = links.toarray() > 0, (known.toarray() + np.eye(len(scores))) == 0
    precisions = [
        average_precision_score(truth[row, allowed[row]], scores[row, allowed[row]])
        for row in np.flatnonzero(truth.any(axis=1))
    ]
    return pytest.approx((np.mean(precisions), roc_auc_score(truth[allowed], scores[allowed])))


@settings(max_examples=12)
@given(st.integers(0, 999), st.sampled_from([1, 4, 10**6]), st.sampled_from(["f4", "f8", "i8"]))
def test_map_and_auc_agree_with_scikit_learn(seed, levels, dtype):
    graph, scores = random_case(seed, levels=levels, dtype=dtype)
    whole = score_reconstruction(scores.__getitem__, graph)
    assert (whole.map, whole.auc) == by_sklearn(scores, graph.adjacency, 0 * graph.adjacency)
    assert reconstruction_map(scores.__getitem__, graph) == whole.map
    training, hidden = hide_links(graph, 0.3, seed)
    held_out = score_links(scores.__getitem__, training, hidden)
    assert (held_out.map, held_out.auc) == by_sklearn(scores, hidden, training.adjacency)


def test_a_case_worked_by_hand():
    # The path 0-1-2-3. Best first: 01 (link), 02, 12 (link) tied with 13, then 03, 23 (link).
    scores = np.array([[99, 9, 8, 2], [9, 99, 5, 5], [8, 5, 99, 1], [2, 5, 1, 99]])
    result = score_reconstruction(scores.__getitem__, as_graph(nx.path_graph(4)), ks=range(1, 9))
    assert result.precision == pytest.approx({1: 1, 2: 0.5, 3: 0.5, 4: 0.5, 5: 0.4, 6: 0.5})
    assert result.map == pytest.approx((1 + (1 + 2 / 3) / 2 + (1 / 2 + 2 / 3) / 2 + 1 / 3) / 4)
    assert result.auc == pytest.approx((3 + 1.5 + 0) / 9)
    assert not result.note


@given(st.integers(0, 999))
def test_precision_is_that_of_the_sorted_unordered_pairs(seed):
    graph, scores = random_case(seed, levels=10**12, dtype=float)
    scores += scores.T
    training, hidden = hide_links(graph, 0.4, seed)
    pairs = np.triu(training.adjacency.toarray() == 0, k=1)
    hits = hidden.toarray()[pairs][np.argsort(-scores[pairs])]
    result = score_links(scores.__getitem__, training, hidden)
    assert result.precision == pytest.approx(
        {k: hits[:k].mean() for k in ranking.KS if k <= len(hits)}
    )


@given(st.integers(0, 999))
def test_node_order_does_not_matter_under_ties(seed):
    graph, scores = random_case(seed, levels=3)
    order = np.random.default_rng(seed).permutation(graph.n_nodes)
    before = score_reconstruction(scores.__getitem__, graph)
    after = score_reconstruction(scores[order][:, order].__getitem__, graph.subgraph(order))
    assert after.precision == pytest.approx(before.precision)
    assert (after.map, after.auc) == pytest.approx((before.map, before.auc))


@pytest.mark.parametrize("value", [0, np.inf, -np.inf])
def test_constant_scores_do_as_well_as_chance(value):
    graph = as_graph(nx.karate_club_graph())
    result = score_reconstruction(lambda rows: np.full((len(rows), 34), value), graph)
    assert result.auc == 0.5
    assert list(result.precision.values()) == pytest.approx([78 / 561] * 9)


def test_a_complete_graph_has_no_auc_and_no_missing_links():
    graph, scores = as_graph(nx.complete_graph(4)), np.ones((4, 4))
    assert score_reconstruction(scores.__getitem__, graph).auc is None
    assert likeliest_links(scores.__getitem__, graph).empty


def test_unusable_scores_and_graphs_are_refused():
    graph, scores = random_case(0)
    with pytest.raises(InputError, match="Fit the model on this graph"):
        score_reconstruction(scores[:, 1:].__getitem__, graph)
    with pytest.raises(InputError, match="no links"):
        score_reconstruction(scores.__getitem__, as_graph(np.zeros((45, 45))))
    scores[40, 3] = np.nan
    with pytest.raises(InputError, match="not numbers"):
        score_reconstruction(scores.__getitem__, graph)


def test_memory_stays_far_below_a_full_matrix_and_samples_estimate_the_whole():
    n = 2000
    graph = as_graph(nx.watts_strogatz_graph(n, 10, 0.3, seed=0))
    angles = np.arange(n) * 2 * np.pi / n
    circle = np.column_stack([np.cos(angles), np.sin(angles)])

    def scorer(rows):
        return circle[rows] @ circle.T

    sampled = rank_links(scorer, graph.adjacency, max_pairs=400 * n)
    tracemalloc.start()
    whole = rank_links(scorer, graph.adjacency)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < n * n
    assert "400 of the 2,000" in sampled.note
    assert sampled == rank_links(scorer, graph.adjacency, max_pairs=400 * n)
    assert min(sampled.precision) == 200
    assert (sampled.map, sampled.auc, sampled.precision[20_000]) == pytest.approx(
        (whole.map, whole.auc, whole.precision[20_000]), abs=0.03
    )


def test_a_sample_of_rows_always_has_a_link():
    links = sp.csr_matrix(([1, 1], ([5, 9], [9, 5])), shape=(5000, 5000))
    assert links[sample_rows(links, 1)].nnz == 1


def test_hidden_links_are_a_seeded_nested_part_of_the_graph():
    graph = as_graph(nx.les_miserables_graph())
    whole = graph.adjacency.toarray()
    training, hidden = hide_links(graph, 0.15, seed=1)
    assert (hidden.nnz, training.n_edges) == (2 * 38, 254 - 38)
    assert np.array_equal((training.adjacency + hidden).toarray(), whole)
    assert np.array_equal(graph.adjacency.toarray(), whole)
    assert not (hidden != hidden.T).nnz
    assert hide_links(graph, 0.5, seed=1)[1].multiply(hidden).nnz == hidden.nnz
    assert (hide_links(graph, 0.15, seed=2)[1] != hidden).nnz


@pytest.mark.parametrize("share", [0, 0.15, 0.9, 1, np.nan])
def test_a_share_that_hides_none_or_all_is_refused(share):
    with pytest.raises(InputError, match="hide"):
        hide_links(as_graph(nx.path_graph(3)), share)


@given(st.integers(0, 999), st.sampled_from([1, 20, 5000]), st.booleans())
def test_likeliest_links_are_the_best_unlinked_pairs(seed, k, symmetric):
    graph, scores = random_case(seed, levels=10**12, dtype=float)
    best = np.maximum(scores, scores.T)
    names = pd.DataFrame({"name": [f"node {row}" for row in range(45)]})
    graph = replace(graph, nodes=names, name_column="name")
    table = likeliest_links((best if symmetric else scores).__getitem__, graph, k)
    pairs = np.argwhere(np.triu(graph.adjacency.toarray() == 0, k=1))
    expected = pairs[np.argsort(-best[tuple(pairs.T)])[:k]]
    assert table[["source", "target"]].astype(int).to_numpy().tolist() == expected.tolist()
    assert table.score.tolist() == best[tuple(expected.T)].tolist()
    assert table.target_name.tolist() == [f"node {row}" for row in expected[:, 1]]
