"""What a table holds (edges, an adjacency list, a matrix)."""

import re
from dataclasses import dataclass, replace

import numpy as np

from sdne_core.errors import InputError
from sdne_core.io.readers import columns as names
from sdne_core.io.readers.headers import take_counts, take_header, trim
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.problems import AmbiguousInput, listed
from sdne_core.io.readers.roles import edge_columns, relation_in_middle
from sdne_core.io.readers.table import Table, all_distinct
from sdne_core.settings.reading import FORMATS, NONE, TABLE_FORMATS, ReadSettings

_ZERO, _ONE = (digit + r"([.,]0*)?(e\+0+)?" for digit in "01")
_CYTOSCAPE_NAME = r"(.{1,300}?) \([^()]{1,99}\) (.+)"
_SUFFIXES = {".sif": "sif", ".adjlist": "adjacency-list"}


@dataclass(frozen=True, eq=False)
class Layout:
    """A table's data rows, and settings in which the format and the columns are decided."""

    table: Table
    settings: ReadSettings
    declared_nodes: int = 0

    def describe(self) -> str:
        settings = self.settings
        parts = [f"Read as {FORMATS[settings.format or 'edges']}"]
        if settings.separator:
            parts.append(f"separated by {settings.separator}")
        parts.append("with a header" if self.table.names else "with no header")
        if settings.format != "edges":
            return ", ".join(parts) + "."
        weight = "no weights" if settings.weight == NONE else f"weights in {settings.weight!r}"
        return f"{', '.join(parts)}: {settings.source!r} links to {settings.target!r}, {weight}."


def find_layout(table: Table, settings: ReadSettings, suffix: str = "") -> Layout:
    format = settings.format if settings.format in TABLE_FORMATS else None
    format = format or ("edges" if settings.source or settings.target else None)
    format = format or ("hyperedges" if settings.columns else None)
    header, declared = settings.header, 0
    hinted = _hinted_format(table, suffix)
    if hinted and format in (None, hinted):
        format, header = hinted, bool(header)  # These formats have no header and no titles.
    else:
        table = trim(table)
    rows = len(table)
    if header is None and (format in (None, "edges") or table.widths[0] == 1):
        table, declared = take_counts(table)
    had_counts = len(table) < rows
    table = take_header(table, header)
    if table.width < 2:
        raise InputError(
            f"Line {table.lines[0]} ({listed(table.row_text(0))}) has one column, as have all the "
            "others, but a link needs two. Choose a file of links, or set the separator."
        )
    table = _with_cytoscape_ends(table)
    format = format or _find_format(table)
    header = None if had_counts else bool(table.names)  # Either value would misread the counts.
    settings = replace(settings, format=format, header=header, separator=table.separator)
    return Layout(table, edge_columns(table, settings) if format == "edges" else settings, declared)


def _hinted_format(table: Table, suffix: str) -> str | None:
    """The format that the extension names, unless the content speaks against it."""
    if not len(table) or table.names or all(map(names.is_column_name, table.row_text(0))):
        return None
    if suffix == ".sif" and (table.widths == 2).any():
        return None
    if suffix == ".adjlist" and not all_distinct(table.column(0)):
        return None
    return _SUFFIXES.get(suffix)


def _with_cytoscape_ends(table: Table) -> Table:
    """Cytoscape's edge table holds both ends in one column: "a (interacts with) b"."""
    at = names.first_named(table.names, ("sharedname", "name"))
    if at is None or names.named_ends(table.names):
        return table
    ends = [re.fullmatch(_CYTOSCAPE_NAME, name) for name in table.words[table.column(at)]]
    if not all(ends):
        return table
    rows = (
        (table.lines[row], [*pair.groups(), *table.row_text(row)])
        for row, pair in enumerate(filter(None, ends))
    )
    wider = Table.from_rows(rows)
    header = ("source", "target", *table.names)
    return replace(wider, separator=table.separator, names=header, notes=table.notes)


