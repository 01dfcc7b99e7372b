"""An ordinary graph, and how other kinds of object become one."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from sdne_core.errors import InputError
from sdne_core.graph.hypergraph import Hypergraph
from sdne_core.graph.nodes import NodeSet


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Graph(NodeSet):
    """An undirected graph. `adjacency` is symmetric float32 CSR, positive, with a zero diagonal."""

    adjacency: sp.csr_matrix

    @property
    def n_edges(self) -> int:
        return self.adjacency.nnz // 2

    @property
    def degrees(self) -> np.ndarray:
        return np.diff(self.adjacency.indptr)

    @cached_property
    def components(self) -> np.ndarray:
        """The number of each node's connected component."""
        return connected_components(self.adjacency, directed=False)[1]

    def subgraph(self, rows: np.ndarray) -> "Graph":
        return replace(
            self,
            adjacency=self.adjacency[rows][:, rows],
            node_ids=[self.node_ids[row] for row in rows],
            nodes=self.nodes.iloc[rows].reset_index(drop=True),
        )

    def largest_component(self) -> "Graph":
        rows = np.flatnonzero(self.components == np.bincount(self.components).argmax())
        note = f"Kept the largest component: {len(rows):,} of {self.n_nodes:,} nodes."
        return replace(self.subgraph(rows), notes=[*self.notes, note])

    def __repr__(self) -> str:
        return f"Graph({self.n_nodes:,} nodes, {self.n_edges:,} edges)"


def as_graph(source: Any) -> Graph:
    """A Graph from a Graph, a square matrix or a networkx graph.

    Direction is dropped (a pair keeps the larger of its two weights), and so are self-loops.
    """
    if isinstance(source, Graph):
        return source
    if isinstance(source, Hypergraph):
        raise InputError("This is a hypergraph. Use DHNE, or SDNE on its clique expansion.")
    node_ids, nodes = None, pd.DataFrame()
    try:
        if hasattr(source, "is_directed"):
            import networkx as nx

            node_ids = [str(node) for node in source]
            nodes = pd.DataFrame([attributes for _, attributes in source.nodes(data=True)])
            source = nx.to_scipy_sparse_array(source) if node_ids else np.zeros((0, 0))
        matrix = sp.csr_matrix(source, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(
            "Expected a Graph, a square matrix or a networkx graph with numeric weights, not this "
            f"{type(source).__name__}. Read a file with read_graph."
        ) from error
    if matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"An adjacency matrix is square, but this one is {matrix.shape}.")
    if not np.isfinite(matrix.data).all() or (matrix.data < 0).any():
        raise InputError("Link weights must be finite and not negative. Drop or rescale them.")
    upper = sp.triu(matrix.maximum(matrix.T), k=1, format="csr")
    upper.eliminate_zeros()
    return Graph(
        adjacency=(upper + upper.T).tocsr(),
        node_ids=node_ids or [str(row) for row in range(matrix.shape[0])],
        nodes=nodes,
    )
