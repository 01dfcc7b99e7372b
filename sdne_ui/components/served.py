"""The folder from which browsers fetch the components' scripts and the maps' data.

Streamlit serves any folder that is declared a component. A file is named by its content, so a
browser fetches it once, and nobody can ask for data that they have not been shown.
"""

import shutil
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import streamlit as st
from cachetools import LRUCache
from streamlit.components.v1 import declare_component

from sdne_core.figures.page import STATIC as MAP_STATIC

STATIC = Path(__file__).parent / "static"
_MOST_BYTES, _BLOCK = 1_000_000_000, 4096


def static_files(pattern: str) -> list[Path]:
    return sorted([*STATIC.glob(pattern), *MAP_STATIC.glob(pattern)])


class ServedFolder:
    """The data files that were used least recently are deleted once it is full."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._temporary = TemporaryDirectory(prefix="sdne-served-")
        self.path, self._lock = Path(self._temporary.name), Lock()
        self._sizes = _Deleting(most_bytes, int)

    def add(self, contents: Mapping[str, bytes]) -> None:
        with self._lock:
            for name, content in contents.items():
                if self._sizes.get(key := f"{self.path}/{name}") is None:
                    Path(key).write_bytes(content)
                    self._sizes[key] = len(content) + _BLOCK


class _Deleting(LRUCache[str, int]):
    def popitem(self) -> tuple[str, int]:
        path, size = super().popitem()
        Path(path).unlink(missing_ok=True)
        return path, size


@st.cache_resource(show_spinner=False)
def served() -> tuple[ServedFolder, dict[str, str]]:
    """The folder, and the addresses of it and of plotly.js. They change with the scripts."""
    folder, scripts = ServedFolder(), static_files("*.js")
    for script in scripts:
        shutil.copy(script, folder.path)
    version = sha256(b"".join(script.read_bytes() for script in scripts)).hexdigest()[:8]
    plotly = Path(str(files("plotly") / "package_data"))
    size = (plotly / "plotly.min.js").stat().st_size
    return folder, {
        "base": f"component/{declare_component(version, path=folder.path).name}/",
        "plotly": f"component/{declare_component(f'plotly{size}', path=plotly).name}/plotly.min.js",
    }
