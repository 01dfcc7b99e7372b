"""The links in a table whose layout is known."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN
from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import ITEM_NAMES, find_name, stem
from sdne_core.io.readers.layout import Layout, has_index_column
from sdne_core.io.readers.links import Links, clique_links
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.problems import AmbiguousInput, counted, listed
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
            f"Line {table.lines[row]} has {table.widths[row]} cells ({listed(table.row_text(row))}) "
            f"but the header has {len(table.names)}. Put quotes around cells that contain the "
            "separator, or name every column."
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


def two_sided(
    left: list[str],
    right: list[str],
    ends: np.ndarray,
    weights: np.ndarray | None,
    kinds: list[str],
) -> Links:
    """Links from one kind of node to another. `ends` counts from 0 on each side."""
    note = f"Two kinds of node: {len(left):,} of {kinds[0]!r} and {len(right):,} of {kinds[1]!r}."
    if not set(left).isdisjoint(right):
        left = [f"{kinds[0]}:{node}" for node in left]
        right = [f"{kinds[1]}:{node}" for node in right]
        note += f" They share ids, so each starts with its kind, as in {left[0]!r:.60}."
    nodes = pd.DataFrame({TYPE_COLUMN: np.repeat(kinds, [len(left), len(right)])})
    return Links(left + right, ends + np.array([0, len(left)]), weights, nodes, (note,))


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


def hyperedge_columns(table: Table, wanted: tuple[str, ...] | None) -> list[int]:
    if wanted is None:
        return list(range(int(has_index_column(table)), table.width))
    chosen = [find_name(table.columns, name) for name in wanted]
    if len(set(chosen)) < len(chosen):
        raise InputError("A column is chosen twice. Choose each one once.")
    return chosen


def _groups(layout: Layout) -> Links:
    rows, columns, codes = layout.table.cells()
    used = np.isin(columns, hyperedge_columns(layout.table, layout.settings.columns))
    node_ids, members = _numbered(layout.table, codes[used])
    return clique_links(node_ids, rows[used], members, pd.DataFrame())


def _matrix(layout: Layout) -> Links:
    table, words, keys = layout.table, layout.table.words, layout.table.column(0)
    labelled = not words.are_numbers(keys) or (
        bool(table.names) and all_distinct(keys) and table.width != len(table)
    )
    labelled = labelled or table.names[:1] == ("",)
    first = int(labelled)
    rows, columns, codes = table.cells(first)
    values = table.weights(codes, rows, layout.settings.decimal)
    linked = np.nan_to_num(values) != 0
    ends = np.column_stack([rows[linked], columns[linked] - first])
    row_ids = words[keys] if labelled else None
    column_ids = list(table.names[first:]) or None
    shape = len(table), table.width - first
    for ids, size, side in ((row_ids, shape[0], "row"), (column_ids, shape[1], "column")):
        if ids and len(set(ids) - {""}) != size:
            raise InputError(
                f"Each {side} of a matrix needs a name of its own, but one is empty or repeated. "
                "Correct it, or set format=edges."
            )
    links = matrix_links(
        shape, ends, values[linked], row_ids, column_ids, layout.settings.bipartite
    )
    if gaps := np.isnan(values).sum():
        return replace(links, notes=(*links.notes, f"Took {counted(gaps, 'NA cell')} as no link."))
    return links


def matrix_links(
    shape: tuple[int, int],
    ends: np.ndarray,
    weights: np.ndarray | None,
    row_ids: list[str] | None = None,
    column_ids: list[str] | None = None,
    bipartite: bool | None = None,
    first_id: int = 0,
) -> Links:
    """Links from a matrix's non-zero cells. Rows and columns without names are numbered."""
    square = shape[0] == shape[1] and not bipartite
    limits.check_nodes(shape[0] if square else sum(shape))
    if weights is not None and (weights == 1).all():
        weights = None
    if square:
        row_ids, column_ids = row_ids or column_ids, column_ids or row_ids
    left, right = (
        ids or [str(number + first_id) for number in range(size)]
        for ids, size in zip((row_ids, column_ids), shape, strict=True)
    )
    if square and (left == right or right == [_r_name(name) for name in left]):
        return Links(left, ends, weights)
    if square and left == [str(row + 1) for row in range(len(left))] != right:
        if set(left).isdisjoint(right):
            return Links(right, ends, weights)  # R numbers the rows of a matrix that names columns.
    common = len(set(left) & set(right))
    numbered = all(name.isdigit() for name in right) and not square
    if bipartite is False or (not bipartite and not numbered and common > min(shape) / 2):
        positions, node_ids = pd.factorize(np.array(left + right, object))
        return Links(list(node_ids), positions[ends + np.array([0, len(left)])], weights)
    return two_sided(left, right, ends, weights, ["row", "column"])


def _r_name(name: str) -> str:
    """The column name that R's read.csv makes of a row name."""
    return re.sub(r"[^\w.]", ".", name if name[:1].isalpha() else f"X{name}")
