"""Laplacian Eigenmaps (Belkin and Niyogi, Neural Computation 2003)."""

import math

import numpy as np
import scipy.sparse as sp
from scipy.linalg import eigh, qr
from scipy.sparse.csgraph import connected_components
from sklearn.preprocessing import normalize

from sdne_core.models.baselines.base import Baseline, Fitting
from sdne_core.models.steps import Step
from sdne_core.numerics.vectors import row_sums
from sdne_core.settings.baselines import EigenmapsSettings

_MAX_ROUNDS = 30
_MAX_DEGREE = 150
_MAX_GROWTH = 1e8
_TOLERANCE = 2e-3


class Eigenmaps(Baseline[EigenmapsSettings]):
    """The solutions of L·y = λ·D·y with the smallest λ, without the constant one.

    Each further component adds a solution with λ = 0 that only tells components apart. Those get
    at most a quarter of the dimensions, as random mixtures, so that many small components do not
    crowd out the shape of the large ones.
    """

    settings_type = EigenmapsSettings

    def _fit(
        self, adjacency: sp.csr_matrix, settings: EigenmapsSettings, random: np.random.Generator
    ) -> Fitting:
        # With v = D^½·y, these are the eigenvectors of D^−½·S·D^−½ with the largest 1 − λ.
        n, roots = adjacency.shape[0], np.sqrt(row_sums(adjacency))
        scaling = sp.diags(1 / roots)
        matrix = (scaling @ adjacency @ scaling).tocsr()
        count, component = connected_components(adjacency, directed=False)
        flat = normalize(sp.csr_matrix((roots, (component, np.arange(n))))).T

        mixtures = random.standard_normal((count, min(count - 1, max(settings.width(n) // 4, 1))))
        separating = flat @ qr(np.column_stack([flat.T @ roots, mixtures]), mode="economic")[0]
        wanted = min(settings.width(n) - mixtures.shape[1], n - count)
        shaping = yield from _leading_vectors(matrix, flat, wanted, random)
        return np.hstack([separating[:, 1:], shaping]) * (roots.min() / roots)[:, None]


def _leading_vectors(
    matrix: sp.csr_matrix, flat: sp.spmatrix, wanted: int, random: np.random.Generator
) -> Fitting:
    """The top eigenvectors that are orthogonal to `flat`, by Chebyshev subspace iteration.

    Unlike ARPACK it can report progress, and repeated eigenvalues, which graphs have in plenty,
    do not slow it.
    """
    n = matrix.shape[0]
    block = random.standard_normal((n, min(wanted + max(wanted // 4, 16), n - flat.shape[1])))
    for number in range(_MAX_ROUNDS):
        yield Step(number, _MAX_ROUNDS)
        block -= flat @ (flat.T @ block)
        basis = qr(block, mode="economic", overwrite_a=True)[0]
        image = matrix @ basis
        values, turn = eigh(basis.T @ image)
        vectors, image = basis @ turn, image @ turn
        errors = np.linalg.norm((image - vectors * values)[:, -wanted:], axis=0)
        if errors.max() <= _TOLERANCE * (1 - values[0]):
            break
        block = _amplify(matrix, vectors, float(np.clip(values[0], -0.9, 1 - 1e-9)))
    return vectors[:, ::-1][:, :wanted]


def _amplify(matrix: sp.csr_matrix, block: np.ndarray, cut: float) -> np.ndarray:
    """Apply the polynomial that stays small for eigenvalues in [−1, cut] and soars above."""
    centre, radius = (cut - 1) / 2, (cut + 1) / 2
    degree = min(int(math.acosh(_MAX_GROWTH) / math.acosh((1 - centre) / radius)), _MAX_DEGREE)
    doubled = (matrix - centre * sp.identity(matrix.shape[0])) * (2 / radius)
    previous, current = block, doubled @ block / 2
    for _ in range(degree - 1):
        following = doubled @ current
        following -= previous
        previous, current = current, following
    return current
