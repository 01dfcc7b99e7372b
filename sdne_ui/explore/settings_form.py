"""The sidebar of a run under its sliders: its switches, presets, method and other settings."""

from functools import partial

import streamlit as st

from sdne_ui.components.controls import controlled, segments
from sdne_ui.explore.method_choice import method_choice
from sdne_ui.shell.graph_picker import run_controls
from sdne_ui.state.tab import TabState

_LAST = ("random_state", "device")


def settings_form(tab: TabState) -> None:
    settings = tab.view.run.settings
    method = settings.method
    for switch in method.switches:
        spec, key = settings.specs()[switch.setting], f"switch-{switch.setting}"
        values = {True: switch.on, False: spec.default}
        turn = partial(_turn, tab, switch.setting, values)
        shown = getattr(settings, switch.setting) == switch.on
        controlled(st.toggle, switch.label, key, shown, turn, help=spec.help)
    if presets := settings.presets():
        segments(
            "Preset",
            "preset",
            {preset: title for title, preset in presets.items()},
            settings,
            lambda preset: tab.do(lambda view: view.with_settings(preset)),
            help="Links is for predicting missing links. Paper is the network as published.",
            width="stretch",
            required=False,
        )
    method_choice(tab)
    with st.expander("Advanced", key="advanced", on_change="rerun") as advanced:
        if advanced.open:
            elsewhere = {
                "changes",
                "vectors",
                *_LAST,
                *(slider.setting for slider in method.sliders),
            }
            names = [name for name in settings.specs() if name not in elsewhere]
            run_controls(tab, "settings", [*names, *filter(settings.specs().get, _LAST)])


def _turn(tab: TabState, name: str, values: dict[bool, object], on: bool) -> None:
    tab.change_run("settings", name, values[on])
