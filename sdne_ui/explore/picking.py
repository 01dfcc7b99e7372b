"""Pointing at nodes: by click, by lasso and by name. The view's `selection` keeps them."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from sdne_core.graph import cell_text
from sdne_core.graph.search import ID, find_nodes
from sdne_core.jobs.requests import Loaded
from sdne_ui.components.controls import controlled
from sdne_ui.state.choices import Selection, pack_rows, unpack_rows
from sdne_ui.state.style import list_text
from sdne_ui.state.tab import TabState

MOST_MATCHES = 50


def selected_row(selection: Selection, loaded: Loaded) -> int | None:
    return next(iter(loaded.graph.rows_of([selection.node] if selection.node else [])), None)


def region_rows(selection: Selection, loaded: Loaded) -> np.ndarray:
    return unpack_rows(selection.region, loaded.graph.n_nodes)


def rows_in(event: list[int], loaded: Loaded) -> list[int]:
    """The rows that the page sent. A map of another graph may still have been on show."""
    return [row for row in map(int, event) if 0 <= row < loaded.graph.n_nodes]


def select(tab: TabState, loaded: Loaded, row: int | None, **others: str) -> None:
    node = "" if row is None else loaded.graph.unique_ids[row]
    tab.edit("selection", node=node, all_links=False, **({"region": ""} | others))


def pick(tab: TabState, loaded: Loaded, event: dict[str, Any]) -> None:
    """Take in an event of a map."""
    if "viewport" in event:
        tab.edit("selection", zoom=list_text(event["viewport"] or ()))
    if "classes" in event:
        tab.edit("selection", classes=list_text(sorted(event["classes"])))
    if "lasso" in event:
        region = pack_rows(rows_in(event["lasso"], loaded))
        select(tab, loaded, None, search="", stack="", region=region)
    elif "click" in event:
        rows = rows_in(event["click"], loaded)
        stack = pack_rows(rows) if len(rows) > 1 else ""
        select(tab, loaded, next(iter(rows), None), search="", stack=stack)


def label_of(loaded: Loaded, row: int) -> str:
    """The name, and the id too where that is another."""
    name, node_id = loaded.graph.names[row], loaded.graph.node_ids[row]
    return name if name == node_id else f"{name} ({node_id})"


def found_rows(loaded: Loaded, text: str) -> np.ndarray:
    return find_nodes(loaded.graph, text).rows


def match_titles(loaded: Loaded, text: str) -> dict[int, str]:
    """The best matches, each with the cell that matched if its label does not show that."""
    graph, found = loaded.graph, find_nodes(loaded.graph, text)
    titles = {}
    for row, column in zip(found.rows[:MOST_MATCHES].tolist(), found.columns, strict=False):
        titles[row] = label_of(loaded, row)
        if column not in (ID, graph.name_column):
            titles[row] += f" · {column}: {cell_text(graph.nodes[column].iloc[row]):.60}"
    return titles


def matches_text(count: int) -> str:
    if not count:
        return "No node has that in any column."
    listed = f"; the best {MOST_MATCHES} are listed" * (count > MOST_MATCHES)
    return f"{count:,} node{'s' * (count > 1)} found{listed}"


def search_box(key: str, text: str, on_search: Callable[[str], object]) -> None:
    options = {"placeholder": "Search in every column", "label_visibility": "collapsed"}
    controlled(st.text_input, "Search", key, text, on_search, **options)
