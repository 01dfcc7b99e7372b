"""Communities found from the links alone."""

import numpy as np
import scipy.sparse as sp
from graspologic_native import leiden_csr

from sdne_core.graph import Graph, Hypergraph


def detect_communities(graph: Graph | Hypergraph) -> np.ndarray:
    """Each node's community, numbered from the largest."""
    return leiden(graph.adjacency)


def leiden(adjacency: sp.csr_matrix, resolution: float = 1.0) -> np.ndarray:
    """Groups of high modularity, by the Leiden method (Traag, Waltman and van Eck, 2019)."""
    n = adjacency.shape[0]
    found = np.zeros(n, int)
    if not adjacency.nnz:
        return found
    offsets, columns = adjacency.indptr.astype(np.int64), adjacency.indices.astype(np.int32)
    _, groups = leiden_csr(offsets, columns, adjacency.data.astype(float), n, resolution, seed=0)
    found[list(groups)] = list(groups.values())
    return np.argsort(np.argsort(-np.bincount(found), kind="stable"))[found]
