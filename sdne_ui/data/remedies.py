"""Why a file was not read, and buttons for the other ways to read it."""

import re
from functools import partial

import streamlit as st

from sdne_core.errors import InputError
from sdne_core.io import AmbiguousInput, FixableInput, NotUniform
from sdne_core.io.readers.problems import Readings
from sdne_core.jobs.job import Job
from sdne_ui.components.text import heading, notice
from sdne_ui.state.tab import TabState


def show_refusal(tab: TabState, job: Job) -> bool:
    """Whether the file or its settings are at fault. Trying again would then change nothing."""
    error = job.error
    if isinstance(error, FixableInput):
        notice(error.question, "warning" if isinstance(error, AmbiguousInput) else "error")
        offer(tab, error.readings, "answer")
    elif isinstance(error, NotUniform):

        def expand() -> None:
            tab.edit("data", kind="graph")
            tab.edit("reading", **error.settings)

        notice(f"{error.cause} DHNE needs one node of each type in every hyperedge.", "warning")
        st.button("Use SDNE on the clique expansion", type="primary", on_click=expand)
    elif isinstance(error, InputError):
        notice(error, "error")
    return isinstance(error, InputError)


def offer(tab: TabState, readings: Readings, key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        for number, (text, values) in enumerate(readings.items()):
            # A button's label is read as Markdown, so names with marks in them stand beside it.
            is_plain = re.fullmatch(r"[^\W_]+([ ,]+[^\W_]+)*", text)
            label = text if is_plain else "Read it so:"
            st.button(label, f"{key} {number}", on_click=partial(tab.edit, "reading", **values))
            if not is_plain:
                heading("", text)
