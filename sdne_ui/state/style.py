"""What a view says about the look of its maps."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple
from functools import lru_cache

import numpy as np

from sdne_core.figures.columns import has_column
from sdne_core.figures.style import Filter, MapStyle, Marks, Region, RowSet
from sdne_core.graph import Graph, Hypergraph
from sdne_ui.state.choices import Selection, unpack_rows
from sdne_ui.state.view import View


def map_style(view: View, graph: Graph | Hypergraph, dark: bool = False) -> MapStyle:
    """Whatever makes no sense for this graph is left out."""
    display, selection, n = view.display, view.selection, graph.n_nodes
    ids = graph.unique_ids if selection.pins else []
    return MapStyle(
        colour=display.colour if has_column(graph, display.colour) else None,
        colour_as=display.colour_as,
        depth=display.class_depth,
        classes=tuple(map(str, _listed(selection.classes))),
        size=display.size if has_column(graph, display.size) else None,
        level=display.cluster_level,
        names=display.names,
        captions=display.captions,
        links=display.links,
        arrows=view.run.settings.uses("direction", graph.extras),
        filters=tuple(each for each in filters_of(selection) if has_column(graph, each.column)),
        regions=tuple(
            Region(name, _row_set(rows, n)) for name, rows in regions_of(selection).items()
        ),
        node=selection.node or None,
        pins=tuple(ids[row] for row in unpack_rows(selection.pins, n)),
        viewport=_viewport(selection.zoom),
        dark=dark,
    )


def lasso_marks(selection: Selection, graph: Graph | Hypergraph) -> Marks:
    return Marks(region=_row_set(selection.region, graph.n_nodes))


def filters_of(selection: Selection) -> list[Filter]:
    with suppress(TypeError, ValueError):
        return [
            Filter(str(column), tuple(map(str, values)), float(low), float(high))
            for column, values, low, high in _listed(selection.filters)
        ]
    return []


def filters_text(filters: Iterable[Filter]) -> str:
    return list_text(map(astuple, filters))


def regions_of(selection: Selection) -> dict[str, str]:
    """Each named region's packed rows."""
    with suppress(TypeError, ValueError):
        return {str(name): str(rows) for name, rows in _listed(selection.regions)}
    return {}


def list_text(items: Iterable[object]) -> str:
    listed = list(items)
    return json.dumps(listed, ensure_ascii=False, separators=(",", ":")) if listed else ""


def _listed(text: str) -> list:
    with suppress(ValueError, RecursionError):
        return found if isinstance(found := json.loads(text), list) else []
    return []


def _viewport(text: str) -> tuple[float, ...] | None:
    with suppress(TypeError, ValueError):
        left, bottom, right, top = box = tuple(map(float, _listed(text)))
        if np.isfinite(box).all() and left < right and bottom < top:
            return box
    return None


@lru_cache(32)
def _row_set(packed: str, n_nodes: int) -> RowSet:
    return RowSet.of(unpack_rows(packed, n_nodes))
