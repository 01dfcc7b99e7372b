"""The page's own components: the map, charts, the transport bar and the contact sheet.

Each is keyed and updated in place, so it neither flickers nor loses its zoom. The scripts are in
static/, and plotly.js comes from the installed plotly package.
"""

from base64 import b64encode
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from time import time_ns
from typing import Any

import numpy as np
import streamlit as st
from streamlit.components.v1 import declare_component

STATIC = Path(__file__).parent / "static"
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
    return "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))


@st.cache_resource(show_spinner=False)
def _served() -> dict[str, str]:
    """Streamlit serves a component's folder. Its name changes with the files, for caches."""
    plotly = Path(str(files("plotly") / "package_data"))
    content = b"".join(path.read_bytes() for path in sorted(STATIC.glob("*.js")))
    size = (plotly / "plotly.min.js").stat().st_size
    scripts = declare_component(sha256(content).hexdigest()[:8], path=STATIC)
    library = declare_component(f"plotly{size}", path=plotly)
    return {
        "base": f"component/{scripts.name}/",
        "plotly": f"component/{library.name}/plotly.min.js",
    }


def _mount(view: str, key: str, on_event: Callable[[Any], None] | None = None, **data: Any) -> None:
    def forward() -> None:
        if on_event and (event := st.session_state[key].get("event")) is not None:
            on_event(event)

    component = st.components.v2.component("sdne_view", js=_MOUNT, isolate_styles=False)
    stamped = {"view": view, "stamp": _stamp(key, data), **_served(), **data}
    component(key=key, data=stamped, on_event_change=forward)


def _stamp(key: str, data: dict[str, Any]) -> int:
    """Rises whenever the data changes. While scripts load, batches can arrive out of order."""
    stamps = st.session_state.setdefault("stamps", {})
    earlier, stamp = stamps.get(key, (None, 0))
    if earlier != data:
        stamp = max(stamp + 1, time_ns() // 1_000_000)
        stamps[key] = (data, stamp)
    return stamp


def pack(values: Any, dtype: Any) -> str:
    """An array's raw bytes, as text."""
    return b64encode(np.ascontiguousarray(values, dtype).tobytes()).decode()


def pack_coords(coords: np.ndarray) -> str:
    """16 bits an axis, with the longer axis spanning the whole range."""
    coords = coords.astype(np.float32, copy=False)
    low, high = coords.min(axis=0), coords.max(axis=0)
    half = float((high - low).max()) / 2 or 1.0
    return pack((coords - (low + high) / 2) * (32000 / half), np.int16)


def page(**data: Any) -> None:
    """See static/page.js."""
    _mount("page", "page setup", **data)


def deposit(slot: str, name: str, content: dict[str, Any]) -> None:
    """Send what many frames share, such as names and colours. Maps refer to it by `name`."""
    with st.container(key=f"unseen {slot}"):
        _mount("deposit", f"deposit {slot}", slot=slot, name=name, content=content)


def node_map(key: str, height: str, on_event: Callable[[Any], None] | None, **data: Any) -> None:
    """See static/map.js for the data. Events are {"click": rows} and {"lasso": rows}."""
    _mount("map", key, on_event, height=height, **data)


def chart(
    key: str, figure: dict[str, Any], height: str, on_click: Callable[[Any], None] | None = None
) -> None:
    """`on_click` gets the clicked point's customdata."""
    _mount("chart", key, on_click, figure=figure, height=height)


def transport(key: str, on_event: Callable[[Any], None], **data: Any) -> None:
    """Events are {"do": "play" | "pause" | "restart" | "further"} and {"do": "seek", "to": n}."""
    _mount("transport", key, on_event, **data)


def column_table(key: str, on_event: Callable[[Any], None], **data: Any) -> None:
    """Events are {"column": n, "role": text} and {"column": n, "name": text}."""
    _mount("columns", key, on_event, **data)


def contact_sheet(key: str, on_click: Callable[[Any], None], **data: Any) -> None:
    """A grid of small maps. The event is {"cell": number}."""
    _mount("sheet", key, on_click, **data)
