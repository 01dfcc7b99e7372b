"""What a map needs besides coordinates: names, colours and links. Each is sent to the page once."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any

import numpy as np
import scipy.sparse as sp

from sdne_core.figures.colouring import GREY, RAMP, Classes, Colouring, class_style
from sdne_core.graph import cell_text
from sdne_core.jobs.requests import Loaded
from sdne_ui.components.mount import deposit, pack

MOST_LINKS = 30_000
_NO_VALUE = 255


@dataclass(frozen=True)
class Scenery:
    """The names under which the page holds them, or "" for none."""

    nodes: str
    colours: str
    links: str


def send_scenery(
    slot: str, loaded: Loaded, colouring: Colouring | None, links: bool = False
) -> Scenery:
    nothing: tuple[str, dict[str, Any]] = ("", {})
    parts = {
        "nodes": _nodes(loaded),
        "colours": _colours(colouring) if colouring else nothing,
        "links": _links(loaded) if links else nothing,
    }
    for part, (name, content) in parts.items():
        deposit(f"{slot} {part}", name, content)
    return Scenery(*(name for name, _ in parts.values()))


def colouring_name(colouring: Colouring) -> str:
    return _colours(colouring)[0]


def _named(content: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    return sha256(repr(content).encode()).hexdigest()[:16], content


@lru_cache(8)
def _nodes(loaded: Loaded) -> tuple[str, dict[str, Any]]:
    graph = loaded.graph
    return _named(
        {
            "ids": graph.node_ids,
            "names": graph.names if graph.name_column else None,
            "label": graph.class_column,
            "labels": graph.class_column and list(map(cell_text, graph.nodes[graph.class_column])),
            "degrees": pack(graph.degrees, np.uint32),
            "sample": None if loaded.sample is None else pack(loaded.sample, np.uint32),
        }
    )


@lru_cache(16)
def _colours(colouring: Colouring) -> tuple[str, dict[str, Any]]:
    content: dict[str, Any] = {"title": colouring.title, "grey": GREY}
    if isinstance(colouring, Classes):
        labels = colouring.labels
        content |= {
            "codes": pack(np.where(colouring.codes < 0, _NO_VALUE, colouring.codes), np.uint8),
            "classes": [[name, *class_style(code)] for code, name in enumerate(labels.names)],
            "offsets": pack(labels.membership.indptr, np.uint32),
            "members": pack(labels.membership.indices, np.uint8),
        }
    else:
        steps = np.nan_to_num(np.round(colouring.shares * 63), nan=_NO_VALUE)
        content |= {
            "codes": pack(steps, np.uint8),
            "ramp": RAMP,
            "ends": [f"{end:.4g}" for end in colouring.ends],
            "values": pack(colouring.values, np.float32),
        }
    return _named(content)


@lru_cache(4)
def _links(loaded: Loaded) -> tuple[str, dict[str, Any]]:
    pairs = np.column_stack(sp.triu(loaded.graph.adjacency, format="coo").coords)
    shown = np.random.default_rng(0).permutation(len(pairs))[:MOST_LINKS]
    return _named({"pairs": pack(pairs[shown], np.uint32), "all": len(pairs)})
