"""SDNE's two proximity terms and their gradients, at a cost linear in the links.

    L2nd = Σᵢ ‖(x̂ᵢ − xᵢ) ⊙ bᵢ‖² = Σ_links β²(x̂ − x)² + Σ_zeros x̂²,    x̂ᵢⱼ = σ(hᵢ·wⱼ + cⱼ)
    L1st = Σᵢⱼ sᵢⱼ ‖yᵢ − yⱼ‖² = 2·tr(YᵀLY)

The sum over links is exact. The sum over zeros is estimated without bias: rows and columns are
dealt at random into equally many blocks, and each block of rows meets one block of columns.
"""

from dataclasses import dataclass
from math import ceil

import numpy as np
import scipy.sparse as sp
import torch

from sdne_core.models.sparse import SparseMatrix

# Blocks grow with the graph, between these sizes, so that a pair meets about once in 64 deals.
BLOCK_SIZES = (40, 128)
_DEALS = 64
EXACT_UP_TO = 512
# Blocks are worked through this many rows at a time, which keeps them in the cache.
_ROWS_AT_ONCE = 4096


@dataclass(frozen=True)
class OutputGradients:
    """L2nd, and its gradients for the output layer's input, weights and biases."""

    loss: torch.Tensor
    hidden: torch.Tensor
    weights: torch.Tensor
    biases: torch.Tensor

    def for_all_rows(self, batch: torch.Tensor, n_rows: int) -> "OutputGradients":
        """The unbiased estimate for all rows, given that these are the figures of a batch."""
        scale = n_rows / len(batch)
        hidden = self.hidden.new_zeros(n_rows, self.hidden.shape[1])
        hidden[batch] = self.hidden * scale
        return OutputGradients(self.loss * scale, hidden, self.weights * scale, self.biases * scale)


class SecondOrder:
    """L2nd for some rows of the target matrix."""

    def __init__(self, target: sp.csr_matrix, device: torch.device) -> None:
        self._target = SparseMatrix(target, device)
        self._link_rows = torch.repeat_interleave(self._target.offsets.diff())
        n_rows, n_columns = target.shape
        exact = n_rows * n_columns <= EXACT_UP_TO * max(n_rows, EXACT_UP_TO)
        size = np.clip(n_columns / _DEALS, *BLOCK_SIZES)
        self._blocks = 1 if exact else min(ceil(n_columns / size), n_rows)

    def __call__(
        self,
        hidden: torch.Tensor,
        weights: torch.Tensor,
        biases: torch.Tensor,
        beta: float,
        random: np.random.Generator,
    ) -> OutputGradients:
        result = self._links(hidden, weights, biases, beta)
        self._add_zeros(result, hidden, weights, biases, random)
        return result

    def _links(
        self, hidden: torch.Tensor, weights: torch.Tensor, biases: torch.Tensor, beta: float
    ) -> OutputGradients:
        target = self._target
        output = target.sampled_product(hidden, weights)
        output.add_(biases.index_select(0, target.columns)).sigmoid_()
        error = output - target.values
        loss = beta**2 * error.square().sum()
        slope = torch.ops.aten.sigmoid_backward(error.mul_(2 * beta**2), output)
        return OutputGradients(
            loss,
            hidden=target.times(weights, slope),
            weights=target.transposed_times(hidden, slope),
            biases=target.transposed_times(slope.new_ones(len(hidden), 1), slope)[:, 0],
        )

    def _add_zeros(
        self,
        result: OutputGradients,
        hidden: torch.Tensor,
        weights: torch.Tensor,
        biases: torch.Tensor,
        random: np.random.Generator,
    ) -> None:
        blocks, width = self._blocks, hidden.shape[1]
        rows = _Deal(len(hidden), blocks, random, hidden.device)
        columns = _Deal(len(weights), blocks, random, hidden.device)
        links = self._link_places(rows, columns)
        at_once = ceil(_ROWS_AT_ONCE / columns.size)
        starts = torch.arange(0, blocks + at_once, at_once, device=hidden.device)
        link_bounds = torch.searchsorted(links, starts * rows.size * columns.size).tolist()

        for part, start in enumerate(range(0, blocks, at_once)):
            some = slice(start, start + at_once)
            some_rows, some_columns = rows.members[some].ravel(), columns.members[some].ravel()
            left = hidden.index_select(0, some_rows).view(-1, rows.size, width)
            right = weights.index_select(0, some_columns).view(-1, columns.size, width)
            offsets = biases.index_select(0, some_columns).view(-1, 1, columns.size)
            output = torch.bmm(left, right.mT).add_(offsets).sigmoid_()
            output.mul_(rows.present[some, :, None]).mul_(columns.present[some, None, :])
            own_links = links[link_bounds[part] : link_bounds[part + 1]]
            output.view(-1).index_fill_(0, own_links - start * rows.size * columns.size, 0)

            # A pair meets in one deal out of `blocks`, so it counts that many times.
            result.loss.add_(output.square().sum(), alpha=blocks)
            slope = torch.ops.aten.sigmoid_backward(output * (2 * blocks), output)
            result.hidden.index_add_(0, some_rows, torch.bmm(slope, right).view(-1, width))
            result.weights.index_add_(0, some_columns, torch.bmm(slope.mT, left).view(-1, width))
            result.biases.index_add_(0, some_columns, slope.sum(1).ravel())

    def _link_places(self, rows: "_Deal", columns: "_Deal") -> torch.Tensor:
        """Where links fall in the flattened (blocks, rows, columns) sample, in order."""
        link_rows, link_columns = self._link_rows, self._target.columns
        met = rows.block.index_select(0, link_rows) == columns.block.index_select(0, link_columns)
        met = met.nonzero()[:, 0]
        places = rows.slot[link_rows[met]] * columns.size
        return (places + columns.slot[link_columns[met]] % columns.size).sort().values


class _Deal:
    """`count` items dealt at random into equal blocks. Spare slots hold item 0, not `present`."""

    def __init__(
        self, count: int, blocks: int, random: np.random.Generator, device: torch.device
    ) -> None:
        self.size = ceil(count / blocks)
        slot = random.permutation(blocks * self.size)[:count]
        members, present = np.zeros((2, blocks * self.size), np.int64)
        members[slot], present[slot] = np.arange(count), 1
        self.slot = torch.as_tensor(slot, device=device)
        self.block = torch.as_tensor(slot // self.size, dtype=torch.int32, device=device)
        self.members = torch.as_tensor(members.reshape(blocks, -1), device=device)
        self.present = torch.as_tensor(present.reshape(blocks, -1), device=device).float()


class FirstOrder:
    """L1st over all links."""

    def __init__(self, links: sp.csr_matrix, device: torch.device) -> None:
        strengths = np.asarray(links.sum(axis=1)).ravel()
        self._laplacian = SparseMatrix(sp.diags(strengths) - links, device)

    def __call__(
        self, embedding: torch.Tensor, alpha: float, gradient: torch.Tensor
    ) -> torch.Tensor:
        """The loss. Adds α times its gradient to `gradient`."""
        pull = self._laplacian.times(embedding)
        gradient.add_(pull, alpha=4 * alpha)
        return 2 * torch.dot(pull.view(-1), embedding.view(-1)).clamp_(min=0)
