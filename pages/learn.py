"""Learn: short lessons, each with a live control."""

import streamlit as st

from sdne_ui.components.controls import choice
from sdne_ui.components.text import caption
from sdne_ui.learn.lesson import LessonAddress, lesson_view, live_run, words_and_controls
from sdne_ui.learn.lessons import LESSONS
from sdne_ui.shell.graph_picker import open_graph
from sdne_ui.shell.navigation import open_page

tab = open_page(__file__, LessonAddress.of)
lesson = LESSONS[tab.view.lesson]
with st.sidebar:
    choice(
        st.radio,
        "Lesson",
        "lesson",
        {number: f"**{number + 1}** · {each.title}" for number, each in enumerate(LESSONS)},
        tab.view.lesson,
        lambda number: tab.do(lambda view: lesson_view(number)),
    )
    caption("The address of this page restores this view. Send it to your students.")
words, run = st.container(key="lesson-page").columns([1, 1.2], gap="medium")
with words:
    words_and_controls(tab, lesson)
with run:
    live_run(tab, lesson, open_graph(tab))
