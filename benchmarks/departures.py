"""The effect of going back to the paper's choice, one setting at a time."""

from statistics import fmean
from typing import Any

from benchmarks.quality import decoder_map, micro_f1
from benchmarks.tables import SEEDS, graph, markdown
from sdne_core import SDNE
from sdne_core.settings.sdne import PRESETS

_GRAPHS = ("cora", "wiki")
_VARIANTS: dict[str, dict[str, Any]] = {
    "Our defaults": {},
    "Sigmoid units": {"activation": "sigmoid"},
    "DBN start": {"init": "dbn"},
    "Random start": {"init": "random"},
    "SGD": {"optimiser": "sgd"},
    "Batches of 512": {"batch_size": 512},
    "No node in its own row": {"self_weight": 0},
    "Self-loops, as others have": {"self_loops": True},
    "Rows not normalised": {"normalise_rows": False},
    "Two layers": {"depth": 2},
    "Three layers": {"depth": 3},
    "Layers 500, 100": {"layers": (500, 100)},
    '"paper" preset, epoch 0': PRESETS["paper"].values() | {"epochs": 0},
    '"paper" preset': PRESETS["paper"].values(),
}


def table() -> str:
    rows = []
    for title, settings in _VARIANTS.items():
        row: list[Any] = [title]
        for name in _GRAPHS:
            models = [SDNE(**settings | {"random_state": seed}).fit(graph(name)) for seed in SEEDS]
            row.append(fmean(micro_f1(model, name, seed) for seed, model in enumerate(models)))
            row.append(fmean(decoder_map(model, name) for model in models))
        rows.append(row)
    scores = [f"{name} {score}" for name in _GRAPHS for score in ("micro-F1", "decoder MAP")]
    return markdown(["", *scores], rows)
