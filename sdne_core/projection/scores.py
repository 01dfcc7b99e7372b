"""How faithful a map is to its embedding, and how well it sorts the classes."""

import numpy as np
import scipy.sparse as sp
from scipy.optimize import minimize_scalar
from scipy.spatial import KDTree

from sdne_core.graph.labels import Labels
from sdne_core.projection.forces import Tree

NEIGHBOURS = 10
SAME_VECTOR = 1e-10
_EXACT_UP_TO = 12_000
_ROWS_AT_ONCE = 512


class Divergence:
    """KL(P‖Q) of one map, at any global scale."""

    def __init__(self, joint: sp.csr_matrix, coords: np.ndarray) -> None:
        self._coords, self._tree, self._p = coords, Tree(coords), joint.data
        rows = np.repeat(coords, np.diff(joint.indptr), axis=0)
        rows -= coords.take(joint.indices, axis=0)
        self._squares = np.einsum("ij,ij->i", rows, rows)
        self._entropy = -self._mean(np.log(np.maximum(self._p, np.float32(1e-30))))

    def at(self, scale: float = 1.0, theta: float | None = None) -> float:
        if theta is None:
            theta = 0.0 if len(self._coords) <= _EXACT_UP_TO else 0.15
        _, normaliser = self._tree.repulsion(self._coords * np.float32(scale), theta)
        cross_entropy = self._mean(np.log1p(self._squares * np.float32(scale**2)))
        return max(0.0, cross_entropy + float(np.log(normaliser)) - self._entropy)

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
        return float((self._p * values).sum(dtype=np.float64))


def map_neighbours(coords: np.ndarray) -> np.ndarray:
    """Each point's nearest others on the map."""
    n, k = len(coords), min(NEIGHBOURS, len(coords) - 1)
    points = _parted(coords)
    return KDTree(points).query(points, k + 1)[1].reshape(n, -1)[:, 1:]


def _parted(coords: np.ndarray) -> np.ndarray:
    """A k-d tree turns quadratic on stacked points, so part them by far less than a pixel."""
    blur = np.random.default_rng(0).normal(scale=1e-9 * (coords.std() or 1), size=coords.shape)
    return coords + blur


def shared_neighbours(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each point, the share of its neighbours in `first` that it also has in `second`."""
    return (first[:, :, None] == second[:, None, :]).any(axis=2).mean(axis=1, dtype=np.float32)


def squared_distances(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """From each point to each of its row of `others`. Equal vectors give exactly 0."""
    squares = np.empty(others.shape, np.float32)
    for start in range(0, len(points), _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        gaps = points[others[rows]] - points[rows, None]
        squares[rows] = np.einsum("ijk,ijk->ij", gaps, gaps)
    return squares


def neighbours_kept(points: np.ndarray, nearest: np.ndarray, coords: np.ndarray) -> np.ndarray:
    """The share of each point's nearest on the map that are among its nearest in the embedding.

    `nearest` holds the squared distances of those. A tie with the last of them counts as kept.
    """
    reach = nearest.max(axis=1, keepdims=True) * (1 + 1e-5) + SAME_VECTOR
    kept = squared_distances(points, map_neighbours(coords)) <= reach
    return kept.mean(axis=1, dtype=np.float32)


def links_kept(coords: np.ndarray, adjacency: sp.csr_matrix) -> np.ndarray:
    """The share of each node's d links that are among its max(d, 10) nearest on the map."""
    points, degrees = _parted(coords), np.diff(adjacency.indptr)
    tree, reach = KDTree(points), np.empty(len(points))
    counts = np.minimum(np.maximum(degrees, NEIGHBOURS), len(points) - 1)
    order = np.argsort(counts, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(counts[order])) + 1):
        reach[rows] = tree.query(points[rows], [counts[rows[0]] + 1])[0][:, 0]
    sources = np.repeat(np.arange(len(points)), degrees)
    lengths = np.hypot(*(points[sources] - points[adjacency.indices]).T)
    kept = np.bincount(sources, lengths <= reach[sources] * (1 + 1e-9), len(points))
    return np.where(degrees > 0, kept / degrees.clip(min=1), np.nan).astype(np.float32)


def neighbour_accuracy(coords: np.ndarray, labels: Labels) -> float | None:
    """How often the commonest class among a node's labelled map neighbours is one of its own."""
    labelled = np.flatnonzero(labels.counts)
    if len(labelled) < 2:
        return None
    membership = labels.membership[labelled]
    neighbours = map_neighbours(coords[labelled])
    n, k = neighbours.shape
    # A tie goes to the class of the nearer neighbours.
    weights = np.tile(1 + 1e-3 * 0.5 ** np.arange(k), n)
    voters = sp.csr_matrix((weights, neighbours.ravel(), np.arange(0, n * k + 1, k)), (n, n))
    winners = np.asarray((voters @ membership).argmax(axis=1)).ravel()
    return float(membership[np.arange(n), winners].mean())
