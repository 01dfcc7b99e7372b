"""The Data page's output: what was read."""

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.datasets import DATASETS
from sdne_core.graph import TYPE_COLUMN, Graph, Hypergraph
from sdne_core.io import split_offer
from sdne_core.settings.reading import NONE
from sdne_ui.components.mount import chart
from sdne_ui.components.plots import degree_distribution
from sdne_ui.components.text import bullets, caption, heading
from sdne_ui.data.joined import feature_columns
from sdne_ui.data.reading_form import column_choice, reading_control
from sdne_ui.data.remedies import offer
from sdne_ui.data.upload import confirm_button
from sdne_ui.state.tab import TabState


def summary(tab: TabState, graph: Graph | Hypergraph) -> None:
    counts = {"Nodes": graph.n_nodes}
    if isinstance(graph, Hypergraph):
        counts |= {"Hyperedges": len(graph.hyperedges), "Types": len(graph.types)}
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


def details(tab: TabState, graph: Graph | Hypergraph) -> None:
    columns = [str(n) for n in graph.nodes if n != TYPE_COLUMN or isinstance(graph, Graph)]
    notes = [split_offer(note) for note in graph.notes]
    left, right = st.columns(2)
    with left:
        if columns:
            for column, name in zip(st.columns(2), ("class_column", "name_column"), strict=True):
                with column:
                    column_choice(tab, name, [*columns, NONE], getattr(graph, name) or NONE)
        feature_columns(tab, graph)
        bullets(text for text, _ in notes)
        for number, (_, readings) in enumerate(notes):
            if readings:
                offer(tab, readings, f"note {number}")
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
