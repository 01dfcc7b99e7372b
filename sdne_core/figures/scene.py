"""Everything that one map shows, ready for any of the ways to draw it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import scipy.sparse as sp

from sdne_core.figures.captions import Caption, cluster_captions
from sdne_core.figures.colouring import Classes, Colouring, Sizes, colouring_of, sizes_of
from sdne_core.figures.column import Column, number_text
from sdne_core.figures.columns import Columns, region_column, usual_colour
from sdne_core.figures.style import Filter, MapStyle, Marks, Region
from sdne_core.figures.text import shortened
from sdne_core.graph import Graph, Hypergraph
from sdne_core.projection.layout import Layout, unit_square

MOST_LINKS = 30_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Scene:
    """`passing` says which nodes pass the filters. `captions` has the levels, the coarser first.

    A part that is not known yet, such as the clusters of an unfinished map, is left out.
    """

    graph: Graph | Hypergraph
    style: MapStyle
    colouring: Colouring | None
    sizes: Sizes
    passing: np.ndarray | None
    filter_text: str
    captions: list[list[Caption]]
    marks: Marks = field(default_factory=Marks)

    @property
    def focus(self) -> int | None:
        return next(iter(self.graph.rows_of([self.style.node] if self.style.node else [])), None)

    @property
    def chosen(self) -> list[str]:
        """The classes chosen in the legend."""
        names = self.colouring.labels.names if isinstance(self.colouring, Classes) else []
        return [name for name in names if name in self.style.classes]

    def allowed(self) -> np.ndarray:
        """Whether each node passes the filters and is in a class chosen in the legend."""
        allowed = np.ones(self.graph.n_nodes, bool) if self.passing is None else self.passing.copy()
        if isinstance(self.colouring, Classes) and self.chosen:
            allowed &= self.colouring.labels.members_of(self.chosen)
        return allowed

    def chosen_rows(self) -> np.ndarray | None:
        """The allowed nodes, and of those the lassoed ones. None stands for all."""
        allowed, region = self.allowed(), self.marks.region.rows
        if len(region):
            return region[allowed[region]]
        return None if allowed.all() else np.flatnonzero(allowed)

    def lit(self) -> np.ndarray:
        """Whether each node is drawn at full strength."""
        allowed, paired = self.allowed(), np.ravel(self.marks.pairs).astype(int)
        picked = self.marks.region.rows
        if self.focus is not None:
            picked, paired = neighbours_of(self.graph, self.focus), np.append(paired, self.focus)
        if not len(picked) and not len(paired):
            return allowed
        lit = np.zeros_like(allowed)
        lit[picked], lit[paired] = allowed[picked], True
        return lit


def build_scene(
    graph: Graph | Hypergraph,
    layout: Layout | None,
    style: MapStyle,
    computed: Mapping[str, Column] | None = None,
    marks: Marks | None = None,
) -> Scene:
    columns = Columns(graph, layout, style, computed or {})
    colour = columns.get(style.colour or usual_colour(graph))
    filters = [(columns.get(each.column), each) for each in style.filters]
    return Scene(
        graph=graph,
        style=style,
        colouring=colouring_of(colour, style.colour_as, style.depth) if colour else None,
        sizes=sizes_of(columns.get(style.size) if style.size else None, columns.known("degree")),
        passing=columns.passing(),
        filter_text="; ".join(filter_text(column, each) for column, each in filters if column),
        captions=_captions(graph, layout, style.level, style.regions)
        if layout and style.captions
        else [],
        marks=marks or Marks(),
    )


def filter_text(column: Column, chosen: Filter) -> str:
    if chosen.values:
        return f"{column.title}: {shortened(', '.join(chosen.values), 60)}"
    low, high = np.clip([chosen.low, chosen.high], *column.ends)
    return f"{column.title}: {number_text(low)} to {number_text(high)}"


def neighbours_of(graph: Graph | Hypergraph, row: int) -> np.ndarray:
    """Strongest link first, and then the node with the most links."""
    links = graph.adjacency[row]
    return links.indices[np.lexsort((-graph.degrees[links.indices], -links.data))]


@lru_cache(4)
def shuffled_links(graph: Graph | Hypergraph) -> np.ndarray:
    """(m, 2) rows, in an order that makes the first so many a fair sample."""
    pairs = np.column_stack(sp.triu(graph.adjacency, format="coo").coords)
    return pairs[np.random.default_rng(0).permutation(len(pairs))]


def ways(graph: Graph | Hypergraph, pairs: np.ndarray) -> np.ndarray:
    """For (m, 2) linked rows: 1 from the first to the second only, −1 back only, or else 0."""
    if not isinstance(graph, Graph) or graph.arcs is None or not len(pairs):
        return np.zeros(len(pairs), np.int8)
    first, second = pairs.T
    there, back = (np.ravel(graph.arcs[ends]) > 0 for ends in ((first, second), (second, first)))
    return there.astype(np.int8) - back


def pairs_of(graph: Graph | Hypergraph, row: int) -> np.ndarray:
    """(m, 2): this row beside each of `neighbours_of`."""
    ends = neighbours_of(graph, row)
    return np.column_stack([np.full(len(ends), row), ends])


@lru_cache(16)
def _captions(
    graph: Graph | Hypergraph, layout: Layout, level: str, regions: tuple[Region, ...]
) -> list[list[Caption]]:
    """A named region comes first, and speaks for the clusters that stand in it."""
    levels = ("coarse", "fine") if level == "coarse" else ("fine",)
    found = [cluster_captions(graph, layout, level) for level in levels]
    if not regions:
        return found
    codes = region_column(graph, regions).labels.primary
    coords = unit_square(layout.coords)
    named = [
        Caption.of(region.name, "", coords, rows)
        for code, region in enumerate(regions)
        if len(rows := np.flatnonzero(codes == code))
    ]
    return [named + [each for each in level if codes[each.row] < 0] for level in found]
