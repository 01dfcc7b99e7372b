"""The strip above the map: projection, colours, playback and downloads."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from sdne_core.figures.style import Marks
from sdne_core.jobs.requests import Loaded
from sdne_core.settings.base import NetworkSettings
from sdne_core.settings.maps import PROJECTIONS, USED_BY
from sdne_ui.components.controls import choice, controlled, segments
from sdne_ui.components.text import caption
from sdne_ui.explore.downloads import downloads
from sdne_ui.explore.map_choices import MapChoices
from sdne_ui.shell.graph_picker import run_controls
from sdne_ui.state.playback import SPEEDS
from sdne_ui.state.tab import TabState


def toolbar(tab: TabState, loaded: Loaded, choices: MapChoices, marks: Callable[[], Marks]) -> None:
    projection = tab.view.run.map_settings.projection
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="toolbar"):
        project = partial(tab.change_run, "map_settings", "projection")
        segments("Projection", "projection", PROJECTIONS, projection, project)
        choices.select_colour()
        with st.popover("Map"):
            choices.controls()
            run_controls(tab, "map_settings", USED_BY[projection])
            caption("Changing the map does not train again.")
        with st.popover("Playback"):
            _playback(tab)
        st.space("stretch")
        # Drawn only while open, so that it speaks of the step that is on show by then.
        with st.popover("Download", key="downloads", on_change="rerun") as menu:
            if menu.open:
                downloads(tab, loaded, lambda: (choices.style, marks()))


def _playback(tab: TabState) -> None:
    tracker, settings = tab.tracker, tab.view.run.settings
    choice(st.radio, "Speed", "speed", SPEEDS, tracker.speed, tracker.set_speed)
    pause = partial(setattr, tracker, "start_paused")
    controlled(st.toggle, "Start paused", "start-paused", tracker.start_paused, pause)
    if isinstance(settings, NetworkSettings) and settings.adjustable:
        text = "A slider then changes the model from the epoch on show, and does not restart it."
        keep = partial(setattr, tab, "keep_training")
        controlled(st.toggle, "Keep training", "keep-training", tab.keep_training, keep, help=text)
