"""The Data page's output: what was read, or why not."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.datasets import DATASETS
from sdne_core.graph import TYPE_COLUMN, Graph, Hypergraph
from sdne_core.io import AmbiguousInput, NotUniform
from sdne_core.jobs.job import Job
from sdne_core.settings.reading import NONE
from sdne_ui.components.mount import chart
from sdne_ui.components.plots import degree_distribution
from sdne_ui.components.text import bullets, caption, heading, notice
from sdne_ui.data.reading_form import column_choice, reading_control
from sdne_ui.data.upload import confirm_button
from sdne_ui.state.tab import TabState


def offer_readings(tab: TabState, job: Job) -> bool:
    """Whether the job failed with a question that can be answered here."""
    error = job.error
    if isinstance(error, AmbiguousInput):
        notice(error.question, "warning")
        for number, (text, values) in enumerate(error.readings.items()):
            with st.container(horizontal=True, vertical_alignment="center"):
                read = partial(tab.edit, "reading", **values)
                st.button("Read it so", key=f"reading {number}", on_click=read)
                heading("", text)
    elif isinstance(error, NotUniform):

        def expand() -> None:
            tab.edit("data", kind="graph")
            tab.edit("reading", **error.settings)

        notice(error, "warning")
        st.button("Use SDNE on the clique expansion", type="primary", on_click=expand)
    return isinstance(error, AmbiguousInput | NotUniform)


def report(tab: TabState, graph: Graph | Hypergraph) -> None:
    columns, counts = list(map(str, graph.nodes)), {"Nodes": graph.n_nodes}
    if isinstance(graph, Hypergraph):
        counts |= {"Hyperedges": len(graph.hyperedges), "Types": len(graph.types)}
        columns.remove(TYPE_COLUMN)
    else:
        sizes = np.bincount(graph.components)
        counts |= {"Links": graph.n_edges, "Components": len(sizes), "In the largest": sizes.max()}
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for label, count in counts.items():
            st.metric(label, f"{count:,}", width="content")
        st.space("stretch")
        if isinstance(graph, Graph):
            reading_control(tab, "largest_component")
        confirm_button(tab, "Explore it")
    left, right = st.columns(2)
    with left:
        if columns:
            for column, name in zip(st.columns(2), ("class_column", "name_column"), strict=True):
                with column:
                    column_choice(tab, name, [*columns, NONE], getattr(graph, name) or NONE)
        bullets(graph.notes or ["Nothing had to be assumed, merged or dropped."])
    with right:
        chart("degrees", degree_distribution(graph.degrees), "220px")


def catalogue() -> None:
    heading("Or pick a dataset", "in any page's sidebar")
    table = pd.DataFrame(
        {
            "Dataset": card.title,
            "Size": card.size,
            "Ready": card.is_available(),
            "Nodes": card.nodes,
            "Links": card.links,
            "Labels": card.labels,
            "Credit": card.credit,
        }
        for card in DATASETS.values()
    )
    st.dataframe(table, hide_index=True, placeholder="–", height=360)
    caption(
        "What is not ready is downloaded on first use, or ahead of a class with: sdne fetch --all"
    )
