"""The gradient step and the noise that DeepWalk and LINE share (Mikolov et al., NIPS 2013)."""

import math

import numpy as np

from sdne_core.numerics.compiled import fast_kernel

_NOISE_SLOTS_PER_NODE = 32
_NONE = -1


class Noise:
    """Draws nodes by their frequency^¾."""

    def __init__(self, frequencies: np.ndarray, random: np.random.Generator) -> None:
        self._slots = draw(frequencies**0.75, _NOISE_SLOTS_PER_NODE * len(frequencies), random)
        self._random = random

    def beside(self, true: np.ndarray, negatives: int, but: np.ndarray) -> np.ndarray:
        """(len(true), 1 + negatives) targets, with the true one first. A draw of `but` is void."""
        size = (len(true), 1 + negatives)
        targets = self._slots[self._random.integers(len(self._slots), size=size)]
        targets[targets == but[:, None]] = _NONE
        targets[:, 0] = true
        return targets


def draw(weights: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """`count` positions, in order, each in proportion to its weight to within one draw."""
    bounds = np.cumsum(weights)
    ends = np.floor(bounds * (count / bounds[-1]) + random.uniform(1e-6, 1 - 1e-6)).astype(np.int64)
    return np.repeat(np.arange(len(weights), dtype=np.int32), np.diff(ends, prepend=0))


@fast_kernel
def climb(
    vectors: np.ndarray, contexts: np.ndarray, sources: np.ndarray, targets: np.ndarray, rate: float
) -> float:
    """One gradient step per source, towards its first target and away from the rest.

    Returns the summed loss.
    """
    width = vectors.shape[1]
    change = np.empty(width, np.float32)
    loss = 0.0
    for sample in range(len(sources)):
        vector = vectors[sources[sample]]
        change[:] = 0
        likelihood = 1.0
        for place in range(targets.shape[1]):
            if targets[sample, place] == _NONE:
                continue
            context = contexts[targets[sample, place]]
            product = np.float32(0)
            for i in range(width):
                product += vector[i] * context[i]
            sign = 1.0 if place == 0 else -1.0
            right = 1 / (1 + math.exp(min(-sign * float(product), 12.0)))
            likelihood *= right
            push = np.float32(rate * sign * (1 - right))
            for i in range(width):
                change[i] += push * context[i]
            for i in range(width):
                context[i] += push * vector[i]
        for i in range(width):
            vector[i] += change[i]
        loss -= math.log(likelihood)
    return loss
