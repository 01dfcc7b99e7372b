"""Which runs stand side by side, and the visitor's past runs on this graph."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from sdne_core.evaluation.scores import SCORES
from sdne_core.figures.sliders import stops_of
from sdne_core.jobs.requests import Loaded
from sdne_core.settings.base import public_name
from sdne_core.settings.maps import PROJECTIONS, MapSettings
from sdne_ui.components.controls import choice
from sdne_ui.components.text import caption
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import MOST_COMPARED, RunChoice, View
from sdne_ui.state.visitor import MOST_UNPINNED, PastRun


def describe(run: RunChoice) -> str:
    """Its method, the settings that weigh its loss, and any others that are not the default."""
    settings, specs = run.settings, run.settings.specs()
    texts = settings.changed_text() | run.map_settings.relevant().changed_text()
    weights = [slider.setting for slider in run.method.sliders if slider.colour]
    parts = [f"{specs[name].label} {settings.text()[name]}" for name in weights]
    parts += [
        f"{public_name(k)} {v}"
        for k, v in texts.items()
        if k not in (*weights, "projection", "vectors")
    ]
    return " · ".join([settings.title, *parts, PROJECTIONS[run.map_settings.projection]])


def compared_runs(view: View) -> tuple[RunChoice, ...]:
    """By default the previous run and this one, or this one beside another stop of its slider."""
    if view.compared:
        return view.compared
    if view.previous:
        return view.previous, view.run
    settings = view.run.settings
    if not settings.method.refits:
        maps = (MapSettings(projection=name) for name in ("tsne", "pca"))
        return tuple(replace(view.run, map_settings=each) for each in maps)
    name = settings.method.sliders[0].setting
    stops = list(stops_of(settings.specs()[name], settings.latest(name)))
    far = stops[(stops.index(settings.latest(name)) + len(stops) // 3) % len(stops)]
    return view.run, replace(view.run, settings=settings.restarted(**{name: far}))


def past_runs(tab: TabState) -> dict[RunChoice, PastRun]:
    history = list(tab.visitor.history.items())
    return {run: past for run, past in history if run.same_graph(tab.view.run)}


def choose_runs(tab: TabState) -> None:
    runs, past = compared_runs(tab.view), past_runs(tab)
    names = {run: past[run].name if run in past else "" for run in (*runs, *past)}
    choice(
        st.multiselect,
        "Runs to compare",
        "compared",
        {run: ": ".join(filter(None, [name, describe(run)])) for run, name in names.items()},
        list(runs),
        lambda chosen: tab.do(lambda view: view.comparing(*chosen)),
        max_selections=MOST_COMPARED,
        label_visibility="collapsed",
    )


def add_runs(tab: TabState, loaded: Loaded) -> None:
    runs = compared_runs(tab.view)
    first = runs[0]

    def show(*chosen: RunChoice) -> None:
        tab.do(lambda view: view.comparing(*chosen))

    both = [replace(first, map_settings=MapSettings(projection=name)) for name in ("tsne", "umap")]
    text = "Two maps of the first run."
    st.button("t-SNE against UMAP", on_click=show, args=both, width="stretch", help=text)
    st.caption("Add a method, at the first run's dimension")
    for number, settings in enumerate(tab.offered_settings(first)):
        method = settings.method
        if method.graph_kind == first.method.graph_kind and settings.title != first.settings.title:
            refusal = settings.refusal(loaded.graph.n_nodes, loaded.graph.n_edges)
            st.button(
                method.title,
                key=f"add {number}",
                on_click=show,
                args=[*runs, replace(first, settings=settings)],
                disabled=bool(refusal),
                help=refusal,
                width="stretch",
            )
            if not method.refits:
                caption(settings.title)


def history_table(tab: TabState) -> None:
    runs = list(past_runs(tab).items())[::-1]
    known = [kind for key, kind in SCORES.items() if any(key in past.scores for _, past in runs)]
    table = pd.DataFrame(
        {"Name": past.name, "Pinned": past.pinned, "Settings": describe(run)}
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
