"""The adjacency rows as SDNE sees them: its target, and its input."""

import numpy as np
import scipy.sparse as sp

from sdne_core.errors import InputError


class Rows:
    """`links` are the weights scaled into (0, 1], and `target` adds any self-loops.

    `input` is the target again, or its rows at unit length. `walk` averages over neighbours.
    """

    def __init__(self, adjacency: sp.csr_matrix, self_loops: bool, normalise: bool) -> None:
        self._self_loops, self._normalise = self_loops, normalise
        self._heaviest = adjacency.data.max()
        self.links = _scaled(adjacency, self._heaviest)
        n = adjacency.shape[0]
        self.target = self.links + sp.identity(n, np.float32, "csr") if self_loops else self.links
        # Here a node's link to itself weighs like its other links, lest it drown light ones.
        looped = self.links + sp.diags(_mean_weights(self.links))
        self.walk = sp.diags(1 / _row_sums(looped)) @ looped
        self.input = self.target
        if normalise:
            rows = looped if self_loops else self.links
            self.input = sp.diags(1 / _lengths(rows)) @ rows

    def input_for_new(self, links: sp.spmatrix | np.ndarray) -> sp.csr_matrix:
        """Input rows for nodes outside the graph, from their (k, n) link weights."""
        n = self.links.shape[0]
        try:
            matrix = sp.csr_matrix(links, dtype=np.float32)
        except (TypeError, ValueError) as error:
            raise InputError(f"New nodes' links are a (k, {n}) matrix of weights.") from error
        if matrix.shape[1] != n or not np.isfinite(matrix.data).all() or (matrix.data < 0).any():
            raise InputError(
                f"New nodes' links are a (k, {n}) matrix of finite weights that are not negative; "
                f"this one has shape {matrix.shape}."
            )
        matrix = _scaled(matrix, self._heaviest)
        if not self._normalise:
            return matrix
        # A new node has no weights of its own, so its neighbours stand in for its self-loop.
        loop = _mean_weights(matrix) * self._self_loops
        shares = 1 + loop / _or_one(_row_sums(matrix))
        return sp.diags(shares / np.hypot(_lengths(matrix), loop)) @ matrix


def _scaled(matrix: sp.csr_matrix, heaviest: float) -> sp.csr_matrix:
    scaled = matrix.astype(np.float32)
    scaled.eliminate_zeros()
    # The floor keeps a link a link, however wide the range of weights.
    scaled.data = np.maximum(scaled.data / np.float32(heaviest), np.float32(1e-12))
    return scaled


def _row_sums(matrix: sp.csr_matrix) -> np.ndarray:
    return np.asarray(matrix.sum(axis=1)).ravel()


def _or_one(values: np.ndarray) -> np.ndarray:
    return np.where(values > 0, values, 1).astype(np.float32)


def _mean_weights(matrix: sp.csr_matrix) -> np.ndarray:
    return _or_one(_row_sums(matrix) / _or_one(np.diff(matrix.indptr)))


def _lengths(matrix: sp.csr_matrix) -> np.ndarray:
    return _or_one(np.sqrt(_row_sums(matrix.power(2))))
