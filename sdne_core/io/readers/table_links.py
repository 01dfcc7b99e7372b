"""The links in a table whose layout is known."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN
from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import ITEM_NAMES, is_total, stem
from sdne_core.io.readers.layout import Layout
from sdne_core.io.readers.links import Links, clique_links, matrix_links, two_sided
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.problems import AmbiguousInput, counted, listed
from sdne_core.io.readers.roles import hyperedge_columns
from sdne_core.io.readers.table import EMPTY, Table, all_distinct
from sdne_core.settings.reading import NONE


def table_links(layout: Layout) -> Links:
    readers = {"edges": _edges, "matrix": _matrix, "hyperedges": _groups}
    links = readers.get(layout.settings.format or "", _neighbour_lists)(layout)
    return replace(links, notes=(layout.describe(), *layout.table.notes, *links.notes))


def _numbered(table: Table, pairs: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Node ids in order of first mention, and the pairs as their positions (-1 for a gap)."""
    positions, codes = pd.factorize(np.append(EMPTY, pairs))
    limits.check_nodes(len(codes) - 1)
    return table.words[codes[1:]], positions[1:].reshape(pairs.shape) - 1


def _edges(layout: Layout) -> Links:
    table, settings, columns = layout.table, layout.settings, layout.table.columns
    roles = [settings.source, settings.target, settings.weight]
    pairs = np.column_stack([table.column(columns.index(name or "")) for name in roles[:2]])
    _refuse_overflowing_rows(table)
    notes = []
    if unused := [name for name in columns if name not in roles]:
        notes.append(f"Did not use {counted(len(unused), 'column')}: {listed(unused)}.")
    whole = (pairs != EMPTY).all(axis=1)
    if not whole.all():
        notes.append(
            f"{counted((~whole).sum(), 'row')} with an empty end gave no link (the first is line "
            f"{table.lines[whole.argmin()]}); a node named there stays."
        )
    weights = None
    if settings.weight != NONE:
        cells = table.column(columns.index(settings.weight or ""))[whole]
        weights = table.weights(cells, np.flatnonzero(whole), settings.decimal)
    if _is_two_sided(layout, pairs[whole]):
        kinds = roles[:2] if table.names else ["left", "right"]
        sides = [_numbered(table, column) for column in pairs[whole].T]
        ends = np.column_stack([positions for _, positions in sides])
        links = two_sided(sides[0][0], sides[1][0], ends, weights, list(map(str, kinds)))
        return replace(links, notes=(*notes, *links.notes))
    node_ids, ends = _numbered(table, _mend_float_ids(table, pairs, notes))
    if layout.declared_nodes > len(node_ids):
        first, known = int("0" not in node_ids), set(map(int, node_ids))
        declared = range(first, first + layout.declared_nodes)
        node_ids += [str(number) for number in declared if number not in known]
    return Links(node_ids, ends[whole], weights, notes=tuple(notes))


def _refuse_overflowing_rows(table: Table) -> None:
    """A row that is longer than the header has a separator inside a cell."""
    longer = table.widths > len(table.names)
    if table.names and longer.any() and (not longer.all() or table.width > table.widths.min()):
        row = int(table.widths.argmax())
        raise InputError(
            f"Line {table.lines[row]} has {table.widths[row]} cells but the header has "
            f"{len(table.names)}: {listed(table.row_text(row))}. Put quotes around cells that "
            "contain the separator, or name every column."
        )


def _mend_float_ids(table: Table, pairs: np.ndarray, notes: list[str]) -> np.ndarray:
    """pandas writes a column of whole numbers as 1.0, 2.0 once it has a gap."""
    words = table.words
    whole = [((words.integer[ids] >= 0) | (ids == EMPTY)).all() for ids in pairs.T]
    if sum(whole) != 1:
        return pairs
    side = whole.index(False)
    if not matches(words.text, r"([0-9]+\.0)?")[pairs[:, side]].all():
        return pairs
    notes.append("One column writes its ids like 1.0 and the other like 1; they are the same node.")
    short = pd.factorize(words.text.str.removesuffix(".0"))[0]
    spelling = np.zeros(short.max() + 1, int)
    for ids in (pairs[:, side], pairs[:, 1 - side]):
        spelling[short[ids]] = ids
    return spelling[short[pairs]]


