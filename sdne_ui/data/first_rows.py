"""The first rows of the links and of the node table, and why they were read as they were."""

from typing import Any

import streamlit as st

from sdne_core.io import Preview
from sdne_core.settings.reading import ReadSettings
from sdne_ui.components.controls import choice
from sdne_ui.components.mount import column_table
from sdne_ui.components.text import bullets
from sdne_ui.data.roles import FEATURE_ROLES, HYPEREDGE_ROLES, LINK_ROLES, NODE_ROLES, ColumnRoles
from sdne_ui.state.tab import TabState

_LONGEST_CELL = 80


def first_rows(tab: TabState, preview: Preview) -> None:
    is_graph = tab.view.data.kind == "graph"
    links = LINK_ROLES if is_graph else HYPEREDGE_ROLES
    tables = [("Links" if is_graph else "Hyperedges", preview, links, "column_names")]
    if preview.nodes:
        roles = NODE_ROLES | (FEATURE_ROLES if is_graph else {})
        tables.append(("Node table", preview.nodes, roles, "node_column_names"))
    for place, (label, shown, roles, names) in zip(st.columns(len(tables)), tables, strict=True):
        offered = roles if shown.columns else {}
        with place:
            picks = ColumnRoles(shown.columns, offered, names, tab.view.reading, preview.settings)
            _table(tab, label, shown, picks)
    if preview.split_values:
        titles = {value: f"{value} ({n:,} rows)" for value, n in preview.split_values.items()}
        value = tab.view.reading.split_value
        choice(
            st.selectbox,
            "Part",
            "split-value",
            titles,
            value if value in titles else None,
            lambda chosen: tab.edit("reading", split_value=chosen),
            width=320,
        )
    with st.expander("Why it was read so"):
        specs, texts = ReadSettings.specs(), preview.settings.text()
        found = [f"{specs[n].label}: {texts[n]}. {why}" for n, why in preview.evidence.items()]
        bullets(found or ["Every setting was given."])


def _table(tab: TabState, label: str, shown: Preview, picks: ColumnRoles) -> None:
    def clicked(event: dict[str, Any]) -> None:
        if (column := event["column"]) not in range(len(picks.columns)):
            return  # A click on an earlier file's preview.
        if "name" in event:
            tab.edit("reading", **picks.renamed(column, str(event["name"])))
        elif event["role"] in picks.roles:
            tab.edit("reading", **picks.toggled(column, event["role"]))

    columns = [
        {"name": name, "cells": [cell[:_LONGEST_CELL] for cell in cells], "roles": picks.of(at)}
        for at, (name, cells) in enumerate(shown.rows.items())
    ]
    if columns:
        column_table(f"rows {label}", clicked, label=label, columns=columns, roles=[*picks.roles])
