"""A run, live: scores above, the map and its play bar, and a panel beside them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any

import streamlit as st

from sdne_core.evaluation.scores import shared_scores
from sdne_core.jobs.requests import Loaded
from sdne_ui.components.cards import score_cards
from sdne_ui.components.controls import segments
from sdne_ui.components.mount import node_map, pack_coords, transport
from sdne_ui.components.text import notice
from sdne_ui.explore import picking
from sdne_ui.explore.colours import ColourChoice
from sdne_ui.explore.decoder_panels import NewNode, Structure
from sdne_ui.explore.hyperedge_panels import Completion, Contrasts
from sdne_ui.explore.panels import Losses, Node, Panel, Region, below_cards
from sdne_ui.explore.settings_form import settings_form
from sdne_ui.explore.toolbar import toolbar
from sdne_ui.scenery import Scenery, send_scenery
from sdne_ui.shell.graph_picker import open_graph, pick_graph
from sdne_ui.shell.live import live, show_failure, waiting_text
from sdne_ui.state.tab import TabState

_PANELS: tuple[type[Panel], ...] = (Losses, Completion, Contrasts, Node, Region, Structure, NewNode)
_CARDS = (
    "hidden_link_map",
    "hyperedge_auc",
    "decoder_map",
    "cosine_map",
    "f1",
    "kl",
    "preservation",
    "accuracy",
    "spread",
)
_PATIENCE_SECONDS = 0.2


def explore_page(tab: TabState) -> None:
    pick_graph(tab)
    about = st.sidebar.container(key="about-graph")
    with st.sidebar:
        settings_form(tab)
    RunView(tab, open_graph(tab, about)).show()


class RunView:
    def __init__(self, tab: TabState, loaded: Loaded) -> None:
        self._tab, self._loaded, self._run, self._train = tab, loaded, tab.view.run, tab.draw.train
        method = self._run.method
        self._panels = {kind.title.lower(): kind for kind in _PANELS if kind.suits(method, loaded)}
        # One score of the training links is enough here: the decoder's, where there is one.
        cards = [key for key in _CARDS if key != "cosine_map" or not method.decodes]
        self._cards = shared_scores(cards, [method], bool(loaded.graph.labels))
        self._colours = ColourChoice(tab, loaded, of_run=True)

    def show(self) -> None:
        tab = self._tab
        tab.follow(self._loaded)
        toolbar(tab, self._loaded, self._colours)
        links = tab.view.display.links or any(kind.shows_links for kind in self._panels.values())
        self._colouring = self._colours.colouring()
        self._scenery = send_scenery("run", self._loaded, self._colouring, links)
        live(self._draw, self._poll)

    def _poll(self) -> Hashable:
        tab, shown = self._tab, self._tab.tracker.update()
        if tab.view.run != self._run or self._colours.colouring() is not self._colouring:
            st.rerun()
        kind = self._panels.get(tab.view.display.panel, next(iter(self._panels.values())))
        self._panel = kind(tab, self._loaded, self._train, self._scenery)
        self._panel.jobs = jobs = tab.hold("panel", self._panel.wants())
        for job in jobs.values():
            job.ended.wait(max(0, _PATIENCE_SECONDS - job.age))
        if shown.layout:
            tab.visitor.remember(self._run, shown.scores)
        return shown.busy or self._colours.pending or any(job.active for job in jobs.values())

    def _draw(self) -> None:
        tab, shown = self._tab, self._tab.tracker.shown
        scores = (shown.scores, shown.previous_scores, shown.start_scores)
        st.html(score_cards(self._cards, *scores, shown.scoring))
        left, right = st.container(key="below-cards").columns([1.55, 1])
        with left:
            scenery = self._scenery if tab.view.display.links else replace(self._scenery, links="")
            further = tab.train_further if self._run.method.resumes else None
            live_map(tab, scenery, 1, self._on_map, further, **self._panel.map_marks())
        with right:
            titles = {key: kind.title for key, kind in self._panels.items()}
            show = lambda key: tab.edit("display", panel=key)  # noqa: E731
            segments("Panel", "panel", titles, self._panel.title.lower(), show, width="stretch")
            with st.container(key="panel-body"):
                self._panel.draw()

    def _on_map(self, event: dict[str, Any]) -> None:
        tab, loaded = self._tab, self._loaded
        if "click" in event and self._panel.takes_click(picking.rows_in(event["click"], loaded)):
            return
        picking.pick(tab, loaded, event)
        if tab.view.selection.node or tab.view.selection.region:
            tab.edit("display", panel="node" if tab.view.selection.node else "region")


def live_map(
    tab: TabState,
    scenery: Scenery,
    share: float,
    on_event: Callable[[Any], None] | None = None,
    train_further: Callable[[], None] | None = None,
    **marks: Any,
) -> None:
    """The tracked run's map with its play bar, in this share of the room below the cards."""
    tracker, shown = tab.tracker, tab.tracker.shown
    messages = 130 if shown.failure else 70 if shown.stop_reason else 0
    node_map(
        "map",
        below_cards(share, 45 + messages),
        on_event,
        coords=None if shown.coords is None else pack_coords(shown.coords),
        note=shown.note,
        **vars(scenery),
        **marks,
    )
    with st.container():
        if shown.failure:
            show_failure(shown.failure, "run")
        elif shown.stop_reason:
            notice(shown.stop_reason, "warning")
    transport(
        "transport",
        lambda event: (
            train_further()
            if train_further and event["do"] == "further"
            else tracker.command(event)
        ),
        position=tracker.index,
        last=shown.last_index,
        playing=tracker.playback.playing,
        finished=shown.layout is not None,
        further=bool(train_further and shown.at_end),
        status=waiting_text(shown.awaited, shown.status),
    )
