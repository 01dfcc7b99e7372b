"""The strip above the map: projection, colours, playback and downloads."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from sdne_core.figures.colouring import Colouring
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Draw, Export
from sdne_core.pipeline.reproduce import command, python_lines
from sdne_core.settings.exports import EXPORTS
from sdne_core.settings.maps import PROJECTIONS, USED_BY
from sdne_ui.controls import attribute, controlled
from sdne_ui.desk import Desk
from sdne_ui.playback import SPEEDS
from sdne_ui.scenery import colouring_name
from sdne_ui.server import pool, visitor
from sdne_ui.text import caption
from sdne_ui.views.colours import ColourChoice
from sdne_ui.views.sidebar import controls


def toolbar(desk: Desk, colours: ColourChoice) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        controlled(
            st.segmented_control,
            "Projection",
            f"projection-{desk.hyper}",
            desk.map_settings.projection,
            partial(desk.change, "map_settings", "projection"),
            options=list(PROJECTIONS),
            format_func=PROJECTIONS.get,
            required=True,
            label_visibility="collapsed",
        )
        colours.select()
        with st.popover("Map"):
            attribute(st.toggle, "Draw links", desk, "links", f"links-{desk.hyper}")
            controls(desk, "map_settings", USED_BY[desk.map_settings.projection])
            caption("Changing the map does not train again.")
        with st.popover("Playback"):
            _playback(desk)
        st.space("stretch")
        with st.popover("Download"):
            downloads(desk.draw, colours.colouring(), f"desk-{desk.hyper}")


def _playback(desk: Desk) -> None:
    follower = desk.follower
    controlled(
        st.radio,
        "Speed",
        f"speed-{desk.hyper}",
        next(name for name, speed in SPEEDS.items() if speed == follower.speed),
        lambda name: follower.set_speed(SPEEDS[name]),
        options=list(SPEEDS),
    )
    attribute(st.toggle, "Start paused", follower, "start_paused", f"paused-{desk.hyper}")
    if not desk.hyper:
        text = "A slider then changes the model from the epoch on show, and does not restart it."
        attribute(st.toggle, "Keep training", desk, "keep_training", "keep-training", help=text)


def downloads(draw: Draw, colouring: Colouring | None, key: str) -> None:
    kind = st.selectbox(
        "File",
        list(EXPORTS),
        format_func=lambda name: f"{EXPORTS[name].title} · {name}",
        key=f"export-{key}",
        width=420,
    )
    st.download_button(
        f"Download {kind}",
        exporter(draw, kind, colouring),
        kind,
        on_click="ignore",
        type="primary",
        key=f"download-{key}",
    )
    caption("To get this run again:")
    arguments = (draw.train.load.source, draw.train.settings, draw.settings)
    for write, language in ((command, "bash"), (python_lines, "python")):
        st.code(write(*arguments, lambda path: path.name), language, wrap_lines=True, width=420)


def exporter(draw: Draw, kind: str, colouring: Colouring | None = None) -> Callable[[], bytes]:
    """A function that makes the file, for when the button is pressed."""
    colouring = colouring if kind.startswith("map.") else None
    request = Export(draw, kind, colouring_name(colouring) if colouring else "", colouring)
    return partial(pool().answer, visitor().token, request, Lane.QUICK)
