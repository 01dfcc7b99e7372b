"""The panels of a method that scores hyperedges: completing one, and other ways to score them."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from sdne_core.evaluation.contrasts import CONTRASTS, PUBLISHED
from sdne_core.graph import Hypergraph
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Complete, Contrast, Loaded
from sdne_core.settings.declaration import Method
from sdne_ui.components.controls import choice
from sdne_ui.components.mount import chart
from sdne_ui.components.plots import Line, line_chart
from sdne_ui.components.text import caption, heading, listing
from sdne_ui.explore import picking
from sdne_ui.explore.panels import Panel, below_cards
from sdne_ui.shell.live import waiting_text
from sdne_ui.state.choices import pack_rows, unpack_rows
from sdne_ui.state.results import lane_for

_LISTED_UP_TO = 3_000


class HyperedgePanel(Panel):
    group = "Predict"

    @classmethod
    def suits(cls, method: Method, loaded: Loaded) -> bool:
        return method.scores_hyperedges

    @property
    def graph(self) -> Hypergraph:
        assert isinstance(self.loaded.graph, Hypergraph)
        return self.loaded.graph


class Completion(HyperedgePanel):
    title = "Complete"

    @property
    def _missing(self) -> str:
        types = self.graph.types
        return self.selection.missing if self.selection.missing in types else types[-1]

    @property
    def _rows(self) -> dict[str, int]:
        """One node of every type: the chosen one, or else that of the first hyperedge."""
        graph = self.graph
        rows = [*graph.hyperedges[0], *unpack_rows(self.selection.known, graph.n_nodes)]
        return {self._type_of(row): int(row) for row in rows}

    @property
    def _request(self) -> Complete:
        known = (row for kind, row in self._rows.items() if kind != self._missing)
        return Complete(self.train, tuple(known))

    def wants(self) -> dict[Any, Lane | None]:
        return {self._request: Lane.LIVE} if self.shown.at_end else {}

    def draw(self) -> None:
        graph, hidden, request = self.graph, {"label_visibility": "collapsed"}, self._request
        titles = {kind: f"Find the {kind}, given:" for kind in graph.types}
        find = lambda kind: self.tab.edit("selection", missing=kind)  # noqa: E731
        choice(st.selectbox, "Type to find", "missing", titles, self._missing, find, **hidden)
        found: list[int] = []
        if np.diff(graph.offsets).max() > _LISTED_UP_TO:
            text = self.selection.search
            picking.search_box("search", text, lambda text: self.tab.edit("selection", search=text))
            found = picking.found_rows(self.loaded, text).tolist()
            caption(picking.matches_text(len(found)) + " below" * bool(found) if text else "")
        for number, (kind, row) in enumerate(self._rows.items()):
            if kind != self._missing:
                offered = {each: self._label(each) for each in self._offered(number, row, found)}
                label, key = f"Known node {number + 1}", f"known-{number}"
                choice(st.selectbox, label, key, offered, row, partial(self._know, kind), **hidden)
        if (ranked := self.result(request)) is not None:
            kinds = np.select(
                [ranked["known"], ranked["held_out"]], ["known · ", "held out · "], ""
            )
            values = [
                f"{kind}{score:.3g}" for kind, score in zip(kinds, ranked["score"], strict=True)
            ]
            title = f"Likeliest {self._missing} for {', '.join(map(self._label, request.known))}"
            st.html(listing(title, list(ranked["name"]), values, kinds != ""))
            caption(
                "Bold ones are true hyperedges: known from training, or held out and never seen."
            )

    def _offered(self, number: int, chosen: int, found: list[int]) -> list[int]:
        """A type's nodes that the search found, or else its busiest."""
        start, stop = self.graph.offsets[number : number + 2].tolist()
        busiest = start + np.argsort(-self.graph.degrees[start:stop], kind="stable")
        rows = [row for row in found if start <= row < stop] or busiest.tolist()
        return [*rows[:_LISTED_UP_TO], chosen]

    def _know(self, kind: str, row: int) -> None:
        self.tab.edit("selection", known=pack_rows((self._rows | {kind: row}).values()))

    def _type_of(self, row: int) -> str:
        return self.graph.types[np.searchsorted(self.graph.offsets, row, "right") - 1]

    def _label(self, row: int) -> str:
        return f"{self._type_of(row)}: {picking.label_of(self.loaded, row)}"


class Contrasts(HyperedgePanel):
    title = "Contrast"

    def _requests(self) -> dict[str, Contrast]:
        others = {each.title: Contrast(self.train, name) for name, each in CONTRASTS.items()}
        return {self.train.settings.method.title: Contrast(self.train, None), **others}

    def wants(self) -> dict[Any, Lane | None]:
        lane = lane_for(
            self.train.settings.cost(self.graph.n_nodes, self.graph.n_edges), Lane.EXTRA
        )
        return dict.fromkeys(self._requests().values(), lane) if self.shown.at_end else {}

    def draw(self) -> None:
        requests = self._requests()
        own = self.result(Contrast(self.train, None))
        if own is None:
            return
        if own["roc"] is None:
            caption("There are too few hyperedges to hold any out, so there is nothing to score.")
            return
        lines, values, bars = [], [], []
        for colour, (title, request) in enumerate(requests.items()):
            job = self.jobs[request]
            auc = job.result["link_auc"] if job.done else None
            unknown = "failed" if job.error else waiting_text(job, "training…")
            values.append(unknown if auc is None else f"{auc:.3f}")
            bars.append(max(0, 2 * auc - 1) if auc else 0)
            if auc is not None:
                roc = job.result["roc"]
                lines.append(
                    Line(title, roc["false_positive_rate"], roc["true_positive_rate"], colour)
                )
        st.html(listing("AUC on the same held-out hyperedges", list(requests), values, bars=bars))
        figure = line_chart(lines, "False positive rate", "True positive rate")
        figure["layout"]["legend"] = {"x": 1, "y": 0, "xanchor": "right", "font": {"size": 11}}
        chart("roc", figure, below_cards(less=245))
        extra = {"AUPR": own["link_aupr"], "on unseen only": own["unseen_auc"]}
        extra["published"] = PUBLISHED.get(self.tab.view.run.graph, {}).get("link_auc")
        figures = (f"{name} {value:.3f}" for name, value in extra.items() if value)
        heading(next(iter(requests)), " · ".join(figures))
        for contrast in CONTRASTS.values():
            caption(f"{contrast.title}: {contrast.help}")
