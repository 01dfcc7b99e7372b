"""Graphs that have ids in common."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.graph.graph import Graph
from sdne_core.graph.hypergraph import TYPE_COLUMN, Hypergraph


def rows_in(graph: Graph | Hypergraph, other: Graph | Hypergraph) -> np.ndarray:
    """For each node of `graph`, its row in `other`, or −1."""
    return pd.Index(other.unique_ids, dtype=object).get_indexer(graph.unique_ids)


def union(graphs: Sequence[Graph | Hypergraph]) -> Graph:
    """Every node and link of them all. The first graph's nodes keep their rows.

    A node has the attributes of the first graph that gives it any.
    """
    ids = pd.Index([node for graph in graphs for node in graph.unique_ids], dtype=object).unique()
    links, nodes = sp.csr_matrix((len(ids),) * 2, dtype=np.float32), pd.DataFrame()
    for graph in graphs:
        rows, own = ids.get_indexer(graph.unique_ids), graph.adjacency.tocoo()
        moved = sp.csr_matrix((own.data, (rows[own.row], rows[own.col])), links.shape, np.float32)
        links, nodes = links.maximum(moved), nodes.combine_first(graph.nodes.set_axis(rows))
    classes = [TYPE_COLUMN if isinstance(g, Hypergraph) else g.class_column for g in graphs]
    return Graph(
        adjacency=links.tocsr(),
        node_ids=ids.tolist(),
        nodes=nodes.reindex(range(len(ids))).infer_objects(),
        class_column=next(filter(None, classes), None),
        name_column=next(filter(None, (graph.name_column for graph in graphs)), None),
    )
