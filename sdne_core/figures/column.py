"""One value for each node, read as classes or as numbers."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from sdne_core.graph import Graph, Hypergraph
from sdne_core.graph.labels import Labels

_FEW_NUMBERS = 20
_BINS = 6


@dataclass(frozen=True, eq=False)
class Column:
    """`cells` are a column of a table, or classes. `blank` is the word for a node with no value."""

    title: str
    cells: pd.Series | Labels
    is_class: bool = False
    logarithmic: bool = False
    blank: str = "none"

    @cached_property
    def is_numeric(self) -> bool:
        """Numbers are read as such, unless they are the class or a few whole values."""
        cells = self.cells
        if self.is_class or isinstance(cells, Labels) or not pd.api.types.is_numeric_dtype(cells):
            return False
        return self.logarithmic or not self._has_few_numbers

    @cached_property
    def _has_few_numbers(self) -> bool:
        known = np.unique(self.numbers[~np.isnan(self.numbers)])
        return len(known) <= _FEW_NUMBERS and not (known % 1).any()

    @cached_property
    def labels(self) -> Labels:
        """As classes. Many numbers fall into ranges that hold about equally many nodes."""
        if isinstance(self.cells, Labels):
            return self.cells
        if not self.is_numeric or self._has_few_numbers:
            return Labels.from_column(self.cells)
        known = ~np.isnan(self.numbers)
        edges = np.quantile(self.numbers[known], np.arange(_BINS) / _BINS, method="higher")
        codes = np.where(known, np.searchsorted(np.unique(edges), self.numbers, "right") - 1, -1)
        ends = pd.Series(self.numbers[known]).groupby(codes[known]).agg(["min", "max"])
        names = [" to ".join(dict.fromkeys(map(number_text, pair))) for pair in ends.to_numpy()]
        return Labels.from_codes(names, codes)

    @cached_property
    def numbers(self) -> np.ndarray:
        """As numbers, NaN where there is none. Text gives its place in the order of the classes."""
        if self.has_numbers:
            values = pd.to_numeric(self.cells).to_numpy(float, na_value=np.nan)
            return np.where(np.isfinite(values), values, np.nan)
        codes = self.labels.primary
        return np.where(codes >= 0, codes, np.nan)

    @cached_property
    def has_numbers(self) -> bool:
        """Whether every cell is a number, be it written as text."""
        if isinstance(self.cells, Labels):
            return False
        try:
            return pd.api.types.is_numeric_dtype(pd.to_numeric(self.cells))
        except (TypeError, ValueError):
            return False

    @cached_property
    def ends(self) -> tuple[float, float]:
        known = self.numbers[~np.isnan(self.numbers)]
        return (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)


def number_text(number: float) -> str:
    return f"{number:,.0f}" if 10_000 <= abs(number) < 1e15 else f"{number:.4g}"


@lru_cache(64)
def own_column(graph: Graph | Hypergraph, name: str) -> Column:
    if name == graph.class_column and graph.labels and graph.nodes[name].dtype.kind not in "iuf":
        return Column(str(name), graph.labels)
    return Column(str(name), graph.nodes[name], is_class=name == graph.class_column)
