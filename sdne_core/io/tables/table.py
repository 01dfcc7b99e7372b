"""Rows of text cells, from a text file, a workbook or Parquet. Rows may differ in length."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from sdne_core.io.readers import limits
from sdne_core.io.readers.names import distinct_names
from sdne_core.io.readers.numbers import LOOKS_NUMERIC, MISSING, matches, parse_numbers, texts

EMPTY = 0
_ROWS_AT_ONCE = 500
_SPREAD_ROWS = 20_000
# numpy.savetxt writes 10 as 1.000000000000000000e+01, and R writes 100000 as 1e+05.
_SCIENTIFIC = r"[0-9](\.[0-9]+)?e\+0?(0[0-9]|1[0-4])"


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

    `preamble` holds what stood above the first row, and `names` the header, once it is taken off.
    Most rows were `written` with this many cells. A sample leaves `unseen` lines out, and
    `unclosed` lists the lines that an open quote made unreadable.
    """

    words: Words
    codes: np.ndarray
    starts: np.ndarray
    widths: np.ndarray
    lines: np.ndarray
    written: int = 0
    unseen: int = 0
    unclosed: tuple[int, ...] = ()
    separator: str | None = None
    preamble: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @classmethod
    def from_cells(
        cls, cells: pa.Array, widths: np.ndarray, lines: np.ndarray, picks: Any = slice(None)
    ) -> "Table":
        """From `cells[picks]` in row order, without empty rows."""
        limits.check(int(widths.max(initial=0)), limits.MAX_NODES, "cells in one row")
        words, codes = _encoded(cells)
        codes, ends, written = codes[picks], np.cumsum(widths), commonest(widths)
        starts = ends - widths
        if not codes.all():
            filled = np.append(-1, np.flatnonzero(codes))
            widths = filled[np.searchsorted(filled, ends) - 1] + 1 - starts
        return cls(words, codes, starts, widths, lines, written).take(widths > 0)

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
    def from_columns(
        cls, names: list[str], n_rows: int, columns: Iterable[tuple[np.ndarray, list[str]]]
    ) -> "Table":
        """From each column's positions (-1 for a gap) in its list of texts."""
        words, picks = [""], np.zeros((n_rows, len(names)), np.int32)
        for at, (positions, distinct) in enumerate(columns):
            picks[:, at] = np.where(positions < 0, 0, positions + len(words))
            words += distinct
        widths, lines = np.full(n_rows, len(names)), np.arange(1, n_rows + 1)
        table = cls.from_cells(pa.array(words, pa.large_string()), widths, lines, picks.ravel())
        return replace(table, names=tuple(names))

    @classmethod
    def stacked(cls, blocks: Sequence["Table"]) -> "Table":
        words, recoded = _encoded(*(pa.array(block.words.text) for block in blocks))
        parts, word, cell = [], 0, 0
        for block in blocks:
            codes = recoded[word:][block.codes]
            parts.append((codes, block.starts + cell, block.widths, block.lines))
            word, cell = word + len(block.words.text), cell + len(codes)
        codes, starts, widths, lines = map(np.concatenate, zip(*parts, strict=True))
        unclosed = tuple(line for block in blocks for line in block.unclosed)
        top, written = blocks[0].preamble, max(blocks, key=len).written
        return cls(words, codes, starts, widths, lines, written, unclosed=unclosed, preamble=top)

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def n_rows(self) -> int:
        """How many rows the whole file has."""
        return len(self) + self.unseen

    @cached_property
    def spread(self) -> "Table":
        """Enough rows, from top to bottom, to judge a column by."""
        return self.take(slice(None, None, len(self) // _SPREAD_ROWS + 1))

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

    def without_margin(self) -> "Table":
        """The table without empty columns on the left."""
        most = int((self.row(0) != EMPTY).argmax()) if len(self) else 0
        margin = next((at for at in range(most) if self.column(at).any()), most)
        starts, widths = self.starts + margin, self.widths - margin
        return replace(self, starts=starts, widths=widths, names=self.names[margin:])

    def noting(self, note: str) -> "Table":
        return replace(self, notes=(*self.notes, note))

    def row(self, row: int) -> np.ndarray:
        return self.codes[self.starts[row] :][: self.widths[row]]

    def row_text(self, row: int, most: int | None = 200) -> list[str]:
        return self.words[self.row(row)[:most]]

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

    def numbers(self, codes: np.ndarray, decimal: str | None) -> tuple[np.ndarray, np.ndarray]:
        """The numbers in these cells (NaN for none), and which cells hold something else."""
        which, distinct = pd.factorize(codes)
        cells = self.words.text.take(distinct)
        if self.separator == "semicolon" and cells.str.contains(",[0-9]*$").any():
            decimal = decimal or "comma"  # Semicolons part the cells where commas mark decimals.
        values, unreadable = parse_numbers(cells, decimal)
        return values[which], unreadable[which]

    def shared(self, first: int, second: int) -> float:
        """The share of two columns' ids that stand in both."""
        a, b = (pd.unique(column[column != EMPTY]) for column in map(self.column, (first, second)))
        both = int(np.isin(a, b).sum())
        return both / max(len(a) + len(b) - both, 1)

    def frame(self, names: list[str]) -> pd.DataFrame:
        """The first columns as text, under these names."""
        text = self.words.text.array
        return pd.DataFrame({name: text.take(self.column(at)) for at, name in enumerate(names)})


def _encoded(*cells: pa.Array) -> tuple[Words, np.ndarray]:
    chunks = [part.cast(pa.large_string()) for part in (pa.array([""]), *cells)]
    encoded = pa.chunked_array(chunks).dictionary_encode()
    text = texts(encoded.chunks[-1].dictionary)
    codes = np.concatenate([chunk.indices.to_numpy() for chunk in encoded.chunks])[1:]
    if text.str.contains("e+", regex=False).any():
        numbers = text.where(matches(text, _SCIENTIFIC))
        values = numbers.astype("float64[pyarrow]").to_numpy(float)
        whole = values % 1 == 0
        text[whole] = values[whole].astype(np.int64).astype(str)
        merged, distinct = pd.factorize(text)
        text, codes = texts(distinct), merged[codes]
    return Words(text), codes


def commonest(counts: np.ndarray) -> int:
    return int(np.bincount(counts, minlength=1).argmax())


def all_distinct(codes: np.ndarray) -> bool:
    return len(pd.unique(codes)) == len(codes)


def counts_rows(table: Table, column: int) -> bool:
    """Whether a column runs 0, 1, 2… or 1, 2, 3…"""
    values = table.words.integer[table.column(column)]
    return bool(len(values) and values[0] in (0, 1) and (np.diff(values) == 1).all())
