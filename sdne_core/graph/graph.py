"""An ordinary graph, and how other kinds of object become one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from sdne_core.errors import InputError
from sdne_core.graph.hypergraph import Hypergraph
from sdne_core.graph.nodes import NodeSet


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Graph(NodeSet):
    """A graph. `adjacency` is symmetric float32 CSR, positive, with a zero diagonal.

    `arcs` holds the same links from row to column, or is None where they have no direction.
    `features` has a float32 row per node, dense or CSR; a node without any has a row of zeros.
    `feature_names` names its columns, where they have names.
    `vectors` holds embeddings that were made elsewhere, by name, each with a row per node.
    """

    adjacency: sp.csr_matrix
    arcs: sp.csr_matrix | None = None
    features: np.ndarray | sp.csr_matrix | None = None
    feature_names: list[str] | None = None
    vectors: Mapping[str, np.ndarray] = field(default_factory=dict)

    @property
    def n_edges(self) -> int:
        return self.adjacency.nnz // 2

    @property
    def n_one_way(self) -> int:
        """How many links have no arc back."""
        return 0 if self.arcs is None else self.adjacency.nnz - self.arcs.nnz

    @property
    def extras(self) -> frozenset[str]:
        has = {"features": self.features is not None, "direction": self.n_one_way > 0}
        return frozenset(name for name in has if has[name])

    @property
    def degrees(self) -> np.ndarray:
        return np.diff(self.adjacency.indptr)

    @cached_property
    def components(self) -> np.ndarray:
        """The number of each node's connected component."""
        return connected_components(self.adjacency, directed=False)[1]

    def subgraph(self, rows: np.ndarray) -> Self:
        return replace(
            self,
            adjacency=self.adjacency[rows][:, rows],
            arcs=None if self.arcs is None else self.arcs[rows][:, rows],
            features=None if self.features is None else self.features[rows],
            vectors={name: matrix[rows] for name, matrix in self.vectors.items()},
            node_ids=[self.node_ids[row] for row in rows],
            nodes=self.nodes.iloc[rows].reset_index(drop=True),
        )

    def largest_component(self) -> Self:
        rows = np.flatnonzero(self.components == np.bincount(self.components).argmax())
        note = f"Kept the largest component: {len(rows):,} of {self.n_nodes:,} nodes."
        return self if len(rows) == self.n_nodes else self.subgraph(rows).noting(note)

    def __repr__(self) -> str:
        return f"Graph({self.n_nodes:,} nodes, {self.n_edges:,} edges)"


def as_graph(source: Any) -> Graph:
    """A Graph from a Graph, a square matrix or a networkx graph.

    Self-loops are dropped. In `adjacency` a pair keeps the larger of its two weights, and an
    asymmetric matrix or a directed networkx graph keeps its direction in `arcs`.
    """
    if isinstance(source, Graph):
        return source
    if isinstance(source, Hypergraph):
        raise InputError("This is a hypergraph. Use DHNE, or SDNE on its clique expansion.")
    node_ids, nodes, directed = None, pd.DataFrame(), False
    try:
        if hasattr(source, "is_directed"):
            import networkx as nx

            node_ids, directed = [str(node) for node in source], source.is_directed()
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
    arcs = (sp.triu(matrix, k=1) + sp.tril(matrix, k=-1)).tocsr()
    arcs.eliminate_zeros()
    return Graph(
        adjacency=arcs.maximum(arcs.T).tocsr(),
        arcs=arcs if directed or (arcs != arcs.T).nnz else None,
        node_ids=node_ids or [str(row) for row in range(matrix.shape[0])],
        nodes=nodes,
    )
