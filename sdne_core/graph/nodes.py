"""Nodes and their table, which graphs and hypergraphs share."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph.labels import Labels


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
    def extras(self) -> frozenset[str]:
        """What it has for a model to learn from besides links: "features" and "direction"."""
        return frozenset()

    @cached_property
    def unique_ids(self) -> list[str]:
        return self.node_ids

    def largest_component(self) -> Self:
        raise NotImplementedError

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=[*self.notes, *notes])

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

    @cached_property
    def image_column(self) -> str | None:
        """The column that holds the nodes' pictures, as `data:image/…` addresses."""
        for name, column in self.nodes.items():
            if any(str(cell).startswith("data:image/") for cell in column.iloc[:100]):
                return name
        return None

    @cached_property
    def text_columns(self) -> list[str]:
        """The columns that people can read."""
        return [name for name in self.nodes if name != self.image_column]

    def rows_of(self, ids: Iterable[str]) -> list[int]:
        """The rows of those of these `unique_ids` that exist."""
        return [self._rows[node_id] for node_id in ids if node_id in self._rows]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {node_id: row for row, node_id in enumerate(self.unique_ids)}


def cell_text(cell: Any) -> str:
    """A cell of the node table as people read it."""
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, tuple):
        return "; ".join(cell)
    if pd.isna(cell):
        return ""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
