"""The Data page's output: what was read, or why not."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.datasets import DATASETS
from sdne_core.graph import TYPE_COLUMN
from sdne_core.io import AmbiguousInput, NotUniform
from sdne_core.jobs.job import Job
from sdne_core.settings.reading import NONE
from sdne_ui.components.mount import chart
from sdne_ui.controls import controlled
from sdne_ui.desk import desk
from sdne_ui.figures.plots import degree_distribution
from sdne_ui.server import visitor
from sdne_ui.shell import go_to
from sdne_ui.text import bullets, caption, heading, notice
from sdne_ui.views.intake import Intake, column_choice


def offer_readings(mine: Intake, job: Job) -> bool:
    """Whether the job failed with a question that can be answered here."""
    error = job.error
    if isinstance(error, AmbiguousInput):
        notice(error.question, "warning")
        for number, (text, values) in enumerate(error.readings.items()):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(
                    "Read it so", key=f"reading {number}", on_click=partial(mine.change, **values)
                )
                heading("", text)
    elif isinstance(error, NotUniform):

        def expand() -> None:
            mine.hyper = False
            mine.change(**error.settings)

        notice(error, "warning")
        st.button("Use SDNE on the clique expansion", type="primary", on_click=expand)
    return isinstance(error, AmbiguousInput | NotUniform)


def report(mine: Intake, graph: Any) -> None:
    """The graph is now in the visitor's pickers."""
    key = visitor().add_graph(mine.source)
    if mine.hyper:
        counts = {
            "Nodes": graph.n_nodes,
            "Hyperedges": len(graph.hyperedges),
            "Types": len(graph.types),
        }
    else:
        sizes = np.bincount(graph.components)
        counts = {
            "Nodes": graph.n_nodes,
            "Links": graph.n_edges,
            "Components": len(sizes),
            "In the largest": sizes.max(),
        }
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for label, count in counts.items():
            st.metric(label, f"{count:,}", width="content")
        st.space("stretch")
        if not mine.hyper:
            on_change = lambda wanted: mine.change(largest_component=wanted)  # noqa: E731
            controlled(
                st.toggle,
                "Largest component only",
                "largest",
                mine.reading.largest_component,
                on_change,
            )
        if st.button("Explore it", type="primary"):
            desk(mine.hyper, read_url=False).choose(key)
            go_to("hypergraphs" if mine.hyper else "explore")
    left, right = st.columns(2)
    with left:
        if columns := [
            str(name) for name in graph.nodes if not (mine.hyper and name == TYPE_COLUMN)
        ]:
            for column, name in zip(st.columns(2), ("class_column", "name_column"), strict=True):
                with column:
                    column_choice(mine, name, [*columns, NONE], getattr(graph, name) or NONE)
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
