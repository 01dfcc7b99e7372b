"""The Data page's input: a file or pasted text, a node table, and how to read them."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from sdne_core.errors import InputError
from sdne_core.io import MAX_FILE_BYTES
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.reading import NONE, ReadSettings
from sdne_ui.controls import controlled, setting_control
from sdne_ui.server import visitor
from sdne_ui.text import caption, notice
from sdne_ui.visitor import OPENED

_MAIN = ("format", "header", "separator")
_ELSEWHERE = (
    "source",
    "target",
    "weight",
    "columns",
    "largest_component",
    "class_column",
    "name_column",
)


@dataclass
class Intake:
    """It lives in the session, since an uploader forgets its file when the page is left."""

    path: Path | None = None
    nodes: Path | None = None
    reading: ReadSettings = field(default_factory=ReadSettings)
    hyper: bool = False
    problem: str = ""

    @property
    def source(self) -> GraphSource:
        return GraphSource(path=self.path, nodes=self.nodes, reading=self.reading, hyper=self.hyper)

    def change(self, **values: Any) -> None:
        self.problem = ""
        try:
            self.reading = replace(self.reading, **values)
        except InputError as error:
            self.problem = str(error)

    def take(self, slot: str, name: str, data: bytes | None) -> None:
        if slot == "path":
            self.reading = ReadSettings()
        self.change(id_column=None, class_column=None, name_column=None)
        try:
            setattr(self, slot, None if data is None else visitor().keep_file(name, data))
        except InputError as error:
            self.problem = str(error)


def intake() -> Intake:
    if "intake" not in st.session_state:
        opened = visitor().graphs.get(OPENED, GraphSource())
        st.session_state.intake = Intake(opened.path, opened.nodes)
    return st.session_state.intake


def uploaders(mine: Intake) -> None:
    def uploaded(slot: str) -> None:
        file = st.session_state[f"upload-{slot}"]
        mine.take(slot, file.name if file else "", file and file.getvalue())

    def pasted() -> None:
        text = st.session_state.pasted
        mine.take("path", "pasted.txt", text.encode(errors="replace") if text.strip() else None)

    limit = MAX_FILE_BYTES // 10**6
    first, second = st.columns(2)
    for column, slot, label in (
        (first, "path", "Links, triples or a saved run"),
        (second, "nodes", "Node table with labels or names (optional)"),
    ):
        column.file_uploader(
            label, key=f"upload-{slot}", on_change=uploaded, args=[slot], max_upload_size=limit
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        controlled(
            st.segmented_control,
            "Read as",
            "read-as",
            mine.hyper,
            partial(setattr, mine, "hyper"),
            options=[False, True],
            format_func=lambda hyper: "Hypergraph: a column per type" if hyper else "Graph",
            required=True,
            label_visibility="collapsed",
        )
        with st.popover("Paste links"):
            st.text_area(
                "One link a line",
                placeholder="Ada Bo\nBo Cy",
                key="pasted",
                on_change=pasted,
                width=360,
                height=200,
            )
        if mine.nodes and not st.session_state["upload-nodes"]:
            st.button("Drop the node table", on_click=mine.take, args=["nodes", "", None])
        caption("Files stay on the machine that runs this page, and only you see them.")
    with st.container():
        if mine.problem:
            notice(mine.problem, "error")


def reading_controls(mine: Intake, columns: list[str]) -> None:
    for name in _MAIN:
        _declared(mine, name)
    if mine.hyper and columns:
        controlled(
            st.multiselect,
            "Columns, one per node type",
            "reading-columns",
            [name for name in mine.reading.columns or () if name in columns]
            or st.session_state.get("one column", []),
            partial(_choose_columns, mine),
            options=columns,
            placeholder="auto",
        )
    for name in () if mine.hyper else ("source", "target", "weight"):
        if columns:
            column_choice(mine, name, [*columns, NONE] if name == "weight" else columns)
        elif name == "weight":
            _declared(mine, name)
    with st.expander("More"):
        for name in ReadSettings.specs():
            if name not in (*_MAIN, *_ELSEWHERE):
                _declared(mine, name)


def column_choice(mine: Intake, name: str, columns: list[str], found: str | None = None) -> None:
    spec, value = ReadSettings.specs()[name], getattr(mine.reading, name)
    controlled(
        st.selectbox,
        spec.label,
        f"reading-choice-{name}",
        value or "",
        lambda value: mine.change(**{name: value}),
        options=list(dict.fromkeys(["", *columns, value or ""])),
        format_func=lambda column: column or (f"auto: {found}" if found else "auto"),
        help=spec.help,
    )


def _choose_columns(mine: Intake, chosen: list[str]) -> None:
    """One column is no hyperedge yet, but it has to stay on show while the next is picked."""
    st.session_state["one column"] = chosen if len(chosen) == 1 else []
    mine.change(columns=chosen if len(chosen) > 1 else None)


def _declared(mine: Intake, name: str) -> None:
    spec, value = ReadSettings.specs()[name], getattr(mine.reading, name)
    setting_control(spec, f"reading-{name}", value, lambda value: mine.change(**{name: value}))
