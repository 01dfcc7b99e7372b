"""The Data page's sidebar: how to read the file."""

from functools import partial
from typing import Any

import streamlit as st

from sdne_core.settings.reading import NONE, ReadSettings
from sdne_ui.components.controls import choice, setting_control
from sdne_ui.state.tab import TabState

_MAIN = ("format", "header", "separator")
_ENDS = ("source", "target", "weight")
_ELSEWHERE = (*_ENDS, "columns", "largest_component", "class_column", "name_column")


def reading_form(tab: TabState, columns: list[str]) -> None:
    for name in _MAIN:
        reading_control(tab, name)
    if tab.view.data.kind == "hypergraph" and columns:
        _hyperedge_columns(tab, columns)
    for name in _ENDS if tab.view.data.kind == "graph" else ():
        if columns:
            column_choice(tab, name, [*columns, NONE] if name == "weight" else columns)
        elif name == "weight":
            reading_control(tab, name)
    with st.expander("More"):
        for name in ReadSettings.specs():
            if name not in (*_MAIN, *_ELSEWHERE):
                reading_control(tab, name)


def reading_control(tab: TabState, name: str) -> None:
    spec, value = ReadSettings.specs()[name], getattr(tab.view.reading, name)
    setting_control(spec, f"reading-{name}", value, partial(_change, tab, name))


def column_choice(tab: TabState, name: str, columns: list[str], found: str | None = None) -> None:
    spec, value = ReadSettings.specs()[name], getattr(tab.view.reading, name)
    automatic = f"auto: {found}" if found and value is None else "auto"
    titles = {"": automatic} | {column: column for column in filter(None, [*columns, value])}
    change = partial(_change, tab, name)
    choice(st.selectbox, spec.label, f"column-{name}", titles, value or "", change, help=spec.help)


def _hyperedge_columns(tab: TabState, columns: list[str]) -> None:
    def choose(chosen: list[str]) -> None:
        """One column is no hyperedge yet, but it has to stay on show while the next is picked."""
        st.session_state["one column"] = chosen if len(chosen) == 1 else []
        _change(tab, "columns", chosen if len(chosen) > 1 else None)

    chosen = tab.view.reading.columns or st.session_state.get("one column", [])
    label, titles = "Columns, one per node type", dict(zip(columns, columns, strict=True))
    shown = [name for name in chosen if name in columns]
    choice(st.multiselect, label, "reading-columns", titles, shown, choose, placeholder="auto")


def _change(tab: TabState, name: str, value: Any) -> None:
    tab.edit("reading", **{name: value})
