"""Pointing at nodes: by click, by lasso and by name. The view's `selection` keeps them."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.jobs.requests import Loaded
from sdne_ui.components.controls import controlled
from sdne_ui.components.mount import pack
from sdne_ui.state.choices import Selection, pack_rows, unpack_rows
from sdne_ui.state.tab import TabState

MOST_MATCHES = 50


def selected_row(selection: Selection, loaded: Loaded) -> int | None:
    ids = _unique_ids(loaded)
    return ids.get_loc(selection.node) if selection.node and selection.node in ids else None


def region_rows(selection: Selection, loaded: Loaded) -> np.ndarray:
    return unpack_rows(selection.region, loaded.graph.n_nodes)


def rows_in(event: list[int], loaded: Loaded) -> list[int]:
    """The rows that the page sent. A map of another graph may still have been on show."""
    return [row for row in map(int, event) if 0 <= row < loaded.graph.n_nodes]


def select(tab: TabState, loaded: Loaded, row: int | None, **others: str) -> None:
    node = "" if row is None else _unique_ids(loaded)[row]
    tab.edit("selection", node=node, all_links=False, **({"region": ""} | others))


def pick(tab: TabState, loaded: Loaded, event: dict[str, Any]) -> None:
    if "lasso" in event:
        region = pack_rows(rows_in(event["lasso"], loaded))
        select(tab, loaded, None, search="", stack="", region=region)
    else:
        rows = rows_in(event["click"], loaded)
        stack = pack_rows(rows) if len(rows) > 1 else ""
        select(tab, loaded, next(iter(rows), None), search="", stack=stack)


def marks(selection: Selection, loaded: Loaded) -> dict[str, Any]:
    """What a map needs to show the selected node or region."""
    if (row := selected_row(selection, loaded)) is not None:
        return {"focus": {"row": row, "links": neighbours_of(loaded, row).tolist()}}
    rows = region_rows(selection, loaded)
    return {"region": pack(rows, np.uint32)} if len(rows) else {}


def neighbours_of(loaded: Loaded, row: int) -> np.ndarray:
    """Strongest link first."""
    links = loaded.graph.adjacency[row]
    return links.indices[np.argsort(-links.data, kind="stable")]


def label_of(loaded: Loaded, row: int) -> str:
    """The name, and the id too where that is another."""
    name, node_id = loaded.graph.names[row], loaded.graph.node_ids[row]
    return name if name == node_id else f"{name} ({node_id})"


@lru_cache(8)
def find_nodes(loaded: Loaded, text: str) -> list[int]:
    """All rows whose id or name holds the text, exact matches first and then the shortest."""
    table, wanted = _searchable(loaded), text.strip().lower()
    if not wanted:
        return []
    found = table[
        table["id"].str.contains(wanted, regex=False)
        | table["name"].str.contains(wanted, regex=False)
    ]
    inexact = (found["id"] != wanted) & (found["name"] != wanted)
    other_case = [loaded.graph.node_ids[row] != text for row in found.index]
    return found.index[np.lexsort((found["name"].str.len(), other_case, inexact))].tolist()


def matches_text(count: int) -> str:
    if not count:
        return "No node has that in its name or id."
    listed = f"; the best {MOST_MATCHES} are listed" * (count > MOST_MATCHES)
    return f"{count:,} node{'s' * (count > 1)} found{listed}"


def search_box(key: str, text: str, on_search: Callable[[str], object]) -> None:
    options = {"placeholder": "Search by name or id", "label_visibility": "collapsed"}
    controlled(st.text_input, "Search", key, text, on_search, **options)


@lru_cache(4)
def _unique_ids(loaded: Loaded) -> pd.Index:
    return pd.Index(loaded.graph.unique_ids)


@lru_cache(4)
def _searchable(loaded: Loaded) -> pd.DataFrame:
    table = pd.DataFrame({"id": loaded.graph.node_ids, "name": loaded.graph.names})
    return table.apply(lambda column: column.str.lower())
