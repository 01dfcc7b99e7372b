"""web-NotreDame's maps against release 0.2.0, whose checkout SDNE_OLD_RELEASE names."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.maps import scorer
from benchmarks.tables import graph, markdown, timed
from sdne_core import project
from sdne_core.figures.captions import cluster_captions
from sdne_core.projection.orientation import reference_map
from sdne_core.settings.maps import PROJECTIONS

_OLD_PROGRAM = """
import sys, time, numpy, sdne_core
method, path = sys.argv[1:]
points = numpy.load(path)
sdne_core.project(points[:2000], method)
started = time.perf_counter()
coords = sdne_core.project(points, method).coords
print(time.perf_counter() - started)
numpy.save(path, coords)
"""


def _old(checkout: str, points: np.ndarray, method: str) -> tuple[float, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder) / "array.npy", points)
        printed = subprocess.check_output(
            [sys.executable, "-B", "-c", _OLD_PROGRAM, method, path],
            cwd=checkout,
            env=os.environ | {"PYTHONPATH": checkout, "NUMBA_CACHE_DIR": folder},
        )
        return float(printed), np.load(path)


def _named(points: np.ndarray, method: str) -> None:
    reference_map.cache_clear()
    layout = project(points, method, graph=graph("notredame"))
    cluster_captions(graph("notredame"), layout, "coarse")


def table() -> str | None:
    if not (checkout := os.environ.get("SDNE_OLD_RELEASE")):
        return None
    score, rows = scorer("notredame"), []
    project(score.points[:2000])
    for method in ("tsne", "pca"):
        seconds, layout = timed(project, score.points, method)
        runs = [_old(checkout, score.points, method), (seconds, layout.coords)]
        cells = [f"{s:.1f} s, {score.kl(xy, True):.3f}, {score.kept(xy):.3f}" for s, xy in runs]
        old, named = runs[0][0], timed(_named, score.points, method)[0]
        ratios = [f"{old / seconds:.1f}", f"{named:.1f} s", f"{old / named:.1f}"]
        rows.append([PROJECTIONS[method], *cells, *ratios])
    heading = "Seconds, KL at the best scale, neighbours kept"
    return markdown([heading, "0.2.0", "Now", "Speed-up", "With the graph", "Speed-up"], rows)
