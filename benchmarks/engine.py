"""A whole default fit, against the time that the dense baseline needs for the same decoder MAP."""

from statistics import median
from typing import Any

from benchmarks.dense_baseline import best_rate, seconds_to_reach
from benchmarks.quality import decoder_map
from benchmarks.tables import graph, markdown, timed
from sdne_core import SDNE

# Each graph's rounds. A machine's speed drifts, so the two sides take turns.
_ROUNDS = {"cora": 5, "wiki": 3, "grqc": 1, "blogcatalog": 1}
_CLEAR_RATIO, _LONGEST_TRIAL = 60, 10


def _row(title: str, name: str, epoch: int, quality: float) -> list[Any]:
    trial = min(_CLEAR_RATIO * _seconds_to_epoch(name, epoch), _LONGEST_TRIAL)
    rate, rounds = best_rate(graph(name), quality, trial), []
    for _ in range(_ROUNDS[name]):
        ours = _seconds_to_epoch(name, epoch)
        theirs, reached = seconds_to_reach(graph(name), rate, quality, _CLEAR_RATIO * ours)
        rounds.append((theirs / ours, ours, theirs, reached))
    ratio, ours, theirs, reached = sorted(rounds)[len(rounds) // 2]
    more = "over " * (reached < quality)
    spread = f"{min(rounds)[0]:.0f} to {max(rounds)[0]:.0f}" if len(rounds) > 1 else ""
    dense = [f"{rate:g}", f"{more}{theirs:.1f}", reached]
    return [title, quality, f"{ours:.3f}", *dense, f"{more}{ratio:.1f}", spread]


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
        if s.losses and decoder_map(model, "cora") >= 0.8
    )
    rows = [_row(f"cora, up to epoch {good}", "cora", good, 0.8)]
    for name in _ROUNDS:
        quality = decoder_map(model.fit(graph(name)), name)
        rows.append(_row(name, name, model.epoch_, quality))
    headings = ["Graph", "Decoder MAP", "Our seconds", "Dense rate", "Dense seconds"]
    return markdown([*headings, "Dense MAP by then", "Ratio", "Range of ratios"], rows)
