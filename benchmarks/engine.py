"""A whole default fit, against the time that the dense baseline needs for the same decoder MAP."""

from statistics import median
from typing import Any

from benchmarks.dense_baseline import seconds_to_reach
from benchmarks.quality import decoder_map
from benchmarks.tables import at_least, graph, markdown, timed
from sdne_core import SDNE

# Each graph's target, and its rounds. A machine's speed drifts, so the two sides take turns.
_CASES = {"cora": (20, 9), "wiki": (None, 5), "grqc": (40, 1), "blogcatalog": (40, 1)}
_CLEAR_RATIO = 60


def _row(title: str, name: str, epoch: int, quality: float, target: float | None) -> list[Any]:
    rounds = []
    for _ in range(_CASES[name][1]):
        ours = _seconds_to_epoch(name, epoch)
        theirs, reached = seconds_to_reach(graph(name), quality, _CLEAR_RATIO * ours)
        rounds.append((theirs / ours, ours, theirs, reached))
    ratio, ours, theirs, reached = sorted(rounds)[len(rounds) // 2]
    more = "over " * (reached < quality)
    verdict = at_least(ratio, target, ".1f") if target else f"{ratio:.1f}"
    spread = f"{min(rounds)[0]:.0f} to {max(rounds)[0]:.0f}" if len(rounds) > 1 else ""
    return [title, quality, f"{ours:.3f}", f"{more}{theirs:.1f}", reached, more + verdict, spread]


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
    rows = [_row(f"cora, up to epoch {good}", "cora", good, 0.9, 10)]
    for name, (target, _) in _CASES.items():
        quality = decoder_map(model.fit(graph(name)), name)
        rows.append(_row(name, name, model.epoch_, quality, target))
    headings = ["Graph", "Decoder MAP", "Our seconds", "Dense seconds", "Dense MAP by then"]
    return markdown([*headings, "Ratio (target)", "Range of ratios"], rows)
