"""A lesson: its words and control on the left, and its live run on the right."""

from dataclasses import replace
from functools import partial

import streamlit as st

from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Communities, Loaded, Reconstruction
from sdne_core.settings.base import public_name
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.maps import PROJECTIONS
from sdne_ui.components.mount import chart
from sdne_ui.controls import controlled, setting_control
from sdne_ui.desk import Desk, from_url, is_first_page, write_url
from sdne_ui.follower import Follower
from sdne_ui.lessons import LESSONS, Lesson
from sdne_ui.live import live
from sdne_ui.scenery import send_scenery
from sdne_ui.server import hold
from sdne_ui.views.colours import ColourChoice
from sdne_ui.views.scores import score_row
from sdne_ui.views.sdne_panels import matrices
from sdne_ui.views.stage import live_map

# Slow enough to watch, and quick enough not to wait for.
_STEPS_A_SECOND = 40


def lesson_desk(number: int) -> Desk:
    """A desk for this lesson alone, so that a lesson never disturbs Explore."""
    if st.session_state.get("lesson on desk") != number:
        lesson = LESSONS[number]
        hyper = isinstance(lesson.settings, DHNESettings)
        follower = Follower("lesson", with_start=False)
        follower.set_speed(_STEPS_A_SECOND)
        desk = Desk(
            hyper, lesson.dataset, lesson.settings, follower, lesson.generator, lesson.map_settings
        )
        if is_first_page():
            desk.settings = from_url(desk.settings, desk.problems)
            desk.map_settings = from_url(desk.map_settings, desk.problems)
        st.session_state["lesson on desk"], st.session_state["lesson desk"] = number, desk
    desk = st.session_state["lesson desk"]
    texts = desk.settings.text() | desk.map_settings.text()
    values = {
        public_name(control.name): texts[control.name] for control in LESSONS[number].controls
    }
    write_url({"lesson": str(number + 1), **values})
    return desk


def words_and_controls(lesson: Lesson, desk: Desk) -> None:
    st.html(
        f'<div class="lesson"><h2>{lesson.title}</h2>{lesson.text}'
        f'<div class="formula">{lesson.formula}</div></div>'
    )
    for column, control in zip(st.columns(len(lesson.controls)), lesson.controls, strict=True):
        group = getattr(desk, control.group)
        spec, value = group.specs()[control.name], getattr(group, control.name)
        key, change = f"lesson-{control.name}", partial(desk.change, control.group, control.name)
        with column, st.container(key=f"term-{control.term}" if control.term else None):
            if spec.choices:
                options = {
                    "options": spec.choices,
                    "format_func": lambda c: PROJECTIONS.get(c, c),
                    "required": True,
                }
                controlled(st.segmented_control, control.label, key, value, change, **options)
            else:
                setting_control(
                    replace(spec, stops=control.stops), key, value, change, control.label
                )
    st.html(f'<div class="lesson question"><b>Try it.</b> {lesson.question}</div>')


def live_run(lesson: Lesson, desk: Desk, loaded: Loaded) -> None:
    follower = desk.follower
    follower.follow(desk.draw, loaded)
    scenery = send_scenery("lesson", loaded, ColourChoice(desk, loaded).colouring(), lesson.links)
    extras = [Communities(desk.load), Reconstruction(follower.train)] if lesson.matrices else []
    jobs = list(hold("lesson extras", dict.fromkeys(extras, Lane.QUICK)).values())

    def poll() -> bool:
        follower.update()
        return follower.busy or any(job.active for job in jobs)

    def draw() -> None:
        score_row(
            lesson.scores, follower.scores, follower.previous.scores, None, not follower.layout
        )
        live_map(follower, scenery, "50vh - 110px" if jobs else "100vh - 185px", None)
        if jobs and all(job.done for job in jobs):
            chart(
                "matrices", matrices(loaded, jobs[0].result, *jobs[1].result), "calc(50vh - 85px)"
            )

    live(draw, poll)
