"""The Data page's sidebar: how to read the file."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from sdne_core.io import Preview
from sdne_core.settings.reading import NODE_TABLE_SETTINGS, ReadSettings
from sdne_ui.components.controls import choice, setting_control
from sdne_ui.state.tab import TabState

_MAIN = ("format", "header", "separator")
_ELSEWHERE = ("sheet", "largest_component", "class_column", "name_column", "feature_columns")


def reading_form(tab: TabState, preview: Preview | None) -> None:
    if preview and len(preview.parts) > 1:
        _sheet_choice(tab, preview)
    for name in _MAIN:
        reading_control(tab, name)
    rest = [name for name in ReadSettings.specs() if name not in (*_MAIN, *_ELSEWHERE)]
    of_nodes = [name for name in rest if name in NODE_TABLE_SETTINGS]
    with st.expander("More"):
        for name in rest:
            if name not in of_nodes:
                reading_control(tab, name)
    with st.expander("Node table"):
        for name in of_nodes:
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


def _sheet_choice(tab: TabState, preview: Preview) -> None:
    """Another sheet has other columns, so its reading starts afresh."""

    def choose(sheet: str) -> None:
        tab.do(lambda view: replace(view, reading=ReadSettings(sheet=sheet)))

    titles = {part: part for part in preview.parts[:200]}
    shown = preview.settings.sheet if preview.settings.sheet in titles else None
    choice(st.selectbox, "Sheet", "sheet", titles, shown, choose)


def _change(tab: TabState, name: str, value: Any) -> None:
    tab.edit("reading", **{name: value})
