"""A run, live: scores above, the map and its play bar, and a panel beside them."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from sdne_core.datasets import DATASETS
from sdne_core.figures.cards import card_keys, change_sentence, score_cards
from sdne_core.figures.scene import Scene, build_scene
from sdne_core.figures.style import Marks
from sdne_core.jobs.requests import Loaded
from sdne_ui.components.controls import segments
from sdne_ui.components.mount import map_parts, markup, node_map, transport
from sdne_ui.components.text import notice
from sdne_ui.explore import picking
from sdne_ui.explore.decoder_panels import NewNode, Structure
from sdne_ui.explore.filter_panel import Filters
from sdne_ui.explore.hyperedge_panels import Completion, Contrasts
from sdne_ui.explore.map_choices import MapChoices
from sdne_ui.explore.network_panel import Inside
from sdne_ui.explore.panels import Losses, Node, Panel, Region, below_cards
from sdne_ui.explore.question_panels import MissingLinksPanel, OddOnes
from sdne_ui.explore.settings_form import settings_form
from sdne_ui.explore.sliders import Parts, SliderPanel, plain_sliders
from sdne_ui.explore.toolbar import toolbar
from sdne_ui.shell.graph_picker import open_graph, pick_graph
from sdne_ui.shell.live import live, show_failure, waiting_text
from sdne_ui.shell.session import ask
from sdne_ui.state.results import Jobs, Results, result
from sdne_ui.state.tab import TabState

_PANELS: tuple[type[Panel], ...] = (
    Losses,
    Completion,
    Contrasts,
    Node,
    Filters,
    Region,
    MissingLinksPanel,
    OddOnes,
    NewNode,
    Inside,
    Structure,
)
_PATIENCE_SECONDS = 0.2


def explore_page(tab: TabState) -> None:
    pick_graph(tab)
    about = st.sidebar.container(key="about-graph")
    sliders = st.sidebar.container()
    with st.sidebar:
        loaded = ask("graph", tab.draw.train.load).result
        settings_form(tab, loaded.graph.extras if loaded else ())
    view = RunView(tab, open_graph(tab, about, meanwhile=partial(plain_sliders, tab, sliders)))
    view.show()
    with sliders:
        panel = SliderPanel(tab, view.results, view.preview, view.unprepared())
        panel.show()
        panel.score_choice()


class RunView:
    def __init__(self, tab: TabState, loaded: Loaded) -> None:
        self._tab, self._loaded, self._run = tab, loaded, tab.view.run
        self.results, method = tab.results(self._run, loaded), self._run.method
        self._train = self.results.train
        self._panels = {kind.title.lower(): kind for kind in _PANELS if kind.suits(method, loaded)}
        self._cards = card_keys(method, loaded.graph)
        self._choices, self._marks = MapChoices(tab, loaded, of_run=True), Marks()

    def show(self) -> None:
        tab = self._tab
        tab.follow(self._loaded)
        self._outside = self._outside_state()
        toolbar(tab, self._loaded, self._choices, lambda: self._marks)
        live(self._draw, self._poll)

    def preview(self, other: Results, jobs: Jobs) -> Parts:
        """What the page will show once a slider has moved to this finished run."""
        shown, scores, layout = self._tab.tracker.shown, other.scores(jobs), other.layout(jobs)
        assert layout
        changed = [(self._train.settings, other.train.settings)]
        stop_reason = result(jobs, other.train).stop_reason
        words: dict[str, Any] = {
            "hint": change_sentence(self._cards, changed, shown.scores, scores),
            "note": " ".join(filter(None, [stop_reason, *layout.notes])),
            # What a panel has found belongs to the run on show.
            "pairs": [],
            "newNode": None,
        }
        losses = Losses(self._tab, self._loaded, other.train, self._choices)
        # Columns that a worker computes belong to the run on show, too.
        scene = build_scene(
            self._loaded.graph, layout, self._choices.style, self._choices.of_graph()
        )
        return {
            "map": map_parts(scene, layout.coords) | words,
            "cards": {"html": score_cards(self._cards, scores, shown.scores, shown.control_scores)},
            "losses": {"figure": losses.figure(other, other.steps(jobs), shown.steps, jobs)},
        }

    def unprepared(self) -> Parts:
        controls = self._tab.tracker.shown.control_scores
        return {"cards": {"html": score_cards(self._cards, {}, {}, controls, pending=True)}}

    def _hint(self) -> str | None:
        """After a change, what it did. Before any, what the graph is."""
        shown, old, new = self._tab.tracker.shown, self._tab.view.previous, self._run
        if old is None:
            return card.hint if (card := DATASETS.get(new.graph)) else None
        changed = [(old.settings, new.settings), (old.map_settings, new.map_settings)]
        known = {} if shown.scoring else shown.scores
        return change_sentence(self._cards, changed, shown.previous_scores, known)

    def _outside_state(self) -> Hashable:
        """What a panel or the map can change, and the toolbar or the sliders' previews show."""
        view = self._tab.view
        display = replace(view.display, panel="")
        return view.run, display, view.selection.regions, view.selection.filters

    def _poll(self) -> Hashable:
        tab, shown = self._tab, self._tab.tracker.update()
        if self._outside_state() != self._outside:
            st.rerun()
        kind = self._panels.get(tab.view.display.panel, next(iter(self._panels.values())))
        self._panel = kind(tab, self._loaded, self._train, self._choices)
        self._panel.jobs = jobs = tab.hold("panel", self._panel.wants())
        for job in jobs.values():
            job.ended.wait(max(0, _PATIENCE_SECONDS - job.age))
        if shown.layout:
            tab.visitor.remember(self._run, shown.scores)
        return shown.busy or self._choices.pending or any(job.active for job in jobs.values())

    def _draw(self) -> None:
        tab, shown = self._tab, self._tab.tracker.shown
        scores, key = (
            (shown.scores, shown.previous_scores, shown.control_scores),
            self.results.draw.key,
        )
        markup("cards", score_cards(self._cards, *scores, shown.scoring), run=key)
        left, right = st.container(key="below-cards").columns([1.55, 1])
        with left:
            self._marks = self._panel.marks()
            scene = self._choices.scene(shown.layout, self._marks)
            further = tab.train_further if self._run.method.resumes else None
            notes = filter(None, (self._choices.problem, scene.filter_text, shown.note))
            extras = {"hint": self._hint(), "note": " · ".join(notes), "role": "map", "run": key}
            live_map(
                tab,
                self._loaded,
                scene,
                1,
                self._on_map,
                further,
                **extras | self._panel.map_extras(),
            )
        with right:
            self._tabs()
            with st.container(key="panel-body"):
                self._panel.draw()

    def _tabs(self) -> None:
        """The Region tab is only there once there is a region."""
        selection, shown = self._tab.view.selection, self._panel.title.lower()
        groups: dict[str, dict[str, str]] = {}
        for key, kind in self._panels.items():
            if kind is not Region or key == shown or selection.region or selection.regions:
                groups.setdefault(kind.group or kind.title, {})[key] = kind.title
        group = self._panel.group or self._panel.title
        tabs = {name: name for name in groups}
        segments(
            "Panel",
            "panel",
            tabs,
            group,
            lambda name: self._open(next(iter(groups[name]))),
            width="stretch",
        )
        if len(groups[group]) > 1:
            segments(group, "question", groups[group], shown, self._open, width="stretch")

    def _open(self, panel: str) -> None:
        self._tab.edit("display", panel=panel)

    def _on_map(self, event: dict[str, Any]) -> None:
        tab, loaded = self._tab, self._loaded
        if "click" in event and self._panel.takes_click(picking.rows_in(event["click"], loaded)):
            event = {key: event[key] for key in event.keys() - {"click"}}
        picking.pick(tab, loaded, event)
        if event.get("click"):
            self._open("node")
        elif event.get("lasso") and not isinstance(self._panel, MissingLinksPanel):
            self._open("region")


def live_map(
    tab: TabState,
    loaded: Loaded,
    scene: Scene,
    share: float,
    on_event: Callable[[Any], None] | None = None,
    train_further: Callable[[], None] | None = None,
    **extras: Any,
) -> None:
    """The tracked run's map with its play bar, in this share of the room below the cards."""
    tracker, shown = tab.tracker, tab.tracker.shown
    messages = 130 if shown.failure else 70 if shown.stop_reason else 0
    node_map(
        "map",
        below_cards(share, 45 + messages),
        on_event,
        scene,
        shown.coords,
        loaded.sample,
        **{"note": shown.note} | extras,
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
