"""Rows of text cells, from a text file, a workbook or Parquet. Rows may differ in length."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import distinct_names
from sdne_core.io.readers.numbers import LOOKS_NUMERIC, MISSING, matches, parse_weights, texts

EMPTY = 0
_ROWS_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class Words:
    """The distinct cells of a table. A cell's code is its position here; EMPTY stands for ""."""

    text: pd.Series

    def __getitem__(self, codes: np.ndarray) -> list[str]:
        return self.text.take(codes).tolist()

    @cached_property
    def numeric(self) -> np.ndarray:
        return matches(self.text, LOOKS_NUMERIC)

    @cached_property
    def missing(self) -> np.ndarray:
        return matches(self.text, MISSING)

    @cached_property
    def integer(self) -> np.ndarray:
        """The value of each word that is a plain whole number, and -1 for the others."""
        whole = matches(self.text, "[0-9]{1,18}")
        values = np.full(len(whole), -1)
        values[whole] = self.text[whole].astype("int64[pyarrow]").to_numpy(int)
        return values

    def are_numbers(self, codes: np.ndarray) -> bool:
        """Whether these cells hold numbers, and otherwise only gaps."""
        numeric = self.numeric[codes]
        return bool(numeric.any() and (numeric | self.missing[codes]).all())


@dataclass(frozen=True, eq=False)
class Table:
    """Row r is `codes[starts[r]:][:widths[r]]`, without trailing gaps, from line `lines[r]`.

    `keyed` says that a colon followed each row's first cell. `preamble` holds the comments above
    the first row, and `names` the header, once it is taken off.
    """

    words: Words
    codes: np.ndarray
    starts: np.ndarray
    widths: np.ndarray
    lines: np.ndarray
    separator: str | None = None
    keyed: bool = False
    preamble: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @classmethod
    def from_cells(
        cls, cells: pa.Array, widths: np.ndarray, lines: np.ndarray, picks: Any = slice(None)
    ) -> "Table":
        """From `cells[picks]` in row order, without empty rows or empty columns on the left."""
        blank = pa.array([""], pa.large_string())
        encoded = pa.concat_arrays([blank, cells.cast(blank.type)]).dictionary_encode()
        codes = encoded.indices.to_numpy()[1:][picks]
        ends = np.cumsum(widths)
        starts = ends - widths
        if not codes.all():
            filled = np.flatnonzero(codes)
            first, last = np.searchsorted(filled, starts), np.searchsorted(filled, ends)
            used = last > first
            starts, lines = starts[used], lines[used]
            starts = starts + ((filled[first[used]] - starts).min() if used.any() else 0)
            widths = filled[last[used] - 1] + 1 - starts
        table = cls(Words(texts(encoded.dictionary)), codes, starts, widths, lines)
        return table.take(widths > 0)

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[int, Sequence[str]]]) -> "Table":
        """From (line number, cells) pairs, of which only a batch is held as Python objects."""
        rows, count = iter(rows), 0
        cells, sizes = [pa.array([], pa.large_string())], [np.zeros((0, 2), int)]
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            cells.append(pa.array([cell for _, row in batch for cell in row], pa.large_string()))
            sizes.append(np.array([(len(row), line) for line, row in batch]))
            limits.check_cells(count := count + len(cells[-1]))
        return cls.from_cells(pa.concat_arrays(cells), *np.concatenate(sizes).T)

    @classmethod
    def from_lists(cls, rows: pa.Array, lines: np.ndarray) -> "Table":
        widths = pc.list_value_length(rows).to_numpy().astype(int)
        return cls.from_cells(pc.utf8_trim_whitespace(rows.flatten()), widths, lines)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def width(self) -> int:
        return max(int(self.widths.max(initial=0)), len(self.names))

    @property
    def columns(self) -> list[str]:
        """What to call each column."""
        return distinct_names(self.names + ("",) * (self.width - len(self.names)))

    def take(self, rows: Any) -> "Table":
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def noting(self, note: str) -> "Table":
        return replace(self, notes=(*self.notes, note))

    def row(self, row: int) -> np.ndarray:
        return self.codes[self.starts[row] :][: self.widths[row]]

    def row_text(self, row: int) -> list[str]:
        return self.words[self.row(row)]

    def column(self, column: int) -> np.ndarray:
        return np.where(self.widths > column, self.codes.take(self.starts + column, mode="clip"), 0)

    def cells(self, first_column: int = 0) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The row, column and code of every filled cell from a column on."""
        counts = np.maximum(self.widths - first_column, 0)
        rows = np.repeat(np.arange(len(self), dtype=np.int32), counts)
        columns = np.arange(len(rows)) - (np.cumsum(counts) - counts - first_column)[rows]
        codes = self.codes[self.starts[rows] + columns]
        filled = codes != EMPTY
        return rows[filled], columns[filled], codes[filled]

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each word stands in the table."""
        return np.bincount(self.cells()[2], minlength=len(self.words.text))

    def weights(self, codes: np.ndarray, rows: np.ndarray, decimal: str | None) -> np.ndarray:
        """The numbers in these cells, which stand in these rows."""
        which, distinct = pd.factorize(codes)
        cells = self.words.text.take(distinct)
        if self.separator == "semicolon" and cells.str.contains(",[0-9]*$").any():
            decimal = decimal or "comma"  # Semicolons part the cells where commas mark decimals.
        return parse_weights(
            cells, decimal, lambda at: f"Line {self.lines[rows[(which == at).argmax()]]}"
        )[which]

    def frame(self, names: list[str]) -> pd.DataFrame:
        """The first columns as text, under these names."""
        text = self.words.text.array
        return pd.DataFrame({name: text.take(self.column(at)) for at, name in enumerate(names)})


def all_distinct(codes: np.ndarray) -> bool:
    return len(pd.unique(codes)) == len(codes)


def counts_rows(table: Table, column: int) -> bool:
    """Whether a column runs 0, 1, 2… or 1, 2, 3…"""
    values = table.words.integer[table.column(column)]
    return bool(len(values) and values[0] in (0, 1) and (np.diff(values) == 1).all())
