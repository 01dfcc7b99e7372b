"""The panels of a method that decodes: the graph beside its reconstruction, and a new node."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from sdne_core.graph import Graph, as_graph
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Communities, Loaded, NodeLink, Place, Reconstruction
from sdne_core.settings.declaration import Method
from sdne_ui.components.controls import choice
from sdne_ui.components.mount import chart, node_map
from sdne_ui.components.plots import Figure, matrix_pair
from sdne_ui.components.text import caption, listing
from sdne_ui.explore import picking
from sdne_ui.explore.new_features import chosen_features, copied_row, features_form
from sdne_ui.explore.panels import ASK, NETWORK, Panel, below_cards
from sdne_ui.explore.picking import label_of
from sdne_ui.state.choices import pack_rows, unpack_rows

_SMALL_UP_TO = 300
_PLACED_AMONG = 3


class Structure(Panel):
    title, group = "Graph", NETWORK

    @classmethod
    def suits(cls, method: Method, loaded: Loaded) -> bool:
        return method.decodes and loaded.graph.n_nodes <= _SMALL_UP_TO

    def wants(self) -> dict[Any, Lane | None]:
        load, decoded = self.train.load, [Reconstruction(self.train)] * self.shown.at_end
        return dict.fromkeys([NodeLink(load), Communities(load), *decoded], Lane.LIVE)

    def takes_click(self, rows: list[int]) -> bool:
        picking.pick(self.tab, self.loaded, {"click": rows})
        return True

    def draw(self) -> None:
        load, loaded = self.train.load, self.loaded
        if (coords := self.result(NodeLink(load))) is not None:
            scene = self.choices.scene(self.shown.layout)
            style = replace(scene.style, links=True, viewport=None)
            scene = replace(scene, style=style, captions=[])
            node_map(
                "node-link", below_cards(0.55, 35), self._on_drawing, scene, coords, legend=False
            )
        communities = self.jobs[Communities(load)].result
        if communities is not None and (pair := self.result(Reconstruction(self.train))):
            chart("matrices", matrices(loaded, communities, *pair), below_cards(0.45, 30))

    def _on_drawing(self, event: dict[str, Any]) -> None:
        """Its zoom is its own."""
        picking.pick(
            self.tab, self.loaded, {key: event[key] for key in event.keys() - {"viewport"}}
        )


def matrices(
    loaded: Loaded, communities: np.ndarray, true: np.ndarray, decoded: np.ndarray
) -> Figure:
    """Ordered by community, so that the blocks show."""
    order = np.lexsort((-loaded.graph.degrees, communities))
    names = [loaded.graph.names[row] for row in order]
    return matrix_pair(true[order][:, order], decoded[order][:, order], names)


class NewNode(Panel):
    title, group = "Add", ASK

    @classmethod
    def suits(cls, method: Method, loaded: Loaded) -> bool:
        return method.embeds_new_nodes

    @property
    def _links(self) -> list[int]:
        return unpack_rows(self.selection.new_links, self.loaded.graph.n_nodes).tolist()

    @property
    def _request(self) -> Place:
        if not (graph := self._featured):
            return Place(self.train, tuple(self._links))
        like = copied_row(self.selection, self.loaded)
        return Place(self.train, tuple(self._links), chosen_features(self.selection, graph), like)

    @property
    def _featured(self) -> Graph | None:
        """The graph, if this run learns from its features."""
        graph = self.loaded.graph
        return as_graph(graph) if self.train.settings.uses("features", graph.extras) else None

    @property
    def _is_described(self) -> bool:
        return self._request != Place(self.train, ())

    def wants(self) -> dict[Any, Lane | None]:
        return {self._request: Lane.LIVE} if self._is_described and self.shown.at_end else {}

    def takes_click(self, rows: list[int]) -> bool:
        self._link(set(self._links) ^ set(rows[:1]))
        return True

    def map_extras(self) -> dict[str, Any]:
        job = self.jobs.get(self._request)
        near, weights = [], np.empty(0)
        if job and job.done and (coords := self.shown.coords) is not None:
            nearest = job.result[:_PLACED_AMONG]
            near = nearest["row"].tolist()
            weights = 1 / (1.001 - nearest["cosine"].to_numpy(float)) ** 2
            if len(coords) == self.loaded.graph.n_nodes:
                # A mean of points in two clusters would land in the void between them.
                coords = coords.astype(float)
                apart = np.linalg.norm(coords[near] - coords[near[0]], axis=1) / (coords.std() or 1)
                weights *= np.exp(-((4 * apart) ** 2)) + 1e-9
            weights /= weights.sum()
        return {"newNode": {"links": self._links, "near": near, "weights": weights.tolist()}}

    def draw(self) -> None:
        loaded, links = self.loaded, self._links
        caption(
            "Click nodes on the map, or search, to link a new node to them. One encoder pass "
            "embeds it, with no training."
        )
        self._finder()
        if links:
            titles = {row: label_of(loaded, row) for row in links}
            choice(st.multiselect, "Its neighbours", "new-links", titles, links, self._link)
        if graph := self._featured:
            features_form(self.tab, loaded, graph)
        if self._is_described and (nearest := self.result(self._request)) is not None:
            names = [label_of(loaded, row) for row in nearest["row"]]
            cosines = [f"{cosine:.2f}" for cosine in nearest["cosine"]]
            st.html(listing("Its nearest vectors", names, cosines, nearest["linked"]))
            caption("The star stands among the nearest of these. Bold nodes are its neighbours.")

    def _finder(self) -> None:
        """Only a whole name links by itself. Anything else offers its matches."""
        graph, text = self.loaded.graph, self.selection.search

        def search(text: str) -> None:
            named = [
                row
                for row in picking.match_titles(self.loaded, text)
                if text.strip().lower() in (graph.node_ids[row].lower(), graph.names[row].lower())
            ]
            if len(named) == 1:
                self._link([*self._links, *named])
            else:
                self.tab.edit("selection", search=text)

        picking.search_box("search-new", text, search)
        if titles := picking.match_titles(self.loaded, text):
            choice(
                st.selectbox,
                picking.matches_text(len(picking.found_rows(self.loaded, text))),
                "found-new",
                titles,
                None,
                lambda row: self._link([*self._links, row]),
                placeholder="Choose one to link",
            )
        elif text.strip():
            caption(picking.matches_text(0))

    def _link(self, rows: Iterable[int]) -> None:
        self.tab.edit("selection", new_links=pack_rows(rows), search="")
