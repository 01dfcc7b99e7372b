"""The page's map of a million nodes, in a browser with no GPU, and what captions cost."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp
from playwright.sync_api import Page

from benchmarks.driving import Server, Visit, chromium
from benchmarks.tables import graph, markdown, timed
from sdne_core import SDNE, Run, project, save_run
from sdne_core.cli.dashboard import FILE_VARIABLE
from sdne_core.figures.map_data import map_data
from sdne_core.figures.scene import build_scene
from sdne_core.figures.style import MapStyle
from sdne_core.graph import as_graph
from sdne_core.numerics.vectors import normalise
from sdne_core.projection.clusters import find_clusters
from sdne_core.projection.layout import Clusters, Layout
from sdne_core.projection.scores import links_kept, map_neighbours
from sdne_core.settings.baselines import CleoraSettings
from sdne_core.settings.maps import MapSettings

NODES, _DIMENSION, _GROUPS = 1_000_000, 128, 40
_MAP = "document.querySelector('.node-map')?.map"
# Calls `step` at each screen refresh for three seconds, and gives the refreshes a second.
_RATE = """async (step) => {
  const began = performance.now();
  let frames = 0;
  for (; performance.now() - began < 3000; frames++) {
    step(frames);
    await new Promise(requestAnimationFrame);
  }
  return (1000 * frames) / (performance.now() - began);
}"""
_PAN = f"({_RATE})((frame) => {_MAP}.pan(frame % 40 < 20 ? 3 : -3, 0))"
# The least that any WebGL library must do: one call that draws plain points of one pixel.
_WEBGL = f"""async () => {{
  const {{ now: {{ unit }}, points: {{ width, height }}, stage }} = {_MAP};
  const canvas = stage.appendChild(document.createElement("canvas"));
  Object.assign(canvas, {{ width, height }});
  const gl = canvas.getContext("webgl", {{ antialias: false }});
  if (!gl) return null;
  const program = gl.createProgram();
  for (const [kind, source] of [
    [gl.VERTEX_SHADER, `attribute vec2 at;
      void main() {{ gl_Position = vec4(at, 0, 1); gl_PointSize = 1.; }}`],
    [gl.FRAGMENT_SHADER, "void main() {{ gl_FragColor = vec4(0, 0, 1, 1); }}"],
  ]) {{
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }}
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, unit, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return ({_RATE})(() => gl.drawArrays(gl.POINTS, 0, unit.length / 2));
}}"""


def generated_run() -> Run:
    """Only its display is measured, so its vectors and its map are drawn at random in groups."""
    random = np.random.default_rng(0)
    groups = random.integers(_GROUPS, size=NODES).astype(np.int32)
    members, sizes = np.argsort(groups), np.bincount(groups)
    sources = random.integers(NODES, size=3 * NODES)
    # Cubing makes the first members of each group its hubs.
    places = (random.random(len(sources)) ** 3 * sizes[groups[sources]]).astype(int)
    targets = members[(sizes.cumsum() - sizes)[groups[sources]] + places]
    links = sp.csr_matrix((np.ones(len(sources)), (sources, targets)), (NODES, NODES))
    nodes = pd.DataFrame({"name": [f"page {row}" for row in range(NODES)], "topic": groups // 4})
    linked = replace(
        as_graph(links + links.T), nodes=nodes, name_column="name", class_column="topic"
    )

    def scattered(width: int, spread: float) -> np.ndarray:
        centres = random.uniform(-1, 1, (_GROUPS, width)).astype(np.float32)
        return centres[groups] + spread * random.standard_normal((NODES, width), np.float32)

    shares = np.zeros(NODES, np.float32)
    layout = Layout(
        MapSettings(),
        scattered(2, 0.06),
        0,
        sources[:NODES, None],
        shares,
        Clusters(groups // 4, groups),
        shares,
    )
    return Run(
        graph=linked, settings=CleoraSettings(), embedding=scattered(_DIMENSION, 0.5), layout=layout
    )


def _answer_times(page: Page, act: Any) -> tuple[float, float]:
    """From an action until the map names a new node, and until the panel lists its nearest."""
    before = page.evaluate(
        f"[{_MAP}.data.focus?.row, document.querySelector('.pair')?.textContent]"
    )
    started = time.perf_counter()
    act()
    shown = f"""row => {_MAP}.data.focus && {_MAP}.data.focus.row !== row && {_MAP}.isAtRest"""
    page.wait_for_function(shown, arg=before[0])
    mapped = time.perf_counter() - started
    listed = "text => ![text, undefined].includes(document.querySelector('.pair')?.textContent)"
    page.wait_for_function(listed, arg=before[1])
    return mapped, time.perf_counter() - started


def _million(visit: Visit) -> list[list[str]]:
    page = visit.open().page
    visit.finished()
    visit.point(0)
    visit.server.wait_until_idle()
    whole = page.evaluate(_PAN)
    page.evaluate(f"{_MAP}.zoom({_MAP}.points.at(0), 30)")
    zoomed = page.evaluate(_PAN)
    page.evaluate(f"{_MAP}.resetView()")
    visit.server.wait_until_idle()
    clicks = []
    for x, y in map(visit.point, range(5)):
        clicks.append(_answer_times(page, lambda x=x, y=y: page.mouse.click(x, y)))
    searches = []
    for text in ("page 4711", "987654", "ge 55", "Page_31415", "77"):
        page.get_by_placeholder("Search in every column").fill(text)
        searches.append(_answer_times(page, lambda: page.keyboard.press("Enter")))
    webgl = page.evaluate(_WEBGL)
    rows = [
        ["Frames a second, panning the whole map", f"{whole:.0f}"],
        ["Frames a second, panning at 30 times the size", f"{zoomed:.0f}"],
        ["Frames a second for bare WebGL points", f"{webgl:.1f}" if webgl else "no WebGL"],
    ]
    for title, times in (("Click", clicks), ("Search", searches)):
        mapped, listed = map(median, zip(*times, strict=True))
        rows.append([f"{title} until the node is on the map and in the panel, s", f"{mapped:.2f}"])
        rows.append([f"{title} until its nearest vectors are listed, s", f"{listed:.2f}"])
    return rows


def _captions_on_cora() -> list[str]:
    cora = graph("cora")
    points = normalise(SDNE().fit_transform(cora))
    layout = project(points, graph=cora)
    on_map = map_neighbours(layout.coords)

    def added() -> None:
        find_clusters(points, layout.neighbours), links_kept(layout.coords, cora.adjacency, on_map)
        map_data(build_scene(cora, layout, MapStyle()))

    return [
        "Cora: clusters, captions, names and links kept, s",
        f"{timed(added)[0]:.3f}",
    ]


def table() -> str:
    with tempfile.TemporaryDirectory() as folder:
        save_run(generated_run(), path := Path(folder) / "million.sdne")
        with (
            Server(environment=os.environ | {FILE_VARIABLE: str(path)}) as server,
            chromium() as browser,
        ):
            rows = _million(Visit(browser, server, 300))
    return markdown([f"{NODES:,} nodes", "Measured"], [*rows, _captions_on_cora()])
