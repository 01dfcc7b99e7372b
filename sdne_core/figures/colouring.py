"""Which colour and marker each node gets, the same on the page and in exported maps."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sdne_core.graph import TYPE_COLUMN, Graph, Hypergraph
from sdne_core.graph.communities import detect_communities
from sdne_core.graph.labels import Labels

# From Okabe and Ito's and Paul Tol's colour-blind-safe sets; all read on light and on dark.
PALETTE = (
    "#0077BB",
    "#E69F00",
    "#009E73",
    "#CC3311",
    "#56B4E9",
    "#AA4499",
    "#999933",
    "#EE88AA",
    "#8877EE",
    "#9C6B4E",
)
MARKERS = ("circle", "square", "triangle-up", "diamond")
GREY = "#9AA0A6"
# Viridis without its darkest end, which is lost on a dark page.
RAMP = ("#4B3A93", "#3B5C9B", "#2C7B8E", "#21998A", "#3DB872", "#8ACF45", "#E8D31C")
MOST_CLASSES = len(PALETTE) * len(MARKERS)


@dataclass(frozen=True, eq=False)
class Classes:
    """Node i is drawn as class `codes[i]`, or in grey for −1. `labels` has all of its classes."""

    title: str
    labels: Labels
    codes: np.ndarray

    @classmethod
    def of(cls, title: str, labels: Labels) -> "Classes":
        """Beyond the largest classes, which colours and markers can tell apart, all are grey."""
        kept = np.sort(np.argsort(-labels.sizes, kind="stable")[:MOST_CLASSES])
        shown = Labels([labels.names[i] for i in kept], labels.membership[:, kept])
        return cls(title, shown, shown.primary)


@dataclass(frozen=True, eq=False)
class Scale:
    """A number for each node, NaN where there is none."""

    title: str
    values: np.ndarray
    logarithmic: bool = False

    @property
    def ends(self) -> tuple[float, float]:
        known = self.values[np.isfinite(self.values)]
        return (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)

    @property
    def shares(self) -> np.ndarray:
        """Each node's place along the ramp, from 0 to 1."""
        bend = np.log1p if self.logarithmic else np.asarray
        low, high = bend(np.array(self.ends))
        return (bend(self.values) - low) / ((high - low) or 1)


Colouring = Classes | Scale


def class_style(code: int) -> tuple[str, str]:
    """The colour and marker of a class."""
    if code < 0:
        return GREY, MARKERS[0]
    return PALETTE[code % len(PALETTE)], MARKERS[code // len(PALETTE)]


def by_column(graph: Graph | Hypergraph, name: str) -> Colouring:
    """Numbers are a scale, unless they are the class or a few whole values."""
    column = graph.nodes[name]
    if pd.api.types.is_numeric_dtype(column) and name != graph.class_column:
        values = column.to_numpy(float, na_value=np.nan)
        known = np.unique(values[np.isfinite(values)])
        if len(known) > 2 * len(PALETTE) or (known % 1).any():
            return Scale(name, np.where(np.isfinite(values), values, np.nan))
    return Classes.of(name, Labels.from_column(column))


def by_degree(graph: Graph | Hypergraph) -> Scale:
    return Scale("Degree", graph.degrees.astype(float), logarithmic=True)


def by_community(communities: np.ndarray) -> Classes:
    return Classes.of("Community", Labels.from_column(pd.Series(communities + 1)))


def usual_colouring(graph: Graph | Hypergraph) -> Colouring:
    column = TYPE_COLUMN if isinstance(graph, Hypergraph) else graph.class_column
    return by_column(graph, column) if column else by_community(detect_communities(graph))
