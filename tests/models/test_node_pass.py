"""One node's way through the network."""

import numpy as np
import pytest

from sdne_core import SDNE, load_dataset
from sdne_core.figures.network import network_view

GRAPH = load_dataset("lesmis")


def test_the_nodes_shares_add_up_to_each_loss_term():
    model = SDNE(epochs=5).fit(GRAPH)
    shares = [model.follow(row).shares for row in range(GRAPH.n_nodes)]
    for term in ("L2nd", "L1st", "Lreg"):
        assert sum(each[term] for each in shares) == pytest.approx(1, rel=1e-3)


def test_the_code_is_the_embedding_and_the_counts_are_the_decoders():
    model = SDNE(epochs=9, layers=(12, 5)).fit(GRAPH)
    passed = model.follow(10)
    output, weights = (
        np.delete(row[0], 10) for row in (model.reconstruct([10]), model.target_[10].toarray())
    )
    true = weights > 0
    claimed = output >= np.where(true, weights, 1) / 2
    assert list(map(len, passed.layers)) == [12, 5, 12]
    np.testing.assert_array_equal(passed.layers[passed.code], model.embedding_[10])
    assert passed.counts == tuple(map(sum, (true & claimed, true & ~claimed, ~true & claimed)))
    html = network_view(passed, ["<b>x"] * GRAPH.n_nodes, model.settings.method.terms)
    assert "&lt;b&gt;x" in html and "<b>x" not in html
