"""Starting weights: random, or random and then diffused over the graph."""

from collections.abc import Iterator

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor
from torch.nn.functional import normalize

from sdne_core.models.dense import column_means, spread
from sdne_core.models.sdne.autoencoder import Autoencoder
from sdne_core.models.sparse import SparseMatrix
from sdne_core.models.steps import DIFFUSION, Step
from sdne_core.numerics.vectors import row_sums

_HOPS = 16
# A round hops until it has averaged about this many nodes, which takes longer in a sparse graph.
_REACH, _HOPS_PER_ROUND = 250, (2, 4)
# Whitening by this power after each round stops a few slow directions from swallowing the rest.
_WHITENING = 0.62
_LAST_WHITENING = 0.15
_FIRST_LAYER_SPREAD = 0.25
# A spread below this is rounding error, as when a complete graph makes all its averages equal.
_ROUNDING = 1e-5


def noise(shape: tuple[int, ...], random: np.random.Generator, like: Tensor) -> Tensor:
    """Uniform, of variance 1. numpy draws it, so that a seed gives the same on every device."""
    draws = torch.as_tensor(random.random(shape, np.float32), device=like.device)
    return draws.sub_(0.5).mul_(12**0.5)


def start_encoder(
    network: Autoencoder, walk: sp.csr_matrix | None, random: np.random.Generator
) -> Iterator[Step]:
    """Random node vectors, diffused along `walk` if given, passed unchanged through all layers.

    Each inner layer starts as a rotation and its mirror as the inverse, so a deep stack starts
    where one layer would. The output layer starts at zero.
    """
    first, slope = network.matrices[0], network.activation.slope
    rank = min(network.widths)
    vectors = noise((len(first), rank), random, first).mul_(_FIRST_LAYER_SPREAD)
    bases = [_near_copies(width, rank, random, first) for width in network.widths]
    for layer in range(1, network.depth):
        rotation = bases[layer - 1] @ bases[layer].T / slope
        network.matrices[layer].copy_(rotation)
        network.matrices[network.last - layer].copy_(rotation.T)

    def take(vectors: Tensor) -> None:
        first.copy_(vectors if network.depth == 1 else vectors @ bases[0].T)

    take(vectors)
    if walk is not None:
        mean_links = max(walk.nnz / len(first) - 1, 2)
        hops = round(np.clip(np.log(_REACH) / np.log(mean_links), *_HOPS_PER_ROUND))
        rounds, averaging = round(_HOPS / hops), SparseMatrix(walk, first.device)
        for done in range(rounds):
            yield Step(done, rounds, DIFFUSION)
            averaged = vectors
            for _ in range(hops):
                averaged = averaging.times(averaged)
            if spread(averaged) < _ROUNDING:
                break
            vectors = _whitened(averaged, _LAST_WHITENING if done == rounds - 1 else _WHITENING)
            take(vectors)
    sums = network.inputs.times(first)
    size = spread(sums) / rank**0.5
    if size > _ROUNDING:
        first.mul_(_FIRST_LAYER_SPREAD / size / slope**0.5)


def output_biases(target: sp.csr_matrix, beta: float) -> Tensor:
    """The best constant guess for each column, smoothed for empty and full ones."""
    ones = row_sums(target)
    zeros = target.shape[0] - np.diff(target.indptr)
    weak = np.diff(target.indptr) - ones
    return torch.as_tensor(np.log((beta**2 * (ones + 0.1)) / (zeros + beta**2 * weak + 1)))


def _near_copies(width: int, rank: int, random: np.random.Generator, like: Tensor) -> Tensor:
    """An orthonormal (width, rank) basis in which each unit mostly copies one coordinate.

    Adam sizes steps by coordinate, so it does best while those stay the start's principal axes.
    """
    copies = torch.eye(rank, device=like.device).repeat(width // rank + 1, 1)[:width]
    if width == rank:
        return copies
    # Exact copies would get equal gradients, and stay copies for ever.
    basis, upper = torch.linalg.qr(copies + noise((width, rank), random, like) * 0.1 / rank**0.5)
    # QR picks the signs freely, and a ReLU would silence a negated copy.
    return basis * upper.diagonal().sign()


def _whitened(vectors: Tensor, whitening: float) -> Tensor:
    normalize(vectors.sub_(column_means(vectors)), out=vectors)
    vectors.sub_(column_means(vectors))
    # Single precision fails on the many equal eigenvalues that a regular graph leaves.
    variances, axes = torch.linalg.eigh((vectors.T @ vectors).double())
    variances = variances.clamp(min=1e-5 * float(variances[-1]) + 1e-12)
    vectors = vectors @ (axes * variances ** (-whitening / 2)).float()
    return normalize(vectors, out=vectors)
