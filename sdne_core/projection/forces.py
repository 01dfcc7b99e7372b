"""The forces of t-SNE, with q = 1 / (1 + distance²).

Repulsion is Barnes-Hut over a balanced k-d tree, walked once per leaf and not once per point. All
points of a leaf then share one flat list of sources, and the loop over it runs on vector units.
"""

from math import ceil, log2

import numpy as np
import scipy.sparse as sp

from sdne_core.numerics.compiled import fast_kernel
from sdne_core.numerics.threads import in_slices

_LEAF_SIZE = 32
_LANES = 64
_STRETCHED = 3
_SHARED_FROM = 10_000


class Tree:
    """Leaves of equal size, filled up with weightless copies. It stays valid as points move."""

    def __init__(self, coords: np.ndarray) -> None:
        self._build(coords)

    def _build(self, coords: np.ndarray) -> None:
        n = len(coords)
        depth = max(0, ceil(log2(n / _LEAF_SIZE)))
        slots = np.arange(2**depth * ceil(n / 2**depth), dtype=np.uint32)
        places = np.ascontiguousarray(coords.take(slots % n, axis=0).T, np.float32)
        for level in range(depth):
            size = len(slots) >> level
            in_slices(_halve, 2**level, ceil(_SHARED_FROM / size), size, places, slots)
        self._members = slots.reshape(2**depth, -1) % n
        self._masses = (slots.reshape(2**depth, -1) < n).astype(np.float32)
        self._built_width = self._leaf_width(self._summary(coords)[1])

    def repulsion(self, coords: np.ndarray, theta: float) -> tuple[np.ndarray, float]:
        """Σⱼ q²·(yᵢ − yⱼ) for each point, and Z = Σ q over pairs. θ = 0 is exact."""
        points, cells = self._summary(coords)
        # Once points have strayed from their leaves, walking the tree costs more than a new one.
        if self._leaf_width(cells) > _STRETCHED * self._built_width:
            self._build(coords)
            points, cells = self._summary(coords)
        forces, sums = np.empty_like(coords), np.empty(len(coords), np.float32)
        arguments = (points, self._masses, self._members, cells, np.float32(theta**2), forces, sums)
        in_slices(_repel, len(points), 32, *arguments)
        return forces, max(float(sums.sum(dtype=np.float64)) - len(coords), 1e-12)

    def _summary(self, coords: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The points by leaf, and each cell's mass, centre and box."""
        points = coords.take(self._members, axis=0)
        cells = np.empty((2 * len(points), 8), np.float32)
        _summarise(points, self._masses, cells)
        return points, cells

    @staticmethod
    def _leaf_width(cells: np.ndarray) -> float:
        """The leaves' summed width, as a multiple of the whole map's."""
        return float(cells[len(cells) // 2 :, _WIDTH].sum() / (cells[1, _WIDTH] or 1))


def attraction(coords: np.ndarray, joint: sp.csr_matrix) -> np.ndarray:
    """Σⱼ pᵢⱼ·q·(yᵢ − yⱼ) for each point."""
    forces = np.empty_like(coords)
    x, y = np.ascontiguousarray(coords.T)
    columns = joint.indices.astype(np.int32, copy=False).view(np.uint32)
    in_slices(_attract, len(coords), 1024, x, y, joint.indptr, columns, joint.data, forces)
    return forces


@fast_kernel
def _attract(
    start: int,
    stop: int,
    x: np.ndarray,
    y: np.ndarray,
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    forces: np.ndarray,
) -> None:
    for point in range(start, stop):
        own_x, own_y = x[point], y[point]
        force_x = force_y = np.float32(0)
        for entry in range(np.uint64(offsets[point]), np.uint64(offsets[point + 1])):
            dx, dy = own_x - x[columns[entry]], own_y - y[columns[entry]]
            pull = values[entry] / (np.float32(1) + dx * dx + dy * dy)
            force_x += pull * dx
            force_y += pull * dy
        forces[point, 0], forces[point, 1] = force_x, force_y


@fast_kernel
def _halve(start: int, stop: int, size: int, places: np.ndarray, slots: np.ndarray) -> None:
    """Parts each cell of `size` slots at the median of its longer side, by Hoare's selection."""
    x, y = places[0], places[1]
    for cell in range(start, stop):
        low, middle, high = cell * size, cell * size + size // 2, (cell + 1) * size - 1
        left, right, bottom, top = x[low], x[low], y[low], y[low]
        for slot in range(low, high + 1):
            left, right = min(left, x[slot]), max(right, x[slot])
            bottom, top = min(bottom, y[slot]), max(top, y[slot])
        along = x if right - left > top - bottom else y
        while low < high:
            pivot, up, down = along[middle], low, high
            while up <= down:
                while up < high and along[up] < pivot:
                    up += 1
                while down > low and along[down] > pivot:
                    down -= 1
                if up <= down:
                    x[up], x[down], y[up], y[down] = x[down], x[up], y[down], y[up]
                    slots[up], slots[down] = slots[down], slots[up]
                    up, down = up + 1, down - 1
            low, high = up if down < middle else low, down if middle < up else high


# The columns of `cells`, whose row c has the children 2c and 2c + 1.
_MASS, _X, _Y, _WIDTH, _LEFT, _RIGHT, _BOTTOM, _TOP = range(8)


@fast_kernel
def _summarise(points: np.ndarray, masses: np.ndarray, cells: np.ndarray) -> None:
    leaves = len(points)
    for cell in range(2 * leaves - 1, 0, -1):
        mass = sum_x = sum_y = 0.0
        left = bottom = 1e30
        right = top = -1e30
        if cell >= leaves:
            for slot in range(points.shape[1]):
                x, y = points[cell - leaves, slot, 0], points[cell - leaves, slot, 1]
                weight = masses[cell - leaves, slot]
                mass, sum_x, sum_y = mass + weight, sum_x + weight * x, sum_y + weight * y
                left, right, bottom, top = min(left, x), max(right, x), min(bottom, y), max(top, y)
        else:
            for child in range(2 * cell, 2 * cell + 2):
                weight, x, y = cells[child, _MASS], cells[child, _X], cells[child, _Y]
                mass, sum_x, sum_y = mass + weight, sum_x + weight * x, sum_y + weight * y
                left, right = min(left, cells[child, _LEFT]), max(right, cells[child, _RIGHT])
                bottom, top = min(bottom, cells[child, _BOTTOM]), max(top, cells[child, _TOP])
        row = cells[cell]
        row[_MASS], row[_X], row[_Y] = mass, sum_x / max(mass, 1.0), sum_y / max(mass, 1.0)
        row[_LEFT], row[_RIGHT], row[_BOTTOM], row[_TOP] = left, right, bottom, top
        row[_WIDTH] = max(right - left, top - bottom)


@fast_kernel
def _repel(
    start: int,
    stop: int,
    points: np.ndarray,
    masses: np.ndarray,
    members: np.ndarray,
    cells: np.ndarray,
    theta_squared: float,
    forces: np.ndarray,
    sums: np.ndarray,
) -> None:
    leaves, size = masses.shape
    sources = np.empty((3, leaves * size + _LANES), np.float32)
    xs, ys, weights = sources[0], sources[1], sources[2]
    for leaf in range(start, stop):
        box, count, cell = cells[leaves + leaf], 0, 1
        while True:
            x, y, width = cells[cell, _X], cells[cell, _Y], cells[cell, _WIDTH]
            gap_x = max(max(box[_LEFT] - x, x - box[_RIGHT]), np.float32(0))
            gap_y = max(max(box[_BOTTOM] - y, y - box[_TOP]), np.float32(0))
            # q is flat within a distance of 1, so a small enough cell is far from everything.
            if width * width < theta_squared * (np.float32(0.25) + gap_x * gap_x + gap_y * gap_y):
                xs[count], ys[count], weights[count] = x, y, cells[cell, _MASS]
                count += 1
            elif cell < leaves:
                cell *= 2
                continue
            else:
                for slot in range(size):
                    xs[count] = points[cell - leaves, slot, 0]
                    ys[count] = points[cell - leaves, slot, 1]
                    weights[count] = masses[cell - leaves, slot]
                    count += 1
            while cell & 1:
                cell >>= 1
            if cell == 0:
                break
            cell += 1
        while count % _LANES:
            xs[count] = ys[count] = weights[count] = 0
            count += 1

        for slot in range(size):
            if masses[leaf, slot] == 0:
                continue
            x, y = points[leaf, slot, 0], points[leaf, slot, 1]
            total = force_x = force_y = np.float32(0)
            for source in range(count):
                dx, dy = x - xs[source], y - ys[source]
                q = np.float32(1) / (np.float32(1) + dx * dx + dy * dy)
                push = weights[source] * q
                total += push
                force_x += push * q * dx
                force_y += push * q * dy
            point = members[leaf, slot]
            forces[point, 0], forces[point, 1], sums[point] = force_x, force_y, total
