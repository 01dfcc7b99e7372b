"""A run, live: scores above, the map and its transport, and a panel beside them."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from sdne_core.jobs.requests import Loaded
from sdne_ui.components.mount import node_map, transport
from sdne_ui.controls import attribute
from sdne_ui.desk import Desk
from sdne_ui.follower import Follower
from sdne_ui.live import live, show_failure
from sdne_ui.scenery import Scenery, send_scenery
from sdne_ui.server import hold, visitor
from sdne_ui.text import notice
from sdne_ui.views.colours import ColourChoice
from sdne_ui.views.panels import Panel
from sdne_ui.views.picking import marks, pick, rows_in
from sdne_ui.views.scores import NEED_LABELS, score_row
from sdne_ui.views.toolbar import toolbar

_PATIENCE_SECONDS = 0.2


class Stage:
    def __init__(
        self, desk: Desk, loaded: Loaded, scores: Sequence[str], panels: Mapping[str, type[Panel]]
    ) -> None:
        self._desk, self._loaded, self._follower, self._panels = desk, loaded, desk.follower, panels
        self._scores = [name for name in scores if loaded.graph.labels or name not in NEED_LABELS]
        self._colours = ColourChoice(desk, loaded, of_run=True)
        if desk.panel not in panels:
            desk.panel = next(iter(panels))

    def show(self) -> None:
        desk = self._desk
        self._follower.follow(desk.draw, self._loaded)
        toolbar(desk, self._colours)
        self._waited_for_colours = self._colours.pending
        links = desk.links or any(panel.shows_links for panel in self._panels.values())
        self._scenery = send_scenery("stage", self._loaded, self._colours.colouring(), links)
        live(self._draw, self._poll)

    def _poll(self) -> bool:
        desk, follower = self._desk, self._follower
        follower.update()
        if self._waited_for_colours and not self._colours.pending:
            st.rerun()
        self._panel = self._panels[desk.panel](desk, self._loaded, self._scenery)
        self._panel.jobs = jobs = hold(f"panel {desk.hyper}", self._panel.wants())
        for job in jobs.values():
            job.ended.wait(max(0, _PATIENCE_SECONDS - job.age))
        if follower.layout and not desk.hyper:
            visitor().remember(desk.dataset, desk.draw, follower.scores)
        return follower.busy or self._waited_for_colours or any(job.active for job in jobs.values())

    def _draw(self) -> None:
        desk, follower = self._desk, self._follower
        start = None if desk.hyper else follower.start_scores
        pending = follower.busy or not follower.at_end
        score_row(self._scores, follower.scores, follower.previous.scores, start, pending)
        left, right = st.columns([1.55, 1])
        with left:
            scenery = Scenery(
                self._scenery.nodes,
                self._scenery.colours,
                self._scenery.links if desk.links else "",
            )
            extra = self._panel.map_marks() or marks(desk.picked, self._loaded)
            live_map(follower, scenery, "100vh - 238px", self._on_map, **extra)
        with right:
            attribute(
                st.segmented_control,
                "Panel",
                desk,
                "panel",
                f"panel-{desk.hyper}",
                options=list(self._panels),
                required=True,
                label_visibility="collapsed",
                width="stretch",
            )
            with st.container(key="panel-body"):
                self._panel.draw()

    def _on_map(self, event: dict[str, Any]) -> None:
        desk = self._desk
        if "click" in event and self._panel.takes_click(rows_in(event["click"], self._loaded)):
            return
        pick(desk.picked, self._loaded, event)
        if desk.picked.node is not None:
            desk.panel = "Node"
        elif desk.picked.region is not None:
            desk.panel = "Region"


def live_map(
    follower: Follower, scenery: Scenery, height: str, on_event: Any, **extra: Any
) -> None:
    """The follower's map with its transport. Messages between them take room from the map."""
    failure, stopped = follower.failure, follower.stop_reason
    room = 130 if failure else 70 if stopped else 0
    node_map(
        f"map {follower.purpose}",
        f"calc({height} - {room}px)",
        on_event,
        coords=follower.packed,
        note=follower.map_note,
        **vars(scenery),
        **extra,
    )
    with st.container():
        if failure:
            show_failure(failure, follower.purpose)
        elif stopped:
            notice(stopped, "warning")
    transport(
        f"transport {follower.purpose}",
        follower.command,
        position=follower.index,
        last=follower.last_index,
        playing=follower.playback.playing,
        finished=follower.layout is not None,
        status=follower.status,
    )
