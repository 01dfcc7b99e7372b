"""The Hypergraph Interchange Format."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.io.formats.records import Attributes, attribute_frame, flat, id_text, items
from sdne_core.io.readers import limits


@dataclass(frozen=True, eq=False)
class Incidences:
    """Node `member[i]` is in hyperedge `hyperedge[i]`."""

    node_ids: list[str]
    hyperedge: np.ndarray
    member: np.ndarray
    nodes: pd.DataFrame


def is_hif(document: Any) -> bool:
    return isinstance(document, dict) and "incidences" in document


def read_hif(document: Attributes) -> Incidences:
    """Its weights and directions are not used."""
    nodes: dict[str, Attributes] = {}
    for values in (flat(node, "node") for node in items(document, "nodes")):
        nodes[id_text(values.pop("node", None), "A node has no id")] = values
    incidences = [flat(item) for item in items(document, "incidences")]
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
