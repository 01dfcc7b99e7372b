"""Cleora: repeated neighbour averaging with whitening (Rychalska et al., ICONIP 2021)."""

import numpy as np
import scipy.sparse as sp

from sdne_core.models.baselines.base import Baseline, Fitting, transitions
from sdne_core.models.steps import Step
from sdne_core.settings.baselines import CleoraSettings

# Directions with less than this share of the greatest variance hold only rounding errors.
_NEGLIGIBLE = 1e-6


class Cleora(Baseline[CleoraSettings]):
    """Each round moves every vector halfway to its neighbours' mean, scales it to unit length,
    and whitens all of them, so that no direction swallows the others.
    """

    settings_type = CleoraSettings

    def _fit(
        self, adjacency: sp.csr_matrix, settings: CleoraSettings, random: np.random.Generator
    ) -> Fitting:
        n = adjacency.shape[0]
        averaging = (transitions(adjacency) + sp.identity(n)).astype(np.float32)
        vectors = random.random((n, settings.width(n)), np.float32) - np.float32(0.5)
        for done in range(settings.rounds):
            yield Step(done, settings.rounds)
            moved = averaging @ vectors
            moved /= np.sqrt(np.einsum("ij,ij->i", moved, moved))[:, None] + np.float32(1e-10)
            moved -= moved.mean(axis=0)
            variances, axes = np.linalg.eigh(moved.T @ moved / n)
            if variances[-1] < _NEGLIGIBLE**2:  # Averaging has left nothing to tell nodes apart.
                break
            vectors = moved @ (axes / np.sqrt(variances.clip(_NEGLIGIBLE * variances[-1])))
        return vectors
