"""The Sweep page's sidebar: what to vary, or what to find good settings for."""

from dataclasses import replace
from functools import partial

import streamlit as st

from sdne_core.settings.evaluation import TASKS, VALIDATION_TASKS
from sdne_ui.components.controls import choice, controlled, setting_control
from sdne_ui.state.choices import SweepChoice
from sdne_ui.state.plans import NOTHING, SEARCHED, SweepPlan
from sdne_ui.state.tab import TabState


def axes_form(tab: TabState, plan: SweepPlan) -> None:
    specs, chosen = tab.view.run.settings.specs(), [*plan.texts, NOTHING]
    titles = {name: specs[name].label for name in plan.names}

    def set_axis(axis: str, name: str) -> None:
        swapped = {"down_values": ""} if axis == "across" and name == chosen[1] else {}
        tab.edit("sweep", **{axis: name, f"{axis}_values": ""}, **swapped)

    def set_values(axis: str, text: str) -> None:
        tab.edit("sweep", **{f"{axis}_values": text})

    for axis, name in zip(("across", "down"), chosen, strict=False):
        left, right = st.columns([1, 1.3])
        with left:
            choice(st.selectbox, axis.title(), axis, titles, name, partial(set_axis, axis))
        if name != NOTHING:
            with right:
                change = partial(set_values, axis)
                controlled(st.text_input, "Values", f"{axis}-values", plan.texts[name], change)
        titles = {key: title for key, title in titles.items() if key != name} | {NOTHING: NOTHING}
    spec, seeds = SweepChoice.specs()["seeds"], tab.view.sweep.seeds
    setting_control(spec, "seeds", seeds, lambda seeds: tab.edit("sweep", seeds=seeds))


def search_form(tab: TabState, plan: SweepPlan) -> None:
    if not SEARCHED.keys() <= tab.view.run.settings.specs().keys():
        return
    labelled = plan.loaded.graph.labels
    tasks = {TASKS[task]: task for task in VALIDATION_TASKS if labelled or task != "classification"}
    shown = next((title for title, task in tasks.items() if task == tab.view.sweep.task), None)
    text = "Tries 16 pairs of α and β on a validation split. The other settings stay Explore's."
    title = st.selectbox("Task", list(tasks), list(tasks).index(shown) if shown else 0, help=text)

    def search() -> None:
        (across, across_values), (down, down_values) = SEARCHED.items()
        values = {"across_values": across_values, "down_values": down_values}
        tab.edit("sweep", task=tasks[title], across=across, down=down, score="", **values)
        tab.edit("sweep", started=replace(plan, view=tab.view).key, stopped="")

    st.button("Find good settings", on_click=search)
    if tab.view.sweep.task:
        st.button(
            "Back to a plain sweep", on_click=partial(tab.edit, "sweep", task=None), type="tertiary"
        )
