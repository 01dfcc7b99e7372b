"""The panels that only SDNE has: the graph itself beside its reconstruction, and a new node."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Communities, Loaded, NodeLink, Place, Reconstruction
from sdne_ui.components.mount import chart, node_map, pack_coords
from sdne_ui.controls import controlled
from sdne_ui.figures.plots import matrix_pair
from sdne_ui.text import caption
from sdne_ui.views.panels import Panel
from sdne_ui.views.picking import label_of, listing, marks, pick, search_box

SMALL_UP_TO = 300
_PLACED_AMONG = 3


class Structure(Panel):
    shows_links = True

    def wants(self) -> dict[Any, Lane]:
        load, follower = self.desk.load, self.desk.follower
        decoded = [Reconstruction(follower.train)] if follower.at_end else []
        return dict.fromkeys([NodeLink(load), Communities(load), *decoded], Lane.LIVE)

    def takes_click(self, rows: np.ndarray) -> bool:
        pick(self.desk.picked, self.loaded, {"click": rows})
        return True

    def draw(self) -> None:
        desk, loaded = self.desk, self.loaded
        if (coords := self.result(NodeLink(desk.load))) is not None:
            node_map(
                "node-link",
                "calc(55vh - 160px)",
                partial(pick, desk.picked, loaded),
                coords=pack_coords(coords),
                legend=False,
                **vars(self.scenery),
                **marks(desk.picked, loaded),
            )
        communities = self.jobs[Communities(desk.load)].result
        if communities is not None and (pair := self.result(Reconstruction(desk.follower.train))):
            chart("matrices", matrices(loaded, communities, *pair), "calc(45vh - 105px)")


def matrices(
    loaded: Loaded, communities: np.ndarray, true: np.ndarray, decoded: np.ndarray
) -> dict:
    """Ordered by community, so that the blocks show."""
    order = np.lexsort((-loaded.graph.degrees, communities))
    names = [loaded.graph.names[row] for row in order]
    return matrix_pair(true[order][:, order], decoded[order][:, order], names)


class NewNode(Panel):
    @property
    def _request(self) -> Place:
        return Place(self.desk.follower.train, tuple(sorted(self.desk.picked.new_links)))

    def wants(self) -> dict[Any, Lane]:
        ready = self.desk.picked.new_links and self.desk.follower.at_end
        return {self._request: Lane.LIVE} if ready else {}

    def takes_click(self, rows: np.ndarray) -> bool:
        picked = self.desk.picked
        for row in rows[:1].tolist():
            known = row in picked.new_links
            picked.new_links = [r for r in picked.new_links if r != row] + [row] * (not known)
        return True

    def map_marks(self) -> dict[str, Any]:
        job = self.jobs.get(self._request)
        near, weights = [], np.empty(0)
        if job and job.done and (coords := self.desk.follower.coords) is not None:
            nearest = job.result[:_PLACED_AMONG]
            near = nearest["row"].tolist()
            weights = 1 / (1.001 - nearest["cosine"].to_numpy(float)) ** 2
            if len(coords) == self.loaded.graph.n_nodes:
                # A mean of points in two clusters would land in the void between them.
                apart = np.linalg.norm(coords[near] - coords[near[0]], axis=1) / coords.std()
                weights *= np.exp(-((4 * apart) ** 2)) + 1e-9
            weights /= weights.sum()
        return {
            "ghost": {
                "links": self.desk.picked.new_links,
                "near": near,
                "weights": weights.tolist(),
            }
        }

    def draw(self) -> None:
        picked, loaded = self.desk.picked, self.loaded
        caption(
            "Click nodes on the map, or search, to link a new node to them. One encoder pass "
            "embeds it, with no training."
        )
        search_box(loaded, "search-new", lambda rows: self.takes_click(np.array(rows)))
        if not picked.new_links:
            return
        controlled(
            st.multiselect,
            "Its neighbours",
            "new-links",
            picked.new_links,
            partial(setattr, picked, "new_links"),
            options=picked.new_links,
            format_func=partial(label_of, loaded),
        )
        if (nearest := self.result(self._request)) is not None:
            names = [label_of(loaded, row) for row in nearest["row"]]
            cosines = [f"{cosine:.2f}" for cosine in nearest["cosine"]]
            st.html(listing("Its nearest vectors", names, cosines, nearest["linked"]))
            caption("The star stands among the nearest of these. Bold nodes are its neighbours.")
