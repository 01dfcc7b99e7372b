"""Which runs stand side by side, and the visitor's past runs."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from sdne_core.datasets import DATASETS
from sdne_core.evaluation.scores import SCORES
from sdne_core.figures.sliders import stops_of
from sdne_core.jobs.requests import Loaded
from sdne_core.settings.base import public_name
from sdne_core.settings.maps import PROJECTIONS, MapSettings
from sdne_core.settings.methods import usual_method
from sdne_ui.components.controls import choice
from sdne_ui.explore.method_choice import offered_title
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import MOST_COMPARED, RunChoice, View
from sdne_ui.state.visitor import MOST_UNPINNED, PastRun, Visitor

# For each extra of a graph: a button, and the runs that it compares. None is the default value.
_SIDE_BY_SIDE: dict[str, tuple[str, dict[str, object]]] = {
    "features": ("Links, features and both", {"Links only": 0, "Features only": 1, "Both": None}),
    "direction": ("Undirected against directed", {"Undirected": False, "Directed": True}),
}


def side_by_side(run: RunChoice, extras: Collection[str]) -> dict[str, dict[RunChoice, str]]:
    """By their button: this run with and without each extra of its graph, and their titles."""
    offers = {}
    for name, spec in run.settings.specs().items():
        if spec.needs and spec.applies(extras):
            label, values = _SIDE_BY_SIDE[spec.needs]
            varied = {
                title: run.settings.restarted(**{name: spec.default if value is None else value})
                for title, value in values.items()
            }
            offers[label] = {replace(run, settings=each): title for title, each in varied.items()}
    return offers


def describe(run: RunChoice) -> str:
    """Its method, the settings that weigh its loss, and any others that are not the default."""
    settings, specs = run.settings, run.settings.specs()
    texts = settings.changed_text() | run.map_settings.relevant().changed_text()
    weights = [slider.setting for slider in run.method.sliders if slider.colour]
    parts = [f"{specs[name].label} {settings.text()[name]}" for name in weights]
    said = (*weights, "projection", "vectors")
    parts += [
        f"{public_name(name).replace('_', ' ')} {text}"
        for name, text in texts.items()
        if name not in said
    ]
    return " · ".join([settings.title, *parts, PROJECTIONS[run.map_settings.projection]])


def graph_title(visitor: Visitor, run: RunChoice, short: bool = False) -> str:
    """A part of a file is `short` with its column and value alone."""
    if own := visitor.graphs.get(run.graph):
        return own.part if short and own.part else visitor.title(run.graph)
    generator = run.generator.changed_text() if run.generator else {}
    return ", ".join([DATASETS[run.graph].title, *map(" ".join, generator.items())])


def compared_runs(view: View, linked: bool = True) -> tuple[RunChoice, ...]:
    """By default the previous run and this one, or this one beside another stop of its slider.

    Given vectors stand beside SDNE, or beside their own PCA if their graph is not `linked`.
    """
    if view.compared:
        return view.compared
    if view.previous:
        return view.previous, view.run
    settings = view.run.settings
    if not settings.method.refits and linked:
        return view.run, replace(view.run, settings=view.settings_of(usual_method("graph")))
    if not settings.method.refits:
        maps = (MapSettings(projection=name) for name in ("tsne", "pca"))
        return tuple(replace(view.run, map_settings=each) for each in maps)
    name = settings.method.sliders[0].setting
    stops = list(stops_of(settings.specs()[name], settings.latest(name)))
    far = stops[(stops.index(settings.latest(name)) + len(stops) // 3) % len(stops)]
    return view.run, replace(view.run, settings=settings.restarted(**{name: far}))


def past_runs(tab: TabState) -> dict[RunChoice, PastRun]:
    """Of every graph of this kind, since any of them may share nodes with this one."""
    kind, history = tab.view.run.method.graph_kind, list(tab.visitor.history.items())
    return {run: past for run, past in history if run.method.graph_kind == kind}


def _show(tab: TabState, *runs: RunChoice) -> None:
    tab.do(lambda view: view.comparing(*runs))


def choose_runs(tab: TabState, runs: tuple[RunChoice, ...]) -> None:
    past, own = past_runs(tab), tab.view.run
    several = not all(map(own.same_graph, runs))

    def title(run: RunChoice) -> str:
        graph = graph_title(tab.visitor, run) if several or not own.same_graph(run) else ""
        return ": ".join(
            filter(None, [past[run].name if run in past else "", graph, describe(run)])
        )

    choice(
        st.multiselect,
        "Runs to compare",
        "compared",
        {run: title(run) for run in (*runs, *sorted(past, key=own.same_graph, reverse=True))},
        list(runs),
        lambda chosen: _show(tab, *chosen),
        max_selections=MOST_COMPARED,
        label_visibility="collapsed",
    )


def add_runs(tab: TabState, runs: tuple[RunChoice, ...], loaded: Loaded) -> None:
    """`loaded` is the first run's graph."""
    first, show = runs[0], partial(_show, tab)
    both = [replace(first, map_settings=MapSettings(projection=name)) for name in ("tsne", "umap")]
    text = "Two maps of the first run."
    st.button("t-SNE against UMAP", on_click=show, args=both, width="stretch", help=text)
    for label, varied in side_by_side(first, loaded.graph.extras).items():
        st.button(label, on_click=show, args=list(varied), width="stretch")
    offered = [
        settings
        for settings in tab.offered_settings(first)
        if settings.method.graph_kind == first.method.graph_kind
        and offered_title(settings) != offered_title(first.settings)
    ]
    if given := {replace(first, settings=s): s.title for s in offered if not s.method.refits}:
        _adder("Add your vectors", given, partial(show, *runs))
    if first.method.refits:
        _adder("Add the first run on another graph", _elsewhere(tab, first), partial(show, *runs))
    if methods := [settings for settings in offered if settings.method.refits]:
        st.caption("Add a method" + ", at the first run's dimension" * first.method.refits)
    for settings in methods:
        refusal = settings.refusal(loaded.graph.n_nodes, loaded.graph.n_edges)
        st.button(
            settings.method.title,
            on_click=show,
            args=[*runs, replace(first, settings=settings)],
            disabled=bool(refusal),
            help=refusal,
            width="stretch",
        )


