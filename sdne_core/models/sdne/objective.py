"""SDNE's two proximity terms and their gradients, at a cost linear in the links.

    L2nd = Σᵢ ‖(x̂ᵢ − xᵢ) ⊙ bᵢ‖² = Σ_links β²(x̂ − x)² + Σ_zeros x̂²,    x̂ᵢⱼ = σ(hᵢ·wⱼ + cⱼ)
    L1st = Σᵢⱼ sᵢⱼ ‖yᵢ − yⱼ‖² = 2·tr(YᵀLY)

The sum over links is exact. That over zeros comes from random blocks (blocks.py), whose gradient a
CPU thins (thinning.py). A small graph is one block, and exact.
"""

from math import ceil

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from sdne_core.models.decoding import OutputGradients, OutputLayer, error_at_links
from sdne_core.models.sdne.blocks import add_dense_zeros, deal
from sdne_core.models.sdne.thinning import add_thinned_zeros
from sdne_core.models.sparse import Spare, SparseMatrix
from sdne_core.numerics.vectors import row_sums

# Blocks grow with the graph, between these sizes, so that a pair meets about once in 64 deals.
BLOCK_SIZES = (64, 128)
_DEALS = 64
EXACT_UP_TO = 512
THINNED_ON = "cpu"


class SecondOrder:
    """L2nd for some rows of the target matrix."""

    def __init__(self, target: sp.csr_matrix, device: torch.device) -> None:
        self._target = SparseMatrix(target, device)
        n_rows, n_columns = target.shape
        exact = n_rows * n_columns <= EXACT_UP_TO * max(n_rows, EXACT_UP_TO)
        size = np.clip(n_columns / _DEALS, *BLOCK_SIZES)
        self._blocks = 1 if exact else min(ceil(n_columns / size), n_rows)
        self._thinned = not exact and device.type == THINNED_ON

    def __call__(
        self, layer: OutputLayer, beta: float, random: np.random.Generator, spare: Spare = None
    ) -> OutputGradients:
        result = error_at_links(self._target, self._target.values, layer, beta**2, spare)
        result.loss.mul_(beta**2)
        rows, columns = (deal(count, self._blocks, random) for count in self._target.shape)
        if self._thinned:
            add_thinned_zeros(result, layer, self._target, rows, columns, random)
        else:
            add_dense_zeros(result, layer, self._target, rows, columns)
        return result


def for_all_rows(part: OutputGradients, batch: Tensor, n_rows: int) -> OutputGradients:
    """The unbiased estimate for all rows, from the figures of a batch of them."""
    scale = n_rows / len(batch)
    hidden = part.hidden.new_zeros(n_rows, part.hidden.shape[1])
    hidden[batch] = part.hidden * scale
    return OutputGradients(part.loss * scale, hidden, part.weights * scale, part.biases * scale)


class FirstOrder:
    """L1st over all links."""

    def __init__(self, links: sp.csr_matrix, device: torch.device) -> None:
        self._laplacian = SparseMatrix(sp.diags(row_sums(links)) - links, device)

    def __call__(self, embedding: Tensor, alpha: float, gradient: Tensor) -> Tensor:
        """The loss. Adds α times its gradient to `gradient`."""
        loss = embedding.new_zeros(())
        for rows in self._laplacian.pieces(embedding):
            pull = self._laplacian.rows_times(rows, embedding)
            gradient[rows].add_(pull, alpha=4 * alpha)
            loss += torch.dot(pull.view(-1), embedding[rows].view(-1))
        return 2 * loss.clamp_(min=0)
