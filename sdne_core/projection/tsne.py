"""t-SNE (van der Maaten and Hinton, 2008) as a stream of frames."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp

from sdne_core.projection.forces import Tree, attraction

_EXAGGERATION = 12.0
_ITERATIONS_PER_FRAME = 10
_MOMENTUM = 0.8
_LONGEST_STEP = 5.0
_BULK, _MARGIN = 0.999, 1.15


class Schedule(NamedTuple):
    """Exaggeration holds until the first iteration of `fade`, and has gone by the second.

    From the first, the map is also stretched a little at each step, by `stretch` in all.
    """

    iterations: int = 500
    fade: tuple[float, float] = (50, 100)
    stretch: float = 1.0
    rate: float = 1.0
    theta: float = 0.6

    @classmethod
    def large(cls, n_points: int) -> "Schedule":
        """A large map spends most steps on spreading out, which stretching does for nothing."""
        iterations = int(np.clip(round(2.5e7 / n_points, -1), 80, 200))
        return cls(iterations, (0.3 * iterations, 0.5 * iterations), stretch=50, rate=2, theta=1)


def tsne_frames(
    joint: sp.csr_matrix, start: np.ndarray, schedule: Schedule
) -> Iterator[tuple[float, np.ndarray]]:
    """Minimise KL(P‖Q) from `start`, yielding the share done and a copy of the map."""
    rate, (iterations, fade) = schedule.rate * len(start), schedule[:2]
    stretched = range(round(fade[0]), iterations - _ITERATIONS_PER_FRAME)
    coords = (start * (1e-2 / start.std())).astype(np.float32)
    velocity, gains = np.zeros_like(coords), np.ones_like(coords)
    for first in range(0, iterations, _ITERATIONS_PER_FRAME):
        if schedule.stretch > 1:
            _draw_in_strays(coords)
        tree = Tree(coords)
        for iteration in range(first, first + _ITERATIONS_PER_FRAME):
            exaggeration = _EXAGGERATION ** float(np.interp(iteration, fade, (1, 0)))
            repulsion, normaliser = tree.repulsion(coords, schedule.theta)
            # The gradient times the learning rate, which is rate / exaggeration.
            step = rate * attraction(coords, joint) - (rate / exaggeration / normaliser) * repulsion
            gains = np.where(step * velocity < 0, gains + 0.2, gains * 0.8 + 0.01)
            velocity = (_MOMENTUM * velocity - gains * step).clip(-_LONGEST_STEP, _LONGEST_STEP)
            coords += velocity
            if iteration in stretched:
                coords *= schedule.stretch ** (1 / len(stretched))
        coords -= coords.mean(axis=0)
        yield (first + _ITERATIONS_PER_FRAME) / iterations, coords.copy()


def _draw_in_strays(coords: np.ndarray) -> None:
    """Stretching would carry a few strays so far that the rest filled half the picture."""
    radii = np.hypot(*coords.T)
    coords /= np.maximum(radii / (_MARGIN * np.quantile(radii, _BULK)), 1)[:, None]
