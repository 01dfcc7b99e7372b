"""Clusters of an embedding, at a coarse and a fine level. No map or setting changes them.

The Leiden method on the graph of nearest neighbours gives small groups, which follow the
embedding's shape. They are joined into a tree, and the two levels are cuts of it. That is Ward's
tree if it shows plainly separate clusters, and otherwise the tree of the mean cosines.
"""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from sdne_core.graph.communities import leiden
from sdne_core.numerics.threads import single_blas_thread
from sdne_core.projection.layout import Clusters
from sdne_core.projection.neighbours import find_neighbours, nearest_among

MOST_CLUSTERS = 40
_USUAL_COARSE = 14
_RESOLUTION = 2.0
# A join that costs this many times the one before it parts groups that plainly exist.
_CLEAR_GAP = 3.0
_FEWEST_MEMBERS = 8
_SIZE_POWER = 0.1
_NOTHING = 1e-9
_ROUNDS = 5
_SAMPLE = 10_000


def find_clusters(points: np.ndarray, neighbours: np.ndarray) -> Clusters:
    """`points` is the normalised embedding, and `neighbours` holds each row's nearest others."""
    n = len(points)
    with single_blas_thread():
        groups = _small_groups(points, neighbours)
        centres, sizes = _centres(points, groups), np.bincount(groups)
        joins, costs = _tree(centres, sizes, _ward_costs)
        plain = _plain_count(costs[::-1], min(n // _FEWEST_MEMBERS, MOST_CLUSTERS))
        if not plain:
            joins, _ = _tree(centres, sizes, _cosine_costs)
        count = plain or min(max(round(n**0.5 / 1.5), 2), _USUAL_COARSE)
        finer = min(max(round(n**0.5), 2 * count), MOST_CLUSTERS)
        coarse, fine = (_cut(joins, k)[groups] for k in (count, finer))
        if plain:
            coarse, fine = _settled(points, coarse, fine)
    return Clusters(_by_size(coarse), _by_size(fine))


def _small_groups(points: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
    n = len(points)
    if n > _SAMPLE:
        sample = points[np.random.default_rng(0).choice(n, _SAMPLE, replace=False)]
        found = _small_groups(sample, find_neighbours(sample, neighbours.shape[1]).indices)
        return _renumbered(_nearest_centre(points, _centres(sample, found)))
    nearest = neighbours[:, : max(3, n // 10)]
    k = nearest.shape[1]
    links = sp.csr_matrix((np.ones(n * k), nearest.ravel(), np.arange(0, n * k + 1, k)), (n, n))
    return _halved(points, leiden(links + links.T, _RESOLUTION))


def _halved(points: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each group cut across its longest axis, so that the tree knows what a false cut saves."""
    halves = 2 * groups
    for group in range(groups.max() + 1):
        rows = np.flatnonzero(groups == group)
        centred = points[rows] - points[rows].mean(axis=0)
        along = centred @ centred[np.square(centred).sum(axis=1).argmax()]
        for _ in range(_ROUNDS):
            along = centred @ (along @ centred)
            along /= np.linalg.norm(along) or 1
        halves[rows] += along > 0
    return _renumbered(halves)


def _centres(points: np.ndarray, groups: np.ndarray) -> np.ndarray:
    shares = (1 / np.bincount(groups)[groups]).astype(np.float32)
    return sp.csr_matrix((shares, (groups, np.arange(len(groups))))) @ points


def _nearest_centre(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return nearest_among(centres, points, 1).indices[:, 0]


def _settled(
    points: np.ndarray, coarse: np.ndarray, fine: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A few rounds of k-means, since a small group can straddle two plainly separate clusters."""
    for _ in range(_ROUNDS):
        coarse = _renumbered(_nearest_centre(points, _centres(points, coarse)))
    centres = _centres(points, fine)
    parents = _nearest_centre(centres, _centres(points, coarse))
    fine = len(centres) + coarse
    for parent in np.unique(parents):
        rows, children = np.flatnonzero(coarse == parent), np.flatnonzero(parents == parent)
        fine[rows] = children[_nearest_centre(points[rows], centres[children])]
    return coarse, fine


def _ward_costs(centres: np.ndarray, sizes: np.ndarray, group: int) -> np.ndarray:
    """How much the squared error grows if each group joins this one."""
    return np.square(centres - centres[group]).sum(axis=1) / (1 / sizes + 1 / sizes[group])


def _cosine_costs(centres: np.ndarray, sizes: np.ndarray, group: int) -> np.ndarray:
    """Ward's costs would lump small groups that have nothing in common, so size counts less."""
    return (1 - centres @ centres[group]) / (1 / sizes + 1 / sizes[group]) ** _SIZE_POWER


def _tree(
    centres: np.ndarray,
    sizes: np.ndarray,
    costs_of: Callable[[np.ndarray, np.ndarray, int], np.ndarray],
) -> tuple[list[tuple[int, int]], np.ndarray]:
    """The joins (kept, absorbed), cheapest first, and their costs.

    scipy's linkage cannot weigh its points, and these are whole groups.
    """
    centres, sizes, count = centres.astype(float), sizes.astype(float), len(sizes)
    costs = np.stack([costs_of(centres, sizes, group) for group in range(count)])
    np.fill_diagonal(costs, np.inf)
    joins, paid = [], []
    for _ in range(count - 1):
        a, b = divmod(int(costs.argmin()), count)
        joins.append((a, b))
        paid.append(costs[a, b])
        centres[a] = np.average(centres[[a, b]], axis=0, weights=sizes[[a, b]])
        sizes[a] += sizes[b]
        costs[b] = costs[:, b] = np.inf
        costs[a] = costs[:, a] = np.where(np.isinf(costs[a]), np.inf, costs_of(centres, sizes, a))
    return joins, np.array(paid)


def _plain_count(savings: np.ndarray, most: int) -> int:
    """How many clusters plainly exist, or 0. savings[k − 1] is the gain from k to k + 1."""
    if not len(savings) or savings[0] < _NOTHING:
        return 1
    savings = savings[:most].clip(min=_NOTHING)
    gaps = savings[:-1] / savings[1:]
    return int(gaps.argmax()) + 2 if gaps.max(initial=0) > _CLEAR_GAP else 0


def _cut(joins: list[tuple[int, int]], count: int) -> np.ndarray:
    homes = np.arange(len(joins) + 1)
    for kept, absorbed in joins[: max(len(homes) - count, 0)]:
        homes[homes == absorbed] = kept
    return _renumbered(homes)


def _renumbered(numbers: np.ndarray) -> np.ndarray:
    return np.cumsum(np.bincount(numbers) > 0)[numbers] - 1


def _by_size(numbers: np.ndarray) -> np.ndarray:
    ranks = np.argsort(np.argsort(-np.bincount(numbers), kind="stable"))
    return ranks[numbers].astype(np.int32)
