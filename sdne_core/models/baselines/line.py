"""LINE: first- and second-order proximity by negative sampling (Tang et al., WWW 2015)."""

import math

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from sdne_core.models.baselines.base import Baseline, Fitting
from sdne_core.models.baselines.negative_sampling import Noise, climb, draw
from sdne_core.models.steps import Step
from sdne_core.numerics.vectors import row_sums
from sdne_core.settings.baselines import LINESettings

_FIRST_RATE = 0.025
_SAMPLES_PER_STEP = 200_000
_FEWEST_STEPS = 20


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
        noise = Noise(row_sums(adjacency), random)
        total = settings.samples * n
        steps = max(total // max(_SAMPLES_PER_STEP, links.nnz // 4), _FEWEST_STEPS)
        count = math.ceil(total / steps)
        losses: dict[str, float] = {}
        for number in range(steps):
            yield Step(number, steps, losses=losses)
            drawn = random.permutation(draw(links.data, count, random))
            sources, rate = links.row[drawn], _FIRST_RATE * (1 - number / steps)
            targets = noise.beside(links.col[drawn], settings.negatives, but=sources)
            losses = {
                name: climb(vectors, contexts, sources, targets, rate) / count
                for name, (vectors, contexts) in orders.items()
            }
        return np.hstack([normalize(first), normalize(second)])
