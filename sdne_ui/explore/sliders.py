"""A method's sliders, with the curves and the stops that idle workers prepare for them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sdne_core.evaluation.scores import SCORES
from sdne_core.figures.cards import card_keys
from sdne_core.figures.sliders import formula, slider_data, stops_of
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Request
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.declaration import Slider
from sdne_ui.components import mount
from sdne_ui.components.controls import choice
from sdne_ui.components.text import caption
from sdne_ui.shell.live import live
from sdne_ui.state.responses import Responses
from sdne_ui.state.results import Jobs, Results, result
from sdne_ui.state.tab import TabState

# For each role on the page, the data that differ at a prepared run. See static/previews.js.
Parts = dict[str, dict[str, Any]]
# Visitors at the same settings share the plan, as they share its jobs.
_responses = lru_cache(64)(Responses)


def on_slide(tab: TabState, stops: Mapping[str, Mapping[Any, str]]) -> Callable[[Any], None]:
    """For the events of sliders with these stops, by the name of their setting."""

    def slide(event: dict[str, Any]) -> None:
        tab.hidden = bool(event.get("hidden"))
        is_new = event.get("number", 0) > tab.heard
        tab.heard = max(tab.heard, event.get("number", 0))
        for name, title in event["moves"].items() if is_new else ():
            for value in (value for value, own in stops.get(name, {}).items() if own == title):
                if value != tab.view.run.settings.latest(name):
                    tab.change_run("settings", name, value)
        st.rerun()

    return slide


def plain_sliders(tab: TabState, place: DeltaGenerator) -> None:
    """While the graph loads. They stand where a `SliderPanel` will, so a drag outlasts the wait."""
    settings = tab.view.run.settings
    if sliders := settings.sliders(()):
        with place:
            live(lambda: _mount(tab, settings, sliders, lambda name: None), lambda: False)


def _mount(
    tab: TabState,
    settings: ModelSettings,
    sliders: Sequence[Slider],
    curve: Callable[[str], dict[str, Any] | None],
    **extras: Any,
) -> None:
    specs, data, stops = settings.specs(), [], {}
    for slider in sliders:
        name = slider.setting
        stops[name] = stops_of(specs[name], value := settings.latest(name))
        data.append(slider_data(slider, specs[name], stops[name], value, curve(name)))
    mount.sliders(on_slide(tab, stops), sliders=data, heard=tab.heard, **extras)


class SliderPanel:
    """`preview` gives the page's parts for a run whose jobs are all done."""

    def __init__(
        self,
        tab: TabState,
        run: Results,
        preview: Callable[[Results, Jobs], Parts],
        unprepared: Parts,
    ) -> None:
        self._tab, self._run, self._preview, self._unprepared = tab, run, preview, unprepared
        settings = run.train.settings
        keys = card_keys(settings.method, run.loaded.graph)
        self._scores = {key: SCORES[key].title for key in keys if not SCORES[key].of_map}
        chosen = tab.view.display.response
        score = chosen if chosen in self._scores else next(iter(self._scores), "")
        self._responses = _responses(run, settings.sliders(run.loaded.graph.extras), score)
        self._previews: dict[str, Parts] = {}
        # A slider that keeps training, or a slow or paused start, does not lead to a finished run.
        self._maps = not (tab.keep_training or tab.tracker.speed or tab.tracker.start_paused)

    def show(self) -> None:
        if self._responses.sliders:
            live(self._draw, self._poll, 0.5)

    def score_choice(self) -> None:
        if not self._responses.sliders:
            return
        if reason := self._responses.reason_for_none:
            caption(reason)
            return
        choice(
            st.selectbox,
            "Score along the sliders",
            "response",
            {key: f"Curves: {title}" for key, title in self._scores.items()},
            self._responses.score,
            lambda key: self._tab.edit("display", response=key),
            label_visibility="collapsed",
        )

    def _poll(self) -> Hashable:
        tab, run = self._tab, self._run
        still = tab.tracker.shown.layout is not None and not tab.tracker.shown.busy
        lane = Lane.IDLE if still and not tab.hidden else None
        wanted: dict[Request, Lane | None] = dict.fromkeys(
            run.learning, None if run.cost.is_long else lane
        )
        self._jobs = jobs = tab.hold("preparing", wanted | self._responses.wanted(lane, self._maps))
        # The loss chart stands outside, so the page runs again when its scores have arrived.
        learnt = [result(jobs, request) is not None for request in run.learning]
        return any(job.active for job in jobs.values()) and (True, *learnt)

    def _draw(self) -> None:
        responses, jobs, settings = self._responses, self._jobs, self._run.train.settings
        for stop in responses.ready(jobs) if self._maps and self._tab.tracker.shown.layout else ():
            if (key := stop.run.draw.key) not in self._previews:
                html = formula(stop.run.train.settings)
                self._previews[key] = self._preview(stop.run, jobs) | {"formula": {"html": html}}
        runs = {
            name: {stop.title: stop.run.draw.key for stop in each}
            for name, each in responses.stops.items()
        }
        _mount(
            self._tab,
            settings,
            responses.sliders,
            lambda name: responses.curve(name, jobs),
            complete=all(result(jobs, ask) is not None for ask in responses.curve_requests),
            runs=runs if self._maps else None,
            previews=dict(self._previews),
            unprepared=self._unprepared,
        )
        mount.markup("formula", formula(settings), run=self._run.draw.key)
