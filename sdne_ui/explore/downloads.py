"""Files of a run, and the lines that give it again."""

from collections.abc import Callable

import streamlit as st

from sdne_core.figures.style import MapStyle, Marks
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Export, Loaded
from sdne_core.pipeline.reproduce import command, python_lines
from sdne_core.settings.exports import EXPORTS
from sdne_ui.components.text import caption, notice
from sdne_ui.explore.class_download import class_download
from sdne_ui.shell.session import pool
from sdne_ui.state.results import Results
from sdne_ui.state.tab import TabState
from sdne_ui.state.visitor import PASTED

_WITH_SCORES = ("scores.json", "run.sdne")
_FIGURES = {"map.png": "PNG", "map.svg": "SVG", "map.html": "HTML"}
# How the map looks at the moment that a button is pressed.
Look = Callable[[], tuple[MapStyle, Marks]]


def downloads(tab: TabState, loaded: Loaded, look: Look) -> None:
    run = tab.results(tab.view.run, loaded)
    if not tab.tracker.shown.at_end and not tab.tracker.playback.playing:
        notice(
            "These files hold the finished run, and not the step at which you paused.", "warning"
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        caption("The figure, as on screen:")
        for name, label in _FIGURES.items():
            make = exporter(tab, run, name, look)
            st.download_button(label, make, name, on_click="ignore", type="primary")
    titles = {f"{file.title} · {name}": name for name, file in EXPORTS.items()}
    kind = titles[
        st.selectbox("File", list(titles), key="export", width=420, persist_state="session")
    ]
    make = exporter(tab, run, kind, look)
    st.download_button(f"Download {kind}", make, kind, on_click="ignore")
    class_download(tab, run)
    caption("To get this run again:")
    source = run.train.load.source
    arguments = (source, run.train.settings, run.draw.settings, tab.visitor.name_of)
    for lines, language in ((command, "bash"), (python_lines, "python")):
        st.code(lines(*arguments), language, wrap_lines=True, width=420)
    if source.path and tab.visitor.name_of(source.path) == PASTED:
        label = f"Download {PASTED}, which these lines read"
        st.download_button(label, source.path.read_bytes, PASTED, on_click="ignore")


def exporter(
    tab: TabState, run: Results, kind: str, look: Look | None = None
) -> Callable[[], bytes]:
    """A function that makes the file, for when the button is pressed."""
    workers, token = pool(), tab.visitor.token

    def make() -> bytes:
        scores: dict[str, float] = {}
        for request in [*run.hidden, run.scoring] if kind in _WITH_SCORES else ():
            if run.lanes()[request] is not None:
                scores |= workers.answer(token, request, Lane.QUICK)
        style, marks = look() if look and kind.startswith("map.") else (MapStyle(), Marks())
        return workers.answer(token, Export(run.draw, kind, tuple(scores.items()), style, marks))

    return make
