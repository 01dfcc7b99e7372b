"""t-SNE's P: how strongly each pair of neighbours wants to be close."""

import numpy as np
import scipy.sparse as sp

from sdne_core.numerics.threads import in_slices
from sdne_core.projection.neighbours import Neighbours

_ROWS_AT_ONCE = 1024
_BISECTIONS = 20


def joint_probabilities(neighbours: Neighbours, perplexity: float) -> sp.csr_matrix:
    """pᵢⱼ = (p(j|i) + p(i|j)) / 2n, with each p(·|i) a Gaussian of the given perplexity."""
    n, k = neighbours.indices.shape
    conditional = np.empty((n, k), np.float32)

    def fill(start: int, stop: int) -> None:
        for first in range(start, stop, _ROWS_AT_ONCE):
            rows = slice(first, min(first + _ROWS_AT_ONCE, stop))
            conditional[rows] = _gaussians(neighbours.squared_distances[rows], perplexity)

    in_slices(fill, n, _ROWS_AT_ONCE)
    offsets = np.arange(0, n * k + 1, k)
    half = sp.csr_matrix((conditional.ravel(), neighbours.indices.ravel(), offsets), (n, n))
    joint = half + half.T
    joint.data /= np.float32(2 * n)
    return joint


def _gaussians(squared_distances: np.ndarray, perplexity: float) -> np.ndarray:
    """Bisects the logarithm of every row's precision at once."""
    excess = squared_distances - squared_distances[:, :1]
    excess /= np.maximum(excess[:, -1:], np.float32(1e-12))
    log_precision, step = np.full(len(excess), 5, np.float32), np.float32(6)
    for _ in range(_BISECTIONS):
        # The floor keeps clear of denormal numbers, which are a hundred times slower.
        exponent = np.maximum(excess * -np.exp(log_precision)[:, None], np.float32(-40))
        weights = np.exp(exponent)
        totals = weights.sum(axis=1)
        entropy = np.log(totals) - np.einsum("ij,ij->i", weights, exponent) / totals
        log_precision += np.where(entropy > np.log(perplexity), step, -step)
        step /= 2
    return weights / totals[:, None]
