"""Numbers as people write them, with a decimal point or a decimal comma."""

import re
from contextlib import suppress

import numpy as np
import pandas as pd

from sdne_core.io.readers.problems import UNWEIGHTED, AmbiguousInput, FixableInput, Readings

UNCALCULATED = "=(formula never calculated)"
MISSING = r"(?i)(|n/?a|nan|null|none|#n/a|<na>|\\n|[-–—.?])"
LOOKS_NUMERIC = (
    "(?i)[-+−]?[$€£]?([0-9][0-9.,'’\u00a0\u202f]*( [0-9]{3}[.,0-9]*)*|[.,][0-9]+)"
    "(e[-+]?[0-9]+)?[ \u00a0]?[%$€£]?|" + re.escape(UNCALCULATED)
)
_DECORATION = "[ '’\u00a0\u202f$€£%]"
_MARKS = {"point": (".", ","), "comma": (",", ".")}


def texts(values: object) -> pd.Series:
    return pd.Series(values, dtype="string[pyarrow]")


def matches(cells: pd.Series, pattern: str) -> np.ndarray:
    return cells.str.fullmatch(pattern).to_numpy(bool, na_value=False)


def parse_numbers(cells: pd.Series, decimal: str | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's value (NaN for none), and which cells are neither a number nor missing.

    One decimal mark holds for all cells: the one given, or the one that reads more of them.
    """
    with suppress(ValueError):  # Plain numbers, as most are.
        plain = cells.where(cells != "").astype("float64[pyarrow]")
        values = plain.to_numpy(float, na_value=np.nan)
        if decimal != "comma" and not np.isinf(values).any():
            return values, np.zeros(len(cells), bool)
    bare = cells.str.replace(_DECORATION, "", regex=True).str.replace("−", "-")
    numeric = matches(cells, LOOKS_NUMERIC)
    values = _values(bare, numeric, decimal or "point")
    if decimal is None and bare.str.contains(",", regex=False).any():
        other = _values(bare, numeric, "comma")
        lead = np.isnan(values).sum() - np.isnan(other).sum()
        if lead > 0:
            values = other
        elif lead == 0 and (differ := np.abs(values - other) > 0).any():
            doubt = f"The number {cells.iloc[differ.argmax()]!r:.40} can be read in two ways."
            marks = {"the comma marks decimals": "comma", "the comma groups thousands": "point"}
            raise AmbiguousInput.about("decimal", doubt, marks)
    values[cells.str.endswith("%").to_numpy(bool)] /= 100
    return values, np.isnan(values) & ~matches(cells, MISSING)


def bad_weight(place: str, cell: str, remedies: Readings) -> FixableInput:
    fault = f"{cell!r:.40} is not a finite number written like the others. Correct it."
    if cell == UNCALCULATED:
        fault = "is a formula with no saved result. Open the workbook in Excel and save it."
    return FixableInput(f"{place}: the weight {fault}", {**remedies, **UNWEIGHTED})


def _values(bare: pd.Series, numeric: np.ndarray, decimal: str) -> np.ndarray:
    mark, group = _MARKS[decimal]
    whole = f"([0-9]+|[1-9][0-9]{{0,2}}([{group}][0-9]{{3}})+)"
    number = f"[-+]?({whole}([{mark}][0-9]*)?|[{mark}][0-9]+)([eE][-+]?[0-9]+)?"
    readable = numeric & matches(bare, number)
    standard = bare[readable].str.replace(group, "").str.replace(mark, ".")
    values = np.full(len(bare), np.nan)
    values[readable] = standard.astype("float64[pyarrow]").to_numpy(float)
    return np.where(np.isfinite(values), values, np.nan)
