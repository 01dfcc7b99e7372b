"""Rough time and memory for a run, known before it starts.

The rates were read off `benchmarks/scale.py` on two cores. They only have to tell a second from a
minute, and a job that fits from one that does not.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import psutil

from sdne_core.errors import InputError
from sdne_core.settings.base import ModelSettings, NetworkSettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings

_USABLE_MEMORY = 0.8


@dataclass(frozen=True)
class Cost:
    seconds: float
    bytes: float

    def __str__(self) -> str:
        time = f"{self.seconds:.0f} s" if self.seconds < 100 else f"{self.seconds / 60:.0f} min"
        return f"about {time} and {self.bytes / 1e9:.1f} GB"


def training_cost(settings: ModelSettings, n_nodes: int, n_edges: int) -> Cost:
    if not isinstance(settings, SDNESettings):
        width = getattr(settings, "dimension", 128)
        # DHNE takes one pass over its pairs an epoch; the baselines are all dearer than that.
        epochs = settings.last_epoch if isinstance(settings, NetworkSettings) else 3000
        size = width * (n_nodes + n_edges / 10)
        return Cost(5e-9 * size * epochs, 48 * width * n_nodes + 200 * n_edges)
    widths = settings.widths(n_nodes)
    inner = sum(a * b for a, b in pairwise(widths))
    step = widths[0] * (1e-8 * n_nodes + 6e-10 * n_edges) + 1e-10 * inner * n_nodes + 5e-4
    steps = settings.last_epoch * ceil(n_nodes / (settings.batch_size or n_nodes))
    steps += {"random": 2, "diffusion": 6, "dbn": 60}[settings.init]
    memory = n_nodes * (48 * widths[0] + 16 * sum(widths[1:])) + 48 * inner + 300 * n_edges
    return Cost(step * steps, memory)


def map_cost(settings: MapSettings, n_nodes: int) -> Cost:
    seconds = {"tsne": 2.5e-4, "umap": 5e-4, "pca": 1e-4}[settings.projection] * n_nodes
    return Cost(seconds, 70 * n_nodes * max(90, 3 * settings.perplexity, settings.n_neighbors))


def require_room(settings: ModelSettings, n_nodes: int, n_edges: int) -> None:
    """Refuse a run that this machine cannot hold, and say what it could."""
    if refusal := settings.refusal(n_nodes, n_edges):
        raise InputError(refusal)
    needed = training_cost(settings, n_nodes, n_edges).bytes
    room = _USABLE_MEMORY * psutil.virtual_memory().total
    if needed > room:
        share = room / needed
        raise InputError(
            f"This run needs about {needed / 1e9:.1f} GB, and this machine has {room / 1e9:.1f} GB "
            f"to give. Layers {share:.0%} as wide would fit, or about {n_nodes * share:,.0f} nodes."
        )
