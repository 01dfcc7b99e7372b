"""The directed protocol, and SDNE under it."""

import numpy as np
import pytest
import scipy.sparse as sp

from sdne_core import SDNE, InputError, load_dataset
from sdne_core.evaluation.directed import degree_scorer, score_arcs, split_arcs
from sdne_core.evaluation.links import hide_links
from sdne_core.graph import as_graph


def ring_of_groups(n=600, groups=6):
    """Arcs go from each group to the next, so degrees say nothing of their direction."""
    group = np.arange(n) % groups
    chances = np.where((group[:, None] + 1) % groups == group, 0.1, 0.001)
    return as_graph(sp.csr_matrix(np.random.default_rng(0).random((n, n)) < chances))


GRAPH = ring_of_groups()


def as_set(pairs):
    return set(map(tuple, pairs.tolist()))


def test_the_split_follows_the_protocol():
    training, validation, test = split_arcs(GRAPH)
    arcs, seen = (as_set(np.transpose(each.arcs.nonzero())) for each in (GRAPH, training))
    parts = [seen, as_set(validation.true), as_set(test.true)]
    assert set.union(*parts) == arcs
    assert [len(part) / len(arcs) for part in parts] == pytest.approx([0.8, 0.05, 0.15], abs=1e-3)
    assert training.components.max() == 0
    assert as_set(np.transpose(training.adjacency.nonzero())) == seen | {arc[::-1] for arc in seen}
    false = as_set(test.false)
    assert len(false) == len(test.true) and not false & (arcs | as_set(validation.false))
    assert all(source != target for source, target in false)
    assert as_set(test.one_way) == {arc for arc in parts[2] if arc[::-1] not in arcs}


def test_the_scores_are_their_definitions():
    training, _, test = split_arcs(GRAPH)
    scores = np.random.default_rng(1).integers(50, size=(600, 600)) + 9 * GRAPH.arcs.toarray()
    result = score_arcs(lambda rows: scores[rows], training, test)
    assert result.hits == np.mean(scores[*test.true.T] > sorted(scores[*test.false.T])[-100])
    forth, back = scores[*test.one_way.T], scores.T[*test.one_way.T]
    assert result.direction == pytest.approx(np.mean(forth > back) + np.mean(forth == back) / 2)
    assert score_arcs(lambda rows: scores[rows], training, test, k=10**6).hits is None


@pytest.mark.parametrize(
    "graph, cause",
    [(load_dataset("karate"), "no direction"), (as_graph(sp.eye(50, k=1)), "neither a tree")],
)
def test_a_graph_that_cannot_be_split_is_refused(graph, cause):
    with pytest.raises(InputError, match=cause):
        split_arcs(graph)


def test_a_hidden_link_loses_its_arcs():
    training, hidden = hide_links(GRAPH)
    assert not training.arcs.multiply(hidden).nnz
    assert not (training.arcs.maximum(training.arcs.T) != training.adjacency).nnz
    assert (training.arcs > 0).sum() == (GRAPH.arcs > hidden).sum() == training.arcs.nnz


def test_directed_sdne_learns_a_direction_that_degrees_do_not_show():
    training, _, test = split_arcs(GRAPH)
    directed, undirected = (SDNE(directed=each).fit(training.arcs) for each in (True, False))
    ours, control = (
        score_arcs(scorer, training, test)
        for scorer in (directed.link_scores, degree_scorer(training))
    )
    assert ours.direction > 0.8 and control.direction < 0.6 and ours.hits > 2 * control.hits
    assert not (directed.target_ != training.arcs).nnz
    np.testing.assert_array_equal(undirected.embedding_, SDNE().fit_transform(training.adjacency))
