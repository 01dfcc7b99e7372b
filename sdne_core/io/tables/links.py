"""The links in a table's data rows, as the settings say."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links, clique_links, matrix_links, split_sides
from sdne_core.io.readers.names import find_name, first_named, is_total
from sdne_core.io.readers.numbers import UNCALCULATED, bad_weight, matches
from sdne_core.io.readers.problems import FixableInput, counted, offering, unused
from sdne_core.io.tables.file import SKIP_DAMAGED, damage, without_long_rows
from sdne_core.io.tables.table import EMPTY, Table
from sdne_core.settings.reading import NONE, ReadSettings

_AS_EDGES = {"read each row as one link": {"format": "edges"}}


def table_links(table: Table, settings: ReadSettings) -> Links:
    readers = {"edges": _edges, "matrix": _matrix, "hyperedges": _groups}
    links = readers.get(settings.format or "edges", _lists)(table, settings)
    if UNCALCULATED in links.node_ids:
        raise InputError("An id is a formula with no saved result. Open and save it in Excel.")
    return links


def _numbered(table: Table, pairs: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Node ids in order of first mention, and the pairs as their positions (-1 for a gap)."""
    positions, codes = pd.factorize(np.append(EMPTY, pairs))
    limits.check_nodes(len(codes) - 1)
    return table.words[codes[1:]], positions[1:].reshape(pairs.shape) - 1


def _edges(table: Table, settings: ReadSettings) -> Links:
    table = without_long_rows(table, settings)
    limits.check(table.width, limits.MAX_ATTRIBUTES, "columns")
    columns, notes = table.columns, list(table.notes)
    source = find_name(columns, settings.source or "1")
    target = find_name(columns, settings.target or "2")
    asked = settings.weight, settings.split_column
    weight, split = (find_name(columns, n) if n and n != NONE else None for n in asked)
    if source == target:
        raise InputError("The source and the target need a column each. Choose two columns.")
    pairs = np.column_stack([table.column(source), table.column(target)])
    kept, weights = (pairs != EMPTY).all(axis=1), None
    if not kept.all():
        notes.append(
            f"{counted((~kept).sum(), 'row')} with an empty end gave no link (the first is line "
            f"{table.lines[kept.argmin()]}); a node named there stays."
        )
    if weight is not None:
        weights, bad = table.numbers(table.column(weight) * kept, settings.decimal)
        if bad.any() and (settings.damaged_rows != "skip" or bad.mean() > 0.5):
            skip = {f"skip {counted(bad.sum(), 'such row')}": SKIP_DAMAGED}
            cell = table.words[table.column(weight)[bad][:1]][0]
            raise bad_weight(f"Line {table.lines[bad][0]}", cell, skip if bad.mean() <= 0.5 else {})
        notes += [damage(table.lines[bad], "", settings)] if bad.any() else []
        pairs[bad], kept = EMPTY, kept & ~bad
    used, after = {source, target, weight, split}, max(source, target) + 1
    notes += unused([name for at, name in enumerate(columns) if at not in used], "column")
    unnamed = weight is None and not table.names and after not in used
    if unnamed and table.words.are_numbers(table.spread.column(after)):
        notes[-1] = offering(notes[-1], f"take {columns[after]} for weights", weight=str(after + 1))
    node_ids, ends = _numbered(table, _mend_float_ids(table, pairs, notes))
    if (settings.node_count or 0) > len(node_ids):
        first, known = int("0" not in node_ids), {node.lstrip("0") for node in node_ids}
        declared = map(str, range(first, first + (settings.node_count or 0)))
        node_ids += [node for node in declared if node.lstrip("0") not in known]
    links = Links(
        node_ids,
        ends[kept],
        None if weights is None else weights[kept],
        notes=tuple(notes),
        directed=_directed(table, kept),
        parts=None if split is None else table.words.text.take(table.column(split)[kept]),
    )
    kinds = (columns[source], columns[target]) if table.names else ("left", "right")
    return split_sides(links, kinds) if settings.bipartite else links


def _directed(table: Table, rows: np.ndarray) -> bool | np.ndarray:
    """Rows have a direction unless Gephi's Type column or an opening comment denies it."""
    if (at := first_named(table.names, ("directed", "direction", "type"))) is not None:
        return ~matches(table.words.text, "(?i)undirected|false")[table.column(at)[rows]]
    return not re.search(r"(?im)^% *sym\b|\bundirected\b", "\n".join(table.preamble))


