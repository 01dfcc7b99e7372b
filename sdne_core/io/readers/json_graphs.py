"""JSON: node-link (d3, networkx, Cytoscape, graphology), lists of edges, neighbour maps and HIF."""

import json
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import find_name, named_ends, numbered_ends
from sdne_core.io.readers.links import Links, clique_links
from sdne_core.io.readers.problems import listed, parsing
from sdne_core.io.readers.records import Attributes, Records, attribute_frame, id_text
from sdne_core.io.readers.source import Content
from sdne_core.settings.reading import ReadSettings

_NESTED_ATTRIBUTES = ("data", "attributes", "attrs", "metadata", "properties")


@dataclass(frozen=True, eq=False)
class Incidences:
    """Node `member[i]` is in hyperedge `hyperedge[i]`."""

    node_ids: list[str]
    hyperedge: np.ndarray
    member: np.ndarray
    nodes: pd.DataFrame


def parse_json(content: Content) -> Any:
    text = content.text
    limits.check_cells(sum(map(text.count, ",[{")))
    if re.match(r"\s*+\{[^\n]*\}\s*+\{", text):  # JSON Lines: one link per line.
        text = "[" + ",".join(filter(str.strip, text.split("\n"))) + "]"
    with parsing("JSON"):
        # Numbers stay as written, since they may be ids.
        document = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
        if re.search(r"\\u[dD]", text):
            json.dumps(document, ensure_ascii=False).encode()  # Refuses half a surrogate pair.
    return document


def is_hif(document: Any) -> bool:
    return isinstance(document, dict) and "incidences" in document


def read_json(content: Content, settings: ReadSettings) -> Links:
    document = parse_json(content)
    if is_hif(document):
        hif = read_hif(document)
        return clique_links(hif.node_ids, hif.hyperedge, hif.member, hif.nodes)
    for wrapper in ("graph", "elements"):
        if isinstance(document, dict) and "nodes" not in document:
            document = document.get(wrapper, document)
    records = Records()
    if isinstance(document, list):
        _add_node_link(records, [], document, settings)
    elif not isinstance(document, dict):
        raise InputError('This JSON file is a single value. It needs "nodes" and "links".')
    elif key := next((k for k in ("links", "edges") if isinstance(document.get(k), list)), None):
        _add_node_link(records, document.get("nodes", []), document[key], settings)
    elif "adjacency" in document:
        nodes = _items(document, "nodes")
        _add_node_link(records, nodes, [], settings)
        for node, neighbours in zip(
            list(records.nodes), _items(document, "adjacency"), strict=False
        ):
            _add_neighbours(records, node, neighbours)
    elif "nodes" not in document and all(isinstance(v, list | dict) for v in document.values()):
        for node, neighbours in document.items():
            records.add_node(node, {})
            _add_neighbours(records, node, neighbours)
    else:
        raise InputError(f'This JSON file has no "links" or "edges", only {listed(document)}.')
    return records.links(settings)


def _items(document: Attributes, key: str) -> list[Any]:
    if not isinstance(items := document.get(key, []), list):
        raise InputError(f'In this JSON file, "{key}" must be a list. Export it again.')
    return items


def _flat(record: Any, name: str = "id") -> Attributes:
    """A record with its nested attributes beside the others. A bare value is its `name`."""
    if not isinstance(record, dict):
        return {name: record}
    flat: Attributes = {}
    for key in _NESTED_ATTRIBUTES:
        if isinstance(record.get(key), dict):
            flat |= record[key]
    return flat | {
        key: value
        for key, value in record.items()
        if not isinstance(value, dict) or key not in _NESTED_ATTRIBUTES
    }


def _add_neighbours(records: Records, node: str, neighbours: Any) -> None:
    if isinstance(neighbours, dict):
        for target, values in neighbours.items():
            records.add_edge(node, target, _flat(values, "weight"))
    else:
        for values in map(_flat, _items({"neighbours": neighbours}, "neighbours")):
            records.add_edge(node, values.pop("id", None), values)


def _add_node_link(records: Records, nodes: Any, edges: list[Any], settings: ReadSettings) -> None:
    if isinstance(nodes, dict):
        nodes = [{**_flat(values, "label"), "id": node} for node, values in nodes.items()]
    nodes = [_flat(node) for node in _items({"nodes": nodes}, "nodes")]
    key = next((k for k in ("id", "key", "name", "label") if _identifies(k, nodes)), None)
    for position, values in enumerate(nodes):
        if values.get("index") == str(position):
            del values["index"]
        records.add_node(values.pop(key, None) if key else position, values)
    links = [_edge(edge) for edge in edges]
    roles = _end_keys(list(links[0]), settings) if links else ()
    ends = [_end(link.pop(role, None), key) for link in links for role in roles]
    by_position = {str(position): node for position, node in enumerate(records.nodes)}
    named = {end for end in ends if isinstance(end, str)}
    unknown = named - records.nodes.keys()
    if unknown and named <= by_position.keys() and (key != "id" or unknown == named):
        ends = [by_position[end] if isinstance(end, str) else end for end in ends]
        records.notes.append("The links refer to nodes by their position in the list.")
    for link, source, target in zip(links, ends[::2], ends[1::2], strict=True):
        records.add_edge(source, target, link)


def _identifies(key: str, nodes: list[Attributes]) -> bool:
    if key == "id":
        return any(key in node for node in nodes)
    return len({str(node[key]) for node in nodes if key in node}) == len(nodes)


def _edge(edge: Any) -> Attributes:
    if not isinstance(edge, list):
        return _flat(edge)
    if len(edge) not in (2, 3):
        raise InputError(
            f"A link in this JSON file has {len(edge)} parts. It needs a source, a target and at "
            "most a weight. Save a matrix as CSV, and hyperedges as HIF."
        )
    return {**(_flat(edge[2], "weight") if edge[2:] else {}), "source": edge[0], "target": edge[1]}


def _end(end: Any, key: str | None) -> Any:
    """d3 replaces an end by the whole node once a simulation has run."""
    return end.get(key or "index") if isinstance(end, dict) else end


def _end_keys(keys: list[str], settings: ReadSettings) -> list[str]:
    if settings.source and settings.target:
        return [keys[find_name(keys, key, "key")] for key in (settings.source, settings.target)]
    if ends := named_ends(keys) or numbered_ends(keys):
        return [keys[at] for at in ends]
    raise InputError(
        f'The links have no "source" and "target", only {listed(keys)}. Set source and target.'
    )


def read_hif(document: Attributes) -> Incidences:
    """The Hypergraph Interchange Format. Its weights and directions are not used."""
    nodes: dict[str, Attributes] = {}
    for values in (_flat(node, "node") for node in _items(document, "nodes")):
        nodes[id_text(values.pop("node", None), "A node has no id")] = values
    incidences = [_flat(item) for item in _items(document, "incidences")]
    limits.check_edges(len(incidences))
    edges, members = (
        [id_text(item.get(key), f'An incidence has no "{key}"') for item in incidences]
        for key in ("edge", "node")
    )
    positions, node_ids = pd.factorize(np.array([*nodes, *members], object))
    limits.check_nodes(len(node_ids))
    return Incidences(
        list(node_ids),
        pd.factorize(np.array(edges, object))[0],
        positions[len(nodes) :],
        attribute_frame([nodes.get(node, {}) for node in node_ids], {}),
    )
