"""Nearest neighbours by blocked matrix products, found once for t-SNE, UMAP and the scores."""

from dataclasses import dataclass

import numpy as np

from sdne_core.numerics.compiled import kernel
from sdne_core.numerics.threads import in_slices, single_blas_thread

EXACT_UP_TO = 60_000
_BLOCK_ENTRIES, _BLOCK_ROWS = 5_000_000, (64, 256)
_CELL_SIZE = 400
_CANDIDATES = 20_000


@dataclass(frozen=True)
class Neighbours:
    """For each point, its k nearest others and their squared distances, nearest first."""

    indices: np.ndarray
    squared_distances: np.ndarray

    def nearest(self, k: int) -> "Neighbours":
        return Neighbours(self.indices[:, :k], self.squared_distances[:, :k])


def find_neighbours(points: np.ndarray, k: int, exact_up_to: int = EXACT_UP_TO) -> Neighbours:
    """Exact up to `exact_up_to` points. Above it, each k-means cell searches the cells near it."""
    points = np.ascontiguousarray(points, np.float32)
    n = len(points)
    found = Neighbours(np.empty((n, k), np.int32), np.empty((n, k), np.float32))
    if n <= exact_up_to:
        search(points, np.arange(n), np.arange(n), found)
        return found
    centres, cells = _cells(points)
    sizes = np.array([len(cell) for cell in cells])
    for number, cell in enumerate(cells):
        # Near to any member counts, since members at a cell's rim have neighbours far outside it.
        close = closeness(points[cell[:_CELL_SIZE]], centres)
        nearness = (close - close.max(axis=1, keepdims=True)).max(axis=0)
        nearness[number] = np.inf
        order = np.argsort(-nearness, kind="stable")
        enough = np.searchsorted(sizes[order].cumsum(), _CANDIDATES) + 1
        search(points, cell, np.concatenate([cells[other] for other in order[:enough]]), found)
    return found


def search(points: np.ndarray, rows: np.ndarray, candidates: np.ndarray, found: Neighbours) -> None:
    """Fill in these rows of `found` with their nearest among the candidates."""
    others = points[candidates]
    squares = np.einsum("ij,ij->i", others, others)
    block = int(np.clip(_BLOCK_ENTRIES // len(candidates), *_BLOCK_ROWS))

    def search_slice(start: int, stop: int) -> None:
        for first in range(start * block, stop * block, block):
            some = rows[first : first + block]
            own = points[some]
            distances = (own * np.float32(-2)) @ others.T
            distances += squares
            _keep_nearest(distances, some, candidates, found.indices, found.squared_distances)
            kept = found.squared_distances[some] + np.einsum("ij,ij->i", own, own)[:, None]
            order = np.argsort(kept, axis=1)
            found.squared_distances[some] = np.take_along_axis(kept, order, 1).clip(min=0)
            found.indices[some] = np.take_along_axis(found.indices[some], order, 1)

    with single_blas_thread():
        in_slices(search_slice, -(-len(rows) // block), 1)


def closeness(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """(points, centres) values that are largest for the nearest centre."""
    return points @ centres.T - np.einsum("ij,ij->i", centres, centres) / 2


def _cells(points: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """A few rounds of k-means, with any crowded cell cut into pieces."""
    n = len(points)
    centres = points[np.random.default_rng(0).choice(n, n // _CELL_SIZE + 1, replace=False)]
    for _ in range(4):
        parts = np.array_split(points, n // 4096 + 1)
        home = np.concatenate([closeness(part, centres).argmax(axis=1) for part in parts])
        groups = np.split(np.argsort(home, kind="stable"), np.bincount(home).cumsum()[:-1])
        cells = [
            cell
            for group in groups
            if len(group)
            for cell in np.array_split(group, len(group) // (4 * _CELL_SIZE) + 1)
        ]
        centres = np.stack([points[cell].mean(axis=0) for cell in cells])
    return centres, cells


@kernel
def _keep_nearest(
    distances: np.ndarray,
    rows: np.ndarray,
    candidates: np.ndarray,
    indices: np.ndarray,
    kept: np.ndarray,
) -> None:
    """The k smallest of each row, unordered, by a heap whose root is the worst kept so far."""
    k = indices.shape[1]
    for place in range(len(rows)):
        row = rows[place]
        heap, members, line = kept[row], indices[row], distances[place]
        for slot in range(k):
            heap[slot] = np.inf
        worst = heap[0]
        for column in range(len(candidates)):
            distance = line[column]
            if distance < worst and candidates[column] != row:
                slot = 0
                while 2 * slot + 1 < k:
                    child = 2 * slot + 1
                    child += child + 1 < k and heap[child + 1] > heap[child]
                    if heap[child] <= distance:
                        break
                    heap[slot], members[slot] = heap[child], members[child]
                    slot = child
                heap[slot], members[slot] = distance, candidates[column]
                worst = heap[0]
