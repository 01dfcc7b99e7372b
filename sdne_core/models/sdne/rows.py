"""The adjacency rows as SDNE sees them: its target, and its input."""

import numpy as np
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.numerics.vectors import row_sums
from sdne_core.settings.sdne import SDNESettings

_TYPICAL_LINK = 0.6


class Rows:
    """`links` are the weights brought into (0, 1], and `target` adds any self-loops. Given
    `arcs`, the target is those: each node's out-links.

    `input` is the weights over the largest, at unit length if normalised. `walk` averages over
    neighbours.
    """

    def __init__(
        self, adjacency: sp.csr_matrix, settings: SDNESettings, arcs: sp.csr_matrix | None = None
    ) -> None:
        sized = settings.for_size(adjacency.shape[0], adjacency.nnz // 2)
        self._self_weight = max(sized.self_weight, float(settings.self_loops))
        self._normalise = settings.normalise_rows
        self._heaviest = adjacency.data.max()
        self.usual_link = float(np.median(adjacency.data))
        weights = _scaled(adjacency, self._heaviest)
        # Beside one heavy link all others would look like zeros, and the decoder would ignore
        # them. A root lifts the median link clear of zero, and keeps the order.
        median = min(max(self.usual_link / float(self._heaviest), 1e-12), _TYPICAL_LINK)
        root = np.log(_TYPICAL_LINK) / np.log(median)
        self.links = decoded = weights.power(root).astype(np.float32)
        if arcs is not None:
            decoded = _scaled(arcs, self._heaviest).power(root).astype(np.float32)
        loops = sp.identity(adjacency.shape[0], np.float32, "csr")
        self.target = decoded + loops * settings.self_loops
        # Here a node's link to itself is measured by its other links, lest it drown light ones.
        own = sp.diags(_mean_weights(weights))
        looped = weights + own
        self.walk = sp.diags(1 / row_sums(looped)) @ looped
        if self._normalise:
            rows = weights + own * self._self_weight
            self.input = sp.diags(1 / _lengths(rows)) @ rows
        else:
            self.input = weights + loops * self._self_weight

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
        loop = _mean_weights(matrix) * self._self_weight
        shares = 1 + loop / _or_one(row_sums(matrix))
        return sp.diags(shares / np.hypot(_lengths(matrix), loop)) @ matrix


def _scaled(matrix: sp.csr_matrix, heaviest: float) -> sp.csr_matrix:
    scaled = matrix.astype(np.float32)
    scaled.eliminate_zeros()
    # The floor keeps a link a link, however wide the range of weights.
    scaled.data = np.maximum(scaled.data / np.float32(heaviest), np.float32(1e-12))
    return scaled


def _or_one(values: np.ndarray) -> np.ndarray:
    return np.where(values > 0, values, 1).astype(np.float32)


def _mean_weights(matrix: sp.csr_matrix) -> np.ndarray:
    return _or_one(row_sums(matrix) / _or_one(np.diff(matrix.indptr)))


def _lengths(matrix: sp.csr_matrix) -> np.ndarray:
    return _or_one(np.sqrt(row_sums(matrix.power(2))))
