"""From an embedding to a scored map."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike

from sdne_core.errors import InputError
from sdne_core.graph import Graph, Hypergraph
from sdne_core.graph.labels import Labels
from sdne_core.machine import release_memory
from sdne_core.numerics.vectors import normalise
from sdne_core.projection import divergence, scores
from sdne_core.projection.affinities import fuzzy_graph, joint_probabilities
from sdne_core.projection.clusters import find_clusters
from sdne_core.projection.layout import Frame, Layout
from sdne_core.projection.neighbours import Index, is_large
from sdne_core.projection.orientation import align, reference_map
from sdne_core.projection.pca import pca
from sdne_core.projection.tsne import Schedule, tsne_frames
from sdne_core.projection.umap import umap_frames
from sdne_core.settings.maps import PROJECTIONS, MapSettings

_FEWEST_POINTS = 4
# Neighbours for each unit of perplexity. The farther ones of the usual 3 hardly move a large map.
_FEW_PER_PERPLEXITY = 1.5
_MANY_SHARING = 0.05
# At any perplexity, t-SNE draws a small graph as a few piles. A weaker attraction opens them, and
# is back at full strength by the second of these sizes.
_SMALL_GRAPH, _SMALL_PULL = (150, 300), 0.9


def project(
    embedding: np.ndarray,
    method: str = "tsne",
    *,
    random_state: int | None = 0,
    labels: Labels | ArrayLike | None = None,
    graph: Graph | Hypergraph | None = None,
    **settings: Any,
) -> Layout:
    """Draw an embedding in two dimensions with "tsne", "umap" or "pca", and score the map.

    `settings` are `perplexity`, `n_neighbors` and `min_dist`. With `labels`, which are
    `graph.labels` or a class for each row, the layout also has a 10-nearest-neighbour accuracy.
    `graph` gives its labels too, scores the links kept, and turns the map the way that the
    dashboard and `sdne embed` show it.
    """
    chosen = MapSettings.from_values({"projection": method, **settings})
    classes = None if labels is None else Labels.of(labels)
    for event in projection_steps(embedding, chosen, random_state, classes, graph):
        latest = event
    assert isinstance(latest, Layout)
    return latest


def projection_steps(
    embedding: np.ndarray,
    settings: MapSettings,
    seed: int | None,
    labels: Labels | None = None,
    graph: Graph | Hypergraph | None = None,
) -> Iterator[Frame | Layout]:
    """Frames of the map as it forms, and last of all the scored layout."""
    points = normalise(_checked(embedding))
    n, random = len(points), np.random.default_rng(seed)
    if graph and graph.n_nodes != n:
        raise InputError(f"The embedding has {n:,} rows, and the graph {graph.n_nodes:,} nodes.")
    labels = labels or (graph.labels if graph else None)
    if labels and len(labels.counts) != n:
        raise InputError(f"The embedding has {n:,} rows, but {len(labels.counts):,} labels.")

    def turned(coords: np.ndarray) -> np.ndarray:
        return align(coords, reference_map(graph)) if graph else coords

    plan = _Plan.of(points, settings)
    coords = pca(points)
    yield Frame(0.0, turned(coords))

    near = _Neighbourhoods.of(points, plan)
    # The noise parts nodes with equal vectors, which no gradient would.
    start = coords + random.normal(scale=1e-3 * coords.std(), size=(n, 2)).astype(np.float32)
    frames: Iterable[tuple[float, np.ndarray]] = ()
    if plan.projection == "tsne":
        frames = tsne_frames(near.links, start, Schedule.large(n) if is_large(n) else Schedule())
    elif plan.projection == "umap":
        frames = umap_frames(near.links, start, settings.min_dist, random)
    for done, coords in frames:
        yield Frame(done, turned(coords))

    kl = divergence.Divergence(near.pairs, coords)
    # A large t-SNE stops before it has spread out, so one last step sets its scale.
    natural = plan.projection == "tsne" and plan.pull == 1 and not is_large(n)
    scale = 1.0 if natural else kl.best_scale()
    distances = scores.squared_distances(points, near.nearest)
    shown = turned(coords * np.float32(scale) if plan.projection == "tsne" else coords)
    on_map = scores.map_neighbours(shown)
    yield Layout(
        settings=settings.relevant(),
        coords=shown,
        kl=kl.at(scale),
        neighbours=near.nearest,
        kept=scores.neighbours_kept(points, distances, on_map),
        clusters=find_clusters(points, near.nearest),
        links_kept=scores.links_kept(shown, graph.adjacency, on_map) if graph else None,
        accuracy=None if labels is None else scores.neighbour_accuracy(coords, labels),
        notes=plan.notes + _shared_vectors_note(distances) + _sample_note(near.recall),
    )


def _shared_vectors_note(distances: np.ndarray) -> tuple[str, ...]:
    sharing = int((distances.min(axis=1) <= scores.SAME_VECTOR).sum())
    if sharing < _MANY_SHARING * len(distances):
        return ()
    return (f"{sharing:,} of the {len(distances):,} nodes share their vector with another.",)


def _sample_note(recall: float | None) -> tuple[str, ...]:
    if recall is None:
        return ()
    return (
        f"KL is estimated from a sample of {divergence.SAMPLED_PAIRS:,} pairs, and the search for "
        f"neighbours finds about {recall:.0%} of them.",
    )


@dataclass(frozen=True)
class _Plan:
    """The settings as far as these points allow them, with a note for each change."""

    projection: str
    k: int = 0
    perplexity: float = 0.0
    pull: float = 1.0
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, points: np.ndarray, settings: MapSettings) -> "_Plan":
        n, projection = len(points), settings.projection
        if not points.any():
            return cls("pca", notes=("All vectors are identical, so the map is a single point.",))
        if projection == "pca":
            return cls("pca")
        if n < _FEWEST_POINTS:
            return cls("pca", notes=(f"{n} nodes are too few for {PROJECTIONS[projection]}: PCA.",))
        if projection == "tsne":
            name, asked, used = "Perplexity", settings.perplexity, (n - 1) / 3
        else:
            name, asked, used = "n_neighbors", settings.n_neighbors, n - 1
        used = min(asked, used)
        note = f"{name} was lowered from {asked:g} to {used:.3g}, the most that {n} nodes allow."
        per_perplexity = _FEW_PER_PERPLEXITY if is_large(n) else 3
        k = round(per_perplexity * used) if projection == "tsne" else int(used) - 1
        pull = float(np.interp(n, _SMALL_GRAPH, (_SMALL_PULL, 1)))
        by_default = settings.relevant() == MapSettings(projection=projection)
        return cls(projection, k, used, pull, (note,) if used < asked and not by_default else ())


@dataclass(frozen=True)
class _Neighbourhoods:
    """What one search gives: the `links` that draw the map, and what its scores need."""

    links: sp.csr_matrix | None
    pairs: divergence.Pairs
    nearest: np.ndarray
    recall: float | None

    @classmethod
    def of(cls, points: np.ndarray, plan: _Plan) -> "_Neighbourhoods":
        large, scored = is_large(len(points)), min(divergence.NEIGHBOURS, len(points) - 1)
        index = Index(points, max(scored, plan.k), exact=not large)
        found = index.search(max(scores.NEIGHBOURS if large else scored, plan.k))

        @cache
        def joint(k: int, perplexity: float) -> sp.csr_matrix:
            return joint_probabilities(found.nearest(k), perplexity)

        if large:
            pairs = divergence.sampled_pairs(index)
        else:
            pairs = divergence.all_pairs(joint(scored, max(scored / 3, 1)))
        if large and plan.k:
            release_memory()  # The links are the peak, so what the search left goes first.
        links = None
        if plan.projection == "tsne":
            links = joint(plan.k, plan.perplexity)
            links = links * np.float32(plan.pull) if plan.pull < 1 else links
        elif plan.projection == "umap":
            links = fuzzy_graph(found.nearest(plan.k))
        return cls(links, pairs, found.nearest(scores.NEIGHBOURS).indices.copy(), index.recall)


def _checked(embedding: np.ndarray) -> np.ndarray:
    array = np.asarray(embedding)
    if array.ndim != 2 or len(array) < 2 or not array.size or array.dtype.kind not in "fiub":
        raise InputError(f"A map needs an (n, d) array of numbers with n ≥ 2, not {array.shape}.")
    if not np.isfinite(array).all():
        raise InputError("The embedding holds NaN or infinite values. Drop those rows.")
    return array
