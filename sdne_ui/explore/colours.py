"""Choosing what a map's colours show."""

from functools import lru_cache
from typing import Literal

import streamlit as st

from sdne_core.figures.colouring import Colouring, Scale, by_column, by_community, by_degree
from sdne_core.graph import TYPE_COLUMN, Hypergraph
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Communities, Loaded, NodeErrors, Request
from sdne_core.projection.layout import Layout
from sdne_ui.components.controls import choice
from sdne_ui.state.tab import TabState

_COLUMN = "column:"
_ERRORS_UP_TO, _QUICK_UP_TO = 50_000, 15_000


class ColourChoice:
    """`of_run` also offers colours that depend on the tab's run. They wait for its last step."""

    def __init__(self, tab: TabState, loaded: Loaded, of_run: bool = False) -> None:
        self._tab, self._loaded, self._draw, graph = tab, loaded, tab.draw, loaded.graph
        self._titles = {f"{_COLUMN}{name}": str(name) for name in graph.nodes}
        self._titles |= {"community": "Detected community", "degree": "Degree"}
        if of_run:
            self._titles["kept"] = "Neighbours kept on the map"
            if tab.view.run.method.decodes and graph.n_nodes <= _ERRORS_UP_TO:
                self._titles["error"] = "Reconstruction error"
        usual = TYPE_COLUMN if isinstance(graph, Hypergraph) else graph.class_column
        wanted = (tab.view.display.colour, f"{_COLUMN}{usual}", "community")
        self._choice = next(key for key in wanted if key in self._titles)

    def select(self, width: int | Literal["stretch"] = 210) -> None:
        choice(
            st.selectbox,
            "Colour by",
            "colour",
            {key: f"Colour: {title}" for key, title in self._titles.items()},
            self._choice,
            lambda key: self._tab.edit("display", colour=key),
            label_visibility="collapsed",
            width=width,
        )

    def colouring(self) -> Colouring | None:
        """None for as long as it is not known."""
        job = self._job()
        if self._choice == "kept":
            layout = self._tab.tracker.shown.layout
            return _kept(layout) if layout else None
        if self._choice in ("community", "error"):
            return _from_job(job) if job and job.done else None
        return _from_graph(self._loaded, self._choice)

    @property
    def pending(self) -> bool:
        job = self._job()
        return bool(job and job.active)

    def _job(self) -> Job | None:
        wanted: list[Request] = []
        if self._choice == "community":
            wanted = [Communities(self._draw.train.load)]
        elif self._choice == "error" and self._tab.tracker.shown.at_end:
            wanted = [NodeErrors(self._draw.train)]
        lane = Lane.QUICK if self._loaded.graph.n_nodes <= _QUICK_UP_TO else Lane.LONG
        return next(iter(self._tab.hold("colours", dict.fromkeys(wanted, lane)).values()), None)


# Cached, since the page is sent a colouring again whenever it is another object.
@lru_cache(8)
def _from_graph(loaded: Loaded, key: str) -> Colouring:
    if key == "degree":
        return by_degree(loaded.graph)
    return by_column(loaded.graph, key.removeprefix(_COLUMN))


@lru_cache(8)
def _from_job(job: Job) -> Colouring:
    if isinstance(job.request, Communities):
        return by_community(job.result)
    return Scale("Reconstruction error", job.result, logarithmic=True)


@lru_cache(4)
def _kept(layout: Layout) -> Colouring:
    return Scale("Neighbours kept", layout.kept)
