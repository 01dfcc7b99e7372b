"""Rough time and memory for a job, known before it starts, and the refusal of what cannot fit.

The rates are fitted to `benchmarks/estimates.py` on two cores. Times should hold within a factor of
two, and memory errs on the high side. Both cover a run's quick scores too.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil
from typing import TYPE_CHECKING, Any

from sdne_core.errors import InputError
from sdne_core.machine import total_memory

if TYPE_CHECKING:
    from sdne_core.settings.base import ModelSettings
    from sdne_core.settings.maps import MapSettings

LONG_SECONDS = 8
_USABLE_MEMORY = 0.8
# What a job takes whatever its size, such as the blocks in which it is scored.
BASE_BYTES = 90e6
# Every map's scores need this many neighbours of each node.
_SCORED_NEIGHBOURS = 90
_USUAL_WIDTH = 128
# A map of more points has approximate neighbours, and a KL from a sample.
EXACT_UP_TO = 60_000


@dataclass(frozen=True)
class Cost:
    seconds: float
    bytes: float

    @property
    def is_long(self) -> bool:
        return self.seconds > LONG_SECONDS

    def __str__(self) -> str:
        units = ((2 * 86_400, 86_400, "days"), (2 * 3600, 3600, "hours"), (100, 60, "min"))
        time = next(
            (
                f"{self.seconds / size:,.0f} {unit}"
                for least, size, unit in units
                if self.seconds >= least
            ),
            f"{ceil(self.seconds)} s",
        )
        memory = f" and {self.bytes / 1e9:.1f} GB" if self.bytes >= 2 * BASE_BYTES else ""
        return f"about {time}{memory}"


def map_cost(settings: "MapSettings", n_nodes: int, dimension: int | None = None) -> Cost:
    """Narrow vectors, and those of a dimension not yet known, count as the usual ones."""
    neighbours, width = _neighbours(settings), max(dimension or 0, _USUAL_WIDTH)
    projection, links = settings.projection, settings.relevant().n_neighbors
    wider = width / _USUAL_WIDTH
    # The PCA's eigenvectors, and the copies of wide vectors.
    axes = Cost(4e-11 * width**2 * (n_nodes + width), 16 * width**2)
    memory = BASE_BYTES + axes.bytes + 16 * (width - _USUAL_WIDTH) * n_nodes
    if n_nodes > EXACT_UP_TO:
        # Smaller ones take more steps, and larger ones search more cells.
        tsne = (1e-5 + 2e-7 * neighbours) * min(max(3e5 / n_nodes, 1), 2.5)
        layout = {"tsne": tsne, "umap": 1e-5 + 6e-7 * links, "pca": 0}
        held = {"tsne": 1.5 * settings.perplexity, "umap": 2 * links, "pca": 0}[projection]
        seconds = (2e-5 + 3e-5 * (wider - 1) + layout[projection]) * n_nodes
        return Cost(axes.seconds + seconds, memory + (2200 + 48 * held) * n_nodes)
    layout = {"tsne": 4e-5 + 7e-7 * neighbours, "umap": 3e-5 + 1e-6 * links, "pca": 2e-5}
    seconds = (2e-9 * wider * n_nodes + layout[projection]) * n_nodes
    return Cost(axes.seconds + seconds, memory + 70 * n_nodes * neighbours)


def usable_memory() -> float:
    return _USABLE_MEMORY * total_memory()


def check_memory(settings: "ModelSettings", n_nodes: int, n_edges: int, fits: float = 1) -> None:
    """Refuse a run if this machine cannot hold that many `fits` of it, and say what it could."""
    if refusal := settings.refusal(n_nodes, n_edges):
        raise InputError(refusal)
    _check_bytes(
        fits * settings.cost(n_nodes, n_edges).bytes,
        "run",
        lambda share: (
            f"Layers {share:.0%} as wide would fit, or about {n_nodes * share:,.0f} nodes."
        ),
    )


def check_map_memory(settings: "MapSettings", n_nodes: int, dimension: int | None = None) -> None:
    def what_would_fit(share: float) -> str:
        fewer = f"A map of about {n_nodes * share:,.0f} nodes would fit"
        name = "perplexity" if settings.projection == "tsne" else "n_neighbors"
        for value in range(int(getattr(settings, name)), 4, -1):
            lowered: dict[str, Any] = {name: value}
            if map_cost(replace(settings, **lowered), n_nodes, dimension).bytes <= usable_memory():
                return f"{fewer}, or {name} {value}."
        return f"{fewer}."

    _check_bytes(map_cost(settings, n_nodes, dimension).bytes, "map", what_would_fit)


def _neighbours(settings: "MapSettings") -> float:
    used = settings.relevant()
    return max(_SCORED_NEIGHBOURS, 3 * (used.perplexity or 0), used.n_neighbors)


def _check_bytes(needed: float, job: str, what_would_fit: Callable[[float], str]) -> None:
    room = usable_memory()
    if needed > room:
        raise InputError(
            f"This {job} needs about {needed / 1e9:.1f} GB, and this machine has "
            f"{room / 1e9:.1f} GB to give. {what_would_fit(max(room - BASE_BYTES, 0) / needed)}"
        )
