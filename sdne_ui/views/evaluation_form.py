"""The Evaluate page's sidebar: which methods, and which experiments."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from sdne_core.errors import InputError
from sdne_core.evaluation.records import method_title
from sdne_core.jobs.requests import Draw, Loaded, Train
from sdne_core.settings.cost import LONG_SECONDS, Cost, training_cost
from sdne_core.settings.methods import COMPARED, compared_settings
from sdne_ui.controls import controlled, setting_control
from sdne_ui.desk import Desk
from sdne_ui.text import caption
from sdne_ui.views.evaluating import Evaluation
from sdne_ui.views.saved import open_run


def evaluation_form(desk: Desk, loaded: Loaded) -> Evaluation:
    """A quick evaluation starts by itself. A long one says what it will take, and waits."""
    evaluation: Evaluation = st.session_state.setdefault("evaluation", Evaluation())
    size = (loaded.graph.n_nodes, loaded.graph.n_edges)
    fits, costs = 2 + len(evaluation.settings.removed_shares), []

    def toggle(method: str, wanted: bool) -> None:
        evaluation.methods = [
            m for m in COMPARED if (wanted if m == method else m in evaluation.methods)
        ]

    for method in COMPARED:
        settings = compared_settings(method, desk.settings)
        refusal = settings.refusal(*size)
        with st.container(
            horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
        ):
            chosen = method in evaluation.methods
            controlled(
                st.checkbox,
                method_title(method),
                f"method-{method}",
                chosen,
                partial(toggle, method),
            )
            if st.button(
                "map",
                key=f"map-{method}",
                type="tertiary",
                disabled=bool(refusal),
                help="See it as a map.",
            ):
                open_run(desk.dataset, Draw(Train(desk.load, settings), desk.draw.settings))
        if refusal:
            caption(refusal)
        elif chosen:
            costs.append(training_cost(settings, *size))
    cost = Cost(fits * sum(c.seconds for c in costs), max((c.bytes for c in costs), default=0))
    caption(f"SDNE has Explore's settings. This takes {cost}.")
    if evaluation.graph_key != desk.load.key:
        evaluation.graph_key, evaluation.running = desk.load.key, cost.seconds < 3 * LONG_SECONDS
    return evaluation


def protocol_controls(evaluation: Evaluation, desk: Desk) -> None:
    def change(name: str, value: Any) -> None:
        desk.problems = []
        try:
            evaluation.settings = replace(evaluation.settings, **{name: value})
        except InputError as error:
            desk.problems.append(str(error))

    with st.expander("Protocol"):
        for name, spec in evaluation.settings.specs().items():
            setting_control(
                spec, f"protocol-{name}", getattr(evaluation.settings, name), partial(change, name)
            )
