"""What a map shows besides its points' places. The page and every exported figure obey it."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

OWN_COLUMN = "column:"


@dataclass(frozen=True)
class Filter:
    """Keeps the nodes that have one of `values` in a column, or else a number in this range."""

    column: str
    values: tuple[str, ...] = ()
    low: float = float("-inf")
    high: float = float("inf")


@dataclass(frozen=True)
class RowSet:
    """Rows of a graph as a value, which can be compared and hashed."""

    packed: bytes = b""

    @classmethod
    def of(cls, rows: ArrayLike) -> "RowSet":
        return cls(np.asarray(rows, np.int32).tobytes())

    @property
    def rows(self) -> np.ndarray:
        return np.frombuffer(self.packed, np.int32)


@dataclass(frozen=True)
class Region:
    """Nodes that the user has named."""

    name: str
    members: RowSet


@dataclass(frozen=True)
class Marks:
    """What a panel points at: a lassoed `region`, and `pairs` of rows to join."""

    region: RowSet = field(default_factory=RowSet)
    pairs: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, kw_only=True)
class MapStyle:
    """A column is named as in the node table, or by a key of sdne_core.figures.columns.DERIVED.

    `colour` is by default the class, or else the community. `colour_as` is "auto", "classes" or
    "scale". `depth` cuts classes such as a.b.c to their first levels, and `classes` are those
    chosen in the legend. `level` is "coarse" or "fine". `node` and `pins` are ids.
    With `arrows`, a drawn link that goes one way has a head.
    `viewport` is (left, bottom, right, top), where the whole map's longer side runs from −1 to 1.
    """

    colour: str | None = None
    colour_as: str = "auto"
    depth: int | None = None
    classes: tuple[str, ...] = ()
    size: str | None = "degree"
    level: str = "coarse"
    names: bool = True
    captions: bool = True
    links: bool = False
    arrows: bool = False
    filters: tuple[Filter, ...] = ()
    regions: tuple[Region, ...] = ()
    node: str | None = None
    pins: tuple[str, ...] = ()
    viewport: tuple[float, ...] | None = None
    dark: bool = False

    @property
    def columns(self) -> list[str]:
        """Every column that it uses."""
        return [*filter(None, (self.colour, self.size)), *(each.column for each in self.filters)]
