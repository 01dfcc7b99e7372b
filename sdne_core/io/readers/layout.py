"""What a table holds (edges, an adjacency list, a matrix) and which columns play which role."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.io.readers import columns as names
from sdne_core.io.readers.headers import take_counts, take_header, trim
from sdne_core.io.readers.problems import AmbiguousInput, listed
from sdne_core.io.readers.table import EMPTY, Table, all_distinct, counts_rows
from sdne_core.settings.reading import FORMATS, NONE, TABLE_FORMATS, ReadSettings

_SUFFIXES = {".sif": "sif", ".adjlist": "adjacency-list"}
_EARLIEST_TIMESTAMP = 100_000_000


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
    if len(table) and not format and not names.named_ends(table.row_text(0)[:50]):
        format = _hinted_format(table, suffix)
    if format in ("sif", "adjacency-list") and header is None and suffix in _SUFFIXES:
        header = False  # These formats have none.
    table = table if header is False and format in _SUFFIXES.values() else trim(table)
    if header is None and format in (None, "edges"):
        table, declared = take_counts(table)
    table = take_header(table, header)
    if table.width < 2:
        raise InputError(
            f"Line {table.lines[0]} ({listed(table.row_text(0))}) has one column, as have all the "
            "others, but a link needs two. Choose a file of links, or set the separator."
        )
    format = format or _find_format(table)
    settings = replace(settings, format=format, header=bool(table.names), separator=table.separator)
    return Layout(
        table, _edge_columns(table, settings) if format == "edges" else settings, declared
    )


def _hinted_format(table: Table, suffix: str) -> str | None:
    """The format that the extension names, unless the content speaks against it."""
    if not len(table) or (suffix == ".sif" and (table.widths == 2).any()):
        return None
    if suffix == ".adjlist" and not all_distinct(table.column(0)):
        return None
    return _SUFFIXES.get(suffix)


def _find_format(table: Table) -> str:
    if table.keyed:
        return "adjacency-list"
    if names.named_ends(table.names[:200]) and not _has_matching_labels(table):
        return "edges"
    if table.width > 2 and _is_matrix(table):
        return "matrix"
    if table.width == 2:
        return "edges"
    sample = table.take(slice(5_000))
    keys, (_, _, rest) = table.column(0), sample.cells(2)
    are_ids = np.isin(rest, np.concatenate([keys, table.column(1)]))
    if table.names:
        series = {names.plain(name).rstrip("0123456789") for name in table.names[1:]}
        numbered = len(series) == 1 and names.plain(table.names[0]) not in names.INDEX_NAMES[:2]
        even = table.width == 3 and (table.widths == 3).all()
        listing = numbered or table.width > len(table.names) + 1
        if listing and all_distinct(keys) and len(rest) and are_ids.mean() > 0.5:
            return _ask_format(table) if even else "adjacency-list"
        return "edges"
    words, widths = table.words, table.widths[table.widths > 1]
    if widths.min() > 2 and _relation_in_middle(sample):
        return "edges" if widths.min() == widths.max() else "sif"
    numeric_ids = words.are_numbers(keys)
    if words.are_numbers(rest) and not (numeric_ids and (words.integer[rest] >= 0).all()):
        return "edges"
    if widths.min() == widths.max():
        listing = all_distinct(keys) and len(table) > 4 and are_ids.mean() > 0.9
        return _ask_format(table) if listing and table.width > 3 else "edges"
    if all_distinct(keys) and (table.width > 3 or table.widths.min() == 1 or not numeric_ids):
        return "adjacency-list" if are_ids.any() or numeric_ids else _ask_format(table)
    if table.separator != "space" and not are_ids.any():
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
    return len(table) == len(table.names) - 1 and set(table.names[1:]) == set(
        table.words[table.column(0)]
    )


def _is_matrix(table: Table) -> bool:
    words, keys = table.words, table.column(0)
    values = table.take(slice(500)).cells(1)[2]
    if not words.are_numbers(values):
        return False
    if table.names and _has_matching_labels(table):
        return True
    zero = words.text.take(values).str.fullmatch(r"0([.,]0*)?(e\+0+)?").to_numpy(bool)
    one = words.text.take(values).str.fullmatch(r"1([.,]0*)?(e\+0+)?").to_numpy(bool)
    binary = (zero | one | words.missing[values]).all()
    sparse = (~zero).sum() < 0.75 * min(len(table), 500) * (table.width - 1)
    if words.are_numbers(keys) and table.names[:1] != ("",):
        if len(table) == table.width and (table.widths == table.width).all():
            cells = table.codes[table.starts[:, None] + np.arange(table.width)]
            even_diagonal = len(set(cells.diagonal())) == 1
            if even_diagonal or table.width > 4 or (binary and table.width > 3):
                return True
        full = table.names or (table.widths == table.width).all()
        return bool(binary and full and table.width > 4)
    if not all_distinct(keys):
        return False
    if table.names[:1] == ("",):
        return not words.are_numbers(keys) or (table.width > 4 and (binary or zero.mean() > 0.25))
    if not table.names:
        return len(table) == table.width - 1 and table.width > 3
    return bool(table.width > 3 and (binary or sparse) and names.weight_column(table.names) is None)


def _shared(table: Table, first: int, second: int) -> int:
    """How many ids two columns have in common."""
    return len(np.setdiff1d(np.intersect1d(table.column(first), table.column(second)), [EMPTY]))


def _relation_in_middle(table: Table) -> bool:
    if table.words.numeric[table.column(1)].all() or _shared(table, 0, 1) or _shared(table, 1, 2):
        return False
    relations, targets = (len(pd.unique(table.column(at))) for at in (1, 2))
    if table.words.are_numbers(table.column(2)) and not table.words.are_numbers(table.column(0)):
        return False
    return _shared(table, 0, 2) > 0 or (relations == 1 < targets)


def has_index_column(table: Table) -> bool:
    """Whether the first column only numbers the rows, as pandas and R write it."""
    if table.width < 3 or not all_distinct(table.column(0)):
        return False
    if table.names:
        name = names.plain(table.names[0])
        return name in names.INDEX_NAMES[:2] or (
            name in names.INDEX_NAMES and counts_rows(table, 0)
        )
    return counts_rows(table, 0) and not table.words.numeric[table.column(1)].any()


def _edge_columns(table: Table, settings: ReadSettings) -> ReadSettings:
    columns = table.columns
    chosen = [names.find_name(columns, name) for name in (settings.source, settings.target) if name]
    if len(chosen) == 1:
        others = [at for at in _find_ends(table) if at not in chosen]
        chosen = [*chosen, others[-1]] if settings.source else [others[0], *chosen]
    source, target = chosen or _find_ends(table)
    if source == target:
        raise InputError(f"{columns[source]!r} is both source and target. Choose two columns.")
    if settings.weight is None:
        found = _find_weight(table, source, target)
        weight = NONE if found is None else columns[found]
    elif settings.weight.lower() == NONE:
        weight = NONE
    else:
        weight = columns[names.find_name(columns, settings.weight)]
    return replace(settings, source=columns[source], target=columns[target], weight=weight)


def _find_ends(table: Table) -> tuple[int, int]:
    header = table.names[:200]
    if ends := names.named_ends(header):
        times = names.stem(header[ends[0]]) in ("start", "from") and ends[0] > 1
        if not times or _shared(table, *ends) or not _shared(table, 0, 1):
            return ends
    first = int(has_index_column(table))
    if (ends := names.numbered_ends(header)) and (ends[0] <= first or _shared(table, *ends)):
        return ends
    weight = names.weight_column(header)
    usable = [at for at in range(first, min(table.width, 8)) if at != weight]
    usable = usable if len(usable) > 1 else [0, 1]
    _refuse_node_table(table, usable)
    if len(usable) == 2:
        return usable[0], usable[1]
    sample = table.take(slice(20_000))
    if not header and _relation_in_middle(sample) and not first:
        return 0, 2
    words = table.words
    numeric = [words.are_numbers(sample.column(at)) for at in usable]
    if not header and all(numeric[:3]) and len(table) > 7 and counts_rows(table, 0):
        if (
            _shared(sample, 1, 2)
            and not all_distinct(table.column(1))
            and words.integer[table.column(2)].min() >= 0
        ):
            _ask_ends(table, [(0, 1), (1, 2)], "The first column may only number the rows.")
    if _shared(sample, *usable[:2]):
        return usable[0], usable[1]
    alike = [
        (usable[a], usable[b])
        for a, b in combinations(range(len(usable)), 2)
        if not numeric[a] and not numeric[b] and _shared(sample, usable[a], usable[b])
    ]
    if len(alike) == 1:
        return alike[0]
    if alike or (not header and not any(numeric[1:3])):
        pairs = [(usable[0], usable[1]), *(alike or combinations(usable[:3], 2))]
        _ask_ends(table, pairs, "Several columns could be the ends of the links.")
    return usable[0], usable[1]


def _refuse_node_table(table: Table, usable: list[int]) -> None:
    if not table.names or not all_distinct(table.column(0)):
        return
    key, *others = map(names.plain, table.names[:3])
    attributes = {*names.DISPLAY_NAMES, *names.CLASS_NAMES}
    if key in names.ID_NAMES and attributes.intersection(others[:1]):
        raise InputError(
            f"This looks like a node table (columns {listed(table.names)}), not a list of links. "
            "Give it as the node table, or set the source and target columns."
        )


def _ask_ends(table: Table, pairs: list[tuple[int, int]], question: str) -> None:
    columns = table.columns
    readings = {
        f"{columns[a]} links to {columns[b]}": {"source": columns[a], "target": columns[b]}
        for a, b in pairs[:6]
    }
    raise AmbiguousInput(question, readings)


def _find_weight(table: Table, source: int, target: int) -> int | None:
    words = table.words
    if table.names and not all(names.is_placeholder(name) for name in table.names):
        header = ["" if at in (source, target) else name for at, name in enumerate(table.names)]
        found = names.weight_column(header)
        if found is None or "weight" in names.plain(header[found]):
            return found
        return found if words.numeric[table.column(found)].mean() > 0.5 else None
    after = max(source, target) + 1
    if after >= table.width or "unweighted" in "".join(table.preamble[:1]):
        return None
    cells = table.column(after)
    cells = cells[~words.missing[cells]]
    if not len(cells) or words.numeric[cells].mean() <= 0.5:
        return None
    return None if words.integer[cells].min() >= _EARLIEST_TIMESTAMP else after
