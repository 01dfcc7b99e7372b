"""How faithful a map is to its embedding, and how well it sorts the classes."""

import numpy as np
import scipy.sparse as sp
from scipy.spatial import KDTree

from sdne_core.graph.labels import Labels
from sdne_core.machine import core_count
from sdne_core.numerics.threads import in_slices

NEIGHBOURS = 10
SAME_VECTOR = 1e-10
_ROWS_AT_ONCE = 128
_SHARED_FROM = 2000


def map_neighbours(coords: np.ndarray) -> np.ndarray:
    """Each point's nearest others on the map."""
    n, k = len(coords), min(NEIGHBOURS, len(coords) - 1)
    tree, nearest = _tree(coords), np.empty((n, k), np.int32)
    # In the tree's own order, one query after another reads the same memory.
    found = tree.query(tree.data[tree.indices], k + 1, workers=_workers(n))[1]
    nearest[tree.indices] = found.reshape(n, -1)[:, 1:]
    return nearest


def _workers(queries: int) -> int:
    return core_count() if queries > _SHARED_FROM else 1


def _tree(coords: np.ndarray) -> KDTree:
    """A k-d tree turns quadratic on stacked points, so part them by far less than a pixel."""
    blur = np.random.default_rng(0).normal(scale=1e-9 * (coords.std() or 1), size=coords.shape)
    return KDTree(coords + blur, 16, compact_nodes=False, balanced_tree=False)


def shared_neighbours(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """For each point, the share of its neighbours in `first` that it also has in `second`."""
    return (first[:, :, None] == second[:, None, :]).any(axis=2).mean(axis=1, dtype=np.float32)


def squared_distances(points: np.ndarray, others: np.ndarray) -> np.ndarray:
    """From each point to each of its row of `others`. Equal vectors give exactly 0."""
    squares = np.empty(others.shape, np.float32)

    def fill(start: int, stop: int) -> None:
        for first in range(start, stop, _ROWS_AT_ONCE):
            rows = slice(first, min(first + _ROWS_AT_ONCE, stop))
            gaps = points.take(others[rows], axis=0)
            gaps -= points[rows, None]
            squares[rows] = np.einsum("ijk,ijk->ij", gaps, gaps)

    in_slices(fill, len(points), 8 * _ROWS_AT_ONCE)
    return squares


def neighbours_kept(points: np.ndarray, nearest: np.ndarray, on_map: np.ndarray) -> np.ndarray:
    """The share of each point's nearest on the map that are among its nearest in the embedding.

    `nearest` holds the squared distances of the latter, and a tie with the last counts as kept.
    """
    reach = nearest.max(axis=1, keepdims=True) * (1 + 1e-5) + SAME_VECTOR
    kept = squared_distances(points, on_map) <= reach
    return kept.mean(axis=1, dtype=np.float32)


def links_kept(coords: np.ndarray, adjacency: sp.csr_matrix, on_map: np.ndarray) -> np.ndarray:
    """The share of each node's d links that are among its max(d, 10) nearest on the map."""
    tree, degrees = _tree(coords), np.diff(adjacency.indptr)
    points, counts = tree.data, np.minimum(degrees, len(coords) - 1)
    reach = np.hypot(*(points - points.take(on_map[:, -1], axis=0)).T)
    hubs = tree.indices[counts[tree.indices] > NEIGHBOURS]
    for count in np.unique(counts[hubs]):
        rows = hubs[counts[hubs] == count]
        workers = _workers(len(rows) * count // NEIGHBOURS)
        reach[rows] = tree.query(points[rows], [count + 1], workers=workers)[0][:, 0]
    sources = np.repeat(np.arange(len(points)), degrees)
    lengths = np.hypot(*(points.take(sources, axis=0) - points.take(adjacency.indices, axis=0)).T)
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
