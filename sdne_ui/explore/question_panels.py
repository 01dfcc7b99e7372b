"""The panels that ask the embedding: which links are missing, and which nodes are odd."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.evaluation.records import Predictions
from sdne_core.figures.style import Marks, RowSet
from sdne_core.graph import Graph, cell_text
from sdne_core.io.writers.tables import node_table, table_bytes
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Loaded, MissingLinks, Predict
from sdne_core.settings.declaration import Method
from sdne_ui.components.controls import choice
from sdne_ui.components.mount import Pick, pick_list
from sdne_ui.components.text import caption
from sdne_ui.explore import picking
from sdne_ui.explore.map_choices import lane_by_size
from sdne_ui.explore.panels import ASK, Panel, below_cards
from sdne_ui.state.results import result

_DRAWN, _FOUND = 20, 500
_LISTED = 100


class Question(Panel):
    """It stays open while nodes are picked, since its answer is about them."""

    group = ASK

    def takes_click(self, rows: list[int]) -> bool:
        picking.pick(self.tab, self.loaded, {"click": rows})
        return True

    def select(self, node_id: str) -> None:
        picking.select(
            self.tab, self.loaded, next(iter(self.loaded.graph.rows_of([node_id])), None)
        )


class MissingLinksPanel(Question):
    title = "Missing links"
    _request: MissingLinks

    @classmethod
    def suits(cls, method: Method, loaded: Loaded) -> bool:
        return isinstance(loaded.graph, Graph) and loaded.graph.n_edges > 0

    def wants(self) -> dict[Any, Lane | None]:
        scene, column = self.choices.scene(self.shown.layout), self.selection.differ_in
        rows = scene.chosen_rows()
        self._request = MissingLinks(
            self.train,
            _FOUND,
            scene.focus,
            None if rows is None else RowSet.of(rows),
            column if column in self.loaded.graph.text_columns else None,
        )
        return {self._request: lane_by_size(self.loaded)} if self.shown.at_end else {}

    def marks(self) -> Marks:
        table, rows_of = result(self.jobs, self._request), self.loaded.graph.rows_of
        ends = (
            [] if table is None else [rows_of(table[end][:_DRAWN]) for end in ("source", "target")]
        )
        return replace(super().marks(), pairs=tuple(zip(*ends, strict=True)))

    def draw(self) -> None:
        request, graph = self._request, self.loaded.graph
        if graph.text_columns:
            titles = {"": "All pairs"} | {
                name: f"Leave out pairs with the same {name}" for name in graph.text_columns
            }
            change = lambda name: self.tab.edit("selection", differ_in=name)  # noqa: E731
            choice(
                st.selectbox,
                "Leave out",
                "differ-in",
                titles,
                request.differ_in or "",
                change,
                label_visibility="collapsed",
            )
        if (table := self.result(request)) is None:
            return
        of = "from" if self.choices.style.arrows else "of"
        scope = (
            "" if request.node is None else f" {of} {picking.label_of(self.loaded, request.node)}"
        )
        scope += f" among {len(request.among.rows):,} nodes" if request.among else ""
        opening = "The likeliest missing links" if len(table) else "There are no missing links"
        caption(
            f"{opening}{scope or '. Pick a node or filter to narrow them'}. {table.attrs['note']}"
        )
        lines = []
        for pair, score in zip(self.marks().pairs, table["score"], strict=False):
            first, second = sorted(pair, key=lambda row: row != request.node)
            names = [
                picking.label_of(self.loaded, row) for row in (first, second) if row != request.node
            ]
            lines.append(
                Pick(
                    graph.node_ids[second if first == request.node else first],
                    (" → " if self.choices.style.arrows else " – ").join(names),
                    f"{score:.3g}",
                )
            )
        pick_list("missing", lines, self.select, below_cards(less=215))
        make = partial(table_bytes, table)
        st.download_button(
            f"Download the top {len(table)}", make, "missing-links.csv", on_click="ignore"
        )


class OddOnes(Question):
    title = "Odd ones out"

    @classmethod
    def suits(cls, method: Method, loaded: Loaded) -> bool:
        return bool(loaded.graph.labels)

    def wants(self) -> dict[Any, Lane | None]:
        return {Predict(self.train): lane_by_size(self.loaded)} if self.shown.at_end else {}

    def draw(self) -> None:
        found: Predictions | None = self.result(Predict(self.train))
        if found is None:
            return
        graph, unlabelled = self.loaded.graph, found.labels.counts == 0
        caption(
            f"For {found.odd.sum():,} of {(~unlabelled).sum():,} nodes, the others' labels and "
            "the vectors predict another class. The surest come first."
            + f" Those for {unlabelled.sum():,} unlabelled nodes follow."
            * bool(unlabelled.any())
        )
        rows = np.concatenate([found.surest(each)[:_LISTED] for each in (found.odd, unlabelled)])
        ids, given = graph.unique_ids, graph.nodes[graph.class_column]
        lines = [
            Pick(
                ids[row],
                picking.label_of(self.loaded, row),
                f"{cell_text(given.iloc[row]) or '?'} → {found.labels.names[found.classes[row]]}",
                found.confidence[row],
                ids[row] == self.selection.node,
            )
            for row in rows
        ]
        pick_list("odd", lines, self.select, below_cards(less=185))
        with st.container(horizontal=True):
            st.button("Colour them", on_click=self._colour)
            make = partial(_predictions_file, self.loaded, found)
            st.download_button(
                "Download all predictions", make, "predictions.csv", on_click="ignore"
            )

    def _colour(self) -> None:
        self.choices.colour_by("odd")
        self.select("")


def _predictions_file(loaded: Loaded, found: Predictions) -> bytes:
    predicted = np.array(found.labels.names, object)[found.classes]
    table: pd.DataFrame = node_table(
        loaded.graph, predicted=predicted, confidence=found.confidence, odd=found.odd
    )
    return table_bytes(table.sort_values(["odd", "confidence"], ascending=False))
