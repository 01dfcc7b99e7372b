"""Pointing at nodes: by click, by lasso and by name."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.jobs.requests import Loaded
from sdne_ui.components.mount import pack
from sdne_ui.desk import Picked
from sdne_ui.text import caption

_MOST_MATCHES = 50


def rows_in(event: Iterable[Any], loaded: Loaded) -> np.ndarray:
    """The rows that the page sent. A map of another graph may still have been on show."""
    rows = np.array(list(event), np.int64)
    return rows[(rows >= 0) & (rows < loaded.graph.n_nodes)]


def pick(picked: Picked, loaded: Loaded, event: dict[str, Any]) -> None:
    if "lasso" in event:
        rows = rows_in(event["lasso"], loaded)
        picked.node, picked.region = None, rows if len(rows) else None
    else:
        picked.stack = rows_in(event["click"], loaded).tolist()
        picked.node, picked.region = next(iter(picked.stack), None), None


def marks(picked: Picked, loaded: Loaded) -> dict[str, Any]:
    """What a map needs to show the picked node or region."""
    if picked.node is not None:
        return {"focus": {"row": picked.node, "links": neighbours_of(loaded, picked.node).tolist()}}
    return {} if picked.region is None else {"region": pack(picked.region, np.uint32)}


def neighbours_of(loaded: Loaded, row: int) -> np.ndarray:
    """Strongest link first."""
    links = loaded.graph.adjacency[row]
    return links.indices[np.argsort(-links.data, kind="stable")]


def label_of(loaded: Loaded, row: int) -> str:
    """The name, and the id too where that is another."""
    name, node_id = loaded.graph.names[row], loaded.graph.node_ids[row]
    return name if name == node_id else f"{name} ({node_id})"


def find_nodes(loaded: Loaded, text: str, among: slice = slice(None)) -> list[int]:
    """Rows whose id or name holds the text, exact matches first and then the shortest."""
    table, wanted = _searchable(loaded)[among], text.strip().lower()
    found = table[
        table["id"].str.contains(wanted, regex=False)
        | table["name"].str.contains(wanted, regex=False)
    ]
    inexact = (found["id"] != wanted) & (found["name"] != wanted)
    other_case = [loaded.graph.node_ids[row] != text for row in found.index]
    order = np.lexsort((found["name"].str.len(), other_case, inexact))
    return found.index[order[:_MOST_MATCHES]].tolist()


def search_box(loaded: Loaded, key: str, on_found: Callable[[list[int]], object]) -> None:
    def search() -> None:
        text = st.session_state[key]
        found = find_nodes(loaded, text) if text.strip() else None
        st.session_state[f"{key} missed"] = found == []
        if found:
            on_found(found)

    st.text_input(
        "Search",
        placeholder="Search by name or id",
        key=key,
        on_change=search,
        label_visibility="collapsed",
    )
    if st.session_state.get(f"{key} missed"):
        caption("No node has that in its name or id.")


def listing(
    title: str,
    names: Sequence[str],
    values: Sequence[str] | None = None,
    marked: Iterable[Any] | None = None,
    bars: Iterable[float] | None = None,
) -> str:
    """A short table as HTML, which shows sooner than a data grid."""
    columns = (names, values or [""] * len(names))
    styles = (
        [False] * len(names) if marked is None else marked,
        [0] * len(names) if bars is None else bars,
    )
    rows = "".join(
        f'<div class="{"marked" * bool(mark)}" style="--bar:{bar:.0%}" title="{escape(name)}">'
        f"<span>{escape(name)}</span><span>{escape(value)}</span></div>"
        for name, value, mark, bar in zip(*columns, *styles, strict=True)
    )
    return f'<div class="listing"><b>{escape(title)}</b>{rows}</div>'


@lru_cache(4)
def _searchable(loaded: Loaded) -> pd.DataFrame:
    table = pd.DataFrame({"id": loaded.graph.node_ids, "name": loaded.graph.names})
    return table.apply(lambda column: column.str.lower())
