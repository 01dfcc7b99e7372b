"""The estimates of time and memory beside what the jobs really take."""

from typing import Any

import numpy as np
import psutil

from benchmarks.tables import graph, in_own_process, markdown, peak_gigabytes, timed
from sdne_core.evaluation.quick import quick_scores
from sdne_core.models.training import train
from sdne_core.pipeline.stages import draw
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.baselines import (
    CleoraSettings,
    DeepWalkSettings,
    EigenmapsSettings,
    GraRepSettings,
    LINESettings,
    NeighboursSettings,
)
from sdne_core.settings.cost import map_cost
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import PRESETS, SDNESettings

CASES: list[tuple[str, ModelSettings | MapSettings]] = [
    ("karate", SDNESettings(epochs=2000)),
    ("airports", SDNESettings()),
    ("blogcatalog", SDNESettings()),
    ("planted:50000", SDNESettings()),
    ("planted:50000", SDNESettings(dimension=8)),
    ("cora", SDNESettings(dimension=1024)),
    ("cora", SDNESettings(dimension=4096, epochs=5)),
    ("notredame", SDNESettings()),
    ("notredame", SDNESettings(directed=True)),
    ("cora", SDNESettings(dimension=512, depth=3)),
    ("cora", SDNESettings(batch_size=64, epochs=5)),
    ("cora", PRESETS["paper"]),
    ("movielens", DHNESettings()),
    ("wordnet", DHNESettings(dimension=64, negatives=10, epochs=10)),
    ("cora", DeepWalkSettings(walks=4)),
    ("cora", LINESettings()),
    ("lastfm", GraRepSettings(order=2)),
    ("facebook", CleoraSettings()),
    ("facebook", EigenmapsSettings()),
    ("facebook", NeighboursSettings()),
    ("airports", MapSettings()),
    ("facebook", MapSettings()),
    ("lastfm", MapSettings(perplexity=150)),
    ("planted:50000", MapSettings(projection="pca")),
    ("lastfm", MapSettings(projection="umap")),
    ("notredame", MapSettings()),
]
# Maps of wide vectors, with their dimension.
WIDE_CASES = [("lastfm", MapSettings(), 4096), ("planted:100000", MapSettings(), 1024)]


def measure(name: str, settings: ModelSettings | MapSettings, width: int) -> tuple[float, float]:
    """Seconds and added bytes, in a process that has done a small such job."""

    def job(network: Any, embedding: Any) -> None:
        if isinstance(settings, MapSettings):
            draw(network, embedding, settings, 0, lambda frame: None)
        else:
            quick_scores(train(network, settings if network is large else small), network)

    large = graph(name)
    if isinstance(settings, MapSettings):
        toy, embedding = graph("planted:2000"), train(large, CleoraSettings(rounds=8)).embedding_
        embedding = np.tile(embedding, width // embedding.shape[1])
        job(toy, embedding[:2000, :128])
    else:
        toy = graph("planted-triples" if settings.method.scores_hyperedges else "planted:2000")
        small, embedding = settings.from_values({"dimension": 8}), None
        job(toy, None)
    before = psutil.Process().memory_info().rss
    seconds, _ = timed(job, large, embedding)
    return seconds, peak_gigabytes() * 1e9 - before


def table() -> str:
    rows = []
    for name, settings, width in [*((*case, 128) for case in CASES), *WIDE_CASES]:
        n, links = graph(name).n_nodes, graph(name).n_edges
        if isinstance(settings, MapSettings):
            title, cost = (
                f"Map of {width:,} dimensions" if width > 128 else "Map",
                map_cost(settings, n, width),
            )
        else:
            title, cost = settings.method.title, settings.cost(n, links)
        changes = "paper" if settings == PRESETS["paper"] else settings.changed_text()
        seconds, size = in_own_process(measure, name, settings, width)
        rows.append(
            [
                f"{title} on {name}",
                changes if isinstance(changes, str) else ", ".join(map(" ".join, changes.items())),
                f"{cost.seconds:.1f}, {seconds:.1f}",
                f"{cost.bytes / 1e6:.0f}, {size / 1e6:.0f}",
            ]
        )
    return markdown(["Job", "Settings", "Seconds: estimated, taken", "MB: estimated, taken"], rows)
