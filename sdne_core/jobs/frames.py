"""What the page is shown of a run before its map is finished."""

from math import ceil
from typing import Any

import numpy as np

from sdne_core.graph import Graph, Hypergraph
from sdne_core.jobs.requests import Loaded
from sdne_core.models.steps import DIFFUSION, TRAINING, Step
from sdne_core.numerics.vectors import normalise
from sdne_core.projection.pca import pca

_SAMPLE_ABOVE, _SAMPLE = 20_000, 10_000
_POINTS_IN_ALL_FRAMES = 2_000_000


def glimpse(model: Any, step: Step, loaded: Loaded) -> np.ndarray | None:
    """The embedding at this step, flattened. A long run has one only every few steps."""
    if step.phase not in (DIFFUSION, TRAINING) or not hasattr(model, "resume"):
        return None
    points = loaded.graph.n_nodes if loaded.sample is None else len(loaded.sample)
    stride = ceil((step.epochs + 1) * points / _POINTS_IN_ALL_FRAMES)
    if step.epoch % stride and step.epoch != step.epochs:
        return None
    return flattened(model.embedding_, loaded)


def flattened(embedding: np.ndarray, loaded: Loaded) -> np.ndarray:
    return pca(normalise(shown_rows(embedding, loaded))).astype(np.float16)


def shown_rows(values: np.ndarray, loaded: Loaded) -> np.ndarray:
    return values if loaded.sample is None else values[loaded.sample]


def stratified_sample(graph: Graph | Hypergraph) -> np.ndarray | None:
    """Evenly spaced through the nodes sorted by class and degree, so that each keeps its share."""
    n = graph.n_nodes
    if n <= _SAMPLE_ABOVE:
        return None
    classes = graph.labels.primary if graph.labels else np.zeros(n)
    order = np.lexsort((np.random.default_rng(0).random(n), graph.degrees, classes))
    return np.sort(order[np.linspace(0, n - 1, _SAMPLE).astype(int)])
