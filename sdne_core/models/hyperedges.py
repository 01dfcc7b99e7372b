"""True and false hyperedges, as (m, k) arrays of row numbers."""

import numpy as np
import pandas as pd

from sdne_core.graph import Hypergraph

TWO_REPLACED = 0.1
ATTEMPTS = 20


class HyperedgeSet:
    """The distinct hyperedges of some arrays, with fast membership for any k.

    A hyperedge's key is the sum of its nodes' random 64-bit codes.
    """

    def __init__(self, offsets: np.ndarray, *parts: np.ndarray | None) -> None:
        self._offsets = offsets
        self._codes = np.random.default_rng(0).integers(2**64, size=offsets[-1], dtype=np.uint64)
        hyperedges = np.concatenate([part for part in parts if part is not None])
        self.places, keys = pd.factorize(self._keys(hyperedges))
        self._index = pd.Index(keys)
        self.counts = np.bincount(self.places)
        self.distinct = np.empty((len(keys), hyperedges.shape[1]), np.int64)
        self.distinct[self.places] = hyperedges

    @classmethod
    def of(cls, hypergraph: Hypergraph) -> "HyperedgeSet":
        """Every true hyperedge, the held-out ones included."""
        return cls(hypergraph.offsets, hypergraph.hyperedges, hypergraph.held_out)

    def contains(self, hyperedges: np.ndarray) -> np.ndarray:
        return self._index.get_indexer(self._keys(hyperedges)) >= 0

    def negatives(
        self, positives: np.ndarray, each: int, random: np.random.Generator
    ) -> np.ndarray:
        """`each` copies of every positive, with one node (9 times in 10) or two replaced.

        Nodes are drawn uniformly within their type. A draw that is in this set is redrawn, and
        given up after ATTEMPTS, so a nearly complete hypergraph gets fewer negatives.
        """
        sizes, k = np.diff(self._offsets), positives.shape[1]
        waiting = np.repeat(positives, each, axis=0)
        found = []
        for _ in range(ATTEMPTS):
            drawn, rows = waiting.copy(), np.arange(len(waiting))
            first = random.integers(k, size=len(rows))
            twice = rows[random.random(len(rows)) < TWO_REPLACED]
            second = (first[twice] + random.integers(1, k, size=len(twice))) % k
            for row, column in ((rows, first), (twice, second)):
                drawn[row, column] = self._offsets[column] + random.integers(sizes[column])
            true = self.contains(drawn)
            found.append(drawn[~true])
            waiting = waiting[true]
            if not len(waiting):
                break
        return np.concatenate(found)

    def _keys(self, hyperedges: np.ndarray) -> np.ndarray:
        return np.add.reduce(self._codes[np.ascontiguousarray(hyperedges.T)])


def area_under_roc(true_scores: np.ndarray, false_scores: np.ndarray) -> float | None:
    """The chance that a true hyperedge outscores a false one, a tie counting half."""
    if not len(true_scores) or not len(false_scores):
        return None
    ordered = np.sort(false_scores)
    below = np.searchsorted(ordered, true_scores) + np.searchsorted(ordered, true_scores, "right")
    return float(below.mean() / (2 * len(ordered)))
