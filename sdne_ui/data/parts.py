"""One table of links as several graphs, such as one for each book or year, to be compared."""

from dataclasses import replace

import streamlit as st

from sdne_core.io import Preview
from sdne_core.settings.reading import NONE
from sdne_ui.components.controls import choice
from sdne_ui.components.text import caption
from sdne_ui.shell.navigation import go_to
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import MOST_COMPARED, View

_MOST_KEPT = 12


def offer_parts(tab: TabState, preview: Preview) -> None:
    found, reading = preview.settings, tab.view.reading
    spare = [name for name in preview.columns if name not in (found.source, found.target)]
    can_split = tab.view.data.kind == "graph" and found.format in (None, "edges")
    if not reading.split_column and not (can_split and set(spare) - {found.weight}):
        return

    def split(column: str) -> None:
        weight = NONE if column == found.weight else reading.weight
        tab.edit("reading", split_column=column or None, split_value=None, weight=weight)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = filter(None, [*spare, reading.split_column])
        titles = {"": "Nothing"} | {name: name for name in names}
        label, shown = "Split into graphs by", reading.split_column or ""
        choice(st.selectbox, label, "split-column", titles, shown, split, width=240)
        if len(values := list(preview.split_values)) > 1:
            if st.button("Compare the parts", type="primary"):
                go_to("compare", parts_view(tab, values))
            if len(values) > MOST_COMPARED:
                caption(f"{MOST_COMPARED} of the {len(values):,}, from the chosen part on.")


def parts_view(tab: TabState, values: list[str]) -> View:
    """A few parts all become the visitor's graphs, so that Compare can add the rest."""
    view = tab.view
    start = values.index(view.reading.split_value) if view.reading.split_value in values else 0
    shown = values[: start + MOST_COMPARED][-MOST_COMPARED:]
    runs = {
        value: tab.visitor.add_graph(view.data, replace(view.reading, split_value=value))
        for value in (values if len(values) <= _MOST_KEPT else shown)
    }
    return View(run=runs[shown[0]]).comparing(*map(runs.__getitem__, shown))
