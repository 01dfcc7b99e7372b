"""The download of a page for a class with no server, whose runs take a while to prepare."""

from functools import partial

import streamlit as st

from sdne_core.errors import InputError
from sdne_core.jobs.class_page import ClassPage
from sdne_core.jobs.job import Lane
from sdne_ui.components.text import caption
from sdne_ui.shell.live import live, show_failure, waiting_text
from sdne_ui.state.results import Results
from sdne_ui.state.tab import TabState

_FILE, _ASKED = "class-page.html", "class page asked for"


def class_download(tab: TabState, run: Results) -> None:
    if not run.train.settings.method.sliders:
        return
    source = run.train.load.source
    title = tab.visitor.title(tab.view.run.graph) if source.path else source.name
    page = ClassPage(run.train.load, run.train.settings.restarted(), run.draw.settings, title)
    try:
        cost = page.checked_cost(run.loaded.graph)
    except InputError as error:
        caption(str(error))
        return
    if st.session_state.get(_ASKED) != page:
        text = f"One HTML file with working sliders, for any course page. Its runs take {cost}."
        ask = partial(st.session_state.update, {_ASKED: page})
        st.button("Prepare a page for a class", on_click=ask, help=text)
        return
    jobs = tab.hold("class page", dict.fromkeys([page, *page.runs], Lane.LONG))
    job = jobs[page]

    def stop() -> None:
        tab.hold("class page", {})
        st.session_state[_ASKED] = None
        st.rerun()

    def draw() -> None:
        if job.done:
            st.download_button(f"Download {_FILE}", lambda: job.result, _FILE, on_click="ignore")
        elif job.error:
            show_failure(job, "class page")
        else:
            done = sum(jobs[each].done for each in page.runs)
            st.progress(done / len(jobs), waiting_text(job, f"{done} of {len(page.runs)} runs"))
            st.button("Stop preparing", on_click=stop)

    live(draw, lambda: job.active, 1)
