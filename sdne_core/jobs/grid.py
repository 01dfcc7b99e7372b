"""The runs of a sweep, and its table of results."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.sdne import SWEPT

S = TypeVar("S", bound=ModelSettings)
MOST_RUNS = 10_000


@dataclass(frozen=True, eq=False)
class Outcome:
    """One run's scores and map. `note` says why it stopped early, and `error` why it failed."""

    scores: dict[str, float] = field(default_factory=dict)
    coords: np.ndarray | None = None
    note: str = ""
    error: str = ""


def sweepable(settings: ModelSettings, extras: Collection[str] | None = None) -> list[str]:
    """A method's sliders, on any graph or one with these `extras`, and its network's shape."""
    sliders = settings.method.sliders if extras is None else settings.sliders(extras)
    names = [*(slider.setting for slider in sliders), *SWEPT]
    return [name for name in dict.fromkeys(names) if name in settings.specs()]


def grid(base: S, axes: Mapping[str, Sequence[Any]], seeds: int = 1) -> list[S]:
    """Every combination of the axes' values, for `seeds` seeds counted from the base's.

    All runs of one seed come before the next, so that the whole picture shows early.
    """
    if unknown := axes.keys() - set(names := sweepable(base)):
        raise InputError(f"{min(unknown)} cannot be swept. Choose from: {', '.join(names)}.")
    runs = seeds * prod(map(len, axes.values()))
    if not 0 < runs <= MOST_RUNS:
        raise InputError(f"A sweep has from 1 to {MOST_RUNS:,} runs, and this one has {runs:,}.")
    first = base.random_state or 0
    cells = (
        base.restarted(random_state=seed, **dict(zip(axes, values, strict=True)))
        for seed, *values in product(range(first, first + seeds), *axes.values())
    )
    return list(dict.fromkeys(cells))


def result_row(
    settings: ModelSettings, outcome: Outcome, extras: Collection[str]
) -> dict[str, Any]:
    swept = {name: getattr(settings, name) for name in sweepable(settings, extras)}
    ending = {"note": outcome.note, "error": outcome.error}
    return swept | {"seed": settings.random_state} | outcome.scores | ending


def best_by_validation(table: pd.DataFrame, axes: Sequence[str]) -> list[pd.DataFrame]:
    """The rows, one per seed, of each setting that has the highest mean validation score."""
    if "validation" not in table or table["validation"].isna().all():
        return []
    groups = [rows for _, rows in table.groupby(list(axes), dropna=False, sort=False)]
    means = np.nan_to_num([rows["validation"].mean() for rows in groups], nan=-1)
    return [rows for rows, mean in zip(groups, means, strict=True) if np.isclose(mean, means.max())]


def verdict(best: Sequence[pd.DataFrame], labels: Mapping[str, str]) -> str:
    """What the validation split says. `labels` names the settings that were varied."""
    validation = best[0]["validation"].mean()
    if len(best) > 1:
        return (
            f"{len(best)} settings tie at {validation:.3f} on the validation split, so it cannot "
            "choose between them."
        )
    chosen = ", ".join(f"{label} {best[0][name].iloc[0]:g}" for name, label in labels.items())
    return (
        f"Best on validation: {chosen}, with {validation:.3f}. On the test split, which had no say "
        f"in that choice, it scores {best[0]['test'].mean():.3f}."
    )
