"""Whether the first row names the columns, and whether the first column names the rows."""

import re

import numpy as np

from sdne_core.io.readers import names
from sdne_core.io.readers.links import are_positions
from sdne_core.io.readers.problems import listed
from sdne_core.io.readers.reading import Rules, otherwise
from sdne_core.io.sniffing.margins import is_new
from sdne_core.io.tables.table import EMPTY, Table, all_distinct, commonest, counts_rows
from sdne_core.settings.reading import SEPARATORS


def names_in_comment(table: Table) -> tuple[str, ...]:
    """The last comment above the table names its columns."""
    if not table.preamble or any(map(names.is_column_name, table.row_text(0))):
        return ()
    line = table.preamble[-1].lstrip("#%/ \t").strip()
    mark = SEPARATORS.get(table.separator or "", table.separator)
    parts = re.split(r"[,\s]+", line) if mark in (" ", "\t") else line.split(mark)
    found = tuple(part.strip().replace(",", " ") for part in parts[:200])
    fits = len(found) == table.width and table.preamble[-1].lstrip()[:1] in "#%/"
    if fits and found[0] == "index":  # Unlike pandas' index, graph-tool's is the node's id.
        return ("id", *found[1:])
    known = names.paired_ends(found) or names.plain(found[0]) in ("id", "node")
    return found if fits and known else ()


def empty_corner(head: Table, body: Table) -> bool:
    """The first cell is empty, as above a column of row names."""
    return head.row(0)[0] == EMPTY and head.width > 2 and len(body) > 0


def names_the_rows(head: Table, body: Table) -> bool:
    """The first row repeats the first column, or numbers the columns, as in a matrix."""
    labels, n = head.row(0)[-body.n_rows :], body.n_rows
    if n < 3 or head.width - n not in (0, 1) or not all_distinct(labels):
        return False
    numbered = n == head.width == body.widths.min() > 3 and are_positions(head.row_text(0))
    repeats = np.isin(body.column(0), labels).all() and all_distinct(body.column(0))
    return bool((repeats or numbered) and body.words.are_numbers(body.cells(1)[2]))


def pandas_numbers(head: Table, body: Table) -> bool:
    """The first row runs 0, 1, 2, as pandas names columns."""
    first, words = head.row(0), head.words
    if head.width < 2 or not np.array_equal(words.integer[first], np.arange(len(first))):
        return False
    above_names = not words.numeric[body.column(0)].any() and not body.counts[first[0]]
    is_wide = head.width > (5 if (words.integer[body.column(0)] >= 0).any() else 2)
    return len(body) > 0 and (above_names or (is_wide and (body.widths == head.width).all()))


def only_numbers(head: Table, body: Table) -> bool:
    """The first row holds only numbers."""
    return bool(head.words.numeric[head.row(0)].all())


def column_words(head: Table, body: Table) -> bool:
    """The first row holds names of columns, such as source and target."""
    cells = head.row_text(0)
    known = sum(map(names.is_column_name, cells))
    if not len(body):
        return known > len(cells) / 2
    if known and (names.named_ends(cells) or known == len(cells)) and is_new(head, body):
        return True
    return names.is_column_name(cells[0]) and not _recurs(head, body).any()


def words_above_numbers(head: Table, body: Table) -> bool:
    """The first row has words where the other rows have numbers."""
    first, words = head.row(0)[:30], head.words
    is_word = ~words.numeric[first] & ~words.missing[first] & ~_recurs(head, body)[:30]
    columns = (body.spread.column(at) for at in np.flatnonzero(is_word).tolist())
    numeric = (words.numeric[c].sum() > 0.9 * (~words.missing[c]).sum() for c in columns)
    return any(numeric) and (is_word[:2].all() or names.weight_column(head.row_text(0)) is not None)


def like_the_ids(head: Table, body: Table) -> bool:
    """The first row holds ids that other rows hold too, or that are spelled like theirs."""
    first, cell = head.row(0), head.row_text(0, 1)[0]
    if _recurs(head, body).any() or head.words.numeric[first[:3]].any() or len(first) < 2:
        return True
    shape, *others = (re.sub(r"\d+", "0", t) for t in [cell, *body.words[body.column(0)[:50]]])
    return not len(body) or (shape != cell and shape in others)


def some_column_word(head: Table, body: Table) -> bool:
    """The first row names no node, and holds a usual name of a column."""
    cells = head.row_text(0)
    return any(map(names.is_column_name, cells)) or bool(names.paired_ends(cells))


def rows_stand_alone(head: Table, body: Table) -> bool:
    """Other rows, too, hold ids that stand nowhere else."""
    return bool((body.counts[[body.column(0), body.column(1)]] <= 1).all(axis=0).mean() >= 0.2)


def unknown_words(head: Table, body: Table) -> str:
    """The first row's words stand nowhere else, but are no usual names of columns."""
    return f"Line {head.lines[0]} ({listed(head.row_text(0), 4)}) may name the columns or be data."


def _recurs(head: Table, body: Table) -> np.ndarray:
    return (body.counts[head.row(0)] > 0) & ~head.words.numeric[head.row(0)]


def corner_left_out(table: Table) -> bool:
    """The header is one cell short, as R writes it above row names."""
    keys = table.column(0)
    if not (commonest(table.widths) == len(table.names) + 1 > 2 and all_distinct(keys)):
        return False
    apart = not table.shared(0, 1) and (table.widths == table.width).all()
    return bool(apart or counts_rows(table, 0) or table.words[keys[:3]] == list(table.names[:3]))


def named_matrix_rows(table: Table) -> bool:
    """The first column holds names, or ids under a header, and not the matrix's values."""
    keys = table.column(0)
    listed_ids = bool(table.names) and all_distinct(keys) and table.width != table.n_rows
    return not table.words.are_numbers(keys) or listed_ids or table.names[:1] == ("",)


HEADER: Rules = {
    empty_corner: True,
    names_the_rows: True,
    pandas_numbers: True,
    only_numbers: False,
    column_words: True,
    words_above_numbers: True,
    like_the_ids: False,
    some_column_word: True,
    rows_stand_alone: False,
    unknown_words: {"it names the columns": "true", "it is data": "false"},
}
MATRIX_ROW_NAMES: Rules = {named_matrix_rows: True, otherwise: False}
