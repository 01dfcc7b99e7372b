"""Links from formats that list nodes and edges as records with named attributes."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import cell_text
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.names import find_name, plain, weight_column
from sdne_core.io.readers.numbers import bad_weight, parse_numbers, texts
from sdne_core.io.readers.problems import counted, listed, unused
from sdne_core.io.readers.reading import FOUND, Reading, otherwise
from sdne_core.settings.reading import NONE

Attributes = dict[str, Any]


@dataclass
class Records:
    """Collects a file's nodes and edges as a parser meets them.

    `directed` holds for the edges that do not say so themselves, and `defaults` for the nodes
    and edges that leave an attribute out.
    """

    directed: bool = True
    directions: list[bool] = field(default_factory=list)
    nodes: dict[str, Attributes] = field(default_factory=dict)
    ends: list[str] = field(default_factory=list)
    edge_values: dict[str, dict[int, Any]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    repeated_nodes: int = 0
    defaults: dict[str, Attributes] = field(default_factory=lambda: {"node": {}, "edge": {}})

    def add_node(self, node: Any, attributes: Attributes) -> None:
        limits.check_nodes(len(self.nodes) + 1)
        node = id_text(node, f"Node {len(self.nodes) + 1} has no id")
        self.repeated_nodes += node in self.nodes
        self.nodes.setdefault(node, {}).update(attributes)

    def add_edge(
        self, source: Any, target: Any, attributes: Attributes, directed: bool | None = None
    ) -> None:
        edge = len(self.ends) // 2
        limits.check_edges(edge + 1)
        self.ends += (id_text(end, f"Edge {edge + 1} lacks an end") for end in (source, target))
        self.directions.append(self.directed if directed is None else directed)
        for name, value in attributes.items():
            self.edge_values.setdefault(name, {})[edge] = value

    def links(self, reading: Reading, label_as_id: str | None = None) -> Links:
        """`label_as_id` names the attribute that identifies nodes which the file only numbers."""
        notes = list(self.notes)
        positions, found = pd.factorize(np.array([*self.nodes, *self.ends], object))
        node_ids, declared = list(found), len(self.nodes)
        if self.repeated_nodes:
            notes.append(f"Merged {counted(self.repeated_nodes, 'node')} declared a second time.")
        if declared and (extra := node_ids[declared:]):
            count = counted(len(extra), "node")
            notes.append(f"Added {count} that only edges name: {listed(extra, 3)}.")
        values = [*self.nodes.values(), *[{}] * (len(node_ids) - declared)]
        nodes = attribute_frame(values, self.defaults["node"])
        if label_as_id in nodes:
            labels = nodes[label_as_id].map(cell_text)
            if labels.is_unique and labels.all():
                node_ids, nodes = labels.tolist(), nodes.drop(columns=label_as_id)
                notes.append(f"Each node's {label_as_id} is its id.")
        names, weights, parts = list(self.edge_values), None, None
        if split := reading.settings.split_column:
            parts = self.cells(names.pop(find_name(names, split, "edge attribute")))
        weight = reading.decide("weight", {weight_attribute: FOUND, otherwise: NONE}, self)
        if weight not in (None, NONE):
            cells = self.cells(weight := names.pop(find_name(names, weight, "edge attribute")))
            weights, bad = parse_numbers(cells, reading.settings.decimal)
            if bad.any():
                raise bad_weight(f"Edge {bad.argmax() + 1}", cells[bad.argmax()], {})
            notes.append(f"Weights are the edge attribute {weight!r}.")
        ends, notes = positions[declared:].reshape(-1, 2), notes + unused(names, "edge attribute")
        return Links(node_ids, ends, weights, nodes, tuple(notes), np.array(self.directions), parts)

    def cells(self, name: str, most: int = limits.MAX_EDGES) -> pd.Series:
        values, default = self.edge_values[name], self.defaults["edge"].get(name, "")
        edges = range(min(len(self.directions), most))
        return texts([cell_text(as_cell(values.get(edge, default))) for edge in edges])


def weight_attribute(records: Records) -> str | None:
    """Its name is a usual one for weights."""
    names = list(records.edge_values)
    if (at := weight_column(names)) is None:
        return None
    is_text = parse_numbers(records.cells(names[at], 1_000), "point")[1].any()
    return names[at] if "weight" in plain(names[at]) or not is_text else None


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
    cells = {n: [as_cell(r.get(n, defaults.get(n, ""))) for r in records] for n in names}
    return pd.DataFrame({name: cells[name] for name in names if any(cells[name])}, dtype=object)
