"""UMAP against the libraries: warm, and the first one with no compiled kernel on disk."""

import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarks.maps import scorer
from benchmarks.tables import markdown, timed

# Each one's module, and a program that turns `points` into `coords`.
_PROGRAMS = {
    "Ours": ("sdne_core", "coords = sdne_core.project(points, 'umap').coords"),
    "umap-learn": ("umap", "coords = umap.UMAP().fit_transform(points)"),
    "umap-learn, new layout": (
        "umap",
        "coords = umap.UMAP(compatibility_layout=False).fit_transform(points)",
    ),
    "manifolds-rs": (
        "manifolds_rs",
        "coords = manifolds_rs.UMAP(min_dist=0.1).fit_transform(points)",
    ),
}


def _warm(name: str, module: str, program: str) -> str:
    names = {"points": scorer(name).points, module: __import__(module)}
    seconds = min(timed(exec, program, names)[0] for _ in range(3))
    return f"{seconds:.2f} s, {scorer(name).kept(np.asarray(names['coords'])):.3f}"


def _first(module: str, program: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder) / "points.npy", scorer("cora").points)
        code = f"import numpy, {module}; points = numpy.load({str(path)!r}); {program}"
        empty = os.environ | {"NUMBA_CACHE_DIR": folder}
        return (
            f"{timed(subprocess.run, [sys.executable, '-c', code], env=empty, check=True)[0]:.1f} s"
        )


def table() -> str:
    programs = {title: each for title, each in _PROGRAMS.items() if find_spec(each[0])}
    rows = [[name, *(_warm(name, *p) for p in programs.values())] for name in ("cora", "lastfm")]
    rows.append(
        ["cora, the first ever, from Python's start", *(_first(*p) for p in programs.values())]
    )
    return markdown(["Seconds, neighbours kept", *programs], rows)
