"""The zeros of L2nd, estimated without bias from random blocks.

Rows and columns are dealt at random into equally many blocks, and each block of rows meets one
block of columns. A pair meets in one deal out of that many, so it counts that many times.
"""

from math import ceil
from typing import NamedTuple

import numpy as np
import torch

from sdne_core.models.decoding import OutputGradients, OutputLayer
from sdne_core.models.sparse import SparseMatrix


class Deal(NamedTuple):
    """`members` is (blocks, size), and spare places hold numbers beyond the last item.

    `places` says where each item stands in the flattened `members`.
    """

    members: np.ndarray
    places: np.ndarray


def deal(count: int, blocks: int, random: np.random.Generator) -> Deal:
    members = random.permutation(blocks * ceil(count / blocks))
    places = np.empty_like(members)
    places[members] = np.arange(len(members))
    return Deal(members.reshape(blocks, -1), places[:count])


def add_dense_zeros(
    result: OutputGradients, layer: OutputLayer, target: SparseMatrix, rows: Deal, columns: Deal
) -> None:
    """Add Σ x̂² over the blocks' zeros, and its gradients, by dense products on any device."""
    (n_rows, n_columns), (blocks, size) = target.shape, columns.members.shape
    row_members, row_places, column_members, column_places = (
        torch.as_tensor(array, device=layer.hidden.device) for array in (*rows, *columns)
    )
    left, right = layer.hidden[row_members % n_rows], layer.weights[column_members % n_columns]
    shifts = layer.biases[column_members % n_columns]
    output = torch.baddbmm(shifts[:, None], left, right.mT).sigmoid_()
    output.mul_(row_members[:, :, None] < n_rows).mul_(column_members[:, None] < n_columns)
    link_rows = row_places.repeat_interleave(target.offsets.diff())
    link_columns = column_places[target.columns]
    met = link_rows // left.shape[1] == link_columns // size
    output.view(-1, size)[link_rows[met], link_columns[met] % size] = 0

    result.loss.add_(output.square().sum(), alpha=blocks)
    slope = torch.ops.aten.sigmoid_backward(output * (2 * blocks), output)
    result.hidden.add_((slope @ right).flatten(0, 1)[row_places])
    result.weights.add_((slope.mT @ left).flatten(0, 1)[column_places])
    result.biases.add_(slope.sum(1).flatten()[column_places])
