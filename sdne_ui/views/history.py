"""The visitor's past runs on one graph: to name, pin and choose for comparison."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from sdne_core.jobs.requests import Draw, Loaded
from sdne_core.settings.base import public_name
from sdne_core.settings.maps import PROJECTIONS, MapSettings
from sdne_core.settings.methods import BASELINES, METHODS, compared_settings, method_name
from sdne_core.settings.sdne import SLIDERS, SDNESettings
from sdne_ui.controls import controlled
from sdne_ui.desk import Desk
from sdne_ui.server import visitor
from sdne_ui.views.scores import SCORES
from sdne_ui.visitor import PastRun

MOST_COMPARED = 4


def describe(draw: Draw) -> str:
    settings = draw.train.settings
    texts = settings.changed_text() | draw.settings.changed_text()
    parts = [METHODS[method_name(settings)].title]
    if isinstance(settings, SDNESettings):
        parts = [f"α {settings.alpha:g}", f"β {settings.beta:g}", f"ν {settings.nu:g}"]
    parts += [
        f"{public_name(k)} {text}" for k, text in texts.items() if k not in (*SLIDERS, "projection")
    ]
    return " · ".join([*parts, PROJECTIONS[draw.settings.projection]])


def runs_on(desk: Desk) -> list[PastRun]:
    return [run for run in visitor().history if run.draw.train.load == desk.load]


def choose_runs(desk: Desk) -> list[PastRun]:
    """By default the latest two, and for a newcomer the present run beside one with a larger α."""
    desk.compared = [run for run in desk.compared if run in runs_on(desk)]
    if not desk.compared or len(runs_on(desk)) < 2:
        visitor().remember(desk.dataset, desk.draw, {})
        if len(runs_on(desk)) < 2:
            alpha = min(15 * desk.settings.alpha, 100) or 1
            other = replace(
                desk.draw.train, settings=replace(desk.settings, alpha=alpha, changes=())
            )
            visitor().remember(desk.dataset, replace(desk.draw, train=other), {})
        desk.compared = runs_on(desk)[-2:]
    runs = {run.number: run for run in runs_on(desk)}
    controlled(
        st.multiselect,
        "Runs to compare",
        "compared",
        [run.number for run in desk.compared],
        lambda numbers: setattr(desk, "compared", [runs[n] for n in numbers if n in runs]),
        options=list(runs),
        format_func=lambda number: f"{runs[number].title}: {describe(runs[number].draw)}",
        max_selections=MOST_COMPARED,
        label_visibility="collapsed",
    )
    return desk.compared


def add_runs(desk: Desk, loaded: Loaded) -> None:
    def add(*draws: Draw, replacing: bool = False) -> None:
        added = [visitor().remember(desk.dataset, draw, {}) for draw in draws]
        kept = [] if replacing else [run for run in desk.compared if run not in added]
        desk.compared = [*kept, *added][-MOST_COMPARED:]

    first = desk.compared[0].draw if desk.compared else desk.draw
    both = [replace(first, settings=MapSettings(projection=name)) for name in ("tsne", "umap")]
    st.button(
        "t-SNE against UMAP",
        on_click=lambda: add(*both, replacing=True),
        width="stretch",
        help="Two maps of the first run.",
    )
    st.caption("Add a baseline")
    for name in BASELINES:
        settings = compared_settings(name, desk.settings)
        refusal = settings.refusal(loaded.graph.n_nodes, loaded.graph.n_edges)
        draw = replace(first, train=replace(first.train, settings=settings))
        st.button(
            METHODS[name].title,
            on_click=add,
            args=[draw],
            disabled=bool(refusal),
            help=refusal,
            width="stretch",
        )


def history_table(desk: Desk) -> None:
    runs = runs_on(desk)[::-1]
    table = pd.DataFrame(
        {"Name": run.title, "Pinned": run.pinned, "Settings": describe(run.draw)}
        | {card.title: run.scores[name] for name, card in SCORES.items() if name in run.scores}
        for run in runs
    )
    # A new key after each edit, since the editor would apply old edits to rows that have moved.
    key = f"history-{hash(tuple((run.number, run.name, run.pinned) for run in runs))}"

    def edit() -> None:
        for row, cells in st.session_state[key]["edited_rows"].items():
            runs[row].name = (cells.get("Name", runs[row].name) or "").strip()[:60]
            runs[row].pinned = cells.get("Pinned", runs[row].pinned)

    numbers = {
        card.title: st.column_config.NumberColumn(format="%.3f", help=card.help)
        for card in SCORES.values()
    }
    fixed = [name for name in table if name not in ("Name", "Pinned")]
    st.data_editor(
        table, hide_index=True, disabled=fixed, column_config=numbers, key=key, on_change=edit
    )
    st.caption(
        "Double-click a name to change it. The latest 50 runs are kept, and all that are pinned "
        "or named."
    )
