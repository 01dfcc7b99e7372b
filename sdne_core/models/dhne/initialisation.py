"""DHNE's starting weights: neighbours start alike, and the similarity starts as a distance."""

import math
from itertools import combinations, pairwise

import numpy as np
import scipy.sparse as sp

from sdne_core.graph import Hypergraph
from sdne_core.numerics.vectors import row_sums

DIFFUSION_STEPS = 4
ENCODER_SCALE = 0.4


def encoder_start(graph: Hypergraph, dimension: int, random: np.random.Generator) -> np.ndarray:
    """Random vectors diffused over A, in slot order. A node without links gets zeros."""
    links = graph.adjacency.log1p()
    degrees = row_sums(links)
    scale = sp.diags(np.maximum(degrees, 1e-12) ** -0.5)
    walk = scale @ links @ scale
    vectors = random.standard_normal((graph.n_nodes, dimension), np.float32)
    for _ in range(DIFFUSION_STEPS):
        vectors += walk @ vectors
        vectors -= vectors.mean(axis=0)
    lengths = np.sqrt((vectors**2).mean(axis=1))
    vectors *= (ENCODER_SCALE * (degrees > 0) / np.maximum(lengths, 1e-12))[:, None]
    others = [(vectors[:start], vectors[end:]) for start, end in pairwise(graph.offsets)]
    return np.concatenate([part for pair in others for part in pair])


def joint_start(k: int, dimension: int, width: int, random: np.random.Generator) -> np.ndarray:
    """(k, d, width). Two units together measure |q·(Xₐ − Xᵦ)| for two types and a random q."""
    unit = 1 / math.sqrt(dimension)
    joint = random.normal(0, 0.6 * unit / math.sqrt(k), (k, dimension, width))
    pairs = random.permutation(list(combinations(range(k), 2)))
    for column in range(0, width, 2):
        first, second = pairs[column // 2 % len(pairs)]
        both_ways = np.outer(random.normal(0, 2 * unit, dimension), (1, -1))
        joint[first, :, column : column + 2] += both_ways
        joint[second, :, column : column + 2] -= both_ways
    return joint
