"""The Data page's further inputs: node features, and vectors that were made elsewhere."""

import streamlit as st

from sdne_core.datasets import DATASETS
from sdne_core.graph import Graph, Hypergraph
from sdne_core.io import MAX_FILE_BYTES
from sdne_core.settings.reading import NONE, ReadSettings
from sdne_ui.components.controls import choice
from sdne_ui.components.text import caption, heading
from sdne_ui.state.choices import JOINED, Joined
from sdne_ui.state.tab import TabState

_LABELS: dict[Joined, str] = {
    "feature_file": "Node features",
    "vector_files": "Vectors made elsewhere",
    "vector_ids": "Their ids, if they have none",
}
_HELP: dict[Joined, str] = {
    "feature_file": "A row of numbers per node: CSV, npz, Matrix Market or a .content file.",
    "vector_files": "CSV, npz, npy, word2vec text or the Projector's TSV. They need no graph.",
    "vector_ids": "One id a line, an .npy, or the Projector's metadata.",
}


def joined_uploaders(tab: TabState) -> None:
    data = tab.view.data
    if data.kind != "graph":
        return
    with st.expander("Node features, or your own vectors", expanded=data.has_joined):
        slots = JOINED if data.vector_files else JOINED[:2]
        for column, slot in zip(st.columns(len(slots)), slots, strict=True):
            with column:
                _uploader(tab, slot)
        if data.has_joined and not data.file:
            datasets = {name: card.title for name, card in DATASETS.items() if card.kind == "graph"}
            choice(
                st.selectbox,
                "With no file of links, they belong to",
                "onto",
                {"": "No graph"} | datasets,
                data.onto if data.onto in datasets else "",
                lambda name: tab.edit("data", onto=name),
                width=360,
            )
            if not (data.onto or data.vector_files):
                caption("Features need a graph. Upload its links above, or choose a dataset.")


def _uploader(tab: TabState, slot: Joined) -> None:
    """It only takes a file in, and is then made anew."""
    key = f"upload-{slot}-{st.session_state.setdefault('joined taken', 0)}"

    def uploaded() -> None:
        if file := st.session_state[key]:
            st.session_state["joined taken"] += 1
            tab.join_file(slot, file.name, file.getvalue())

    limit = MAX_FILE_BYTES // 10**6
    st.file_uploader(
        _LABELS[slot], key=key, on_change=uploaded, help=_HELP[slot], max_upload_size=limit
    )
    for held in tab.view.data.held(slot):
        if file := tab.visitor.files.get(held):
            with st.container(horizontal=True, vertical_alignment="center"):
                heading("", file.name, one_line=True)
                drop = {"on_click": tab.drop_joined, "args": [slot, held], "type": "tertiary"}
                st.button("Take away", f"drop-{slot}-{held}", **drop)  # type: ignore[arg-type]


def feature_columns(tab: TabState, graph: Graph | Hypergraph) -> None:
    """For columns that no node table's preview offers: a dataset's, or those in a graph's file."""
    columns = [str(name) for name in graph.nodes if name != graph.class_column]
    in_preview = tab.view.data.file and tab.view.data.nodes
    if not isinstance(graph, Graph) or not columns or in_preview:
        return
    spec, chosen = ReadSettings.specs()["feature_columns"], tab.view.reading.feature_columns or ()
    choice(
        st.multiselect,
        spec.label,
        "feature-columns",
        {name: name for name in [*columns, *chosen] if name != NONE or name in columns},
        [name for name in chosen if name != NONE or name in columns],
        lambda names: tab.edit("reading", feature_columns=names or None),
        placeholder="None: SDNE learns from the links"
        if graph.features is None
        else "None besides its features",
        help="Numbers, categories or text to learn from beside the links. The class is never one.",
    )
