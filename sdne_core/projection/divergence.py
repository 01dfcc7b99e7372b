"""t-SNE's KL(P‖Q) as a score for any map, with one P whatever drew the map."""

from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
from scipy.optimize import minimize_scalar

from sdne_core.projection.affinities import conditional_probabilities
from sdne_core.projection.forces import Tree
from sdne_core.projection.neighbours import Index, is_large

NEIGHBOURS, PERPLEXITY = 90, 30
SAMPLED_PAIRS = 10_000
_EXACT_UP_TO, _SAMPLED_POINTS = 12_000, 30_000


class Pairs(NamedTuple):
    """Pairs of points with their pᵢⱼ, and the share of P that each stands for."""

    first: np.ndarray
    second: np.ndarray
    p: np.ndarray
    shares: np.ndarray


def all_pairs(joint: sp.csr_matrix) -> Pairs:
    return Pairs(joint.tocoo(copy=False).row, joint.indices, joint.data, joint.data)


def sampled_pairs(index: Index) -> Pairs:
    """Pairs drawn from P, so that only their points' neighbours are needed. The seed is fixed."""
    n, random = len(index.points), np.random.default_rng(0)

    def rows_of_p(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        neighbours = index.search(NEIGHBOURS, rows)
        return neighbours.indices, conditional_probabilities(neighbours, PERPLEXITY)

    first, each = random.integers(n, size=SAMPLED_PAIRS), np.arange(SAMPLED_PAIRS)
    near, forth = rows_of_p(first)
    drawn = (forth.cumsum(axis=1) > random.random((SAMPLED_PAIRS, 1))).argmax(axis=1)
    second = near[each, drawn]
    near, back = rows_of_p(second)
    p = (forth[each, drawn] + (back * (near == first[:, None])).sum(axis=1)) / (2 * n)
    return Pairs(first, second, p, np.full(SAMPLED_PAIRS, 1 / SAMPLED_PAIRS))


class Divergence:
    """KL(P‖Q) of one map, at any global scale."""

    def __init__(self, pairs: Pairs, coords: np.ndarray) -> None:
        gaps = coords.take(pairs.first, axis=0) - coords.take(pairs.second, axis=0)
        self._squares, self._shares = np.einsum("ij,ij->i", gaps, gaps), pairs.shares
        self._entropy = -self._mean(np.log(np.maximum(pairs.p, np.float32(1e-30))))
        n = len(coords)
        if is_large(n):
            coords = coords[np.random.default_rng(0).permutation(n)[:_SAMPLED_POINTS]]
        self._coords, self._tree = coords, Tree(coords)
        self._pairs_per_pair = n * (n - 1) / (len(coords) * (len(coords) - 1))

    def at(self, scale: float = 1.0, theta: float | None = None) -> float:
        if theta is None:
            theta = 0.0 if len(self._coords) <= _EXACT_UP_TO else 0.15
        _, normaliser = self._tree.repulsion(self._coords * np.float32(scale), theta)
        cross_entropy = self._mean(np.log1p(self._squares * np.float32(scale**2)))
        log_normaliser = float(np.log(normaliser * self._pairs_per_pair))
        return max(0.0, cross_entropy + log_normaliser - self._entropy)

    def best_scale(self) -> float:
        """For maps that have no natural scale."""
        size = float(self._coords.std()) or 1.0
        best = minimize_scalar(
            lambda power: self.at(10**power / size, theta=0.3),
            bounds=(-2, 3),
            options={"xatol": 0.01},
        )
        return float(10**best.x / size)

    def _mean(self, values: np.ndarray) -> float:
        return float((self._shares * values).sum(dtype=np.float64))
