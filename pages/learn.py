"""Learn: short lessons, each with a live control."""

import streamlit as st

from sdne_ui.lessons import LESSONS
from sdne_ui.shell import require_app
from sdne_ui.text import caption, notice
from sdne_ui.views.lesson import lesson_desk, live_run, words_and_controls
from sdne_ui.views.sidebar import open_graph

require_app(__file__)
numbers = [str(number) for number in range(1, len(LESSONS) + 1)]
if "lesson" not in st.session_state:
    wanted = st.query_params.get("lesson", numbers[0])
    if wanted not in numbers:
        notice(f"There is no lesson {wanted!r:.20}. They run from 1 to {numbers[-1]}.", "warning")
    st.session_state.lesson = numbers.index(wanted) if wanted in numbers else 0

number = st.sidebar.radio(
    "Lesson",
    range(len(LESSONS)),
    format_func=lambda number: f"**{number + 1}** · {LESSONS[number].title}",
    key="lesson",
    persist_state="session",
)
lesson, desk = LESSONS[number], lesson_desk(number)
with st.sidebar:
    caption("The address of this page restores this view. Send it to your students.")
words, run = st.columns([1, 1.2], gap="medium")
with words:
    words_and_controls(lesson, desk)
with run:
    live_run(lesson, desk, open_graph(desk))
