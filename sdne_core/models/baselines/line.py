"""LINE: first- and second-order proximity by negative sampling (Tang et al., WWW 2015)."""

import math

import numpy as np
import scipy.sparse as sp
from numba import njit
from sklearn.preprocessing import normalize

from sdne_core.models.baselines.base import Baseline, Fitting
from sdne_core.models.steps import Step
from sdne_core.numerics.vectors import row_sums
from sdne_core.settings.baselines import LINESettings

_FIRST_RATE = 0.025
_SAMPLES_PER_STEP = 200_000
_FEWEST_STEPS = 20
_NOISE_SLOTS_PER_NODE = 32


class LINE(Baseline[LINESettings]):
    """Each order has half of the dimensions; the halves are scaled to unit length and joined.

    For a link (i, j), drawn by weight, and noise nodes k, drawn by degree^¾, each order climbs
    log σ(uᵢ·cⱼ) + Σₖ log σ(−uᵢ·cₖ). In the first c is u; in the second it is a context vector.
    """

    settings_type = LINESettings

    def _fit(
        self, adjacency: sp.csr_matrix, settings: LINESettings, random: np.random.Generator
    ) -> Fitting:
        n, links = adjacency.shape[0], adjacency.tocoo()
        half = settings.width(n) // 2
        first, second = (
            (random.random((n, width), np.float32) - 0.5) / width
            for width in (half, settings.width(n) - half)
        )
        orders = {"first order": (first, first), "second order": (second, np.zeros_like(second))}
        noise = _draw(row_sums(adjacency) ** 0.75, _NOISE_SLOTS_PER_NODE * n, random)
        total = settings.samples * n
        steps = max(total // max(_SAMPLES_PER_STEP, links.nnz // 4), _FEWEST_STEPS)
        count = math.ceil(total / steps)
        losses: dict[str, float] = {}
        for number in range(steps):
            yield Step(number, steps, losses=losses)
            drawn = random.permutation(_draw(links.data, count, random))
            targets = noise[random.integers(len(noise), size=(count, 1 + settings.negatives))]
            targets[:, 0] = links.col[drawn]
            sources, rate = links.row[drawn], _FIRST_RATE * (1 - number / steps)
            losses = {
                name: climb(vectors, contexts, sources, targets, rate) / count
                for name, (vectors, contexts) in orders.items()
            }
        return np.hstack([normalize(first), normalize(second)])


def _draw(weights: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """`count` positions, in order, each in proportion to its weight to within one draw."""
    bounds = np.cumsum(weights)
    ends = np.floor(bounds * (count / bounds[-1]) + random.uniform(1e-6, 1 - 1e-6)).astype(np.int64)
    return np.repeat(np.arange(len(weights), dtype=np.int32), np.diff(ends, prepend=0))


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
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
            if targets[sample, place] == sources[sample]:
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
