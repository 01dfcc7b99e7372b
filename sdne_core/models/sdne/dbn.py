"""Greedy pre-training as a deep belief network (Hinton, Osindero and Teh, 2006).

Each encoder layer is a restricted Boltzmann machine, trained by one-step contrastive divergence on
the layer below. The first has a visible unit per node, so it reconstructs every link exactly and a
weighted sample of the other entries, which keeps its cost linear in the links.
"""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor

from sdne_core.models.optimiser import Optimiser
from sdne_core.models.sdne.autoencoder import ACTIVATIONS, Autoencoder
from sdne_core.models.sdne.initialisation import noise, output_biases
from sdne_core.models.sdne.rows import Rows
from sdne_core.models.sparse import SparseMatrix
from sdne_core.models.steps import Step

EPOCHS = 30
_SAMPLED_COLUMNS = 32
_NODE_RATE = 0.03
_INNER_RATE = 0.01
_SIGMOID_SLOPE = ACTIVATIONS["sigmoid"].slope


def pretrain(network: Autoencoder, rows: Rows, random: np.random.Generator) -> Iterator[Step]:
    """Set all matrices and hidden biases; the decoder's matrices become the transposes."""
    machine: _Machine = _NodeMachine(network.matrices[0], rows, random)
    yield from _train(machine, 1)
    network.matrices[network.last].copy_(network.matrices[0])
    for layer in range(1, network.depth):
        machine = _Machine(network.matrices[layer], machine.hidden(), random)
        yield from _train(machine, layer + 1)
        _even_out(machine.matrix)
        network.matrices[network.last - layer].copy_(network.matrices[layer].T)
    # The machines' units are sigmoids. Units of another slope need other weights for the same map.
    for matrix in network.matrices[1:]:
        matrix.mul_(_SIGMOID_SLOPE / network.activation.slope)


def _even_out(matrix: Tensor) -> None:
    """Keep the matrix's directions, and give each a gain of 1.

    An inner RBM passes on only its few strongest directions, and training never regains the rest.
    """
    left, _, right = torch.linalg.svd(matrix, full_matrices=False)
    matrix.copy_(left @ right / _SIGMOID_SLOPE)


class _Machine:
    """An RBM with centred units (Montavon and Müller, 2012), whose biases then stay near zero."""

    rate = _INNER_RATE

    def __init__(self, matrix: Tensor, data: Tensor, random: np.random.Generator) -> None:
        self.matrix, self.random, self._data = matrix, random, data
        matrix.copy_(noise(matrix.shape, random, matrix) * len(matrix) ** -0.5)

    def hidden(self) -> Tensor:
        return self._up(self._data)

    def contrast(self) -> tuple[Tensor, Tensor]:
        """The matrix's gradient, and the squared error of the reconstruction."""
        hidden = self.hidden()
        visible = torch.sigmoid(self._sample(hidden) @ self.matrix.T)
        gradient = (visible - 0.5).T @ (self._up(visible) - 0.5)
        gradient -= (self._data - 0.5).T @ (hidden - 0.5)
        return gradient, (visible - self._data).square().sum()

    def _up(self, visible: Tensor) -> Tensor:
        return torch.sigmoid((visible - 0.5) @ self.matrix)

    def _sample(self, hidden: Tensor) -> Tensor:
        draws = torch.as_tensor(self.random.random(hidden.shape, np.float32), device=hidden.device)
        return (draws < hidden).float() - 0.5


class _NodeMachine(_Machine):
    rate = _NODE_RATE

    def __init__(self, matrix: Tensor, rows: Rows, random: np.random.Generator) -> None:
        self.matrix, self.random, self._target = matrix, random, rows.target
        self._links = SparseMatrix(rows.target, matrix.device)
        self._input = SparseMatrix(rows.input, matrix.device)
        self._biases = output_biases(rows.target, beta=1).to(matrix)
        matrix.copy_(noise(matrix.shape, random, matrix) * 0.1)

    def hidden(self) -> Tensor:
        sums = self._input.times(self.matrix)
        return torch.sigmoid(sums - sums.mean(dim=0))

    def contrast(self) -> tuple[Tensor, Tensor]:
        hidden = self.hidden()
        states, links, zeros = self._sample(hidden), self._links, self._sampled_zeros()
        at_links, at_zeros = (
            torch.sigmoid(part.sampled_product(states, self.matrix) + self._biases[part.columns])
            for part in (links, zeros)
        )
        error = (at_links - links.values).square().sum() + (at_zeros.square() * zeros.values).sum()
        at_zeros *= zeros.values
        sums = links.times(self.matrix, at_links) + zeros.times(self.matrix, at_zeros)
        again = torch.sigmoid(sums - sums.mean(dim=0)) - 0.5
        gradient = links.transposed_times(again, at_links) + zeros.transposed_times(again, at_zeros)
        return gradient - links.transposed_times(hidden - 0.5), error

    def _sampled_zeros(self) -> SparseMatrix:
        """Random entries off the links, each with the number of entries that it stands for."""
        n = len(self.matrix)
        columns = self.random.integers(n, size=n * _SAMPLED_COLUMNS)
        offsets = np.arange(0, len(columns) + 1, _SAMPLED_COLUMNS)
        sample = sp.csr_matrix(
            (np.full(len(columns), n / _SAMPLED_COLUMNS), columns, offsets), (n, n)
        )
        sample.sum_duplicates()
        return SparseMatrix(sample - sample.multiply(self._target.sign()), self.matrix.device)


def _train(machine: _Machine, number: int) -> Iterator[Step]:
    optimiser = Optimiser({"matrix": machine.matrix})
    for epoch in range(1, EPOCHS + 1):
        gradient, error = machine.contrast()
        optimiser.step({"matrix": gradient}, machine.rate)
        yield Step(epoch, EPOCHS, f"RBM {number}", {"RBM error": float(error)})
