"""Starting weights: random, or random and then diffused over the graph."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import scipy.sparse as sp
import torch
from torch import Tensor
from torch.nn.functional import normalize

from sdne_core.models.dense import column_means, spread
from sdne_core.models.sdne.autoencoder import Autoencoder, FeatureInput
from sdne_core.models.sparse import SparseMatrix
from sdne_core.models.steps import DIFFUSION, Step
from sdne_core.numerics.vectors import row_sums

# A round hops until it has averaged about this many nodes, which takes longer in a sparse graph.
_REACH, _HOPS_PER_ROUND, _USUAL_HOPS = 250, (2, 4), 16
# Whitening by this power after each round stops a few slow directions from swallowing the rest.
_WHITENING = 0.62
_FIRST_LAYER_SPREAD = 0.25
_FEATURE_HOPS = 8
# A spread below this is rounding error, as when a complete graph makes all its averages equal.
_ROUNDING = 1e-5


def noise(shape: tuple[int, ...], random: np.random.Generator, like: Tensor) -> Tensor:
    """Uniform, of variance 1. numpy draws it, so that a seed gives the same on every device."""
    draws = torch.as_tensor(random.random(shape, np.float32), device=like.device)
    return draws.sub_(0.5).mul_(12**0.5)


class Diffusion(NamedTuple):
    """Averaging along `walk` for about this many hops, and the power of the last whitening."""

    walk: sp.csr_matrix
    hops: int
    whitening: float

    def rounds(self) -> list[tuple[int, float]]:
        """The hops and the whitening of each round. A long diffusion whitens less often."""
        mean_links = max(self.walk.nnz / self.walk.shape[0] - 1, 2)
        usual = round(np.clip(np.log(_REACH) / np.log(mean_links), *_HOPS_PER_ROUND))
        ratio = self.hops / _USUAL_HOPS
        count = max(round(_USUAL_HOPS / usual * min(ratio, ratio**-0.5)), 1)
        powers = [*[_WHITENING] * (count - 1), self.whitening]
        return [(round(self.hops / count), power) for power in powers]


def start_encoder(
    network: Autoencoder, diffusion: Diffusion | None, random: np.random.Generator
) -> Iterator[Step]:
    """Random node vectors, diffused if that is asked for, and passed unchanged through all layers.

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

    def take(vectors: Tensor, matrix: Tensor = first) -> None:
        matrix.copy_(vectors if network.depth == 1 else vectors @ bases[0].T)

    take(vectors)
    if diffusion:
        rounds, averaging = diffusion.rounds(), SparseMatrix(diffusion.walk, first.device)
        for done, (hops, whitening) in enumerate(rounds):
            yield Step(done, len(rounds), DIFFUSION)
            spare: list[Tensor] = []
            for _ in range(hops):
                vectors, spare = averaging.times(vectors, spare=spare), [vectors]
            if spread(vectors) < _ROUNDING:
                break
            vectors = _whitened(vectors, whitening)
            take(vectors)
        if network.features:
            vectors, feature_vectors = _with_features(vectors, network.features, averaging)
            take(vectors)
            take(feature_vectors, network.feature_matrix)
    _set_spread(network, first, network.inputs.times(first))
    if network.features:
        _set_spread(
            network, network.feature_matrix, network.features.values @ network.feature_matrix
        )


def start_feature_matrix(network: Autoencoder, random: np.random.Generator) -> None:
    """Random weights for any features. A diffused start replaces them."""
    if network.features:
        matrix = network.feature_matrix
        matrix.copy_(noise(matrix.shape, random, matrix).mul_(_FIRST_LAYER_SPREAD))


def _set_spread(network: Autoencoder, matrix: Tensor, sums: Tensor) -> None:
    size = spread(sums) / min(network.widths) ** 0.5
    if size > _ROUNDING:
        matrix.mul_(_FIRST_LAYER_SPREAD / size / network.activation.slope**0.5)


def _with_features(
    vectors: Tensor, features: FeatureInput, averaging: SparseMatrix
) -> tuple[Tensor, Tensor]:
    """The main axes of the diffused vectors beside the features of each node's surroundings.

    Gives the nodes' places on those axes, and each feature's.
    """
    rank, share = vectors.shape[1], features.start_share
    # A hub is in many nodes' surroundings, so it counts for less in each.
    hop = features.values / averaging.offsets.diff().sqrt()[:, None]
    around = torch.zeros_like(hop)
    for _ in range(_FEATURE_HOPS):
        hop = averaging.times(hop)
        around += hop
    normalize(around.sub_(column_means(around)), out=around).lerp_(features.values, features.share)
    both = torch.cat([vectors * (1 - share) ** 0.5, around.mul_(share**0.5)], dim=1)
    axes = _whitening_axes(both.sub_(column_means(both)), 0)[:, -rank:]
    return normalize(both @ axes), axes[rank:]


def output_biases(target: sp.csr_matrix, beta: float) -> Tensor:
    """The best constant guess for each column, smoothed for empty and full ones."""
    ones, links = row_sums(target.T), target.getnnz(axis=0)
    zeros, weak = target.shape[0] - links, links - ones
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
    vectors = vectors @ _whitening_axes(vectors, whitening)
    return normalize(vectors, out=vectors)


def _whitening_axes(vectors: Tensor, whitening: float) -> Tensor:
    """The principal axes of centred vectors, weakest first, scaled to even out their variances."""
    products = vectors.T @ vectors
    # A regular graph can leave few directions, and single precision then fails to find them.
    singular = torch.linalg.cholesky_ex(products).info > 0
    variances, axes = torch.linalg.eigh(products.double() if singular else products)
    variances = variances.clamp(min=1e-5 * float(variances[-1]) + 1e-12)
    return (axes * variances ** (-whitening / 2)).float()
