"""SDNE and our Cleora against pycleora, the fastest embedding library that installs with pip."""

from importlib.util import find_spec

import numpy as np
import scipy.sparse as sp

from benchmarks.tables import graph, markdown, timed
from sdne_core import SDNE
from sdne_core.evaluation.classification import score_classification
from sdne_core.models.baselines.cleora import Cleora


def _pycleora(name: str) -> tuple[float, np.ndarray]:
    """It reads links as lines of text, and making those is not timed."""
    import pycleora

    lines = [f"{a} {b}" for a, b in zip(*sp.triu(graph(name).adjacency).coords, strict=True)]
    reading, matrix = timed(
        pycleora.SparseMatrix.from_iterator, iter(lines), "complex::reflexive::node"
    )
    fitting, found = timed(pycleora.embed, matrix, 128)
    vectors = np.zeros((graph(name).n_nodes, 128), np.float32)
    vectors[list(map(int, matrix.entity_ids))] = found
    return reading + fitting, vectors


def _row(name: str) -> list[str]:
    data = graph(name)
    runs = [timed(model.fit_transform, data) for model in (SDNE(), Cleora())] + [_pycleora(name)]
    f1s = [score_classification(vectors, data.labels, splits=3).micro for _, vectors in runs]
    return [name, *(f"{run[0]:.2f} s, {f1:.3f}" for run, f1 in zip(runs, f1s, strict=True))]


def table() -> str | None:
    if not find_spec("pycleora"):
        return None
    _row("email")
    rows = map(_row, ("cora", "lastfm", "blogcatalog", "github"))
    return markdown(["Seconds, micro-F1", "SDNE", "Our Cleora", "pycleora"], rows)
