"""The Data page's input: a file or pasted text, a node table, and the graphs confirmed so far."""

from typing import Literal

import streamlit as st

from sdne_core.io import MAX_FILE_BYTES
from sdne_ui.components.controls import segments
from sdne_ui.components.text import caption, heading
from sdne_ui.shell.navigation import explore
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import View
from sdne_ui.state.visitor import PASTED

Slot = Literal["file", "nodes"]
_LABELS: dict[Slot, str] = {
    "file": "Links, triples or a saved run",
    "nodes": "Node table with labels or names (optional)",
}
_KINDS = {"graph": "Graph", "hypergraph": "Hypergraph: a column per type"}


def uploaders(tab: TabState) -> None:
    """The view holds the files. An uploader only takes one in, and is then made anew."""
    taken = st.session_state.setdefault("uploads taken", 0)

    def uploaded(slot: Slot, key: str) -> None:
        if file := st.session_state[key]:
            st.session_state["uploads taken"] += 1
            tab.take_file(slot, file.name, file.getvalue())

    def pasted() -> None:
        if (text := st.session_state.pasted).strip():
            tab.take_file("file", PASTED, text.encode(errors="replace"))

    for column, (slot, label) in zip(st.columns(2), _LABELS.items(), strict=True):
        key, limit = f"upload-{slot}-{taken}", MAX_FILE_BYTES // 10**6
        with column:
            st.file_uploader(
                label, key=key, on_change=uploaded, args=[slot, key], max_upload_size=limit
            )
            if file := tab.visitor.files.get(getattr(tab.view.data, slot)):
                with st.container(horizontal=True, vertical_alignment="center"):
                    heading("", file.name, one_line=True)
                    st.button(
                        "Take away",
                        f"drop-{slot}",
                        on_click=tab.drop_file,
                        args=[slot],
                        type="tertiary",
                    )
    with st.container(horizontal=True, vertical_alignment="center"):
        segments(
            "Read as",
            "read-as",
            _KINDS,
            tab.view.data.kind,
            lambda kind: tab.edit("data", kind=kind),
        )
        with st.popover("Paste links"):
            options = {"placeholder": "Ada Bo\nBo Cy", "width": 360, "height": 200}
            st.text_area("One link a line", key="pasted", on_change=pasted, **options)  # type: ignore[call-overload]
        caption("Files stay on the machine that runs this page, and only you see them.")


def confirm_button(tab: TabState, label: str) -> None:
    """Only this puts a reading in the pickers."""
    if st.button(label, type="primary"):
        explore(View(run=tab.visitor.add_graph(tab.view.data, tab.view.reading)))


def own_graphs(tab: TabState) -> None:
    if graphs := list(tab.visitor.graphs.items()):
        heading("Your graphs")
    for key, own in graphs:
        with st.container(horizontal=True, vertical_alignment="center"):
            if st.button("Open", f"open-{key}"):
                explore(View(run=own.opening))
            st.button("Remove", f"remove-{key}", on_click=tab.visitor.remove_graph, args=[key])
            heading("", tab.visitor.title(key), one_line=True)
