"""Links from formats that list nodes and edges as records with named attributes."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import cell_text
from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import find_name, plain, weight_column
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.numbers import parse_numbers, parse_weights, texts
from sdne_core.io.readers.problems import counted, listed
from sdne_core.settings.reading import NONE, ReadSettings

Attributes = dict[str, Any]


@dataclass
class Records:
    """Collects a file's nodes and edges as a parser meets them."""

    nodes: dict[str, Attributes] = field(default_factory=dict)
    ends: list[str] = field(default_factory=list)
    edge_values: dict[str, dict[int, Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    repeated_nodes: int = 0
    node_defaults: Attributes = field(default_factory=dict)
    edge_defaults: Attributes = field(default_factory=dict)

    def set_default(self, kind: str, name: str, value: str) -> None:
        """The value of an attribute wherever a "node", an "edge" or "all" leave it out."""
        if kind in ("node", "all"):
            self.node_defaults[name] = value
        if kind in ("edge", "all"):
            self.edge_defaults[name] = value

    def add_node(self, node: Any, attributes: Attributes) -> None:
        limits.check_nodes(len(self.nodes) + 1)
        node = id_text(node, f"Node {len(self.nodes) + 1} has no id")
        self.repeated_nodes += node in self.nodes
        self.nodes.setdefault(node, {}).update(attributes)

    def add_edge(self, source: Any, target: Any, attributes: Attributes) -> None:
        edge = len(self.ends) // 2
        limits.check_edges(edge + 1)
        self.ends += (id_text(end, f"Edge {edge + 1} lacks an end") for end in (source, target))
        for name, value in attributes.items():
            self.edge_values.setdefault(name, {})[edge] = value

    def links(self, settings: ReadSettings, label_as_id: str | None = None) -> Links:
        """`label_as_id` names the attribute that identifies nodes which the file only numbers."""
        notes = list(self.notes)
        positions, found = pd.factorize(np.array([*self.nodes, *self.ends], object))
        node_ids, declared = list(found), len(self.nodes)
        if self.repeated_nodes:
            notes.append(f"Merged {counted(self.repeated_nodes, 'node')} declared a second time.")
        if declared and (extra := node_ids[declared:]):
            notes.append(
                f"Added {counted(len(extra), 'node')} that only edges name: {listed(extra, 3)}."
            )
        values = [*self.nodes.values(), *[{}] * (len(node_ids) - declared)]
        nodes = attribute_frame(values, self.node_defaults)
        if label_as_id in nodes:
            labels = nodes[label_as_id].map(cell_text)
            if labels.is_unique and labels.all():
                node_ids, nodes = labels.tolist(), nodes.drop(columns=label_as_id)
                notes.append(f"Each node's {label_as_id} is its id.")
        weights = self._weights(settings, notes)
        return Links(node_ids, positions[declared:].reshape(-1, 2), weights, nodes, tuple(notes))

    def _weights(self, settings: ReadSettings, notes: list[str]) -> np.ndarray | None:
        names = list(self.edge_values)
        if (settings.weight or "").lower() == NONE:
            return None
        asked = settings.weight
        at = find_name(names, asked, "edge attribute") if asked else weight_column(names)
        weights = None
        if at is not None:
            values, default = self.edge_values[names[at]], self.edge_defaults.get(names[at], "")
            cells = texts(
                [cell_text(as_cell(values.get(e, default))) for e in range(len(self.ends) // 2)]
            )
            if asked or "weight" in plain(names[at]) or not parse_numbers(cells, "point")[1].any():
                weights = parse_weights(cells, settings.decimal, lambda edge: f"Edge {edge + 1}")
                notes.append(f"Weights are the edge attribute {names.pop(at)!r}.")
        if names:
            notes.append(f"Did not use {counted(len(names), 'edge attribute')}: {listed(names)}.")
        return weights


def id_text(value: Any, complaint: str) -> str:
    if value is None or value == "" or isinstance(value, dict):
        raise InputError(f"{complaint}. Add it, or export the graph again.")
    if isinstance(value, list):  # networkx writes the node (0, 1) as [0, 1].
        return f"({', '.join(map(str, value))})"
    return str(value)


def as_cell(value: Any) -> str | tuple[str, ...]:
    """An attribute as text, or a list as a tuple of texts. Nested records are left out."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple | set | np.ndarray):
        return tuple(cell_text(item) for item in value if np.isscalar(item)) or ""
    return "" if isinstance(value, dict) else cell_text(value)


def attribute_frame(records: list[Attributes], defaults: Attributes) -> pd.DataFrame:
    names = list(dict.fromkeys(name for record in [*records, defaults] for name in record))
    limits.check_attributes(len(names), len(records))
    cells = {
        name: [as_cell(record.get(name, defaults.get(name, ""))) for record in records]
        for name in names
    }
    return pd.DataFrame(
        {name: column for name, column in cells.items() if any(column)}, dtype=object
    )
