"""A scene as data for the map in the browser (static/map.js describes it).

Arrays are files of raw bytes, named by their content. The data only refers to them, so it is small
at any size of graph, and a browser fetches each file once. Names come in files of 1,024 nodes,
which are fetched when one of those nodes is labelled or pointed at.
"""

import json
from base64 import b64encode
from dataclasses import astuple, dataclass, field
from functools import lru_cache
from hashlib import sha256
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from sdne_core.figures.captions import has_names
from sdne_core.figures.colouring import Classes, Colouring, Sizes
from sdne_core.figures.palette import RAMP
from sdne_core.figures.scene import MOST_LINKS, Scene, pairs_of, shuffled_links, ways
from sdne_core.figures.text import told_apart
from sdne_core.graph import Graph, Hypergraph, cell_text
from sdne_core.projection.layout import unit_square

NODES_PER_FILE = 1024
_SIZE_UNIT = 32
_SHORT_COORDS_UP_TO = 50_000
_MOST_COLUMNS = 20


@dataclass
class MapData:
    """`content` is JSON, in which {"file", "type"} stands for one of `files`."""

    content: dict[str, Any] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)

    def array(self, values: ArrayLike, dtype: str) -> dict[str, str]:
        return self._file(np.asarray(values).astype(dtype).tobytes(), dtype)

    def json(self, value: object) -> dict[str, str]:
        return self._file(json.dumps(value, separators=(",", ":")).encode(), "json")

    def include(self, part: "MapData") -> dict[str, Any]:
        self.files |= part.files
        return part.content

    def _file(self, content: bytes, kind: str) -> dict[str, str]:
        name = sha256(content).hexdigest()[:32]
        self.files[name] = content
        return {"file": name, "type": kind}


def map_data(scene: Scene, links_of_every_node: bool = False) -> MapData:
    """All but the coordinates. With every link, a page can select nodes with no server."""
    data, graph, style, focus = MapData(), scene.graph, scene.style, scene.focus
    region = scene.marks.region.rows
    data.content = {
        "nodes": data.include(_nodes(graph)),
        "colours": scene.colouring and data.include(colour_data(scene.colouring)),
        "sizes": data.include(_sizes(scene.sizes)),
        "chosen": scene.chosen,
        "passing": None if scene.passing is None else data.array(scene.passing, "uint8"),
        "region": data.array(region, "uint32") if len(region) else None,
        "captions": [list(map(astuple, level)) for level in scene.captions],
        "names": style.names,
        "pins": graph.rows_of(style.pins),
        "pairs": np.ravel(scene.marks.pairs).tolist(),
        "viewport": style.viewport,
        "drawLinks": style.links,
        "arrows": style.arrows,
    }
    if style.links or links_of_every_node:
        data.content["links"] = data.include(_links(graph, links_of_every_node, style.arrows))
    if focus is not None:
        data.content["focus"] = {
            "row": focus,
            "links": data.array((pairs := pairs_of(graph, focus))[:, 1], "uint32"),
            "ways": data.array(ways(graph, pairs), "int8") if style.arrows else None,
        }
    return data


def coords_data(coords: np.ndarray) -> MapData:
    """16 bits an axis tell the points of all but a large map apart at any zoom."""
    data, unit = MapData(), unit_square(coords)
    short = len(coords) <= _SHORT_COORDS_UP_TO
    data.content = data.array(unit * 32000, "int16") if short else data.array(unit, "float32")
    return data


def data_address(content: bytes, kind: str = "") -> str:
    return f"data:{kind};base64," + b64encode(content).decode()


@lru_cache(16)
def colour_data(colouring: Colouring) -> MapData:
    data = MapData()
    # −1 becomes 255, which is grey.
    codes = data.array(colouring.codes, "uint8")
    data.content = {
        "title": colouring.title,
        "codes": codes,
        "looks": colouring.looks,
    }
    if not isinstance(colouring, Classes):
        values = None if colouring.values is None else data.array(colouring.values, "float32")
        data.content |= {"ramp": RAMP, "ends": colouring.ends, "values": values}
        return data
    labels = colouring.labels
    classes = zip(labels.names, told_apart(labels.names), labels.sizes.tolist(), strict=True)
    grey_name = colouring.grey_name if (colouring.codes < 0).any() else None
    data.content |= {"classes": list(classes), "greyName": grey_name}
    if labels.counts.max() > 1:
        data.content["offsets"] = data.array(labels.membership.indptr, "uint32")
        data.content["members"] = data.array(labels.membership.indices, "uint8")
    return data


@lru_cache(8)
def _nodes(graph: Graph | Hypergraph) -> MapData:
    data = MapData()
    names = [name for name in graph.text_columns if name != graph.name_column]
    names = sorted(names, key=lambda name: name != graph.class_column)[:_MOST_COLUMNS]
    parts = {
        "ids": graph.node_ids,
        "names": graph.names if graph.name_column else None,
        "images": graph.image_column and _texts(graph.nodes[graph.image_column]),
    }
    columns, batches = [_texts(graph.nodes[name]) for name in names], []
    for start in range(0, graph.n_nodes, NODES_PER_FILE):
        rows = slice(start, start + NODES_PER_FILE)
        batch = {key: cells[rows] for key, cells in parts.items() if cells}
        batches.append(data.json(batch | {"cells": [cells[rows] for cells in columns]})["file"])
    data.content = {
        "count": graph.n_nodes,
        "named": has_names(graph),
        "columns": list(map(str, names)),
        "batches": data.json(batches),
        "degrees": data.array(graph.degrees, "uint32"),
    }
    return data


def _texts(column: pd.Series) -> list[str]:
    codes, cells = pd.factorize(column, use_na_sentinel=False)
    return np.array([cell_text(cell) for cell in cells], object)[codes].tolist()


@lru_cache(8)
def _sizes(sizes: Sizes) -> MapData:
    data = MapData()
    factors = data.array((sizes.factors * _SIZE_UNIT).round(), "uint8")
    data.content = {
        "title": sizes.title,
        "factors": factors,
        "order": data.array(sizes.order, "uint32"),
    }
    return data


@lru_cache(4)
def _links(graph: Graph | Hypergraph, every: bool, arrows: bool) -> MapData:
    data, pairs = MapData(), shuffled_links(graph)
    sent = pairs if every else pairs[:MOST_LINKS]
    data.content = {
        "pairs": data.array(sent, "uint32"),
        "ways": data.array(ways(graph, sent), "int8") if arrows else None,
        "drawn": min(len(pairs), MOST_LINKS),
        "all": len(pairs),
    }
    return data
