"""How strongly each pair of neighbours wants to be close: t-SNE's P, and UMAP's fuzzy graph."""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from sdne_core.numerics.threads import in_slices
from sdne_core.projection.neighbours import Neighbours

_ROWS_AT_ONCE = 1024
_BISECTIONS = 20


def conditional_probabilities(neighbours: Neighbours, perplexity: float) -> np.ndarray:
    """p(j|i) for each neighbour: a Gaussian of the given perplexity."""

    def gaussians(squares: np.ndarray) -> np.ndarray:
        weights = _decays(squares - squares[:, :1], _entropy, np.log(perplexity))
        return weights / weights.sum(axis=1, keepdims=True)

    return _by_rows(gaussians, neighbours)


def joint_probabilities(neighbours: Neighbours, perplexity: float) -> sp.csr_matrix:
    """pᵢⱼ = (p(j|i) + p(i|j)) / 2n."""
    half = _matrix(conditional_probabilities(neighbours, perplexity), neighbours)
    joint = half + half.T
    joint.data /= np.float32(2 * joint.shape[0])
    return joint


def fuzzy_graph(neighbours: Neighbours) -> sp.csr_matrix:
    """A point's links fade from 1 at its nearest distinct other, and sum to log₂ n_neighbors."""

    def memberships(squares: np.ndarray) -> np.ndarray:
        distances = np.sqrt(squares)
        nearest = np.where(distances > 0, distances, np.inf).min(axis=1, keepdims=True)
        total = np.log2(squares.shape[1] + 1)
        return _decays((distances - nearest).clip(min=0), lambda weights, _: weights.sum(1), total)

    half = _matrix(_by_rows(memberships, neighbours), neighbours)
    return half + half.T - half.multiply(half.T)


def _by_rows(weigh: Callable[[np.ndarray], np.ndarray], neighbours: Neighbours) -> np.ndarray:
    weights = np.empty(neighbours.indices.shape, np.float32)

    def fill(start: int, stop: int) -> None:
        for first in range(start, stop, _ROWS_AT_ONCE):
            rows = slice(first, min(first + _ROWS_AT_ONCE, stop))
            weights[rows] = weigh(neighbours.squared_distances[rows])

    in_slices(fill, len(weights), _ROWS_AT_ONCE)
    return weights


def _matrix(weights: np.ndarray, neighbours: Neighbours) -> sp.csr_matrix:
    n, k = weights.shape
    offsets = np.arange(0, n * k + 1, k)
    return sp.csr_matrix((weights.ravel(), neighbours.indices.ravel(), offsets), (n, n))


def _decays(
    excess: np.ndarray, breadth: Callable[[np.ndarray, np.ndarray], np.ndarray], wanted: float
) -> np.ndarray:
    """exp(−rate·excess), with every row's rate bisected until its `breadth` is as wanted."""
    excess /= np.maximum(excess[:, -1:], np.float32(1e-12))
    log_rate, step = np.full(len(excess), 5, np.float32), np.float32(6)
    for _ in range(_BISECTIONS):
        # The floor keeps clear of denormal numbers, which are a hundred times slower.
        exponent = np.maximum(excess * -np.exp(log_rate)[:, None], np.float32(-40))
        weights = np.exp(exponent)
        log_rate += np.where(breadth(weights, exponent) > wanted, step, -step)
        step /= 2
    return weights


def _entropy(weights: np.ndarray, exponent: np.ndarray) -> np.ndarray:
    totals = weights.sum(axis=1)
    return np.log(totals) - np.einsum("ij,ij->i", weights, exponent) / totals
