"""A sigmoid output layer's squared error at the non-zeros of a sparse target."""

from typing import NamedTuple

import torch
from torch import Tensor

from sdne_core.models.sparse import Spare, SparseMatrix


class OutputLayer(NamedTuple):
    """x̂ᵢⱼ = σ(hᵢ·wⱼ + cⱼ), from its input h, weights w and biases c."""

    hidden: Tensor
    weights: Tensor
    biases: Tensor


class OutputGradients(NamedTuple):
    """A loss, and gradients for each part of an `OutputLayer`."""

    loss: Tensor
    hidden: Tensor
    weights: Tensor
    biases: Tensor


def error_at_links(
    links: SparseMatrix, targets: Tensor, layer: OutputLayer, scale: float, spare: Spare = None
) -> OutputGradients:
    """Σ (x̂ᵢⱼ − xᵢⱼ)², and the gradients of `scale` times that."""
    hidden, weights, biases = layer
    output = links.sampled_product(hidden, weights)
    output.add_(biases.index_select(0, links.columns)).sigmoid_()
    error = output - targets
    loss = error.square().sum()
    slope = torch.ops.aten.sigmoid_backward(error.mul_(2 * scale), output)
    transposed, transposed_slope = links.transposed(slope)
    return OutputGradients(
        loss,
        hidden=links.times(weights, slope, spare),
        weights=transposed.times(hidden, transposed_slope, spare),
        biases=transposed.row_sums(transposed_slope),
    )
