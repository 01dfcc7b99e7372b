"""A lesson: its words and control on the left, and its live run on the right."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import streamlit as st

from sdne_core.figures.cards import score_cards
from sdne_core.figures.sliders import slider_data, stops_of
from sdne_core.jobs.requests import Loaded
from sdne_core.settings.base import public_name
from sdne_core.settings.declaration import Slider
from sdne_core.settings.maps import PROJECTIONS
from sdne_ui.components import mount
from sdne_ui.components.controls import segments
from sdne_ui.explore import picking
from sdne_ui.explore.map_choices import MapChoices
from sdne_ui.explore.run_view import live_map
from sdne_ui.explore.sliders import on_slide
from sdne_ui.learn.lessons import LESSONS, Lesson
from sdne_ui.learn.panels import PANELS
from sdne_ui.shell.live import live
from sdne_ui.state.address import Address, Parameters
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import View

# Slow enough to watch, and quick enough not to wait for.
_STEPS_A_SECOND = 40
_ALSO_KEPT = ("before", "node", "region", "classes", "zoom")


def lesson_view(number: int) -> View:
    return View(run=LESSONS[number].run, lesson=number)


class LessonAddress(Address):
    """It holds the lesson's number and its controls, so a link cannot make the words untrue."""

    @classmethod
    def of(cls, tab: TabState) -> "LessonAddress":
        return cls(lesson_view(0), tab.visitor.find_graph)

    def write(self, view: View) -> dict[str, str]:
        texts = view.run.settings.text() | view.run.map_settings.text()
        controls = {public_name(c.name): texts[c.name] for c in LESSONS[view.lesson].controls}
        others = {key: text for key, text in super().write(view).items() if key in _ALSO_KEPT}
        return {"lesson": str(view.lesson + 1), **controls, **others}

    def read(self, parameters: Parameters) -> View:
        numbers = [str(number + 1) for number in range(len(LESSONS))]
        if (wanted := parameters.get("lesson", numbers[0])) not in numbers:
            self.problems.append(
                f"There is no lesson {wanted!r:.20}. They run from 1 to {numbers[-1]}."
            )
            return self.opening
        opening = lesson_view(numbers.index(wanted))
        known = {*_ALSO_KEPT, *(public_name(c.name) for c in LESSONS[opening.lesson].controls)}
        given = {key: text for key, text in parameters.items() if key in known}
        view = Address(opening, self.find_graph, self.problems).read(given)
        return replace(view, lesson=opening.lesson)


def words_and_controls(tab: TabState, lesson: Lesson) -> None:
    st.html(
        f'<div class="lesson"><h2>{lesson.title}</h2>{lesson.text}'
        f'<div class="formula">{lesson.formula}</div></div>'
    )
    run, sliders, stops = tab.view.run, [], {}
    for control in lesson.controls:
        group = getattr(run, control.group)
        name, spec, value = control.name, group.specs()[control.name], getattr(group, control.name)
        if spec.choices:
            titles = {each: PROJECTIONS.get(each, each) for each in spec.choices}
            change = partial(tab.change_run, control.group, name)
            segments(
                spec.label, f"lesson-{name}", titles, value, change, label_visibility="visible"
            )
        else:
            spec = replace(spec, stops=control.stops, unset=spec.unset if value is None else None)
            stops[name] = stops_of(spec, value)
            sliders.append(slider_data(Slider(name, colour=control.term), spec, stops[name], value))
    mount.sliders(
        on_slide(tab, stops), f"lesson {tab.view.lesson}", sliders=sliders, heard=tab.heard
    )
    st.html(f'<div class="lesson question"><b>Try it.</b> {lesson.question}</div>')


def live_run(tab: TabState, lesson: Lesson, loaded: Loaded) -> None:
    tab.follow(loaded, controls=False, speed=_STEPS_A_SECOND)
    choices = MapChoices(tab, loaded)
    panel = PANELS[lesson.panel](tab, loaded, tab.draw.train, choices) if lesson.panel else None

    def poll() -> Hashable:
        busy = tab.tracker.update().busy or choices.pending
        jobs = tab.hold("panel", panel.wants() if panel else {})
        if panel:
            panel.jobs = jobs
        return busy or any(job.active for job in jobs.values())

    def draw() -> None:
        shown = tab.tracker.shown
        st.html(score_cards(lesson.scores, shown.scores, shown.previous_scores, {}, shown.scoring))
        with st.container(key="below-cards"):
            scene = choices.scene(shown.layout)
            scene = replace(scene, style=replace(scene.style, links=lesson.links))
            pick = partial(picking.pick, tab, loaded)
            live_map(
                tab, loaded, scene, lesson.map_share, pick, legend=loaded.graph.labels is not None
            )
            if panel:
                panel.draw()

    live(draw, poll)
