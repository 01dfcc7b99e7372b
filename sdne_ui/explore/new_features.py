"""The features of an added node: some that are chosen, or those of a node that is there."""

from functools import lru_cache

import numpy as np
import streamlit as st

from sdne_core.graph import Graph
from sdne_core.jobs.requests import Loaded
from sdne_ui.components.controls import choice, controlled
from sdne_ui.components.text import caption
from sdne_ui.explore import picking
from sdne_ui.state.choices import Selection, pack_rows, unpack_rows
from sdne_ui.state.tab import TabState

_MOST_OFFERED = 5_000


def chosen_features(selection: Selection, graph: Graph) -> tuple[int, ...]:
    assert graph.features is not None
    return tuple(unpack_rows(selection.new_features, graph.features.shape[1]).tolist())


def copied_row(selection: Selection, loaded: Loaded) -> int | None:
    return next(iter(picking.match_titles(loaded, selection.new_like)), None)


def features_form(tab: TabState, loaded: Loaded, graph: Graph) -> None:
    selection = tab.view.selection
    chosen = chosen_features(selection, graph)
    left, right = st.columns(2)
    with left:
        choice(
            st.multiselect,
            "Its features",
            "new-features",
            {at: _name(graph, at) for at in (*_commonest(graph), *chosen)},
            list(chosen),
            lambda columns: tab.edit("selection", new_features=pack_rows(columns)),
            placeholder="Choose some",
        )
    with right:
        controlled(
            st.text_input,
            "Copy a node's features",
            "new-like",
            selection.new_like,
            lambda text: tab.edit("selection", new_like=text.strip()),
            placeholder="Its name or id",
        )
    if (row := copied_row(selection, loaded)) is not None:
        caption(f"It has the features of {picking.label_of(loaded, row)}, but not its links.")
    elif selection.new_like:
        caption(picking.matches_text(0))


def _name(graph: Graph, column: int) -> str:
    return graph.feature_names[column] if graph.feature_names else f"feature {column + 1}"


@lru_cache(4)
def _commonest(graph: Graph) -> list[int]:
    assert graph.features is not None
    holders = np.asarray((graph.features != 0).sum(axis=0)).ravel()
    return np.argsort(-holders, kind="stable")[:_MOST_OFFERED].tolist()
