"""Hyperedges that each join one node of every type."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from typing import Any, Self

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.sparse.csgraph import connected_components

from sdne_core.errors import InputError
from sdne_core.graph.nodes import NodeSet, cell_text

TYPE_COLUMN = "type"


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

    @cached_property
    def unique_ids(self) -> list[str]:
        """Ids of the form type:id."""
        return [f"{a}:{b}" for a, b in zip(self.nodes[TYPE_COLUMN], self.node_ids, strict=True)]

    def largest_component(self) -> Self:
        components = connected_components(self.adjacency, directed=False)[1]
        kept = components == np.bincount(components).argmax()
        before = np.cumsum([0, *kept])

        def within(rows: np.ndarray) -> np.ndarray:
            return before[rows[kept[rows].all(axis=1)]]

        note = f"Kept the largest component: {kept.sum():,} of {self.n_nodes:,} nodes."
        return replace(
            self,
            node_ids=[self.node_ids[row] for row in np.flatnonzero(kept)],
            nodes=self.nodes[kept].reset_index(drop=True),
            offsets=before[self.offsets],
            hyperedges=within(self.hyperedges),
            held_out=None if self.held_out is None else within(self.held_out),
            notes=[*self.notes, note],
        )

    def __repr__(self) -> str:
        return f"Hypergraph({self.n_nodes:,} nodes, {len(self.hyperedges):,} hyperedges)"


def id_table(table: Any) -> pd.DataFrame:
    """A table of ids as text, in which 3 and 3.0 are the same id."""
    frame = pd.DataFrame(table)
    gaps = frame.isna().any(axis=1).to_numpy()
    if gaps.any():
        raise InputError(f"Row {gaps.argmax() + 1} has an empty cell. Fill it or drop the row.")
    return frame.map(cell_text)
