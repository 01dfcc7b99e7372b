"""A lesson: its words and control on the left, and its live run on the right."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import streamlit as st

from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Communities, Loaded, Reconstruction
from sdne_core.settings.base import public_name
from sdne_core.settings.maps import PROJECTIONS
from sdne_ui.components.cards import score_cards
from sdne_ui.components.controls import segments, setting_control
from sdne_ui.components.mount import chart
from sdne_ui.components.text import caption
from sdne_ui.explore.decoder_panels import matrices
from sdne_ui.explore.map_choices import MapChoices
from sdne_ui.explore.panels import below_cards
from sdne_ui.explore.run_view import live_map
from sdne_ui.learn.lessons import LESSONS, Lesson
from sdne_ui.shell.live import live
from sdne_ui.state.address import Address, Parameters
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import View

# Slow enough to watch, and quick enough not to wait for.
_STEPS_A_SECOND = 40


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
        previous = {key: text for key, text in super().write(view).items() if key == "before"}
        return {"lesson": str(view.lesson + 1), **controls, **previous}

    def read(self, parameters: Parameters) -> View:
        numbers = [str(number + 1) for number in range(len(LESSONS))]
        if (wanted := parameters.get("lesson", numbers[0])) not in numbers:
            self.problems.append(
                f"There is no lesson {wanted!r:.20}. They run from 1 to {numbers[-1]}."
            )
            return self.opening
        opening = lesson_view(numbers.index(wanted))
        known = {"before", *(public_name(c.name) for c in LESSONS[opening.lesson].controls)}
        given = {key: text for key, text in parameters.items() if key in known}
        view = Address(opening, self.find_graph, self.problems).read(given)
        return replace(view, lesson=opening.lesson)


def words_and_controls(tab: TabState, lesson: Lesson) -> None:
    st.html(
        f'<div class="lesson"><h2>{lesson.title}</h2>{lesson.text}'
        f'<div class="formula">{lesson.formula}</div></div>'
    )
    for column, control in zip(st.columns(len(lesson.controls)), lesson.controls, strict=True):
        group = getattr(tab.view.run, control.group)
        spec, value = group.specs()[control.name], getattr(group, control.name)
        key, change = f"lesson-{control.name}", partial(tab.change_run, control.group, control.name)
        with column, st.container(key=f"term-{control.term}-{control.name}"):
            if spec.choices:
                titles = {each: PROJECTIONS.get(each, each) for each in spec.choices}
                segments(control.label, key, titles, value, change, label_visibility="visible")
            else:
                spec = replace(
                    spec, stops=control.stops, unset=spec.unset if value is None else None
                )
                setting_control(spec, key, value, change, control.label)
    st.html(f'<div class="lesson question"><b>Try it.</b> {lesson.question}</div>')


def live_run(tab: TabState, lesson: Lesson, loaded: Loaded) -> None:
    tab.tracker.follow(*tab.tracked(loaded)[:2], start=None, speed=_STEPS_A_SECOND)
    choices, train = MapChoices(tab, loaded), tab.draw.train
    extras = [Communities(train.load), Reconstruction(train)] * lesson.matrices
    jobs = list(tab.hold("panel", dict.fromkeys(extras, Lane.QUICK)).values())

    def poll() -> Hashable:
        return tab.tracker.update().busy or choices.pending or any(job.active for job in jobs)

    def draw() -> None:
        shown = tab.tracker.shown
        st.html(
            score_cards(lesson.scores, shown.scores, shown.previous_scores, None, shown.scoring)
        )
        with st.container(key="below-cards"):
            scene = choices.scene(shown.layout)
            scene = replace(scene, style=replace(scene.style, links=lesson.links))
            live_map(tab, loaded, scene, 0.58 if jobs else 1)
            if jobs and shown.at_end and all(job.done for job in jobs):
                figure = matrices(loaded, jobs[0].result, *jobs[1].result)
                chart("matrices", figure, below_cards(0.42, 15))
            elif jobs:
                caption("The reconstruction appears at the last epoch.")

    live(draw, poll)
