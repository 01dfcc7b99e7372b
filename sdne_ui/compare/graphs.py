"""The graphs of the compared runs, and one set of nodes that stands for them all.

Colours, filters and the selection are of that set, so that they mean the same on every map.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import streamlit as st
from scipy.linalg import orthogonal_procrustes

from sdne_core.figures.colouring import Classes, Colouring
from sdne_core.figures.scene import Scene, build_scene
from sdne_core.figures.style import Marks, RowSet
from sdne_core.graph.labels import Labels
from sdne_core.graph.overlap import rows_in, union
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Load, Loaded
from sdne_core.projection.layout import Layout
from sdne_ui.explore import picking
from sdne_ui.shell.live import wait_for
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import RunChoice

_FEWEST_TO_ALIGN = 3


@dataclass(frozen=True, eq=False)
class Member:
    """One graph, and the row that each of its nodes has among the nodes of all."""

    loaded: Loaded
    rows: np.ndarray

    def scene(self, whole: Scene, layout: Layout | None) -> Scene:
        """This graph's part of the scene of all the nodes. Its degrees stay its own."""
        sized = whole.style.size and "degree"
        plain = replace(whole.style, colour="degree", size=sized, filters=(), regions=())
        region = np.flatnonzero(np.isin(self.rows, whole.marks.region.rows))
        own = build_scene(self.loaded.graph, layout, plain, marks=Marks(RowSet.of(region)))
        if whole.style.colour != "degree":
            own = replace(own, colouring=whole.colouring and _cut(whole.colouring, self))
        if whole.style.size != "degree":
            factors = whole.sizes.factors[self.rows]
            order = np.argsort(-factors, kind="stable") if sized else own.sizes.order
            own = replace(own, sizes=replace(whole.sizes, factors=factors, order=order))
        passing = None if whole.passing is None else whole.passing[self.rows]
        return replace(own, passing=passing, filter_text=whole.filter_text)

    def event_of_all(self, event: dict[str, Any]) -> dict[str, Any]:
        """An event of this graph's map, with the rows among the nodes of all."""
        return event | {
            kind: self.rows[picking.rows_in(event[kind], self.loaded)].tolist()
            for kind in ("click", "lasso")
            if kind in event
        }


class ComparedGraphs:
    """`whole` is the view's own graph, with the nodes and links of the `others` after its own."""

    def __init__(self, tab: TabState, loaded: Loaded, runs: Sequence[RunChoice]) -> None:
        """Until every graph is there, the page shows why not and stops."""
        own, loads = tab.draw.train.load, [tab.visitor.request(run).train.load for run in runs]
        self.others: tuple[Load, ...] = tuple(each for each in dict.fromkeys(loads) if each != own)
        jobs = tab.hold("compared graphs", dict.fromkeys(self.others, Lane.LIVE))
        if not all(wait_for(job, "Loading the other graphs…") for job in jobs.values()):
            st.stop()
        self.whole, members = _joined(loaded, *(jobs[load].result for load in self.others))
        self.members = [members[[own, *self.others].index(load)] for load in loads]


@lru_cache(4)
def _joined(*graphs: Loaded) -> tuple[Loaded, list[Member]]:
    whole = Loaded(union([each.graph for each in graphs]), None) if graphs[1:] else graphs[0]
    return whole, [Member(each, rows_in(each.graph, whole.graph)) for each in graphs]


@lru_cache(16)
def _cut(colouring: Colouring, member: Member) -> Colouring:
    rows = member.rows
    if isinstance(colouring, Classes):
        labels = Labels(colouring.labels.names, colouring.labels.membership[rows])
        return replace(colouring, codes=colouring.codes[rows], labels=labels)
    values = None if colouring.values is None else colouring.values[rows]
    return replace(colouring, codes=colouring.codes[rows], values=values)


def shared_rows(first: Member, second: Member) -> tuple[np.ndarray, np.ndarray]:
    """The rows, in each of the two, of the nodes that both have."""
    return np.intersect1d(first.rows, second.rows, assume_unique=True, return_indices=True)[1:]


@lru_cache(16)
def aligned_maps(*maps: tuple[Member, Layout | None]) -> list[np.ndarray | None]:
    """Each map moved, turned and scaled so that its shared nodes lie nearest an earlier map's.

    That is the first map of its own graph, or else the one before it.
    """
    done: list[np.ndarray | None] = []
    for member, layout in maps:
        drawn = [
            (other, coords)
            for (other, _), coords in zip(maps, done, strict=False)
            if coords is not None
        ]
        towards = [pair for pair in drawn if pair[0] is member][:1] or drawn[-1:]
        coords = layout.coords if layout else None
        for other, reference in towards:
            theirs, own = shared_rows(other, member)
            if coords is not None and len(own) >= _FEWEST_TO_ALIGN:
                coords = _fitted(coords, own, reference[theirs])
        done.append(coords)
    return done


def _fitted(coords: np.ndarray, rows: np.ndarray, reference: np.ndarray) -> np.ndarray:
    centred, centre = coords - coords[rows].mean(axis=0), reference.mean(axis=0)
    turn = orthogonal_procrustes(centred[rows], reference - centre)[0]
    # Equal spreads, since the scale of least squares would shrink a map that fits badly.
    scale = (np.std(reference - centre) or 1) / (np.std(centred[rows]) or 1)
    return (centred @ turn * scale + centre).astype(np.float32)
