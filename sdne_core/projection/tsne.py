"""t-SNE (van der Maaten and Hinton, 2008) as a stream of frames."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp

from sdne_core.projection.forces import Tree, attraction

ITERATIONS = 500
_EXAGGERATION = 12.0
# Exaggeration holds until the first of these iterations and has faded by the second.
_FADE = (50, 100)
_ITERATIONS_PER_FRAME = 10
_THETA = 0.6
_MOMENTUM = 0.8
_LONGEST_STEP = 5.0


def tsne_frames(joint: sp.csr_matrix, start: np.ndarray) -> Iterator[tuple[float, np.ndarray]]:
    """Minimise KL(P‖Q) from `start`, yielding the share done and a copy of the map."""
    n = len(start)
    coords = (start * (1e-2 / start.std())).astype(np.float32)
    velocity, gains = np.zeros_like(coords), np.ones_like(coords)
    for first in range(0, ITERATIONS, _ITERATIONS_PER_FRAME):
        tree = Tree(coords)
        for iteration in range(first, first + _ITERATIONS_PER_FRAME):
            exaggeration = _EXAGGERATION ** float(np.interp(iteration, _FADE, (1, 0)))
            repulsion, normaliser = tree.repulsion(coords, _THETA)
            # The gradient times the learning rate, which is n / exaggeration.
            step = n * attraction(coords, joint) - (n / exaggeration / normaliser) * repulsion
            gains = np.where(step * velocity < 0, gains + 0.2, gains * 0.8 + 0.01)
            velocity = (_MOMENTUM * velocity - gains * step).clip(-_LONGEST_STEP, _LONGEST_STEP)
            coords += velocity
        coords -= coords.mean(axis=0)
        yield (first + _ITERATIONS_PER_FRAME) / ITERATIONS, coords.copy()
