"""SDNE's network, with its backward pass written out.

Without autograd a step keeps few (n, d) arrays alive and works on them in place, which is what
lets a graph of 300,000 nodes train as one batch.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor

from sdne_core.models.decoding import OutputLayer
from sdne_core.models.dense import biased_tanh, column_means, zeros
from sdne_core.models.sparse import Spare, SparseMatrix

FEATURE_MATRIX = "matrix_features"
_aten = torch.ops.aten


@dataclass(frozen=True)
class Activation:
    """`apply(sums, bias)` and `backward(gradient, output)` work in place.

    `slope` is the gain near zero. The next layer takes its input less `centre`. That only moves its
    bias, so the function and the objective are unchanged, but it is what makes sigmoid units train.
    """

    apply: Callable[[Tensor, Tensor], Tensor]
    backward: Callable[[Tensor, Tensor], Tensor]
    slope: float = 1.0
    centre: float = 0.0


ACTIVATIONS = {
    "tanh": Activation(
        biased_tanh,
        lambda gradient, out: _aten.tanh_backward(gradient, out, grad_input=gradient),
    ),
    "sigmoid": Activation(
        lambda sums, bias: sums.add_(bias).sigmoid_(),
        lambda gradient, out: _aten.sigmoid_backward(gradient, out, grad_input=gradient),
        slope=0.25,
        centre=0.5,
    ),
    "relu": Activation(
        lambda sums, bias: sums.add_(bias).relu_(),
        lambda gradient, out: _aten.threshold_backward(gradient, out, 0, grad_input=gradient),
    ),
}


class FeatureInput(NamedTuple):
    """(n, k) features, their share of the first layer's sums, and their share of the start."""

    values: Tensor
    share: float
    start_share: float


class Autoencoder:
    """Layers 0 to K−1 encode and K to 2K−1 decode. The first and last have a row per node.

    The first layer's pre-activation is centred over the nodes, which again only moves a bias.
    With `features`, that layer has a second matrix, `feature_matrix`, with a row per feature.
    """

    def __init__(
        self,
        inputs: SparseMatrix,
        widths: tuple[int, ...],
        activation: str,
        features: FeatureInput | None = None,
    ) -> None:
        self.inputs, self.widths, self.activation = inputs, widths, ACTIVATIONS[activation]
        n, new = inputs.shape[0], partial(zeros, like=inputs.values)
        inner = list(pairwise([*widths, *widths[-2::-1]]))
        self.matrices = [new(shape) for shape in [(n, widths[0]), *inner, (n, widths[0])]]
        self.biases = [new((size,)) for size in [widths[0], *(out for _, out in inner), n]]
        self.depth, self.last = len(widths), len(inner) + 1
        self.features = features
        self.feature_matrix = new((features.values.shape[1] if features else 0, widths[0]))

    def parameters(self) -> dict[str, Tensor]:
        return {
            **{f"matrix{layer}": matrix for layer, matrix in enumerate(self.matrices)},
            **{f"bias{layer}": bias for layer, bias in enumerate(self.biases)},
            **({FEATURE_MATRIX: self.feature_matrix} if self.features else {}),
        }

    def encodes(self, name: str) -> bool:
        """Whether this parameter is part of the encoder."""
        layers = (f"{kind}{layer}" for kind in ("matrix", "bias") for layer in range(self.depth))
        return name == FEATURE_MATRIX or name in layers

    def forward(
        self, new_inputs: SparseMatrix | None = None, new_features: Tensor | None = None
    ) -> list[Tensor]:
        """The output of every hidden layer. Number `depth − 1` is the embedding."""
        sums = self._first_sums(self.inputs, self.features.values if self.features else None)
        offset = self.biases[0] - column_means(sums)
        if new_inputs is not None:
            sums = self._first_sums(new_inputs, new_features)
        outputs = [self.activation.apply(sums, offset)]
        for layer in range(1, self.last):
            sums = self.centred(outputs[-1]) @ self.matrices[layer]
            outputs.append(self.activation.apply(sums, self.biases[layer]))
        return outputs

    def _first_sums(self, links: SparseMatrix, features: Tensor | None) -> Tensor:
        sums = links.times(self.matrices[0])
        if self.features and features is not None:
            share = self.features.share
            sums.addmm_(features, self.feature_matrix, beta=1 - share, alpha=share)
        return sums

    def output_layer(self, outputs: list[Tensor]) -> OutputLayer:
        return OutputLayer(self.centred(outputs[-1]), self.matrices[-1], self.biases[-1])

    def centred(self, output: Tensor) -> Tensor:
        return output - self.activation.centre if self.activation.centre else output

    def backward(
        self,
        outputs: list[Tensor],
        gradient: Tensor,
        add_at_embedding: Callable[[Tensor], object],
        spare: Spare = None,
    ) -> dict[str, Tensor]:
        """Gradients of all but the last layer, from that for the last hidden output."""
        gradients = {}
        for layer in reversed(range(self.last)):
            if layer == self.depth - 1:
                add_at_embedding(gradient)
            self.activation.backward(gradient, outputs[layer])
            mean = column_means(gradient)
            gradients[f"bias{layer}"] = mean * len(gradient)
            if layer:
                gradients[f"matrix{layer}"] = self.centred(outputs[layer - 1]).T @ gradient
                gradient = gradient @ self.matrices[layer].T
        gradients["matrix0"] = self.inputs.transposed_times(gradient.sub_(mean), spare=spare)
        if self.features:
            gradients["matrix0"].mul_(1 - self.features.share)
            gradients[FEATURE_MATRIX] = (self.features.values.T @ gradient).mul_(
                self.features.share
            )
        return gradients

    def weight_penalty(self) -> Tensor:
        """Lreg."""
        matrices = [*self.matrices, *([self.feature_matrix] if self.features else [])]
        squares = [torch.dot(matrix.view(-1), matrix.view(-1)) for matrix in matrices]
        return torch.stack(squares).sum() / 2
