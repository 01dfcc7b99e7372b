"""What the page is shown of a run before its map is finished."""

from math import ceil

import numpy as np

from sdne_core.graph import Graph, Hypergraph
from sdne_core.jobs.requests import Loaded
from sdne_core.models.steps import DIFFUSION, TRAINING, Step
from sdne_core.numerics.vectors import normalise
from sdne_core.projection.orientation import align, reference_map
from sdne_core.projection.pca import pca

_SAMPLE_ABOVE, _SAMPLE = 20_000, 10_000
_POINTS_IN_ALL_FRAMES = 2_000_000


def has_frame(step: Step, loaded: Loaded) -> bool:
    """A long run has one only every few steps."""
    points = loaded.graph.n_nodes if loaded.sample is None else len(loaded.sample)
    stride = ceil((step.epochs + 1) * points / _POINTS_IN_ALL_FRAMES)
    due = step.epoch % stride == 0 or step.epoch == step.epochs
    return due and step.phase in (DIFFUSION, TRAINING)


def frame_of(embedding: np.ndarray, loaded: Loaded, earlier: np.ndarray | None) -> np.ndarray:
    """The embedding's PCA. It leans on the `earlier` frame, so that the film does not flip."""
    towards = shown_rows(reference_map(loaded.graph), loaded)
    if earlier is not None:
        towards = towards / (towards.std() or 1) + earlier / (earlier.std(dtype=np.float32) or 1)
    return align(pca(normalise(shown_rows(embedding, loaded))), towards).astype(np.float16)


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
