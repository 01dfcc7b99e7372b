"""UMAP (McInnes, Healy and Melville, 2018) as a stream of frames.

The graph, the curve and the forces are umap-learn's, and the tests hold them to it. Importing it
compiles for half a minute, so the descent is done here. All points move at once, by Adam.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
import scipy.sparse as sp
from scipy.optimize import curve_fit

from sdne_core.numerics.compiled import fast_kernel
from sdne_core.numerics.threads import in_slices
from sdne_core.numerics.vectors import row_sums
from sdne_core.projection.neighbours import is_large

_EPOCHS, _EPOCHS_PER_FRAME = 400, 20
_LEARNING_RATE, _BETAS = 0.5, (0.5, 0.9)
_START_WIDTH = 10.0
# Each link stands against five random points. Twice umap-learn's push keeps more neighbours.
_NEGATIVE_RATE, _REPULSION = 5, 2.0
_NEGATIVES = 32
_STRONGEST = 4.0
# A force is looked up by the leading bits of the squared distance, since powers are slow.
_DROPPED_BITS = 18


def umap_frames(
    graph: sp.csr_matrix, start: np.ndarray, min_dist: float, random: np.random.Generator
) -> Iterator[tuple[float, np.ndarray]]:
    """Minimise UMAP's loss from `start`, yielding the share done and a copy of the map."""
    n = len(start)
    epochs = _EPOCHS // 2 if is_large(n) else _EPOCHS
    links = (graph.indptr, graph.indices.astype(np.int32, copy=False).view(np.uint32), graph.data)
    pushes = row_sums(graph) * np.float32(_NEGATIVE_RATE * _REPULSION / _NEGATIVES)
    coords = np.ascontiguousarray(start.T * (_START_WIDTH / np.ptp(start)), np.float32)
    force, mean, square = (np.zeros_like(coords) for _ in range(3))
    for epoch in range(epochs):
        if epoch % _EPOCHS_PER_FRAME == 0:
            order = np.resize(random.permutation(n), n + _NEGATIVES)
        # A point's random others are a run of a shuffled copy, which vector units can read.
        negatives = (coords.take(order, axis=1), random.integers(n, size=n), pushes)
        in_slices(_sum_forces, n, 2048, coords, links, negatives, _force_tables(min_dist), force)
        mean += (1 - _BETAS[0]) * (force - mean)
        square += max(1 - _BETAS[1], 1 / (epoch + 1)) * (force * force - square)
        coords += _LEARNING_RATE * (1 - epoch / epochs) * mean / np.sqrt(square + 1e-12)
        if (epoch + 1) % _EPOCHS_PER_FRAME == 0:
            yield (epoch + 1) / epochs, coords.T.copy()


def curve(min_dist: float) -> tuple[float, float]:
    """The a and b with which 1 / (1 + a·d²ᵇ) is about 1 up to `min_dist`, and then decays."""
    distances = np.linspace(0, 3, 300)
    wanted = np.exp(np.minimum(min_dist - distances, 0))
    a, b = curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), distances, wanted)[0]
    return float(a), float(b)


@cache
def _force_tables(min_dist: float) -> np.ndarray:
    """The pull of a link and the push of a random point, as multiples of the gap to it."""
    a, b = curve(min_dist)
    bits = np.arange(0, 2**31, 2**_DROPPED_BITS) + 2 ** (_DROPPED_BITS - 1)
    squares = bits.clip(2**28, 2**30 + 2**29).astype(np.uint32).view(np.float32).astype(float)
    similarity = 1 / (1 + a * squares**b)
    pull = 2 * a * b * squares ** (b - 1) * similarity
    push = 2 * b * similarity / (squares + 1e-3)
    # A link pulls once from each of its ends.
    return (np.minimum([pull, push], _STRONGEST / squares**0.5) * [[2], [1]]).astype(np.float32)


@fast_kernel
def _sum_forces(
    start: int,
    stop: int,
    coords: np.ndarray,
    links: tuple[np.ndarray, np.ndarray, np.ndarray],
    negatives: tuple[np.ndarray, np.ndarray, np.ndarray],
    tables: np.ndarray,
    force: np.ndarray,
) -> None:
    offsets, columns, weights = links
    shuffled, firsts, pushes = negatives
    dropped = np.uint32(_DROPPED_BITS)
    for point in range(start, stop):
        x, y = coords[0, point], coords[1, point]
        force_x = force_y = np.float32(0)
        for other in range(np.uint64(firsts[point]), np.uint64(firsts[point] + _NEGATIVES)):
            dx, dy = x - shuffled[0, other], y - shuffled[1, other]
            push = tables[1, np.float32(dx * dx + dy * dy).view(np.uint32) >> dropped]
            force_x += push * dx
            force_y += push * dy
        force_x *= pushes[point]
        force_y *= pushes[point]
        for entry in range(np.uint64(offsets[point]), np.uint64(offsets[point + 1])):
            dx, dy = x - coords[0, columns[entry]], y - coords[1, columns[entry]]
            pull = tables[0, np.float32(dx * dx + dy * dy).view(np.uint32) >> dropped]
            force_x -= weights[entry] * pull * dx
            force_y -= weights[entry] * pull * dy
        force[0, point], force[1, point] = force_x, force_y
