"""Choosing what a map's colours, sizes and lettering show, and the scene that follows."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Literal

import streamlit as st

from sdne_core.figures.colouring import usual_depth
from sdne_core.figures.column import Column
from sdne_core.figures.columns import (
    DERIVED,
    Columns,
    error_column,
    groups_column,
    predicted_column,
    usual_colour,
)
from sdne_core.figures.scene import Scene, build_scene
from sdne_core.figures.style import OWN_COLUMN, MapStyle, Marks
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Communities, Load, Loaded, NodeErrors, Predict, Request
from sdne_core.projection.layout import Layout
from sdne_ui.components.controls import choice, segments, setting_control
from sdne_ui.state.choices import Display
from sdne_ui.state.style import lasso_marks, map_style
from sdne_ui.state.tab import TabState

_ERRORS_UP_TO, _QUICK_UP_TO = 50_000, 15_000
_NUMBERS = ("degree", "kept", "links_kept", "error")


def lane_by_size(loaded: Loaded) -> Lane:
    return Lane.QUICK if loaded.graph.n_nodes <= _QUICK_UP_TO else Lane.LONG


class MapChoices:
    """`of_run` also offers the columns that depend on the tab's run, and wait for its last step.

    With `others`, `loaded` is the union of the view's graph and those.
    """

    def __init__(
        self, tab: TabState, loaded: Loaded, of_run: bool = False, others: tuple[Load, ...] = ()
    ) -> None:
        self._others = others
        self._tab, self._loaded, self._train = tab, loaded, tab.draw.train
        self._of_run, self._dark = of_run, st.context.theme.type == "dark"

    @property
    def titles(self) -> dict[str, str]:
        """The columns on offer, by key."""
        graph, view = self._loaded.graph, self._tab.view
        offered = dict.fromkeys(DERIVED, self._of_run) | {"community": True, "degree": True}
        offered["cluster"] |= not graph.n_edges
        for key in ("community", "degree", "links_kept"):
            offered[key] &= graph.n_edges > 0
        offered["region"] = bool(view.selection.regions)
        offered["error"] &= view.run.method.decodes and graph.n_nodes <= _ERRORS_UP_TO
        offered["odd"] = offered["predicted"] = self._of_run and bool(graph.labels)
        own = {f"{OWN_COLUMN}{name}": str(name) for name in graph.text_columns}
        return own | {key: title for key, title in DERIVED.items() if offered[key]}

    @property
    def style(self) -> MapStyle:
        graph, titles = self._loaded.graph, self.titles
        style = map_style(self._tab.view, graph, self._dark)
        return replace(
            style,
            colour=style.colour if style.colour in titles else usual_colour(graph),
            size=style.size if style.size in titles else None,
            filters=tuple(each for each in style.filters if each.column in titles),
        )

    @property
    def pending(self) -> bool:
        return any(job.active for job in self._jobs().values())

    @property
    def problem(self) -> str:
        return next((str(job.error) for job in self._jobs().values() if job.error), "")

    def columns(self, layout: Layout | None) -> Columns:
        known = {
            key: _column(key, job, self._loaded) for key, job in self._jobs().items() if job.done
        }
        return Columns(self._loaded.graph, layout, self.style, known)

    def of_graph(self) -> dict[str, Column]:
        """The computed columns that hold for every run of this graph."""
        return {
            key: each for key, each in self.columns(None).computed.items() if key == "community"
        }

    def scene(self, layout: Layout | None = None, marks: Marks | None = None) -> Scene:
        graph, columns = self._loaded.graph, self.columns(layout)
        marks = marks or lasso_marks(self._tab.view.selection, graph)
        return build_scene(graph, layout, columns.style, columns.computed, marks)

    def colour_by(self, key: str) -> None:
        self._tab.edit("display", colour=key, colour_as="auto", class_depth=None)
        self._tab.edit("selection", classes="")

    def select_colour(self, width: int | Literal["stretch"] = 210) -> None:
        titles = {key: f"Colour: {title}" for key, title in self.titles.items()}
        options = {"label_visibility": "collapsed", "width": width}
        choice(
            st.selectbox,
            "Colour by",
            "colour",
            titles,
            self.style.colour,
            self.colour_by,
            **options,
        )

    def controls(self) -> None:
        """All but the choice of the colour's column."""
        columns, display = self.columns(None), self._tab.view.display
        with st.container(horizontal=True):
            for name in ("names", "captions", "links"):
                display_control(self._tab, name)
        sizes = {"": "Nothing"} | {
            key: title
            for key, title in self.titles.items()
            if key in _NUMBERS or (key not in DERIVED and columns.known(key).has_numbers)
        }
        choice(
            st.selectbox, "Size by", "size", sizes, columns.style.size or "", self._setter("size")
        )
        shown = {"label_visibility": "visible"}
        with st.container(horizontal=True):
            levels = {"coarse": "Coarse", "fine": "Fine"}
            segments(
                "Clusters",
                "level",
                levels,
                display.cluster_level,
                self._setter("cluster_level"),
                **shown,
            )
            kinds = {"auto": "Auto", "classes": "Classes", "scale": "Scale"}
            segments(
                "Colours as",
                "colour-as",
                kinds,
                display.colour_as,
                self._setter("colour_as"),
                **shown,
            )
        colour = columns.get(columns.style.colour or "")
        if colour and not colour.is_numeric and (deepest := colour.labels.depth) > 1:
            depths = {depth: str(depth) for depth in range(1, deepest + 1)}
            depth = min(display.class_depth or usual_depth(colour.labels), deepest)
            segments(
                "Levels of each class",
                "class-depth",
                depths,
                depth,
                self._setter("class_depth"),
                **shown,
            )

    def _setter(self, name: str) -> partial[None]:
        return partial(_set, self._tab, name)

    def _jobs(self) -> dict[str, Job]:
        """For the columns in use that a worker must compute."""
        requests: dict[str, Request] = {"community": Communities(self._train.load, self._others)}
        if self._of_run and self._tab.tracker.shown.at_end:
            requests |= dict.fromkeys(("odd", "predicted"), Predict(self._train))
            requests["error"] = NodeErrors(self._train)
        used = {*self.style.columns, self._tab.view.selection.filtering} & requests.keys()
        jobs = self._tab.hold(
            "columns", {requests[key]: lane_by_size(self._loaded) for key in used}
        )
        return {key: jobs[requests[key]] for key in used}


def display_control(tab: TabState, name: str) -> None:
    setting_control(
        Display.specs()[name], name, getattr(tab.view.display, name), partial(_set, tab, name)
    )


def _set(tab: TabState, name: str, value: object) -> None:
    tab.edit("display", **{name: value})


# Cached, since all that is derived from a column is kept by the column's identity.
@lru_cache(16)
def _column(key: str, job: Job, loaded: Loaded) -> Column:
    if key == "community":
        return groups_column(loaded.graph, key, job.result)
    if key == "error":
        return error_column(job.result)
    return predicted_column(job.result, key)
