"""Choosing what a map's colours show."""

from functools import lru_cache
from typing import Any

import streamlit as st

from sdne_core.figures.colouring import Colouring, Scale, by_column, by_community, by_degree
from sdne_core.graph import TYPE_COLUMN
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Communities, Loaded, NodeErrors, Request
from sdne_core.projection.layout import Layout
from sdne_ui.controls import controlled
from sdne_ui.desk import Desk
from sdne_ui.server import hold

_COLUMN = "column:"
_ERRORS_UP_TO, _QUICK_UP_TO = 50_000, 15_000


class ColourChoice:
    """`of_run` also offers the colours that depend on the desk's own run."""

    def __init__(self, desk: Desk, loaded: Loaded, of_run: bool = False) -> None:
        self._desk, self._loaded, graph = desk, loaded, loaded.graph
        self._titles = {f"{_COLUMN}{name}": str(name) for name in graph.nodes}
        self._titles |= {"community": "Detected community", "degree": "Degree"}
        if of_run:
            self._titles["kept"] = "Neighbours kept on the map"
            if not desk.hyper and graph.n_nodes <= _ERRORS_UP_TO:
                self._titles["error"] = "Reconstruction error"
        usual = TYPE_COLUMN if desk.hyper else graph.class_column
        self._choice = desk.colour if desk.colour in self._titles else f"{_COLUMN}{usual}"
        if self._choice not in self._titles:
            self._choice = "community"

    def select(self, width: Any = 230) -> None:
        controlled(
            st.selectbox,
            "Colour by",
            f"colour-{self._desk.hyper}",
            self._choice,
            lambda choice: setattr(self._desk, "colour", choice),
            options=list(self._titles),
            format_func=lambda key: f"Colour: {self._titles.get(key)}",
            label_visibility="collapsed",
            width=width,
        )

    def colouring(self) -> Colouring | None:
        """None for as long as it has to be worked out."""
        job = self._job()
        if self._choice == "kept":
            layout = self._desk.follower.layout
            return _kept(layout) if layout else None
        if job:
            return _from_job(job) if job.done else None
        return _from_graph(self._loaded, self._choice)

    @property
    def pending(self) -> bool:
        if self._choice == "kept":
            return self._desk.follower.busy and self._desk.follower.layout is None
        job = self._job()
        return bool(job and job.active)

    def _job(self) -> Job | None:
        desk = self._desk
        request: Request | None = None
        if self._choice == "community":
            request = Communities(desk.load)
        elif self._choice == "error" and desk.follower.playback.playing:
            request = NodeErrors(desk.draw.train)
        lane = Lane.QUICK if self._loaded.graph.n_nodes <= _QUICK_UP_TO else Lane.LONG
        return next(
            iter(hold(f"colours {desk.hyper}", {request: lane} if request else {}).values()), None
        )


# Cached, since the page is sent a colouring again whenever it is another object.
@lru_cache(8)
def _from_graph(loaded: Loaded, choice: str) -> Colouring:
    if choice == "degree":
        return by_degree(loaded.graph)
    return by_column(loaded.graph, choice.removeprefix(_COLUMN))


@lru_cache(8)
def _from_job(job: Job) -> Colouring:
    values: Any = job.result
    if isinstance(job.request, Communities):
        return by_community(values)
    return Scale("Reconstruction error", values, logarithmic=True)


@lru_cache(4)
def _kept(layout: Layout) -> Colouring:
    return Scale("Neighbours kept", layout.kept)
