"""Node features as SDNE's first layer sees them: scaled, centred and cut to their main axes."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from sdne_core.errors import InputError

Matrix: TypeAlias = np.ndarray | sp.csr_matrix
_COMPARED_AT_ONCE = 2**22
_AXES = 128
_AXES_NAME, _SHARES_NAME = "feature_axes", "feature_shares"
# The features' odds in the start are the slider's times a factor in this range. It is 1 where
# linked nodes' features agree by this much, and by this many standard errors more than by chance.
_FACTORS, _AGREEMENT, _SIGNIFICANCE = (0.15, 5), 0.01, 4


def checked_features(given: Any, rows: int | None, typical: np.ndarray | None = None) -> Matrix:
    """A float32 matrix with this many rows, and as many columns as `typical` has values.

    A row of NaN becomes zeros. A single NaN becomes its column's typical value, or its median.
    """
    columns = None if typical is None else len(typical)
    wanted = f"Features are a ({rows or 'k'}, {columns or 'f'}) matrix of numbers, a row per node"
    try:
        if sp.issparse(given):
            matrix = sp.csr_matrix(given, dtype=np.float32, copy=True)
        else:
            matrix = np.array(given, np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"{wanted}. Read text and categories with read_graph.") from error
    shape = matrix.shape
    if len(shape) != 2 or 0 in shape or shape != (rows or shape[0], columns or shape[1]):
        raise InputError(f"{wanted}, but these have shape {shape}.")
    values = matrix.data if sp.issparse(matrix) else matrix
    if np.isinf(values).any():
        raise InputError("Some features are infinite. Drop or rescale them.")
    if (gaps := np.isnan(values)).any():
        if not sp.issparse(matrix):
            if typical is None:
                typical = np.ma.median(np.ma.masked_array(matrix, gaps), axis=0).filled(0)
            np.copyto(matrix, typical, where=gaps & ~gaps.all(axis=1, keepdims=True))
        np.nan_to_num(values, copy=False)
    return matrix


def usable_features(
    matrix: Matrix | None,
    share: float,
    links: sp.csr_matrix,
    seed: int,
    stored: Mapping[str, np.ndarray],
) -> "Features | None":
    """None if there are none, if they are switched off, or if they tell no two nodes apart."""
    if matrix is None or not share:
        return None
    if not _all_rows_equal(matrix):
        return Features(matrix, share, links, seed, stored)
    if share == 1:
        raise InputError("All nodes have the same features. Lower their share, or choose others.")
    return None


class Features:
    """`input` is (n, k), with a mean squared length of 1. A node without features is at its centre.

    A column that most nodes have is a measurement, and is standardised. The others are taken for
    words or categories: a rare one weighs more (idf), and a node's together have unit length. So
    neither a column's unit nor the kind of matrix matters.

    `shares` are the features' share of the first layer's sums, and of the start. The weights fit
    only these and the axes, so a saved run keeps both: `stored` is an earlier `state()`, or empty.
    """

    def __init__(
        self,
        matrix: Matrix,
        share: float,
        links: sp.csr_matrix,
        seed: int,
        stored: Mapping[str, np.ndarray],
    ) -> None:
        counts = np.asarray((matrix != 0).sum(axis=0)).ravel()
        # Where only the zeros differ, as with one column of 0 and 1, they are values and not gaps.
        self._zeros_count = _all_rows_equal(matrix[_any_in_row(matrix)])
        self._present = present = self._has_features(matrix)
        self._measured = counts > present.sum() / 2
        measures, words = self._parts(matrix)
        known = measures[present]
        self._means = known.mean(axis=0, dtype=np.float64).astype(np.float32)
        deviations = known.std(axis=0, dtype=np.float64)
        self._deviations = np.where(deviations > 0, deviations, np.inf).astype(np.float32)
        counts = counts[~self._measured]
        sizes = np.asarray(abs(words).sum(axis=0, dtype=float)).ravel() / np.maximum(counts, 1)
        rarity = np.log((1 + present.sum()) / (1 + counts)) + 1
        self._word_weights = sp.diags(rarity / np.where(sizes > 0, sizes, np.inf))

        scaled = self._scaled(matrix)
        if (axes := stored.get(_AXES_NAME)) is None:
            axes = randomized_svd(scaled, _AXES, n_iter=4, random_state=seed)[2].T
        elif axes.ndim != 2 or len(axes) != matrix.shape[1]:
            raise InputError("The stored weights do not fit these features.")
        self._axes = np.ascontiguousarray(axes, np.float32)
        reduced = (scaled @ self._axes)[present]
        self._centre = reduced.mean(axis=0)
        self._size = float(np.linalg.norm(reduced - self._centre)) / len(reduced) ** 0.5 or 1
        self.input = self._reduced(scaled, present)
        shares = stored[_SHARES_NAME] if _SHARES_NAME in stored else self._shares(share, links)
        if np.shape(shares) != (2,) or not 0 <= min(shares) <= max(shares) <= 1:
            raise InputError("The stored weights do not fit these features.")
        self.shares = float(shares[0]), float(shares[1])

    def state(self) -> dict[str, np.ndarray]:
        return {_AXES_NAME: self._axes, _SHARES_NAME: np.array(self.shares)}

    def _shares(self, setting: float, links: sp.csr_matrix) -> tuple[float, float]:
        """Both follow the setting from 0 to 1. They rise sooner the more alike (or unlike) linked
        nodes' features are, so features that have nothing to do with the links do little harm.
        """
        values, weights = self.input, links.data.astype(float)
        agreement = abs(np.vdot(values, links @ values)) / weights.sum()
        variance = np.square(values.T @ values / len(values)).sum() * 2 * (weights @ weights)
        significance = agreement * weights.sum() / (variance**0.5 + 1e-12)
        factor = min(agreement / _AGREEMENT, (significance / _SIGNIFICANCE) ** 2)
        odds = setting * float(np.clip(factor, *_FACTORS))
        of_start = odds / (odds + (1 - setting))
        return setting**2 * of_start, of_start

    def input_for_new(self, given: object, rows: int | None) -> np.ndarray:
        typical = np.zeros(len(self._axes), np.float32)
        typical[self._measured] = self._means
        matrix = checked_features(given, rows, typical)
        return self._reduced(self._scaled(matrix), self._has_features(matrix))

    def nearest(self, new_input: np.ndarray, count: int) -> np.ndarray:
        """(k, up to count): the rows of the nodes with the most similar features."""
        count = min(count, int(self._present.sum()))
        # Words are compared by their angle, and measurements by their distance.
        old, new = (m if self._measured.any() else normalize(m) for m in (self.input, new_input))
        halves = np.where(self._present, np.square(old).sum(axis=1) / 2, np.inf)
        parts = np.array_split(new, len(new) * len(old) // _COMPARED_AT_ONCE + 1)
        return np.concatenate(
            [np.argpartition(halves - part @ old.T, count - 1)[:, :count].copy() for part in parts]
        )

    def _has_features(self, matrix: Matrix) -> np.ndarray:
        return _any_in_row(matrix) | self._zeros_count

    def _parts(self, matrix: Matrix) -> tuple[np.ndarray, sp.csr_matrix]:
        measures = matrix[:, self._measured]
        dense = measures if isinstance(measures, np.ndarray) else measures.toarray()
        return dense, sp.csr_matrix(matrix[:, ~self._measured])

    def _scaled(self, matrix: Matrix) -> Matrix:
        measures, words = self._parts(matrix)
        measures = (measures - self._means) / self._deviations * self._has_features(matrix)[:, None]
        if not words.shape[1]:
            return measures
        words = normalize(words @ self._word_weights)
        return sp.hstack([sp.csr_matrix(measures), words], "csr", np.float32)

    def _reduced(self, scaled: Matrix, present: np.ndarray) -> np.ndarray:
        reduced = (scaled @ self._axes - self._centre) / self._size
        return (reduced * present[:, None]).astype(np.float32)


def _any_in_row(matrix: Matrix) -> np.ndarray:
    return np.asarray((matrix != 0).sum(axis=1)).ravel() > 0


def _all_rows_equal(matrix: Matrix) -> bool:
    return not (matrix.max(axis=0) != matrix.min(axis=0)).sum()