def _find_format(table: Table) -> str:
    if table.keyed:
        return "adjacency-list"
    if names.named_ends(table.names[:200]) and not (
        table.width > 2 and _has_matching_labels(table)
    ):
        return "edges"
    if table.width > 2 and _is_matrix(table):
        return "matrix"
    if table.width == 2:
        return "edges"
    sample = table.take(slice(5_000))
    keys, (_, _, rest) = table.column(0), sample.cells(2)
    are_ids = np.isin(rest, np.concatenate([keys, table.column(1)]))
    neighbours = sample.cells(1)[2]
    have_rows = 2 * np.isin(neighbours, keys).sum() > (~table.words.missing[neighbours]).sum()
    if table.names:
        series = {names.plain(name).rstrip("0123456789") for name in table.names[1:]}
        numbered = len(series) == 1 and names.plain(table.names[0]) not in names.INDEX_NAMES[:2]
        even = table.width == 3 and (table.widths == 3).all()
        listing = numbered or table.width > len(table.names) + 1
        if listing and all_distinct(keys) and len(rest) and have_rows:
            return _ask_format(table) if even else "adjacency-list"
        return "edges"
    words, widths = table.words, table.widths[table.widths > 1]
    if widths.min() > 2 and relation_in_middle(sample):
        return "edges" if widths.min() == widths.max() else "sif"
    numeric_ids = words.are_numbers(keys)
    if words.are_numbers(rest) and not (numeric_ids and (words.integer[rest] >= 0).all()):
        return "edges"
    if widths.min() == widths.max():
        listing = all_distinct(keys) and len(table) > 4 and are_ids.mean() > 0.9
        return _ask_format(table) if listing and table.width > 3 else "edges"
    if numeric_ids:
        listing = words.are_numbers(rest) and (table.width > 3 or table.widths.min() == 1)
    else:
        listing = have_rows
    if listing and all_distinct(keys):
        return "adjacency-list"
    if table.separator != "space" and not are_ids.any() and (widths > 2).mean() > 0.3:
        return "edges"
    optional_weight = table.width == 3 and numeric_ids and words.are_numbers(rest)
    return "edges" if optional_weight and not all_distinct(keys) else _ask_format(table)


def _ask_format(table: Table) -> str:
    odd = int((table.widths != np.bincount(table.widths).argmax()).argmax())
    hint = " Ids that contain spaces need quotes or another separator."
    raise AmbiguousInput(
        f"Line {table.lines[odd]} has {table.widths[odd]} cells, and the rows can be read in "
        f"several ways.{hint * (table.separator == 'space')}",
        {
            "each row is a node and its neighbours": {"format": "adjacency-list"},
            "each row is one link, between its first two cells": {"format": "edges"},
            "each row is a group whose members are all linked": {"format": "hyperedges"},
        },
    )


def _has_matching_labels(table: Table) -> bool:
    """Whether most columns are named like a row."""
    columns = set(map(names.loose, table.names[1:]))
    numbered = all(map(str.isdigit, columns))
    if len(columns) < 2 or len(table) > len(columns) * (1 if numbered else 2):
        return False
    return len(columns & set(map(names.loose, table.words[table.column(0)]))) > len(columns) / 2


def _is_matrix(table: Table) -> bool:
    words, keys = table.words, table.column(0)
    values = table.take(slice(500)).cells(1)[2]
    values = values[~words.missing[values]]
    if not len(values) or words.numeric[values].mean() <= 0.7:  # A stray word is reported later.
        return False
    if _has_matching_labels(table):
        return True
    zero, one = (matches(words.text, number)[values] for number in (_ZERO, _ONE))
    binary = (zero | one).all()
    sparse = (~zero).sum() < 0.75 * min(len(table), 500) * (table.width - 1)
    if words.are_numbers(keys) and table.names[:1] != ("",):
        if len(table) == table.width and (table.widths == table.width).all():
            cells = table.codes[table.starts[:, None] + np.arange(table.width)]
            hollow = matches(words.text.take(cells.diagonal()), _ZERO).all()
            signs = sum([bool(binary), (cells == cells.T).all(), table.width > 3])
            if hollow or table.width > 4 or signs > 1:
                return True
        full = table.names or (table.widths == table.width).all()
        return bool(binary and full and table.width > 4)
    if not all_distinct(keys) or (words.numeric | words.missing)[table.column(1)].mean() < 0.7:
        return False
    if table.names[:1] == ("",):
        return not words.are_numbers(keys) or (table.width > 4 and (binary or zero.mean() > 0.25))
    if not table.names:
        return len(table) == table.width - 1 and table.width > 3
    return bool(table.width > 3 and (binary or sparse) and names.weight_column(table.names) is None)
