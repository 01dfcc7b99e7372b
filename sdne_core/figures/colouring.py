"""Which colour, marker and size each node gets, the same on the page and in exported maps."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sdne_core.figures.column import Column, number_text
from sdne_core.figures.palette import LOOKS, MARKERS, PALETTE, RAMP_STEPS, ramp_colours
from sdne_core.graph.labels import Labels

Look = tuple[str, str]
_SIZE_POWER, _SIZE_RANGE = 0.35, (0.65, 3.0)


@dataclass(frozen=True, eq=False)
class Classes:
    """Node i has `looks[codes[i]]`, or is grey for −1. `labels` has all of its classes."""

    title: str
    codes: np.ndarray
    looks: list[Look]
    labels: Labels
    grey_name: str


@dataclass(frozen=True, eq=False)
class Scale:
    """Node i has `looks[codes[i]]`, a step of the ramp, or is grey for −1."""

    title: str
    codes: np.ndarray
    looks: list[Look]
    ends: list[str]
    values: np.ndarray | None


Colouring = Classes | Scale


@dataclass(frozen=True, eq=False)
class Sizes:
    """Each node's radius as a multiple of the usual one, and the rows by importance."""

    title: str
    factors: np.ndarray
    order: np.ndarray


@lru_cache(16)
def colouring_of(column: Column, kind: str = "auto", depth: int | None = None) -> Colouring:
    if kind == "scale" or (kind == "auto" and column.is_numeric):
        return _scale(column)
    return _classes(column, column.labels.rolled_up(depth or usual_depth(column.labels)))


def usual_depth(labels: Labels) -> int:
    """The deepest level of classes such as a.b.c at which each can have a look of its own."""
    depths = range(labels.depth, 1, -1)
    return next((each for each in depths if len(labels.rolled_up(each).names) <= len(LOOKS)), 1)


def _classes(column: Column, labels: Labels) -> Classes:
    """No two classes share a colour. The largest get the clearest, and the smallest are grey."""
    kept = np.sort(np.argsort(-labels.sizes, kind="stable")[: len(LOOKS)])
    shown = Labels([labels.names[code] for code in kept], labels.membership[:, kept])
    by_size = np.argsort(-shown.sizes, kind="stable")
    ranks = np.argsort(by_size) if len(kept) > len(PALETTE) else range(len(kept))
    grey_name = "other" if len(kept) < len(labels.names) else column.blank
    return Classes(column.title, shown.primary, [LOOKS[rank] for rank in ranks], shown, grey_name)


def _scale(column: Column) -> Scale:
    bend = np.log1p if column.logarithmic else np.asarray
    low, high = bend(np.array(column.ends))
    steps = (bend(column.numbers) - low) / ((high - low) or 1) * (RAMP_STEPS - 1)
    codes = np.nan_to_num(steps.round(), nan=-1).astype(int)
    looks = [(colour, MARKERS[0]) for colour in ramp_colours()]
    if column.has_numbers or not column.labels.names:
        return Scale(
            column.title, codes, looks, list(map(number_text, column.ends)), column.numbers
        )
    ends = [column.labels.names[int(end)] for end in column.ends]
    return Scale(column.title, codes, looks, ends, None)


@lru_cache(8)
def sizes_of(column: Column | None, degrees: Column) -> Sizes:
    """Radii grow more slowly than the values, so that a hub does not bury its neighbours."""
    if column is None:
        order = np.argsort(-degrees.numbers, kind="stable")
        return Sizes("", np.ones(len(order), np.float32), order)
    values = np.nan_to_num(column.numbers - min(column.ends[0], 0))
    factors = (values / values.mean()) ** _SIZE_POWER if values.any() else np.ones(len(values))
    return Sizes(column.title, factors.clip(*_SIZE_RANGE), np.lexsort((-degrees.numbers, -values)))