def _is_two_sided(layout: Layout, pairs: np.ndarray) -> bool:
    table, settings = layout.table, layout.settings
    if settings.bipartite is not None:
        return settings.bipartite
    if re.match(r"%\s*bip\b", "".join(table.preamble[:1])):
        return True
    kinds = stem(settings.source or ""), stem(settings.target or "")
    differ = (kinds[0] in ITEM_NAMES) != (kinds[1] in ITEM_NAMES) and not any(
        a in b for a, b in (kinds, kinds[::-1])
    )
    if differ and table.words.numeric[pairs].all() and len(np.intersect1d(*pairs.T)):
        raise AmbiguousInput(
            f"The same numbers stand in {settings.source!r} and in {settings.target!r}.",
            {
                "they are two kinds of node": {"bipartite": "true"},
                "the same number is the same node": {"bipartite": "false"},
            },
        )
    return False


def _neighbour_lists(layout: Layout) -> Links:
    table, notes = layout.table, []
    keys = table.column(0)
    if not keys.all():
        raise InputError(f"Line {table.lines[keys.argmin()]} does not start with a node. Add it.")
    if layout.settings.format == "sif" and (table.widths == 2).any():
        line = table.lines[(table.widths == 2).argmax()]
        raise InputError(f"Line {line} has a relation but no target. Add it, or set format=edges.")
    rows, _, neighbours = table.cells(2 if layout.settings.format == "sif" else 1)
    if table.names:
        # Surveys fill unused nominations with NA.
        padding = table.words.missing[neighbours] & ~np.isin(neighbours, keys)
        rows, neighbours = rows[~padding], neighbours[~padding]
        if padding.any():
            notes.append(f"Took {counted(padding.sum(), 'cell')} such as NA as empty.")
    node_ids, positions = _numbered(table, np.concatenate([keys, neighbours]))
    ends = np.column_stack([positions[rows], positions[len(keys) :]])
    return Links(node_ids, ends, notes=tuple(notes))


def _groups(layout: Layout) -> Links:
    table, names = layout.table, layout.table.columns
    rows, columns, codes = table.cells()
    used = np.isin(columns, hyperedge_columns(table, layout.settings.columns))
    rows, columns, codes = rows[used], columns[used], codes[used]
    members, found = pd.factorize(columns * len(table.words.text) + codes)
    kinds, words = np.divmod(found, len(table.words.text))
    by_column = layout.settings.bipartite
    if by_column is None:
        # User 1 is not movie 1, but member1 and member2 draw on the same people.
        distinct = len({stem(name).rstrip("0123456789") for name in table.names}) == table.width
        by_column = distinct and not all_distinct(words[table.words.numeric[words]])
    if not by_column:
        node_ids, members = _numbered(table, codes)
        return clique_links(node_ids, rows, members, pd.DataFrame())
    limits.check_nodes(len(found))
    types = [names[kind] for kind in kinds]
    node_ids = [f"{kind}:{word}" for kind, word in zip(types, table.words[words], strict=True)]
    return clique_links(node_ids, rows, members, pd.DataFrame({TYPE_COLUMN: types}))


def _matrix(layout: Layout) -> Links:
    table, words, keys = layout.table, layout.table.words, layout.table.column(0)
    notes: tuple[str, ...] = ()
    labelled = not words.are_numbers(keys) or (
        bool(table.names) and all_distinct(keys) and table.width != len(table)
    )
    labelled = labelled or table.names[:1] == ("",)
    first = int(labelled)
    if table.names and is_total(table.names[-1]) and table.names[-1] not in words[keys]:
        table = replace(
            table, names=table.names[:-1], widths=np.minimum(table.widths, len(table.names) - 1)
        )
        notes = ("Skipped the column of totals.",)
    rows, columns, codes = table.cells(first)
    values = table.weights(codes, rows, layout.settings.decimal)
    ends = np.column_stack([rows, columns - first])
    row_ids = words[keys] if labelled else None
    column_ids = list(table.names[first:]) or None
    shape = len(table), table.width - first
    for ids, size, side in ((row_ids, shape[0], "row"), (column_ids, shape[1], "column")):
        if ids and len(set(ids) - {""}) != size:
            raise InputError(
                f"Each {side} of a matrix needs a name of its own, but one is empty or repeated. "
                "Correct it, or set format=edges."
            )
    links = matrix_links(shape, ends, values, row_ids, column_ids, layout.settings.bipartite)
    return replace(links, notes=(*notes, *links.notes))
