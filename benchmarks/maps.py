"""t-SNE and UMAP against the libraries, on all cores, with one scorer for every map."""

from typing import Any

import numpy as np
import openTSNE
from sklearn.manifold import TSNE
from umap import UMAP

from benchmarks.tables import at_least, at_most, graph, markdown, timed
from sdne_core import SDNE, project
from sdne_core.numerics.vectors import normalise
from sdne_core.projection.affinities import joint_probabilities
from sdne_core.projection.neighbours import find_neighbours
from sdne_core.projection.scores import Divergence, neighbours_kept, squared_distances

_TSNE_TARGETS = {
    "wiki": 5,
    "cora": 5,
    "planted:5000": 5,
    "blogcatalog": 3,
    "github": 1,
    "planted:100000": 1,
}
_UMAP_GRAPHS = ("cora", "lastfm")
_SCIKIT_LEARN_UP_TO = 5_000


def _embedding(name: str) -> np.ndarray:
    return normalise(SDNE().fit_transform(graph(name)))


def _tsne_row(name: str, target: float) -> list[Any]:
    points = _embedding(name)
    joint = joint_probabilities(find_neighbours(points, 90, exact_up_to=len(points)), 30)
    ours, layout = timed(project, points)
    peers = [timed(openTSNE.TSNE(n_jobs=-1, random_state=0).fit, points)]
    if len(points) <= _SCIKIT_LEARN_UP_TO:
        peers.append(timed(TSNE(n_jobs=-1, random_state=0).fit_transform, points))
    kl, *their_kls = (
        Divergence(joint, np.array(c, np.float32)).at()
        for c in (layout.coords, *(c for _, c in peers))
    )
    cells = [
        f"{seconds:.1f} s, {their:.3f}"
        for (seconds, _), their in zip(peers, their_kls, strict=True)
    ]
    ratio = at_least(min(seconds for seconds, _ in peers) / ours, target, ".1f")
    return [
        name,
        f"{len(points):,}",
        f"{ours:.2f} s, {kl:.3f}",
        *[*cells, "not run"][:2],
        ratio,
        at_most(kl / min(their_kls), 1.02, ".3f"),
    ]


def _umap_row(name: str) -> list[Any]:
    points = _embedding(name)
    project(points, "umap"), UMAP(n_epochs=11).fit(points)
    (ours, layout), (theirs, coords) = (
        timed(project, points, "umap"),
        timed(UMAP().fit_transform, points),
    )
    kept = neighbours_kept(points, squared_distances(points, layout.neighbours), coords).mean()
    return [
        name,
        f"{ours:.2f} s, {layout.preservation:.3f}",
        f"{theirs:.2f} s, {kept:.3f}",
        at_least(theirs / ours, 2, ".1f"),
    ]


def table() -> str:
    warm = _embedding("email")
    project(warm), openTSNE.TSNE(n_jobs=-1, n_iter=1).fit(warm)
    tsne = markdown(
        [
            "t-SNE: seconds, KL",
            "Points",
            "Ours",
            "openTSNE",
            "scikit-learn",
            "Speed-up (target)",
            "KL over the lower (target)",
        ],
        [_tsne_row(name, target) for name, target in _TSNE_TARGETS.items()],
    )
    umap = markdown(
        ["UMAP: seconds, neighbours kept", "Ours", "`UMAP()`", "Speed-up (target)"],
        map(_umap_row, _UMAP_GRAPHS),
    )
    return f"{tsne}\n\n{umap}"
