"""Communities found from the links alone."""

import numpy as np
import scipy.sparse as sp

from sdne_core.graph import Graph, Hypergraph


def detect_communities(graph: Graph | Hypergraph) -> np.ndarray:
    """Louvain's communities, numbered from the largest."""
    if not graph.adjacency.nnz:
        return np.zeros(graph.n_nodes, int)
    return louvain(graph.adjacency)


def louvain(adjacency: sp.csr_matrix, resolution: float = 1.0) -> np.ndarray:
    from sknetwork.clustering import Louvain

    method = Louvain(resolution, random_state=0, return_probs=False, return_aggregate=False)
    return method.fit_predict(adjacency)
