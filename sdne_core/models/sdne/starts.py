"""Starting weights: random, or random and then diffused over the graph."""

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor
from torch.nn.functional import normalize

from sdne_core.models.sdne.autoencoder import Autoencoder
from sdne_core.models.sparse import SparseMatrix

_ROUNDS = 7
_HOPS_PER_ROUND = 2
# Whitening by this power after each round stops a few slow directions from swallowing the rest.
_WHITENING = 0.45
_LAST_WHITENING = 0.2
_FIRST_LAYER_SPREAD = 0.5
# Makes up for what tanh takes off values of that spread.
_INNER_GAIN = 1.2


def gaussian(shape: tuple[int, ...], random: np.random.Generator, like: Tensor) -> Tensor:
    """Drawn by numpy, so that a seed means the same start on every device."""
    return torch.as_tensor(random.standard_normal(shape, np.float32), device=like.device)


def start_encoder(
    network: Autoencoder, walk: sp.csr_matrix | None, random: np.random.Generator
) -> None:
    """Random node vectors, diffused along `walk` if given, passed unchanged through all layers.

    Each inner layer starts as a rotation and its mirror as the inverse, so a deep stack starts
    where one layer would. The output layer starts at zero.
    """
    first, slope = network.matrices[0], network.activation.slope
    rank = min(network.widths)
    vectors = gaussian((len(first), rank), random, first)
    if walk is not None:
        vectors = _diffuse(vectors, SparseMatrix(walk, first.device))
    bases = [torch.linalg.qr(gaussian((width, rank), random, first)).Q for width in network.widths]
    first.copy_(vectors if network.widths == (rank,) else vectors @ bases[0].T)
    spread = float(network.inputs.times(first).var(dim=0).mean().sqrt())
    # In a complete graph all input rows are equal, and there is no spread to set.
    if spread > 1e-5:
        first.mul_(_FIRST_LAYER_SPREAD / spread / slope**0.5)
    for layer in range(1, network.depth):
        rotation = bases[layer - 1] @ bases[layer].T * (_INNER_GAIN / slope)
        widening = (network.widths[layer] / network.widths[layer - 1]) ** 0.5
        network.matrices[layer].copy_(rotation * widening)
        network.matrices[network.last - layer].copy_(rotation.T / widening)


def output_biases(target: sp.csr_matrix, beta: float) -> Tensor:
    """The best constant guess for each column, smoothed for empty and full ones."""
    ones = np.asarray(target.sum(axis=0)).ravel()
    zeros = target.shape[0] - np.diff(target.indptr)
    weak = np.diff(target.indptr) - ones
    return torch.as_tensor(np.log((beta**2 * (ones + 0.1)) / (zeros + beta**2 * weak + 1)))


def _diffuse(vectors: Tensor, walk: SparseMatrix) -> Tensor:
    for remaining in reversed(range(_ROUNDS)):
        for _ in range(_HOPS_PER_ROUND):
            vectors = walk.times(vectors)
        normalize(vectors.sub_(vectors.mean(dim=0)), out=vectors)
        vectors.sub_(vectors.mean(dim=0))
        variances, axes = torch.linalg.eigh(vectors.T @ vectors)
        variances = variances.clamp(min=1e-5 * float(variances[-1]) + 1e-12)
        vectors = vectors @ (axes * variances ** (-(_WHITENING if remaining else _LAST_WHITENING) / 2))
    return normalize(vectors, out=vectors)
