"""The page's own components: the map, charts, the transport bar and the contact sheet.

Each is keyed and updated in place, so it neither flickers nor loses its zoom. The scripts are in
static/, those of the map in sdne_core/figures/static/, and plotly.js comes from the plotly package.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from threading import Lock
from time import time_ns
from typing import Any

import numpy as np
import streamlit as st
from cachetools import LRUCache, cached

from sdne_core.figures.colouring import Colouring
from sdne_core.figures.map_data import MapData, colour_data, coords_data, data_address, map_data
from sdne_core.figures.scene import Scene
from sdne_ui.components.served import served, static_files

_INLINE_UP_TO_BYTES = 100_000
_MOUNT = """
export default function (component) {
  const script = new URL(component.data.base + "mount.js", document.baseURI);
  const module = import(script);
  module.then(({ mount }) => mount(component));
  return () => module.then(({ unmount }) => unmount(component.parentElement));
}
"""


@cache
def page_style() -> str:
    return "".join(path.read_text("utf-8") for path in static_files("*.css"))


def _mount(view: str, key: str, on_event: Callable[[Any], None] | None = None, **data: Any) -> None:
    def forward() -> None:
        if on_event and (event := st.session_state.get(key, {}).get("event")) is not None:
            on_event(event)

    component = st.components.v2.component("sdne_view", js=_MOUNT, isolate_styles=False)
    stamped = {"view": view, "stamp": _stamp(key, data), **served()[1], **data}
    component(key=key, data=stamped, on_event_change=forward)


def _stamp(key: str, data: dict[str, Any]) -> int:
    """Rises whenever the data changes. While scripts load, batches can arrive out of order."""
    stamps = st.session_state.setdefault("stamps", {})
    earlier, stamp = stamps.get(key, (None, 0))
    if earlier != data:
        stamp = max(stamp + 1, time_ns() // 1_000_000)
        stamps[key] = (data, stamp)
    return stamp


def _sent(data: MapData) -> dict[str, Any]:
    served()[0].add(data.files)
    return data.content


@cached(LRUCache(32), key=id, lock=Lock())
def _packed(coords: np.ndarray) -> tuple[MapData, np.ndarray]:
    """The array is kept too, so that no other one takes its id."""
    return coords_data(coords), coords


def send_coords(coords: np.ndarray | None) -> dict[str, Any] | None:
    """A small map travels in the message itself, which saves each live frame a request."""
    if coords is None:
        return None
    data = _packed(coords)[0]
    (content,) = data.files.values()
    if len(content) > _INLINE_UP_TO_BYTES:
        return _sent(data)
    return data.content | {"file": data_address(content)}


def page(**data: Any) -> None:
    """See static/page.js."""
    _mount("page", "page setup", **data)


def node_map(
    key: str,
    height: str,
    on_event: Callable[[Any], None] | None,
    scene: Scene,
    coords: np.ndarray | None,
    sample: np.ndarray | None = None,
    **extras: Any,
) -> None:
    """`coords` are of all nodes, or of those in `sample`. map.js has the extras and the events."""
    data = map_data(scene)
    if sample is not None:
        data.content["sample"] = data.array(sample, "uint32")
    _mount("map", key, on_event, height=height, coords=send_coords(coords), **_sent(data) | extras)


def map_parts(scene: Scene, coords: np.ndarray) -> dict[str, Any]:
    """What differs on the map of another run. The page fetches its files ahead."""
    data = map_data(scene)
    parts = {key: data.content[key] for key in ("captions", "colours", "sizes", "passing")}
    data.content = parts | {"coords": data.include(_packed(coords)[0])}
    return _sent(data)


def markup(role: str, html: str, **data: Any) -> None:
    """HTML that a slider's preview can replace."""
    _mount("markup", role, role=role, html=html, **data)


def sliders(on_event: Callable[[Any], None], key: str = "sliders", **data: Any) -> None:
    """sliders.js and previews.js have the data and the events."""
    _mount("sliders", key, on_event, **data)


@dataclass(frozen=True)
class Pick:
    """A line of a list, with a bar behind it for a share."""

    key: str
    text: str
    value: str
    bar: float = 0
    marked: bool = False


def pick_list(
    key: str,
    lines: Sequence[Pick],
    on_pick: Callable[[str], None],
    height: str = "50vh",
    searchable: bool = False,
) -> None:
    """`on_pick` gets the key of the line that was clicked."""
    plain = [vars(line) | {"bar": round(float(line.bar), 3)} for line in lines]
    _mount("picks", f"picks {key}", on_pick, lines=plain, height=height, searchable=searchable)


def chart(
    key: str,
    figure: dict[str, Any],
    height: str,
    on_click: Callable[[Any], None] | None = None,
    **data: Any,
) -> None:
    """`on_click` gets the clicked point's customdata."""
    _mount("chart", key, on_click, figure=figure, height=height, **data)


def transport(key: str, on_event: Callable[[Any], None], **data: Any) -> None:
    """Events are {"do": "play" | "pause" | "restart" | "further"} and {"do": "seek", "to": n}."""
    _mount("transport", key, on_event, **data)


def column_table(key: str, on_event: Callable[[Any], None], **data: Any) -> None:
    """Events are {"column": n, "role": text} and {"column": n, "name": text}."""
    _mount("columns", key, on_event, **data)


def contact_sheet(
    key: str,
    on_click: Callable[[Any], None],
    colouring: Colouring | None,
    sample: np.ndarray,
    **data: Any,
) -> None:
    """A grid of small maps of the nodes in `sample`. The event is {"cell": number}."""
    shared = MapData()
    colours = colouring and shared.include(colour_data(colouring))
    shared.content = {"colours": colours, "sample": shared.array(sample, "uint32")}
    _mount("sheet", key, on_click, **_sent(shared), **data)