def _mend_float_ids(table: Table, pairs: np.ndarray, notes: list[str]) -> np.ndarray:
    """pandas writes a column of whole numbers as 1.0, 2.0 once it has a gap."""
    words = table.words
    if not any(word.endswith(".0") for word in words[pairs[:100].ravel()]):
        return pairs
    floats = matches(words.text, r"([0-9]+\.0)?")[pairs].all(axis=0)
    if floats.sum() != 1 or not matches(words.text, "[0-9]*")[pairs[:, floats.argmin()]].all():
        return pairs
    notes.append("One column writes its ids like 1.0 and the other like 1; they are the same node.")
    short = pd.factorize(words.text.str.removesuffix(".0"))[0]
    spelling = np.zeros(short.max() + 1, int)
    for ids in (pairs[:, floats.argmax()], pairs[:, floats.argmin()]):
        spelling[short[ids]] = ids
    return spelling[short[pairs]]


def list_pairs(table: Table, format: str | None) -> np.ndarray:
    """The codes of each link's ends, where a row holds many links."""
    if format == "edge-index":
        if len(table) != 2 or table.widths[0] != table.widths[1]:
            raise FixableInput("An edge index has two rows of the same length.", _AS_EDGES)
        return np.column_stack([table.row(0), table.row(1)])[int(table.names[:1] == ("",)) :]
    keys = table.column(0)
    if not keys.all():
        raise InputError(f"Line {table.lines[keys.argmin()]} does not start with a node. Add it.")
    if format == "sif" and (table.widths == 2).any():
        line = table.lines[(table.widths == 2).argmax()]
        raise FixableInput(f"Line {line} has a relation but no target. Add it.", _AS_EDGES)
    rows, _, neighbours = table.cells(2 if format == "sif" else 1)
    return np.column_stack([keys[rows], neighbours])


def _lists(table: Table, settings: ReadSettings) -> Links:
    pairs, notes = list_pairs(table, settings.format), table.notes
    keys = pairs[:, 0] if settings.format == "edge-index" else table.column(0)
    gaps = (pairs == EMPTY).any(axis=1)
    if table.names:  # Surveys fill unused nominations with NA.
        gaps |= table.words.missing[pairs[:, 1]] & ~np.isin(pairs[:, 1], keys)
    notes += (f"Took {counted(gaps.sum(), 'cell')} such as NA as empty.",) * bool(gaps.any())
    notes += ("Did not use the relations.",) * (settings.format == "sif")
    node_ids, positions = _numbered(table, np.append(keys, pairs[~gaps]))
    links = Links(node_ids, positions[len(keys) :].reshape(-1, 2), notes=notes)
    return split_sides(links) if settings.bipartite else links


def _groups(table: Table, settings: ReadSettings) -> Links:
    names, (rows, columns, codes) = table.columns, table.cells()
    chosen = hyperedge_columns(table, settings)
    rows, columns, codes = (part[np.isin(columns, chosen)] for part in (rows, columns, codes))
    notes = [*table.notes, *unused(np.delete(names, chosen).tolist(), "column")]
    if not settings.bipartite:
        node_ids, members = _numbered(table, codes)
        return clique_links(node_ids, rows, members, pd.DataFrame()).noting(*notes)
    members, found = pd.factorize(columns * len(table.words.text) + codes)
    limits.check_nodes(len(found))
    kinds, words = np.divmod(found, len(table.words.text))
    types = [names[kind] for kind in kinds]
    node_ids = [f"{kind}:{word}" for kind, word in zip(types, table.words[words], strict=True)]
    return clique_links(node_ids, rows, members, pd.DataFrame({TYPE_COLUMN: types})).noting(*notes)


def hyperedge_columns(table: Table, settings: ReadSettings) -> list[int]:
    chosen = [find_name(table.columns, name) for name in settings.columns or ()]
    if len(set(chosen)) < len(chosen):
        raise InputError("A column is chosen twice. Choose each one once.")
    return chosen or list(range(table.width))


def _matrix(table: Table, settings: ReadSettings) -> Links:
    first, keys = int(bool(settings.row_names)), table.words[table.column(0)]
    if table.names and is_total(table.names[-1]) and table.names[-1] not in keys:
        widths = np.minimum(table.widths, len(table.names) - 1)
        table = replace(table, names=table.names[:-1], widths=widths)
        table = table.noting("Skipped the column of totals.")
    rows, columns, codes = table.cells(first)
    values, bad = table.numbers(codes, settings.decimal)
    if bad.any() and settings.weight != NONE:
        raise bad_weight(f"Line {table.lines[rows[bad][0]]}", table.words[codes[bad][:1]][0], {})
    values[bad] = 1  # Without weights, a mark such as x is a link.
    ids = keys if first else None, list(table.names[first:]) or None
    shape = len(table), table.width - first
    for names, size, side in zip(ids, shape, ("row", "column"), strict=True):
        if names and len(set(names) - {""}) != size:
            fault = f"Each {side} of a matrix needs a name of its own. Correct the names."
            raise FixableInput(fault, _AS_EDGES)
    matrix = sp.coo_matrix((values, (rows, columns - first)), shape=shape)
    return matrix_links(matrix, settings.bipartite, *ids).noting(*table.notes)
