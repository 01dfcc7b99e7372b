"""t-SNE against the libraries, on all cores, with one scorer for every map."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from benchmarks.tables import graph, markdown, timed
from sdne_core import SDNE, project
from sdne_core.numerics.vectors import normalise
from sdne_core.projection import divergence, scores
from sdne_core.projection.affinities import joint_probabilities
from sdne_core.projection.neighbours import Index, is_large
from sdne_core.projection.tsne import Schedule

_GRAPHS = ("wiki", "cora", "planted:5000", "blogcatalog")


class Scorer:
    """A graph's default embedding, and the scores of any map of it, by exact neighbours."""

    def __init__(self, name: str) -> None:
        self.points = points = normalise(SDNE().fit_transform(graph(name)))
        index, random = Index(points, divergence.NEIGHBOURS, exact=True), np.random.default_rng(0)
        self._rows = np.sort(random.permutation(len(points))[:10_000])
        self._reach = index.search(scores.NEIGHBOURS, self._rows).squared_distances[:, -1:]
        if is_large(len(points)):
            self._pairs = divergence.sampled_pairs(index)
        else:
            found = index.search(divergence.NEIGHBOURS)
            self._pairs = divergence.all_pairs(joint_probabilities(found, divergence.PERPLEXITY))

    def kl(self, coords: np.ndarray, best_scale: bool = False) -> float:
        kl = divergence.Divergence(self._pairs, np.array(coords, np.float32))
        return kl.at(kl.best_scale() if best_scale else 1)

    def kept(self, coords: np.ndarray) -> float:
        on_map = scores.map_neighbours(np.array(coords))[self._rows]
        squares = np.square(self.points[on_map] - self.points[self._rows, None]).sum(axis=2)
        return float((squares <= self._reach + 1e-6).mean())


scorer = cache(Scorer)


def _open_tsne(points: np.ndarray, steps: int | None) -> np.ndarray:
    from openTSNE import TSNE

    counts = {"early_exaggeration_iter": steps // 3, "n_iter": steps - steps // 3} if steps else {}
    return TSNE(n_jobs=-1, random_state=0, **counts).fit(points)


def _scikit_learn(points: np.ndarray, steps: int | None) -> np.ndarray:
    from sklearn.manifold import TSNE

    return TSNE(n_jobs=-1, random_state=0, max_iter=steps or 1000).fit_transform(points)


def _intelex(points: np.ndarray, steps: int | None) -> np.ndarray:
    from sklearnex.manifold import TSNE

    # From its default start, release 2026.2 crashes the process on BlogCatalog and on GitHub.
    tsne = TSNE(n_jobs=-1, random_state=0, max_iter=steps or 1000, init="random")
    return tsne.fit_transform(points)


def _manifolds(points: np.ndarray, steps: int | None) -> np.ndarray:
    from manifolds_rs import TSNE

    return TSNE(n_epochs=steps or 1000).fit_transform(points)


# Each peer's module, and its t-SNE at so many steps or at its default.
PEERS: dict[str, tuple[str, Callable[[np.ndarray, int | None], np.ndarray]]] = {
    "openTSNE": ("openTSNE", _open_tsne),
    "scikit-learn": ("sklearn", _scikit_learn),
    "scikit-learn-intelex": ("sklearnex", _intelex),
    "manifolds-rs": ("manifolds_rs", _manifolds),
}


def tsne_table(
    cases: list[tuple[str, int | None]],
    peers: list[str],
    heading: str,
    score: Callable[[Scorer, np.ndarray], str],
) -> str:
    """A row for each graph, with the peers at that many steps or at their defaults."""
    fits = {title: PEERS[title][1] for title in peers if find_spec(PEERS[title][0])}
    project(warm := scorer("football").points)
    for fit in fits.values():
        fit(warm, 300)
    rows: list[list[Any]] = []
    for name, steps in cases:
        points = scorer(name).points
        runs = [timed(lambda points: project(points).coords, points)]
        runs += [timed(fit, points, steps) for fit in fits.values()]
        cells = [f"{seconds:.2f} s, {score(scorer(name), coords)}" for seconds, coords in runs]
        ratio = min(seconds for seconds, _ in runs[1:]) / runs[0][0]
        title = f"{name}, all at {steps} steps" if steps else name
        rows.append([title, f"{len(points):,}", *cells, f"{ratio:.1f}"])
    return markdown([heading, "Points", "Ours", *fits, "Speed-up over the fastest"], rows)


def table() -> str:
    return tsne_table(
        [*((name, None) for name in _GRAPHS), ("cora", Schedule().iterations)],
        list(PEERS),
        "Seconds, KL",
        lambda scorer, coords: f"{scorer.kl(coords):.3f}",
    )
