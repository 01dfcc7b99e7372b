"""Where names and captions go, so that no two overlap. static/placement.js is its twin.

Lengths are in screen pixels, with y downwards.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

_RING_STEP = 11
# Right and left read best, then above and below, then the corners.
_DIRECTIONS = ((1, 0), (-1, 0), (0, -1), (0, 1), (0.7, -0.7), (-0.7, 0.7), (0.7, 0.7), (-0.7, -0.7))


@dataclass(frozen=True)
class Box:
    """`ring` counts the steps that it had to move away from its point."""

    x: float
    y: float
    width: float
    height: float
    ring: int = 0


class Placer:
    def __init__(self, width: float, height: float) -> None:
        self._frame = np.array([width, height])
        self._taken = np.empty((0, 4))

    def block(self, box: Box) -> None:
        half = (box.width / 2, box.height / 2)
        self._taken = np.vstack([self._taken, (box.x, box.y, *half)])

    def place(
        self,
        point: np.ndarray,
        size: tuple[float, float],
        gap: float | None,
        rings: int,
        padding: float,
    ) -> Box | None:
        """The first free place `gap` away from the point, or on it for a gap of None."""
        half = np.array(size) / 2
        for ring, centre in _candidates(point, half, gap, rings):
            if gap is None:
                centre = centre.clip(half, self._frame - half)
            inside = (centre >= half).all() and (centre + half <= self._frame).all()
            near = np.abs(self._taken[:, :2] - centre) < self._taken[:, 2:] + half + padding
            if inside and not near.all(axis=1).any():
                self.block(box := Box(centre[0], centre[1], *size, ring))
                return box
        return None


def _candidates(
    point: np.ndarray, half: np.ndarray, gap: float | None, rings: int
) -> Iterator[tuple[int, np.ndarray]]:
    for ring in range(rings + 1):
        if gap is None and not ring:
            yield 0, point
            continue
        for direction in np.array(_DIRECTIONS):
            clear = 0 if gap is None else direction * gap + np.sign(direction) * half
            yield ring, point + clear + direction * ring * _RING_STEP
