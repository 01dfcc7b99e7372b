"""A whole default fit, against the time that the dense baseline needs for the same decoder MAP."""

from statistics import median
from typing import Any

from benchmarks.dense_baseline import seconds_to_reach
from benchmarks.quality import decoder_map
from benchmarks.tables import at_least, graph, markdown, timed
from sdne_core import SDNE

_TARGETS = {"cora": 20, "wiki": None, "grqc": 40, "blogcatalog": 40}
_CLEAR_RATIO = 51


def _row(title: str, name: str, ours: float, quality: float, target: float | None) -> list[Any]:
    theirs, reached = seconds_to_reach(graph(name), quality, _CLEAR_RATIO * ours)
    more = "over " * (reached < quality)
    ratio = at_least(theirs / ours, target, ".1f") if target else f"{theirs / ours:.1f}"
    return [title, quality, f"{ours:.2f}", f"{more}{theirs:.1f}", reached, more + ratio]


def _seconds_to_epoch(name: str, epoch: int) -> float:
    def train() -> None:
        next(step for step in SDNE().steps(graph(name)) if step.losses and step.epoch == epoch)

    train()
    return median(timed(train)[0] for _ in range(9 if graph(name).n_edges < 100_000 else 3))


def table() -> str:
    model = SDNE()
    good = next(
        s.epoch
        for s in model.steps(graph("cora"))
        if s.losses and decoder_map(model, "cora") >= 0.9
    )
    rows = [_row(f"cora, up to epoch {good}", "cora", _seconds_to_epoch("cora", good), 0.9, 10)]
    for name, target in _TARGETS.items():
        quality = decoder_map(model.fit(graph(name)), name)
        rows.append(_row(name, name, _seconds_to_epoch(name, model.epoch_), quality, target))
    headings = ["Graph", "Decoder MAP", "Our seconds", "Dense seconds", "Dense MAP by then"]
    return markdown([*headings, "Ratio (target)"], rows)
