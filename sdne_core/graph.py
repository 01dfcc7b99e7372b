"""Graph and Hypergraph: what readers and datasets give, and what models take."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from sdne_core.errors import InputError
from sdne_core.labels import Labels

TYPE_COLUMN = "type"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NodeSet:
    """Nodes in row order: the user's ids, a table of attributes, and how they were read.

    A cell of `nodes` holds text, a number, a tuple of texts (several labels) or nothing.
    """

    node_ids: list[str]
    nodes: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: list[str] = field(default_factory=list)
    class_column: str | None = None
    name_column: str | None = None

    def __post_init__(self) -> None:
        if self.nodes.columns.empty:
            object.__setattr__(self, "nodes", pd.DataFrame(index=range(self.n_nodes)))
        for column in (self.class_column, self.name_column):
            if column is not None and column not in self.nodes:
                choices = ", ".join(map(str, self.nodes)) or "none"
                raise InputError(f"The nodes have no column {column!r}. Columns: {choices}.")

    @property
    def n_nodes(self) -> int:
        return len(self.node_ids)

    @property
    def unique_ids(self) -> list[str]:
        return self.node_ids

    @cached_property
    def labels(self) -> Labels | None:
        """The classes in `class_column`, if there are any."""
        if self.class_column is None:
            return None
        labels = Labels.from_column(self.nodes[self.class_column])
        return labels if labels.names else None

    @cached_property
    def names(self) -> list[str]:
        """What to call each node on screen: its display name, or else its id."""
        if self.name_column is None:
            return self.node_ids
        named = zip(self.nodes[self.name_column], self.node_ids, strict=True)
        return [cell_text(name) or node_id for name, node_id in named]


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


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Hypergraph(NodeSet):
    """Hyperedges that each join one node of every type.

    Nodes are ordered by type: those of `types[t]` are rows `offsets[t]` to `offsets[t + 1]`, and
    `nodes["type"]` names each one's type. An id is unique within its type only. `hyperedges` is
    (m, len(types)) and holds row numbers; `held_out` is a dataset's own test split, in that form.
    """

    types: tuple[str, ...]
    offsets: np.ndarray
    hyperedges: np.ndarray
    held_out: np.ndarray | None = None

    @classmethod
    def from_table(cls, table: Any, held_out: Any = None) -> "Hypergraph":
        """From a DataFrame or (m, k) array of ids, in which each column is a node type."""
        frame = id_table(table)
        if frame.shape[1] < 2 or frame.empty:
            raise InputError("Hyperedges need at least one row and two columns, one per node type.")
        types = tuple(map(str, frame.columns))
        if len(set(types)) < len(types):
            raise InputError("Two columns have the same name. Give each node type its own.")
        parts = [frame] if held_out is None else [frame, id_table(held_out)]
        cells = np.concatenate([part.to_numpy(object) for part in parts])
        codes, ids = zip(*(pd.factorize(column) for column in cells.T), strict=True)
        offsets = np.cumsum([0, *map(len, ids)])
        rows = np.column_stack(codes) + offsets[:-1]
        return cls(
            node_ids=list(np.concatenate(ids)),
            nodes=pd.DataFrame({TYPE_COLUMN: np.repeat(types, np.diff(offsets))}),
            types=types,
            offsets=offsets,
            hyperedges=rows[: len(frame)],
            held_out=None if held_out is None else rows[len(frame) :],
        )

    @property
    def degrees(self) -> np.ndarray:
        """How many hyperedges each node is in."""
        return np.bincount(self.hyperedges.ravel(), minlength=self.n_nodes)

    @cached_property
    def adjacency(self) -> sp.csr_matrix:
        """A = H·Hᵀ − Dv: how many hyperedges each pair of nodes shares."""
        pairs = np.concatenate(
            [self.hyperedges[:, pair] for pair in permutations(range(len(self.types)), 2)]
        )
        ones = np.ones(len(pairs), np.float32)
        return sp.csr_matrix((ones, tuple(pairs.T)), shape=(self.n_nodes, self.n_nodes))

    @property
    def n_edges(self) -> int:
        """How many pairs of nodes share a hyperedge."""
        return self.adjacency.nnz // 2

    @property
    def unique_ids(self) -> list[str]:
        """Ids of the form type:id."""
        return [f"{a}:{b}" for a, b in zip(self.nodes[TYPE_COLUMN], self.node_ids, strict=True)]

    def __repr__(self) -> str:
        return f"Hypergraph({self.n_nodes:,} nodes, {len(self.hyperedges):,} hyperedges)"


def cell_text(cell: Any) -> str:
    """A cell of the node table as people read it."""
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, tuple):
        return "; ".join(cell)
    if pd.isna(cell):
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def id_table(table: Any) -> pd.DataFrame:
    """A table of ids as text, in which 3 and 3.0 are the same id."""
    frame = pd.DataFrame(table)
    gaps = frame.isna().any(axis=1).to_numpy()
    if gaps.any():
        raise InputError(f"Row {gaps.argmax() + 1} has an empty cell. Fill it or drop the row.")
    return frame.map(cell_text)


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
