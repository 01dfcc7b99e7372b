"""The map as one HTML file that needs no server and makes no request."""

import gzip
import json
from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np

from sdne_core.figures.map_data import MapData, coords_data, data_address, map_data
from sdne_core.figures.palette import INK
from sdne_core.figures.scene import Scene
from sdne_core.figures.term_colours import term_style

STATIC = Path(__file__).parent / "static"


def map_page(scene: Scene, coords: np.ndarray, title: str) -> str:
    """The dashboard's own map, with its data and a search box."""
    data = map_data(scene, links_of_every_node=True)
    data.content |= {"coords": data.include(coords_data(coords)), "note": scene.filter_text}
    return standalone_page("alone.js", title, data, scene.style.dark)


def standalone_page(
    script: str, title: str, data: MapData, dark: bool = False, libraries: Sequence[bytes] = ()
) -> str:
    """A page whose `script` shows this data. `libraries` are scripts, which travel compressed."""
    files = {name: data_address(content) for name, content in data.files.items()}
    ink, paper = INK[dark]
    content = _script_json({"data": data.content, "files": files})
    style = term_style() + "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))
    packed = json.dumps([data_address(gzip.compress(library, mtime=0)) for library in libraries])
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{style}</style>
<body class="map-page" style="color: {ink}; --map-background: {paper}">
{import_map()}
<script type="application/json" id="map">{content}</script>
<script type="module">
import {{ show }} from "sdne/{script}";
for (const library of {packed}) {{
  const unpacked = (await fetch(library)).body.pipeThrough(new DecompressionStream("gzip"));
  const text = await new Response(unpacked).text();
  document.head.append(Object.assign(document.createElement("script"), {{ text }}));
}}
show(document.body, document.title, JSON.parse(document.getElementById("map").textContent));
</script>
</html>
"""


def import_map() -> str:
    """The map's scripts as modules named sdne/FILE.js, for a page that has no server."""
    imports = {
        f"sdne/{path.name}": data_address(
            path.read_bytes().replace(b'from "./', b'from "sdne/'), "text/javascript"
        )
        for path in sorted(STATIC.glob("*.js"))
    }
    return f'<script type="importmap">{_script_json({"imports": imports})}</script>'


def _script_json(value: object) -> str:
    """With no "<", users' text cannot end the script."""
    return json.dumps(value).replace("<", "\\u003c")
