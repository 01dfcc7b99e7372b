"""The runs of a sweep, and its table of results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.settings.sdne import SWEPT, SDNESettings

MOST_RUNS = 10_000


@dataclass(frozen=True, eq=False)
class Outcome:
    """One run's scores and map. `note` says why it stopped early, and `error` why it failed."""

    scores: dict[str, float] = field(default_factory=dict)
    coords: np.ndarray | None = None
    note: str = ""
    error: str = ""


def grid(
    base: SDNESettings, axes: Mapping[str, Sequence[Any]], seeds: int = 1
) -> list[SDNESettings]:
    """Every combination of the axes' values, for `seeds` seeds counted from the base's.

    All runs of one seed come before the next, so that the whole picture shows early.
    """
    if unknown := axes.keys() - set(SWEPT):
        raise InputError(f"{min(unknown)} cannot be swept. Choose from: {', '.join(SWEPT)}.")
    runs = seeds * prod(map(len, axes.values()))
    if not 0 < runs <= MOST_RUNS:
        raise InputError(f"A sweep has from 1 to {MOST_RUNS:,} runs, and this one has {runs:,}.")
    first = base.random_state or 0
    cells = (
        replace(base, random_state=seed, changes=(), **dict(zip(axes, values, strict=True)))
        for seed, *values in product(range(first, first + seeds), *axes.values())
    )
    return list(dict.fromkeys(cells))


def result_row(settings: SDNESettings, outcome: Outcome) -> dict[str, Any]:
    swept = {name: getattr(settings, name) for name in SWEPT}
    return (
        swept
        | {"seed": settings.random_state, **outcome.scores}
        | {
            "note": outcome.note,
            "error": outcome.error,
        }
    )


def best_by_validation(table: pd.DataFrame) -> pd.DataFrame:
    """The rows, one per seed, of the settings with the highest mean validation score."""
    if "validation" not in table or table["validation"].isna().all():
        return table.iloc[:0]
    groups = [rows for _, rows in table.groupby(list(SWEPT), dropna=False, sort=False)]
    return max(groups, key=lambda rows: np.nan_to_num(rows["validation"].mean(), nan=-1))
