"""The columns that can colour, size and filter a map: the user's own, and those derived here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.evaluation.records import Predictions
from sdne_core.figures.captions import describe_groups
from sdne_core.figures.column import Column, own_column
from sdne_core.figures.per_layout import per_layout
from sdne_core.figures.style import OWN_COLUMN, Filter, MapStyle, Region
from sdne_core.graph import TYPE_COLUMN, Graph, Hypergraph
from sdne_core.graph.communities import detect_communities
from sdne_core.graph.labels import Labels
from sdne_core.projection.layout import Layout

DERIVED = {
    "cluster": "Cluster of the embedding",
    "community": "Community, from the links",
    "region": "Named region",
    "degree": "Degree",
    "odd": "Odd ones out, by predicted class",
    "predicted": "Predicted class",
    "kept": "Neighbours kept on the map",
    "links_kept": "Links kept on the map",
    "error": "Reconstruction error",
}
# These take a while, so whoever draws a map works them out first and passes them in.
COMPUTED = ("community", "odd", "predicted", "error")


@dataclass(frozen=True)
class Columns:
    """The columns of one map, by key. Without a `layout`, those that need one are not known."""

    graph: Graph | Hypergraph
    layout: Layout | None
    style: MapStyle
    computed: Mapping[str, Column] = field(default_factory=dict)

    def get(self, key: str) -> Column | None:
        """None while it is not known."""
        graph, layout = self.graph, self.layout
        if key in COMPUTED:
            return self.computed.get(key)
        if key == "degree":
            return _degrees(graph)
        if key == "region":
            return region_column(graph, self.style.regions)
        if key in DERIVED:
            return _of_layout(graph, layout, key, self.style.level) if layout else None
        if not has_column(graph, key):
            choices = ", ".join([*map(str, graph.text_columns), *DERIVED])
            raise InputError(f"There is no column {key!r:.60}. Choose from: {choices}.")
        return own_column(graph, key.removeprefix(OWN_COLUMN))

    def known(self, key: str) -> Column:
        """The degree, or one of the user's own."""
        column = self.get(key)
        assert column
        return column

    def passing(self) -> np.ndarray | None:
        """Which nodes pass every filter whose column is known, or None if there is no filter."""
        known = [(self.get(each.column), each) for each in self.style.filters]
        return _passing(tuple(pair for pair in known if pair[0]))


def has_column(graph: Graph | Hypergraph, key: str) -> bool:
    return key in DERIVED or key.removeprefix(OWN_COLUMN) in graph.text_columns


def usual_colour(graph: Graph | Hypergraph) -> str:
    name = TYPE_COLUMN if isinstance(graph, Hypergraph) else graph.class_column
    return f"{OWN_COLUMN}{name}" if name else "community" if graph.n_edges else "cluster"


def computed_column(graph: Graph | Hypergraph, embedding: np.ndarray, key: str) -> Column:
    """One of COMPUTED. The reconstruction error takes the network, so it cannot be made here."""
    if key == "community":
        return groups_column(graph, key, detect_communities(graph))
    if key == "error":
        raise InputError("The reconstruction error is only drawn on the dashboard.")
    from sdne_core.evaluation.odd_ones import predict_classes

    return predicted_column(predict_classes(embedding, graph.labels), key)


@lru_cache(8)
def predicted_column(found: Predictions, key: str) -> Column:
    """The key "predicted" gives every node a class, and "odd" only those labelled otherwise."""
    codes = np.where(found.odd, found.classes, -1) if key == "odd" else found.classes
    return Column(DERIVED[key], Labels.from_codes(found.labels.names, codes), blank="not odd")


def error_column(errors: np.ndarray) -> Column:
    return Column(DERIVED["error"], pd.Series(errors), logarithmic=True)


@lru_cache(8)
def region_column(graph: Graph | Hypergraph, regions: tuple[Region, ...]) -> Column:
    """Where regions overlap, the later one has the node."""
    codes = np.full(graph.n_nodes, -1)
    for code, region in enumerate(regions):
        codes[region.members.rows] = code
    return Column(DERIVED["region"], Labels.from_codes([each.name for each in regions], codes))


@lru_cache(8)
def _degrees(graph: Graph | Hypergraph) -> Column:
    return Column(DERIVED["degree"], pd.Series(graph.degrees), logarithmic=True)


@per_layout
def _of_layout(graph: Graph | Hypergraph, layout: Layout, key: str, level: str) -> Column:
    if key == "cluster":
        return groups_column(graph, key, getattr(layout.clusters, level))
    if (values := getattr(layout, key)) is None:
        raise InputError("This map was drawn without its graph. Pass graph= to project.")
    return Column(DERIVED[key], pd.Series(values))


def groups_column(graph: Graph | Hypergraph, key: str, groups: np.ndarray) -> Column:
    names = [f"{number} · {text}" for number, text in enumerate(describe_groups(graph, groups), 1)]
    return Column(DERIVED[key], Labels.from_codes(names, groups))


@lru_cache(8)
def _passing(filters: tuple[tuple[Column, Filter], ...]) -> np.ndarray | None:
    passes = [
        column.labels.members_of(each.values)
        if each.values
        else (column.numbers >= each.low) & (column.numbers <= each.high)
        for column, each in filters
    ]
    return np.logical_and.reduce(passes) if passes else None
