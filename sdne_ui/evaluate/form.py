"""The Evaluate page's sidebar: which methods, and which experiments."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from sdne_core.settings.methods import COMPARED, method_title
from sdne_ui.components.controls import controlled, setting_control
from sdne_ui.components.text import caption
from sdne_ui.shell.navigation import go_to
from sdne_ui.state.plans import EvaluationPlan
from sdne_ui.state.tab import TabState


def methods_form(tab: TabState, plan: EvaluationPlan) -> None:
    view = tab.view

    def tick(name: str, wanted: bool) -> None:
        others = set(tab.view.evaluation.methods) - {name}
        tab.edit("evaluation", methods=(*others, *[name] * wanted))

    if plan.given:
        spec, on = view.evaluation.specs()["vectors"], view.evaluation.vectors
        change = lambda on: tab.edit("evaluation", vectors=on)  # noqa: E731
        controlled(st.checkbox, spec.label, "method-vectors", on, change, help=spec.help)
        caption(", ".join(plan.given))
    if not plan.loaded.graph.n_edges:
        caption("With no links, only classes can be scored, and no other method can be fitted.")
        return
    for name in COMPARED:
        refusal = plan.refusal(name)
        with st.container(
            horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"
        ):
            ticked = name in view.evaluation.methods
            controlled(
                st.checkbox, method_title(name), f"method-{name}", ticked, partial(tick, name)
            )
            text = "See its map beside SDNE's."
            if st.button("map", f"map-{name}", text, type="tertiary", disabled=bool(refusal)):
                pair = (
                    replace(view.run, settings=plan.settings_of(k)) for k in (COMPARED[0], name)
                )
                go_to("compare", view.comparing(*pair))
        if refusal:
            caption(refusal)
    caption(f"Settings are Explore's, and each fit gets one dimension. This takes {plan.cost}.")


def protocol_form(tab: TabState, plan: EvaluationPlan) -> None:
    def change(name: str, value: Any) -> None:
        tab.edit("protocol", **{name: value})

    with st.expander("Protocol"):
        for name, spec in tab.view.protocol.specs().items():
            if spec.applies(plan.loaded.graph.extras):
                value = getattr(tab.view.protocol, name)
                setting_control(spec, f"protocol-{name}", value, partial(change, name))
