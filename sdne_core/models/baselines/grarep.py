"""GraRep: factorised k-step transition matrices (Cao, Lu and Xu, CIKM 2015)."""

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from sdne_core.models.baselines.base import Baseline, Fitting, leading_factors, transitions
from sdne_core.models.steps import Step
from sdne_core.settings.baselines import GraRepSettings

_BLOCK_COLUMNS = 128


class GraRep(Baseline[GraRepSettings]):
    """For each k up to `order`, U·Σ^½ from the SVD of max(log(n·Pᵏᵢⱼ / Σₜ Pᵏₜⱼ), 0).

    P is the transition matrix. The parts are scaled to unit length and joined.
    """

    settings_type = GraRepSettings

    def _fit(
        self, adjacency: sp.csr_matrix, settings: GraRepSettings, random: np.random.Generator
    ) -> Fitting:
        n = adjacency.shape[0]
        order = min(settings.order, settings.width(n))
        chances = transitions(adjacency).astype(np.float32)
        # A block of Pᵏ's columns needs only the same block of Pᵏ⁻¹, and stays in the cache.
        starts = range(0, n, _BLOCK_COLUMNS)
        blocks = [chances[:, start : start + _BLOCK_COLUMNS].toarray() for start in starts]
        information = np.empty((n, n), np.float32)
        parts = []
        for k, share in enumerate(np.array_split(np.arange(settings.width(n)), order)):
            for number, start in enumerate(starts):
                yield Step(k * len(starts) + number, order * len(starts))
                block = blocks[number] = chances @ blocks[number] if k else blocks[number]
                lift = block / np.maximum(block.mean(axis=0), np.finfo(np.float32).tiny)
                information[:, start : start + _BLOCK_COLUMNS] = np.log(np.maximum(lift, 1))
            vectors, values = leading_factors(information, len(share), random)
            parts.append(normalize(vectors * np.sqrt(values)))
        return np.hstack(parts)
