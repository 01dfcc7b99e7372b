"""Nearest neighbours by blocked matrix products, for t-SNE, UMAP and the scores.

A large embedding gets an inverted file: k-means cells, of which each point probes the nearest.
faiss does the same, but takes twice as long at the same recall, and on macOS its OpenMP and torch's
can crash a process that loads both.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from sdne_core.numerics.compiled import kernel
from sdne_core.numerics.threads import in_slices, side_by_side, single_blas_thread
from sdne_core.settings.cost import EXACT_UP_TO

_ROWS_AT_ONCE, _COLUMNS_AT_ONCE, _RUN = 256, 2048, 32
_QUERIES_AT_ONCE = 32_768
_CELLS_PER_ROOT, _ROUNDS, _TRAINING_PER_CELL = 1.2, 5, 32
# Only equal vectors crowd a cell this many times over, and any of them is as near as the rest.
_CROWDED = 16
_RECALL, _RECALL_ROWS, _RECALL_K = 0.97, 256, 10
# The most others that a point is compared with, and the most comparisons for all points.
_CANDIDATES, _PAIRS = 20_000, 8e9
_SAMPLE_PROBES = 4


@dataclass(frozen=True)
class Neighbours:
    """For each point, its k nearest others and their squared distances, nearest first."""

    indices: np.ndarray
    squared_distances: np.ndarray

    def nearest(self, k: int) -> "Neighbours":
        return Neighbours(self.indices[:, :k], self.squared_distances[:, :k])


class Index:
    """Finds up to `most` neighbours among points of unit length.

    `recall` is None if the search is exact. Otherwise it is the share of the 10 nearest that it
    finds for a sample. It probes as many cells as bring that to 97%, within a limit on the work.
    """

    def __init__(self, points: np.ndarray, most: int, exact: bool) -> None:
        self.points = points = np.ascontiguousarray(points, np.float32)
        self.recall: float | None = None
        n, random = len(points), np.random.default_rng(0)
        if exact:
            return
        self._centres = centres = _centres(points, round(_CELLS_PER_ROOT * n**0.5), random)
        rows = random.choice(n, min(n, _RECALL_ROWS), replace=False)
        truth = nearest_among(points, points[rows], _RECALL_K, rows).indices
        homes = nearest_among(centres, points[truth.ravel()], 1).indices.reshape(*truth.shape, 1)
        ranked = nearest_among(centres, points[rows], len(centres)).indices
        recalls = (homes == ranked[:, None]).mean(axis=(0, 1)).cumsum()
        some = nearest_among(centres, points[:: n // (8 * len(centres)) + 1], 1).indices[:, 0]
        sizes = np.bincount(some, minlength=len(centres)) * n / len(some)
        candidates = sizes[ranked].mean(axis=0).cumsum()
        enough = (recalls >= _RECALL) | (candidates >= min(_CANDIDATES, _PAIRS / n))
        count = min(int((~enough | (candidates < 3 * most)).sum()) + 1, len(centres))
        self.recall = float(recalls[count - 1])
        self._probes = nearest_among(centres, points, count).indices
        crowded = _CROWDED * n // len(centres)
        self._cells = [cell[:crowded] for cell in _groups(self._probes[:, 0], len(centres))]

    def search(self, k: int, rows: np.ndarray | None = None) -> Neighbours:
        """The neighbours of all rows, or of a sample, which can afford to probe more cells."""
        is_sample = rows is not None
        points, rows = self.points, np.arange(len(self.points)) if rows is None else rows
        if self.recall is None:
            return nearest_among(points, points[rows], k, rows)
        found = _unfilled(len(rows), k)
        probes = self._probes
        if is_sample:
            count = min(_SAMPLE_PROBES * probes.shape[1], len(self._centres))
            probes = nearest_among(self._centres, points[rows], count).indices
        order = np.argsort(probes[:, 0], kind="stable")
        batches = np.array_split(order, 2 * (len(rows) // (2 * _QUERIES_AT_ONCE) + 1))

        with single_blas_thread():
            answers = side_by_side(lambda some: self._probe(k, rows[some], probes[some]), batches)
            for batch, answer in zip(batches, answers, strict=True):
                found.indices[batch] = answer.indices
                found.squared_distances[batch] = answer.squared_distances
        # The cells near an outlier may hold too few points.
        short = np.flatnonzero(np.isinf(found.squared_distances[:, -1]))
        exact = nearest_among(points, points[rows[short]], k, rows[short])
        found.indices[short], found.squared_distances[short] = (
            exact.indices,
            exact.squared_distances,
        )
        return found

    def _probe(self, k: int, rows: np.ndarray, probes: np.ndarray) -> Neighbours:
        heaps = _Heaps(self.points[rows], rows, k)
        # A point's own cell goes first, so that few points of the others get into its heap.
        for some in (probes[:, :1], probes[:, 1:]):
            for cell, asking in zip(self._cells, _groups(some, len(self._cells)), strict=True):
                if len(cell) and len(asking):
                    members = self.points[cell]
                    heaps.offer(asking // some.shape[1], members, _squares(members), cell)
        return heaps.in_order()


def is_large(n_points: int) -> bool:
    return n_points > EXACT_UP_TO


def find_neighbours(points: np.ndarray, k: int) -> Neighbours:
    return Index(points, k, not is_large(len(points))).search(k)


def nearest_among(
    others: np.ndarray, queries: np.ndarray, k: int, own: np.ndarray | None = None
) -> Neighbours:
    """Each query's nearest `others`, exactly. `own` is its row among those, which is left out."""
    found, squares, numbers = _unfilled(len(queries), k), _squares(others), np.arange(len(others))
    rows = np.full(len(queries), -1) if own is None else own
    # A short list of others lets more queries share the cost of a call.
    block = _ROWS_AT_ONCE * (8 if len(others) <= _COLUMNS_AT_ONCE < len(queries) // 8 else 1)

    def search_blocks(start: int, stop: int) -> None:
        for first in range(start * block, stop * block, block):
            some = slice(first, first + block)
            heaps = _Heaps(queries[some], rows[some], k)
            heaps.offer(np.arange(len(rows[some])), others, squares, numbers)
            nearest = heaps.in_order()
            found.indices[some] = nearest.indices
            found.squared_distances[some] = nearest.squared_distances

    with single_blas_thread():
        in_slices(search_blocks, -(-len(queries) // block), 1)
    return found


class _Heaps:
    """For each query, the k nearest of the points that it has been offered."""

    def __init__(self, queries: np.ndarray, own: np.ndarray, k: int) -> None:
        self._queries, self._own = queries, own.astype(np.int64)
        self._kept = _unfilled(len(queries), k)

    def offer(
        self, asking: np.ndarray, others: np.ndarray, squares: np.ndarray, numbers: np.ndarray
    ) -> None:
        heaps = (self._own, self._kept.indices, self._kept.squared_distances)
        for first in range(0, len(asking), _ROWS_AT_ONCE):
            some = asking[first : first + _ROWS_AT_ONCE]
            queries = self._queries[some]
            for column in range(0, len(others), _COLUMNS_AT_ONCE):
                part = slice(column, column + _COLUMNS_AT_ONCE)
                _keep_nearest(queries @ others[part].T, squares[part], numbers[part], some, *heaps)

    def in_order(self) -> Neighbours:
        distances = self._kept.squared_distances + _squares(self._queries)[:, None]
        order = np.argsort(distances, axis=1)
        order += np.arange(0, order.size, order.shape[1])[:, None]
        return Neighbours(self._kept.indices.take(order), distances.take(order).clip(min=0))


def _centres(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """A few rounds of k-means on a sample. Centres of unit length make cells of more even size."""
    sample = points[random.permutation(len(points))[: count * _TRAINING_PER_CELL]]
    centres = sample[:count]
    for remaining in reversed(range(_ROUNDS)):
        homes = nearest_among(centres, sample, 1).indices[:, 0].astype(np.int64)
        if remaining:  # A crowded cell is dealt into pieces, which the next round moves apart.
            pieces = np.bincount(homes)[homes] // _TRAINING_PER_CELL
            homes += len(centres) * random.integers(np.maximum(pieces, 1))
        homes = np.unique(homes, return_inverse=True)[1]
        ones = np.ones(len(sample), np.float32)
        centres = sp.csr_matrix((ones, (homes, np.arange(len(sample))))) @ sample
        centres /= np.sqrt(_squares(centres)).clip(min=1e-12)[:, None]
    return centres


def _groups(numbers: np.ndarray, count: int) -> list[np.ndarray]:
    """For each number below `count`, its places in the flattened array."""
    flat = numbers.astype(np.min_scalar_type(count)).ravel()
    ends = np.bincount(flat, minlength=count).cumsum()
    return np.split(np.argsort(flat, kind="stable"), ends[:-1])


def _squares(points: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", points, points)


def _unfilled(count: int, k: int) -> Neighbours:
    return Neighbours(np.zeros((count, k), np.int32), np.full((count, k), np.inf, np.float32))


@kernel
def _keep_nearest(
    products: np.ndarray,
    squares: np.ndarray,
    numbers: np.ndarray,
    asking: np.ndarray,
    own: np.ndarray,
    indices: np.ndarray,
    kept: np.ndarray,
) -> None:
    """Each heap's root is the worst kept so far. A distance lacks its query's squared length."""
    k, two = indices.shape[1], np.float32(2)
    for place in range(len(asking)):
        query = asking[place]
        worst = kept[query, 0]
        for first in range(0, len(numbers), _RUN):
            run = range(np.uint64(first), np.uint64(min(first + _RUN, len(numbers))))
            # Most runs hold nothing nearer, and vector units can tell that.
            nearer = False
            for column in run:
                nearer |= squares[column] - two * products[place, column] < worst
            if not nearer:
                continue
            for column in run:
                distance = squares[column] - two * products[place, column]
                if distance < worst and numbers[column] != own[query]:
                    slot = 0
                    while 2 * slot + 1 < k:
                        left = 2 * slot + 1
                        child = left + (kept[query, min(left + 1, k - 1)] > kept[query, left])
                        if kept[query, child] <= distance:
                            break
                        kept[query, slot] = kept[query, child]
                        indices[query, slot] = indices[query, child]
                        slot = child
                    kept[query, slot], indices[query, slot] = distance, numbers[column]
                    worst = kept[query, 0]
