"""Missing links and odd ones out."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_blobs

from sdne_core import InputError
from sdne_core.evaluation.missing_links import missing_links
from sdne_core.evaluation.odd_ones import predict_classes
from sdne_core.graph import as_graph
from sdne_core.graph.labels import Labels


@given(st.integers(0, 99), st.booleans(), st.booleans(), st.booleans())
def test_missing_links_are_the_best_of_the_allowed_pairs(seed, of_node, filtered, differing):
    random, n = np.random.default_rng(seed), 15
    cities = random.choice(np.array(["a", "b", None]), n)
    graph = replace(as_graph(sp.random(n, n, 0.1, rng=seed)), nodes=pd.DataFrame({"city": cities}))
    scores = random.random((n, n), np.float32)
    scores += scores.T
    among = random.permutation(n)[:8] if filtered else np.arange(n)
    allowed = [
        (a, b)
        for a, b in combinations(range(n), 2)
        if not graph.adjacency[a, b]
        and (a == 0 and b in among if of_node else a in among and b in among)
        and not (differing and cities[a] and cities[a] == cities[b])
    ]
    table = missing_links(
        scores.__getitem__,
        graph,
        10,
        node=0 if of_node else None,
        among=among if filtered else None,
        differ_in="city" if differing else None,
    )
    found = list(zip(table["source"].astype(int), table["target"].astype(int), strict=True))
    assert found == sorted(allowed, key=lambda pair: -scores[pair])[:10]


def test_an_unknown_column_is_named():
    with pytest.raises(InputError, match="no column 'town'"):
        missing_links(np.eye(3).__getitem__, as_graph(np.eye(3, k=1)), differ_in="town")


def test_wrong_labels_are_odd_and_blanks_are_filled_in():
    points, truth = make_blobs([100, 60, 12], 8, random_state=0)
    given = pd.Series(truth, dtype=object)
    given[[3, 4]], given[[5, 6, 7]] = (truth[[3, 4]] + 1) % 3, None
    found = predict_classes(points, Labels.from_column(given))
    assert np.flatnonzero(found.odd).tolist() == [3, 4]
    assert np.array_equal(found.classes, truth)


def test_no_node_is_predicted_from_its_own_label():
    """Each node has a dimension to itself, so only its own label could give it away."""
    labels = Labels.of(np.random.default_rng(0).integers(2, size=200))
    assert predict_classes(np.eye(200), labels).odd.mean() > 0.35
