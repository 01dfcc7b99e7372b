"""The sidebar of a run: its method, and the sliders, formula and settings that this declares."""

from functools import partial

import streamlit as st

from sdne_core.settings.base import ModelSettings
from sdne_ui.components.controls import segments, setting_control
from sdne_ui.explore.method_choice import method_choice
from sdne_ui.shell.graph_picker import run_controls
from sdne_ui.state.tab import TabState

_LAST = ("random_state", "device")


def settings_form(tab: TabState) -> None:
    settings = tab.view.run.settings
    method = settings.method
    for slider in method.sliders:
        name, spec = slider.setting, settings.specs()[slider.setting]
        label = " · ".join(filter(None, [spec.label, slider.purpose]))
        change = partial(tab.change_run, "settings", name)
        with st.container(key=f"term-{slider.colour}-{name}"):
            setting_control(spec, f"{method.name}-{name}", settings.latest(name), change, label)
    if method.terms:
        st.html(formula(settings))
    if presets := settings.presets():
        segments(
            "Preset",
            "preset",
            {preset: title for title, preset in presets.items()},
            settings,
            lambda preset: tab.do(lambda view: view.with_settings(preset)),
            help="Links is for predicting missing links. Paper is the network as published.",
            width="stretch",
            label_visibility="visible",
            required=False,
        )
    method_choice(tab)
    with st.expander("Advanced", key="advanced", on_change="rerun") as advanced:
        if advanced.open:
            elsewhere = {"changes", *_LAST, *(slider.setting for slider in method.sliders)}
            names = [name for name in settings.specs() if name not in elsewhere]
            run_controls(tab, "settings", [*names, *filter(settings.specs().get, _LAST)])


def formula(settings: ModelSettings) -> str:
    """The loss as HTML, with each term in its colour and the sliders' values in their places."""
    values = {name: settings.latest(name) for name in settings.specs()}
    terms = (
        f'<span class="{term.colour}">'
        + (f"<b>{values[term.weight]:g}</b>·" if term.weight else "")
        + f"{term.symbol.format(**values)}</span>"
        for term in settings.method.terms
    )
    return f'<div class="formula">L = {" + ".join(terms)}</div>'