def _adder(label: str, titles: dict[RunChoice, str], add: partial[None]) -> None:
    choice(st.selectbox, label, label, titles, None, add, placeholder="Choose one")


def _elsewhere(tab: TabState, run: RunChoice) -> dict[RunChoice, str]:
    """The same settings on each other graph of its kind, the visitor's own first."""
    visitor, kind = tab.visitor, run.method.graph_kind
    keys = [key for key, own in list(visitor.graphs.items()) if own.source.has_links]
    keys += [name for name, card in DATASETS.items() if card.is_available()]
    openings = [visitor.find_graph(key) for key in keys if key != run.graph]
    return {
        replace(run, graph=each.graph, generator=each.generator): graph_title(visitor, each)
        for each in openings
        if each.method.graph_kind == kind
    }


def history_table(tab: TabState, shown: tuple[RunChoice, ...]) -> None:
    """The runs on the graphs that are on show."""
    graphs = (tab.view.run, *shown)
    runs = [pair for pair in past_runs(tab).items() if any(map(pair[0].same_graph, graphs))][::-1]
    several = not all(map(tab.view.run.same_graph, shown))
    known = [kind for key, kind in SCORES.items() if any(key in past.scores for _, past in runs)]
    table = pd.DataFrame(
        {"Name": past.name, "Pinned": past.pinned}
        | ({"Graph": graph_title(tab.visitor, run)} if several else {})
        | {"Settings": describe(run)}
        | {kind.title: past.scores.get(kind.key) for kind in known}
        for run, past in runs
    )
    # A new key after each edit, since the editor would apply old edits to rows that have moved.
    key = f"history-{hash(tuple((run, past.name, past.pinned) for run, past in runs))}"

    def edit() -> None:
        for row, cells in st.session_state[key]["edited_rows"].items():
            past = runs[row][1]
            past.name = (cells.get("Name", past.name) or "").strip()[:60]
            past.pinned = cells.get("Pinned", past.pinned)

    numbers = {
        kind.title: st.column_config.NumberColumn(format="%.3f", help=kind.help) for kind in known
    }
    fixed = [name for name in table if name not in ("Name", "Pinned")]
    st.data_editor(
        table,
        hide_index=True,
        disabled=fixed,
        column_config=numbers,
        key=key,
        on_change=edit,
        placeholder="–",
    )
    st.caption(
        f"Double-click a name to change it. The latest {MOST_UNPINNED} runs are kept, and all that "
        "are pinned or named."
    )
