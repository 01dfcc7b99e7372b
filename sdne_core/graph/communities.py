"""Communities found from the links alone."""

import numpy as np

from sdne_core.graph import Graph, Hypergraph


def detect_communities(graph: Graph | Hypergraph) -> np.ndarray:
    """Louvain's communities, numbered from the largest."""
    if not graph.adjacency.nnz:
        return np.zeros(graph.n_nodes, int)
    from sknetwork.clustering import Louvain

    louvain = Louvain(random_state=0, return_probs=False, return_aggregate=False)
    return louvain.fit_predict(graph.adjacency)
