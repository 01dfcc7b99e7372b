"""JSON: nodes and links under their many names, CX, HIF, columns of links and neighbour maps."""

import json
import re
from collections import defaultdict
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.io.formats.records import Attributes, Records, attribute_frame, id_text
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links, clique_links
from sdne_core.io.readers.names import find_name, is_column_name, named_ends, paired_ends
from sdne_core.io.readers.problems import listed, parsing, unused
from sdne_core.io.readers.reading import Reading
from sdne_core.io.readers.source import Content

_LINK_KEYS = ("links", "edges", "relationships", "connections", "arcs")
_NODE_KEYS = ("nodes", "items", "vertices")
_NESTED = ("data", "attributes", "attrs", "metadata", "properties", "v", "weights", "scores")


def parse_json(content: Content) -> Any:
    text = content.text
    limits.check_cells(sum(map(text.count, ",[{")))
    if re.match(r"\s*+[\[{][^\n]*[}\]][ \t]*\n\s*+[\[{]", text):  # JSON Lines: one link per line.
        text = "[" + ",".join(filter(str.strip, text.split("\n"))) + "]"
    with parsing("JSON"):
        # Numbers stay as written, since they may be ids.
        document = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
        if re.search(r"\\u[dD]", text):
            json.dumps(document, ensure_ascii=False).encode()  # Refuses half a surrogate pair.
    return document


def items(document: Attributes, key: str) -> list[Any]:
    if not isinstance(found := document.get(key, []), list):
        raise InputError(f'In this JSON file, "{key}" must be a list. Export it again.')
    return found


def flat(record: Any, name: str = "id") -> Attributes:
    """A record with its nested attributes beside the others. A bare value is its `name`."""
    if not isinstance(record, dict):
        return {name: record}
    nested = [key for key in _NESTED if isinstance(record.get(key), dict)]
    inner = {name: value for key in nested for name, value in record[key].items()}
    return inner | {key: value for key, value in record.items() if key not in nested}


def is_hif(document: Any) -> bool:
    return isinstance(document, dict) and "incidences" in document


def read_hif(document: Attributes) -> tuple[list[str], np.ndarray, np.ndarray, pd.DataFrame]:
    """The Hypergraph Interchange Format: ids, each incidence's hyperedge and node, attributes."""
    declared = (flat(node, "node") for node in items(document, "nodes"))
    nodes = {id_text(values.pop("node", None), "A node has no id"): values for values in declared}
    incidences = [flat(item) for item in items(document, "incidences")]
    limits.check_edges(len(incidences))
    edges, members = (
        [id_text(item.get(key), f'An incidence has no "{key}"') for item in incidences]
        for key in ("edge", "node")
    )
    positions, ids = pd.factorize(np.array([*nodes, *members], object))
    limits.check_nodes(len(ids))
    frame = attribute_frame([nodes.get(node, {}) for node in ids], {})
    return list(ids), pd.factorize(np.array(edges, object))[0], positions[len(nodes) :], frame


def read_json(content: Content) -> Links:
    document, reading = parse_json(content), content.reading
    if is_hif(document):
        reading.refuse(("source", "target", "link_ends", "weight"), "hyperedges")
        links = clique_links(*read_hif(document))
        return links.noting("Did not use HIF's weights, directions or attributes of hyperedges.")
    records = Records()
    with parsing("a graph in JSON"):
        is_cx = isinstance(document, list) and any("edges" in flat(part) for part in document[:99])
        graph = _from_cx(document) if is_cx else _find_graph(document, records.notes)
        if graph is None:
            reading.refuse(("source", "target", "link_ends"), "a map of neighbours")
            _add_neighbour_map(records, document)
        else:
            _add_node_link(records, graph, reading)
    return records.links(reading, label_as_id="name" if is_cx else None)


