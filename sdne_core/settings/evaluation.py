"""Which experiments an evaluation runs, and how it splits links and nodes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from sdne_core.settings.base import ModelSettings, Settings, setting

TASKS = {
    "reconstruction": "Reconstruction",
    "classification": "Classification",
    "missing": "Likeliest missing links",
    "links": "Link prediction",
    "removal": "Link prediction as more links are removed",
}
# What settings can be chosen for, and the score that chooses them.
VALIDATION_TASKS = {
    "classification": "f1",
    "links": "hidden_link_map",
    "reconstruction": "decoder_map",
}
_WHOLE_GRAPH_TASKS = ("reconstruction", "classification", "missing")
_MAX_SHARES = 20
# Link prediction with direction, which hides this share of the arcs.
ARCS, _HIDDEN_ARCS = "arcs", 0.2


class Part(NamedTuple):
    """Tasks that one fit serves: on the whole graph, or with this share of its links hidden."""

    tasks: tuple[str, ...]
    hidden: float | None = None


def _items(value: Any) -> list[Any]:
    if isinstance(value, str):
        return value.replace(",", " ").lower().split()
    return [value] if isinstance(value, float) else list(value)


def _tasks(value: Any) -> tuple[str, ...]:
    """one or more of reconstruction, classification, missing, links and removal."""
    chosen = set(_items(value))
    if not chosen or chosen - TASKS.keys():
        raise ValueError
    return tuple(task for task in TASKS if task in chosen)


def _shares(value: Any) -> tuple[float, ...]:
    """up to 20 numbers between 0 and 1, such as 0.2,0.5,0.8."""
    shares = sorted(set(map(float, _items(value))))
    if not 0 < len(shares) <= _MAX_SHARES or not all(0 < share < 1 for share in shares):
        raise ValueError
    return tuple(shares)


@dataclass(frozen=True, kw_only=True)
class EvaluationSettings(Settings):
    tasks: tuple[str, ...] = setting(
        tuple(TASKS), "Tasks", f"Any of {', '.join(TASKS)}.", kind=_tasks
    )
    hidden_share: float = setting(
        0.15, "Hidden links", "The share of links hidden for link prediction.", low=0.01, high=0.9
    )
    removed_shares: tuple[float, ...] = setting(
        (0.4, 0.6, 0.8),
        "Removed links",
        "Further shares to hide, for the removal curve. Each costs one more fit.",
        kind=_shares,
    )
    training_shares: tuple[float, ...] = setting(
        tuple(tenths / 10 for tenths in range(1, 10)),
        "Training shares",
        "The shares of labelled nodes that the classifier learns from.",
        kind=_shares,
    )
    splits: int = setting(
        5, "Splits", "Random splits of the nodes at each training share.", low=1, high=100
    )
    missing_links: int = setting(
        100, "Missing links", "How many of the likeliest missing links to list.", low=1, high=10_000
    )
    split_seed: int = setting(
        0, "Split seed", "Fixes the splits, whatever the model's seed.", low=0, high=2**32 - 1
    )
    score_arcs: bool | None = setting(
        None,
        "Directed link prediction",
        "Also hide arcs, and score their direction. auto does so where a method is directed.",
        kind=bool,
        unset="auto",
        needs="direction",
    )

    def for_models(self, models: Iterable[ModelSettings], extras: Collection[str]) -> Self:
        """With `auto` decided for all of these together, on a graph with these `extras`."""
        if self.score_arcs is None and any(model.uses("direction", extras) for model in models):
            return replace(self, score_arcs=True)
        return self

    def parts(self) -> list[Part]:
        """One for each task on the whole graph, and one for each share of hidden links."""
        shares: dict[float, tuple[str, ...]] = {}
        if "links" in self.tasks:
            shares[self.hidden_share] = ("links",)
        if "removal" in self.tasks:
            for share in sorted({self.hidden_share, *self.removed_shares}):
                shares[share] = (*shares.get(share, ()), "removal")
        whole = [Part((task,)) for task in self.tasks if task in _WHOLE_GRAPH_TASKS]
        arcs = [Part((ARCS,), _HIDDEN_ARCS)] if self.score_arcs and "links" in self.tasks else []
        return whole + [Part(tasks, share) for share, tasks in shares.items()] + arcs
