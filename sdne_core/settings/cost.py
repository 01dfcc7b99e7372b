"""Rough time and memory for a run, known before it starts.

The rates were read off `benchmarks/features.py` on two cores. They only have to tell a second from
a minute, and a job that fits from one that does not.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import psutil

from sdne_core.errors import InputError
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.maps import USED_BY, MapSettings
from sdne_core.settings.methods import method_name
from sdne_core.settings.sdne import SDNESettings

LONG_SECONDS = 8
_USABLE_MEMORY = 0.8
# For each node, and for each pair of nodes, at default settings.
_BASELINE_SECONDS = {
    "deepwalk": (4e-3, 0),
    "line": (1e-3, 0),
    "grarep": (0, 1.5e-7),
    "eigenmaps": (1e-4, 0),
    "neighbours": (5e-5, 0),
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    bytes: float

    @property
    def is_long(self) -> bool:
        return self.seconds > LONG_SECONDS

    def __str__(self) -> str:
        time = f"{ceil(self.seconds)} s" if self.seconds < 100 else f"{self.seconds / 60:.0f} min"
        return f"about {time}" + (f" and {self.bytes / 1e9:.1f} GB" if self.bytes >= 1e8 else "")


def training_cost(settings: ModelSettings, n_nodes: int, n_edges: int) -> Cost:
    if isinstance(settings, DHNESettings):
        step = 2e-8 * settings.dimension * (n_nodes + n_edges / 2) + 1e-3 * settings.negatives
        return Cost(step * settings.epochs, 48 * settings.dimension * n_nodes + 600 * n_edges)
    if not isinstance(settings, SDNESettings):
        per_node, per_pair = _BASELINE_SECONDS[method_name(settings)]
        dense = 8 * n_nodes**2 if per_pair else 0
        return Cost(
            per_node * n_nodes + per_pair * n_nodes**2, 6000 * n_nodes + 200 * n_edges + dense
        )
    widths = settings.widths(n_nodes)
    inner = sum(a * b for a, b in pairwise(widths))
    step = widths[0] * (1.3e-8 * n_nodes + 6e-10 * n_edges) + 1e-10 * inner * n_nodes + 5e-4
    steps = settings.last_epoch * ceil(n_nodes / (settings.batch_size or n_nodes))
    steps += {"random": 2, "diffusion": 6, "dbn": 60}[settings.init]
    memory = n_nodes * (48 * widths[0] + 16 * sum(widths[1:])) + 48 * inner + 300 * n_edges
    return Cost(step * steps, memory)


def map_cost(settings: MapSettings, n_nodes: int) -> Cost:
    seconds = {"tsne": 2.5e-4, "umap": 5e-4, "pca": 1.2e-4}[settings.projection] * n_nodes
    return Cost(seconds, 70 * n_nodes * _neighbours(settings))


def require_room(settings: ModelSettings, n_nodes: int, n_edges: int) -> None:
    """Refuse a run that this machine cannot hold, and say what it could."""
    if refusal := settings.refusal(n_nodes, n_edges):
        raise InputError(refusal)
    _require_bytes(
        training_cost(settings, n_nodes, n_edges).bytes,
        "run",
        lambda share: (
            f"Layers {share:.0%} as wide would fit, or about {n_nodes * share:,.0f} nodes."
        ),
    )


def require_map_room(settings: MapSettings, n_nodes: int) -> None:
    def what_would_fit(share: float) -> str:
        fewer = f"A map of about {n_nodes * share:,.0f} nodes would fit"
        if _neighbours(settings) * share < _neighbours(MapSettings()):
            return f"{fewer}."
        name = USED_BY[settings.projection][0]
        return f"{fewer}, or {name} {int(getattr(settings, name) * share)}."

    _require_bytes(map_cost(settings, n_nodes).bytes, "map", what_would_fit)


def _neighbours(settings: MapSettings) -> float:
    """How many are found for each node. Every map's scores need those of the default t-SNE."""
    used = settings.relevant()
    return max(3 * MapSettings().perplexity, 3 * used.perplexity, used.n_neighbors)


def _require_bytes(needed: float, job: str, what_would_fit: Callable[[float], str]) -> None:
    room = _USABLE_MEMORY * psutil.virtual_memory().total
    if needed > room:
        raise InputError(
            f"This {job} needs about {needed / 1e9:.1f} GB, and this machine has "
            f"{room / 1e9:.1f} GB to give. {what_would_fit(room / needed)}"
        )