def _find_graph(value: Any, notes: list[str], depth: int = 0) -> Attributes | None:
    """The nodes and links, wherever they are wrapped, as {"nodes": …, "links": …}."""
    if isinstance(value, list) and not depth:
        rows = [_edge(row) for row in value]  # Cytoscape.js lists nodes and links together.
        is_link = cache(lambda keys: bool(paired_ends(keys[:50])))
        found = [row for row in rows if is_link(tuple(row))]
        others = [row for row in rows if not is_link(tuple(row))]
        return {"nodes": others, "links": found} if found else {"links": others}
    if not isinstance(value, dict) or depth > 3:
        return None
    if {"columns", "data"} <= value.keys():  # pandas' orient="split".
        return {"links": [dict(zip(value["columns"], row, strict=True)) for row in value["data"]]}
    if named_ends([key for key in list(value)[:50] if len(key) > 1]) and not depth:
        columns = (cells.values() if isinstance(cells, dict) else cells for cells in value.values())
        return {"links": [dict(zip(value, row, strict=True)) for row in zip(*columns, strict=True)]}
    keys = {key.lower(): key for key in value if isinstance(value[key], list | dict)}
    links = next((keys[key] for key in _LINK_KEYS if key in keys), "")
    nodes = next((keys[key] for key in _NODE_KEYS if key in keys), "")

    def note_others(*used: str) -> None:
        notes.extend(unused([k for k in keys.values() if value[k] and k not in used], "JSON key"))

    edges = value.get(links)
    if isinstance(edges, dict) and all(named_ends(list(flat(edge))) for edge in edges.values()):
        edges = list(edges.values())
    if isinstance(edges, list) or {"nodes", "adjacency"} <= value.keys():
        note_others(links, nodes, "adjacency")
        return value | {"nodes": value.get(nodes, []), "links": edges or []}
    for key in list(keys.values())[:20]:
        inner = value[key][0] if key == "graphs" and len(value[key]) == 1 else value[key]
        is_flat = key == "elements" and isinstance(inner, list)
        if graph := _find_graph(inner, notes, 0 if is_flat else depth + 1):
            note_others(key)
            return graph
    return None


def _from_cx(fragments: list[Attributes]) -> Attributes:
    """NDEx's CX and CX2 are a list of fragments, each with some nodes, edges or attributes."""
    aspects: dict[str, list[Any]] = defaultdict(list)
    for name, elements in (item for fragment in fragments for item in fragment.items()):
        aspects[name] += elements if isinstance(elements, list) else []
    graph = {}
    for kind, names in (("node", {"n": "name"}), ("edge", {"s": "source", "t": "target"})):
        declared = (aspects["attributeDeclarations"] or [{}])[0].get(f"{kind}s", {})
        names |= {about["a"]: name for name, about in declared.items() if "a" in about}
        defaults = {name: about["v"] for name, about in declared.items() if "v" in about}
        found = {}
        for at, element in enumerate(map(flat, aspects[f"{kind}s"])):
            values = defaults | {names.get(k, k.lstrip("@")): v for k, v in element.items()}
            found[values.get("id", at)] = values
        for item in aspects[f"{kind}Attributes"]:
            found[item["po"]].setdefault(item["n"], item.get("v"))
        graph[f"{kind}s"] = list(found.values())
    return {"nodes": graph["nodes"], "links": graph["edges"]}


def _add_neighbour_map(records: Records, document: Any) -> None:
    lists: list[Any] = list(document.values()) if isinstance(document, dict) else [None]
    if all(isinstance(each, list | dict) for each in lists):
        named = [flat(other).get("id") for each in lists[:1_000] for other in each]
        is_map = all(isinstance(other, str) for other in named)
        # Keys that are nobody's neighbours could as well be columns, or the fields of records.
        fields = any(isinstance(e, dict) for e in lists) or any(map(is_column_name, document))
        if is_map and not (fields and document.keys().isdisjoint(named)):
            for node, neighbours in document.items():
                records.add_node(node, {})
                _add_neighbours(records, node, neighbours)
            return
    found = listed(document) if isinstance(document, dict) else "a single value"
    raise InputError(f'This JSON has no "links" or "edges", only {found}. Export it as a graph.')


