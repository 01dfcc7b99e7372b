"""Which way up a map lies. That depends on its graph alone, so every interface agrees."""

from functools import lru_cache

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.graph import Graph, Hypergraph
from sdne_core.numerics.vectors import normalise, row_sums
from sdne_core.projection.pca import pca

_HOPS = 20
# More vectors make a steadier reference. A very large graph gets fewer, for speed.
_WIDTH, _NARROW, _NARROW_FROM = 64, 8, 100_000
_PLACE_COLUMNS = (("longitude", "lon", "lng", "long"), ("latitude", "lat"))


@lru_cache(1)
def reference_map(graph: Graph | Hypergraph) -> np.ndarray:
    """A rough (n, 2) map that no setting changes.

    It is the nodes' places on Earth if the table has them, and otherwise the PCA of fixed random
    vectors, averaged over the links again and again.
    """
    if (places := _places(graph.nodes)) is not None:
        return places
    width = _WIDTH if graph.n_nodes < _NARROW_FROM else _NARROW
    looped = graph.adjacency.sign() + sp.identity(graph.n_nodes, np.float32, "csr")
    walk = sp.diags(1 / row_sums(looped)) @ looped
    vectors = np.random.default_rng(0).standard_normal((graph.n_nodes, width), np.float32)
    for _ in range(_HOPS):
        vectors = normalise(walk @ vectors)
    return pca(vectors)


def _places(nodes: pd.DataFrame) -> np.ndarray | None:
    numbers = {str(name).lower(): column for name, column in nodes.select_dtypes("number").items()}
    axes = [next((numbers[n] for n in names if n in numbers), None) for names in _PLACE_COLUMNS]
    if any(axis is None for axis in axes):
        return None
    places = pd.concat(axes, axis=1).to_numpy(float, na_value=np.nan)
    known = np.isfinite(places).all(axis=1)
    if known.mean() < 0.5 or not np.ptp(places[known], axis=0).all():
        return None
    # At the centre, a node with no place has no say.
    return np.where(known[:, None], places - places[known].mean(axis=0), 0)


def align(coords: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """`coords` centred, and turned or mirrored to lie nearest to `reference`."""
    centred = coords - coords.mean(axis=0)
    left, _, right = np.linalg.svd(centred.T.astype(float) @ (reference - reference.mean(axis=0)))
    return centred @ (left @ right).astype(centred.dtype)
