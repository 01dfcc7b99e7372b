"""The Sweep page's sidebar: what to vary, or what to find good settings for."""

from dataclasses import replace
from math import prod
from typing import Any

import streamlit as st

from sdne_core.errors import InputError
from sdne_core.jobs.requests import Loaded
from sdne_core.settings.cost import LONG_SECONDS, Cost, map_cost, training_cost
from sdne_core.settings.evaluation import TASKS, VALIDATION_TASKS
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import PRESETS, SWEPT, SDNESettings
from sdne_ui.desk import Desk
from sdne_ui.text import caption, notice
from sdne_ui.views.sweeping import Plan

_USUAL_VALUES = {
    "alpha": "0, 1, 10, 50",
    "beta": "2, 5, 12, 30",
    "nu": "0, 3, 30, 200",
    "dimension": "2, 8, 32, 128",
    "depth": "1, 2, 3",
}
_SEARCHED = {"alpha": [0.02, 0.2, 1.0, 3.0], "beta": [3.0, 5.0, 8.0, 12.0]}
_MOST_VALUES, _MOST_SEEDS = 8, 10


def sweep_form(desk: Desk, loaded: Loaded) -> Plan | None:
    """The plan on show. A quick first sweep starts by itself, so the page opens on a result."""
    plan: Plan | None = st.session_state.get("plan")
    plan = plan if plan and plan.load == desk.load else None
    specs = SDNESettings.specs()
    axes: dict[str, list[Any]] = {}
    try:
        for label, usual in (("Across", "alpha"), ("Down", "beta")):
            left, right = st.columns([1, 1.3])
            choices = [name for name in SWEPT if name not in axes] + ["nothing"] * bool(axes)
            name = left.selectbox(
                label,
                choices,
                choices.index(usual) if usual in choices else 0,
                format_func=lambda name: specs[name].label if name in specs else name,
                key=f"sweep-{label}",
                persist_state="session",
            )
            if name in specs:
                text = right.text_input(
                    "Values", _USUAL_VALUES[name], key=f"sweep-{name}", persist_state="session"
                )
                axes[name] = _values(name, text)
    except InputError as error:
        notice(error, "error")
        return plan
    seeds = st.slider("Seeds", 1, _MOST_SEEDS, 2, key="sweep-seeds", persist_state="session")
    n, edges = loaded.graph.n_nodes, loaded.graph.n_edges
    one = training_cost(desk.settings, n, edges)
    cells = prod(map(len, axes.values()))
    cost = Cost(cells * (seeds * one.seconds + map_cost(MapSettings(), n).seconds), 2 * one.bytes)
    caption(f"{cells * seeds} runs, {cost}. The other settings are Explore's.")

    with st.container(horizontal=True):
        first_visit = "plan" not in st.session_state and cost.seconds < 2 * LONG_SECONDS
        if st.button("Run sweep", type="primary") or first_visit:
            plan = Plan(desk.dataset, desk.load, desk.settings, axes, seeds, None)
        stop = st.empty()
    tasks = [task for task in VALIDATION_TASKS if loaded.graph.labels or task != "classification"]
    task = st.selectbox(
        "Task",
        tasks,
        format_func=TASKS.__getitem__,
        help="Tries 16 pairs of α and β on a validation split.",
    )
    if st.button("Find good settings"):
        base = replace(desk.settings, nu=PRESETS["links" if task == "links" else "default"].nu)
        plan = Plan(desk.dataset, desk.load, base, _SEARCHED, seeds, task)
    if plan and len(plan.outcomes) < len(plan.runs):
        label = "Stop" if plan.running else "Go on"
        stop.button(label, on_click=setattr, args=[plan, "running", not plan.running])
    st.session_state.plan = plan
    return plan


def _values(name: str, text: str) -> list[Any]:
    spec = SDNESettings.specs()[name]
    values = {spec.check(name, word) for word in text.replace(",", " ").replace(";", " ").split()}
    if not 0 < len(values) <= _MOST_VALUES or None in values:
        raise InputError(
            f"Give from 1 to {_MOST_VALUES} numbers for {name}. `sdne sweep` takes more."
        )
    return sorted(values)