def _add_neighbours(records: Records, node: str, neighbours: Any) -> None:
    if isinstance(neighbours, dict):
        neighbours = [flat(edge, "weight") | {"id": other} for other, edge in neighbours.items()]
    for values in map(flat, neighbours):
        records.add_edge(node, values.pop("id", None), values)


def _add_node_link(records: Records, graph: Attributes, reading: Reading) -> None:
    kind = flat(graph.get("options")).get("type")  # As graphology says it.
    records.directed = graph.get("directed") is not False and kind != "undirected"
    if isinstance(graph.get("nodes"), dict):
        graph["nodes"] = [{**flat(v, "label"), "id": node} for node, v in graph["nodes"].items()]
    nodes, links = [flat(node) for node in items(graph, "nodes")], list(map(_edge, graph["links"]))
    key = next((k for k in ("id", "key", "name", "label") if _identifies(k, nodes)), None)
    for position, values in enumerate(nodes):
        if values.get("index") == str(position):
            del values["index"]
        records.add_node(values.pop(key, None) if key else position, values)
    for node, neighbours in zip(list(records.nodes), items(graph, "adjacency"), strict=False):
        _add_neighbours(records, node, neighbours)
    roles = _end_keys(list(links[0]), reading) if links else ()
    ends = [link.pop(role, None) for link in links for role in roles]
    # d3 replaces an end by the whole node once a simulation has run.
    ends = [flat(end).get(key or "index") if isinstance(end, dict) else end for end in ends]
    ids, named = list(records.nodes), list(map(str, ends))
    by_position = {str(position): node for position, node in enumerate(ids)}
    may_count = by_position.keys() >= set(named) and ids != list(by_position)
    rules = {ends_are_no_ids: "positions", networkx_order: "positions"} if may_count else {}
    if reading.decide("link_ends", rules, ids, named, graph) == "positions":
        ends = [by_position.get(end) for end in named]
        records.notes.append("The links refer to nodes by their position in the list.")
    for link, source, target in zip(links, ends[::2], ends[1::2], strict=True):
        records.add_edge(source, target, link)


def ends_are_no_ids(ids: list[str], ends: list[str], graph: Attributes) -> bool:
    """Some links name no node's id, and all are positions in the list of nodes."""
    return not set(ids) >= set(ends)


def networkx_order(ids: list[str], ends: list[str], graph: Attributes) -> bool:
    """networkx writes links in the order of their nodes, and these are so only as positions."""
    position = {node: at for at, node in enumerate(ids)}
    by_id, by_position = [position[end] for end in ends[::2]], list(map(int, ends[::2]))
    return "multigraph" in graph and by_id != sorted(by_id) and by_position == sorted(by_position)


def _identifies(key: str, nodes: list[Attributes]) -> bool:
    if key == "id":
        return any(key in node for node in nodes)
    return len({str(node[key]) for node in nodes if key in node}) == len(nodes)


def _edge(edge: Any) -> Attributes:
    if not isinstance(edge, list):
        return flat(edge)
    if len(edge) not in (2, 3):
        raise InputError(
            f"A link in this JSON file has {len(edge)} parts. It needs a source, a target and at "
            "most a weight. Save a matrix as CSV, and hyperedges as HIF."
        )
    return {**(flat(edge[2], "weight") if edge[2:] else {}), "source": edge[0], "target": edge[1]}


def _end_keys(keys: list[str], reading: Reading) -> list[str]:
    if ends := paired_ends(keys):
        reading.record("Their names are a pair.", source=keys[ends[0]], target=keys[ends[1]])
    wanted = reading.settings.source, reading.settings.target
    if not all(wanted):
        raise InputError(f"The links have the keys {listed(keys)}. Choose the source and target.")
    return [keys[find_name(keys, key or "", "key")] for key in wanted]
