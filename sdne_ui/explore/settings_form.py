"""The sidebar of a run under its sliders: its switches, presets, method and other settings."""

from collections.abc import Collection
from functools import partial

import streamlit as st

from sdne_ui.components.controls import controlled, segments
from sdne_ui.explore.method_choice import method_choice
from sdne_ui.shell.graph_picker import run_controls
from sdne_ui.state.tab import TabState

_LAST = ("random_state", "device")


def settings_form(tab: TabState, extras: Collection[str]) -> None:
    """`extras` are the graph's, and say which settings apply."""
    settings = tab.view.run.settings
    method = settings.method
    specs = {name: spec for name, spec in settings.specs().items() if spec.applies(extras)}
    for switch in (each for each in method.switches if each.setting in specs):
        spec, key = specs[switch.setting], f"switch-{switch.setting}"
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
            elsewhere |= {each.setting for each in method.switches if each.on is True}
            names = [name for name in specs if name not in elsewhere]
            run_controls(tab, "settings", [*names, *filter(settings.specs().get, _LAST)])


def _turn(tab: TabState, name: str, values: dict[bool, object], on: bool) -> None:
    tab.change_run("settings", name, values[on])
