"""The top of every sidebar: which graph, and what it is."""

from collections.abc import Callable, Iterable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from sdne_core.datasets import DATASETS
from sdne_core.graph import Hypergraph
from sdne_core.jobs.requests import Loaded
from sdne_ui.components.controls import choice, setting_control
from sdne_ui.components.text import bullets, notice
from sdne_ui.shell.live import wait_for
from sdne_ui.shell.session import ask
from sdne_ui.state.tab import TabState


def pick_graph(tab: TabState) -> None:
    run, visitor = tab.view.run, tab.visitor
    kind = run.method.graph_kind
    titles = {
        key: f"{visitor.title(key)} (yours)"
        for key, own in list(visitor.graphs.items())
        if own.source.kind == kind
    }
    for name, card in DATASETS.items():
        if card.kind == kind:
            download = f" ⤓ {card.download_bytes / 1e6:.1f} MB"
            titles[name] = card.title + download * (not card.is_available())
    with st.sidebar:
        text = "⤓ marks what is downloaded on first use. Add your own on the Data page."
        choice(st.selectbox, kind.title(), "graph", titles, run.graph, tab.choose_graph, help=text)
        if run.generator:
            with st.expander("Generator"):
                run_controls(tab, "generator", run.generator.specs())


def run_controls(tab: TabState, group: str, names: Iterable[str]) -> None:
    """Controls for these of the run's `settings`, `map_settings` or `generator`."""
    settings = getattr(tab.view.run, group)
    for name in names:
        change = partial(tab.change_run, group, name)
        key = f"{type(settings).__name__}-{name}"
        setting_control(settings.specs()[name], key, getattr(settings, name), change)


def show_problems(tab: TabState) -> None:
    with st.container():
        for problem in tab.problems:
            notice(problem, "warning")


def open_graph(
    tab: TabState, about: DeltaGenerator | None = None, meanwhile: Callable[[], None] = lambda: None
) -> Loaded:
    """The view's graph. Until it is there, the page shows why not and stops."""
    show_problems(tab)
    job = ask("graph", tab.draw.train.load)
    if not wait_for(job, "Loading the graph…"):
        meanwhile()
        st.stop()
    with about or st.sidebar:
        _about(tab.view.run.graph, job.result)
    return job.result


def _about(key: str, loaded: Loaded) -> None:
    graph = loaded.graph
    links = f"{graph.n_edges:,} links"
    if isinstance(graph, Hypergraph):
        links = f"{len(graph.hyperedges):,} hyperedges"
    with st.popover(f"{graph.n_nodes:,} nodes · {links}", type="tertiary", key="about"):
        lines = []
        if card := DATASETS.get(key):
            lines = [
                f"Nodes: {card.nodes}",
                f"Links: {card.links}",
                f"Labels: {card.labels or 'none'}",
                f"Credit: {card.credit}",
            ]
        bullets([*lines, *graph.notes] or ["Read with nothing to report."])
