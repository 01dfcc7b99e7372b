"""Which way up a map lies. That depends on its graph alone, so every interface agrees."""

from functools import lru_cache

import numpy as np
import scipy.sparse as sp

from sdne_core.graph import Graph, Hypergraph
from sdne_core.numerics.vectors import normalise, row_sums
from sdne_core.projection.pca import pca

_WIDTH, _HOPS = 16, 8


@lru_cache(1)
def reference_map(graph: Graph | Hypergraph) -> np.ndarray:
    """A rough (n, 2) map that no setting changes: fixed random vectors, averaged over the links."""
    looped = graph.adjacency.sign() + sp.identity(graph.n_nodes, np.float32, "csr")
    walk = sp.diags(1 / row_sums(looped)) @ looped
    vectors = np.random.default_rng(0).standard_normal((graph.n_nodes, _WIDTH), np.float32)
    for _ in range(_HOPS):
        vectors = normalise(walk @ vectors)
    return pca(vectors)


def align(coords: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """`coords` centred, and turned or mirrored to lie nearest to `reference`."""
    centred = coords - coords.mean(axis=0)
    left, _, right = np.linalg.svd(centred.T.astype(float) @ (reference - reference.mean(axis=0)))
    return centred @ (left @ right).astype(centred.dtype)
