"""The panels that only DHNE has: completing a hyperedge, and the contrast with other scores."""

from typing import Any

import numpy as np
import streamlit as st

from sdne_core.evaluation.contrasts import CONTRASTS, PUBLISHED
from sdne_core.graph import TYPE_COLUMN
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Complete, Contrast
from sdne_ui.components.mount import chart
from sdne_ui.figures.plots import Line, line_chart
from sdne_ui.text import caption, heading
from sdne_ui.views.panels import Panel
from sdne_ui.views.picking import find_nodes, label_of, listing

_LISTED_UP_TO = 3_000


class Completion(Panel):
    def _types(self) -> tuple[str, ...]:
        graph: Any = self.loaded.graph
        return graph.types

    def _key(self, part: object) -> str:
        return f"complete-{self.desk.load.key}-{part}"

    @property
    def _missing(self) -> int:
        return st.session_state.get(self._key("missing"), len(self._types()) - 1)

    def _choices(self, kind: int) -> list[int]:
        """A type's nodes, busiest first. Of very many, those that match the search."""
        graph: Any = self.loaded.graph
        start, stop = graph.offsets[kind : kind + 2].tolist()
        if text := st.session_state.get(self._key(f"search-{kind}")):
            return find_nodes(self.loaded, text, slice(start, stop))
        rows = start + np.argsort(-graph.degrees[start:stop], kind="stable")[:_LISTED_UP_TO]
        example = int(graph.hyperedges[0, kind])
        return [example, *rows[rows != example].tolist()]

    def _typed_label(self, row: int) -> str:
        return f"{self.loaded.graph.nodes[TYPE_COLUMN][row]}: {label_of(self.loaded, row)}"

    def _request(self) -> Complete | None:
        known = []
        for kind in range(len(self._types())):
            if kind != self._missing:
                choices, chosen = self._choices(kind), st.session_state.get(self._key(kind))
                if not choices:
                    return None
                known.append(chosen if chosen in choices else choices[0])
        return Complete(self.desk.follower.train, tuple(known))

    def wants(self) -> dict[Any, Lane]:
        request = self._request()
        return {request: Lane.LIVE} if request and self.desk.follower.at_end else {}

    def draw(self) -> None:
        graph: Any = self.loaded.graph
        types = graph.types
        st.selectbox(
            "Type to find",
            range(len(types)),
            len(types) - 1,
            format_func=lambda kind: f"Find the {types[kind]}, given:",
            key=self._key("missing"),
            label_visibility="collapsed",
        )
        for kind, name in enumerate(types):
            if kind == self._missing:
                continue
            if np.diff(graph.offsets)[kind] > _LISTED_UP_TO:
                key = self._key(f"search-{kind}")
                st.text_input(
                    "Search",
                    key=key,
                    placeholder=f"Search every {name}",
                    label_visibility="collapsed",
                )
            st.selectbox(
                f"Known node {kind + 1}",
                self._choices(kind),
                format_func=self._typed_label,
                key=self._key(kind),
                label_visibility="collapsed",
            )
        request = self._request()
        if request and (ranked := self.result(request)) is not None:
            kinds = np.select(
                [ranked["known"], ranked["held_out"]], ["known · ", "held out · "], ""
            )
            values = [
                f"{kind}{score:.3g}" for kind, score in zip(kinds, ranked["score"], strict=True)
            ]
            title = f"Likeliest {types[self._missing]}"
            st.html(listing(title, list(ranked["name"]), values, kinds != ""))
            caption(
                "Bold ones are true hyperedges: known from training, or held out and never seen."
            )


class Contrasts(Panel):
    def _requests(self) -> dict[str, Contrast]:
        train = self.desk.follower.train
        others = {contrast.title: Contrast(train, name) for name, contrast in CONTRASTS.items()}
        return {"DHNE": Contrast(train, None), **others}

    def wants(self) -> dict[Any, Lane]:
        return (
            dict.fromkeys(self._requests().values(), Lane.LONG) if self.desk.follower.at_end else {}
        )

    def draw(self) -> None:
        requests = self._requests()
        own = self.result(requests["DHNE"])
        if own is None:
            return
        if own["roc"] is None:
            caption("There are too few hyperedges to hold any out, so there is nothing to score.")
            return
        lines, values, bars = [], [], []
        for colour, (title, request) in enumerate(requests.items()):
            job = self.jobs[request]
            auc = job.result["link_auc"] if job.done else None
            values.append(
                f"{auc:.3f}" if auc is not None else "failed" if job.error else "training…"
            )
            bars.append(max(0, 2 * auc - 1) if auc else 0)
            if auc is not None:
                roc = job.result["roc"]
                lines.append(
                    Line(title, roc["false_positive_rate"], roc["true_positive_rate"], colour)
                )
        st.html(listing("AUC on the same held-out hyperedges", list(requests), values, bars=bars))
        figure = line_chart(lines, "False positive rate", "True positive rate")
        figure["layout"]["legend"] = {"x": 1, "y": 0, "xanchor": "right", "font": {"size": 11}}
        chart("roc", figure, "calc(100vh - 440px)")
        extra = {"AUPR": own["link_aupr"], "on unseen only": own["unseen_auc"]}
        extra["published"] = PUBLISHED.get(self.desk.dataset, {}).get("link_auc")
        heading("DHNE", " · ".join(f"{name} {value:.3f}" for name, value in extra.items() if value))
        for contrast in CONTRASTS.values():
            caption(f"{contrast.title}: {contrast.help}")
