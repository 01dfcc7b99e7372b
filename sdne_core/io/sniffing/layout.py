"""What a table holds: links, lists of neighbours or a matrix."""

import numpy as np

from sdne_core.io.readers import names
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.reading import Rules
from sdne_core.io.sniffing.columns import relation_in_middle
from sdne_core.io.tables.table import Table, all_distinct, commonest

_ZERO, _BINARY = "0([.,]0*)?", "[01]([.,]0*)?"
_WIDEST_EDGES = 30


def _values(table: Table) -> np.ndarray:
    """The cells after the first column, if they could be a matrix's. A stray word is told later."""
    values = table.take(slice(500)).cells(1)[2]
    values = values[~table.words.missing[values]]
    numeric = table.width > 2 and table.words.numeric[values].sum() > 0.7 * len(values)
    return values if numeric else values[:0]


def _is_even(table: Table) -> bool:
    return bool((table.widths == table.width).all())


def _share(table: Table, codes: np.ndarray, pattern: str) -> float:
    return float(matches(table.words.text.take(codes), pattern).mean()) if len(codes) else 0


def columns_named_like_rows(table: Table) -> bool:
    """Most columns are named like a row, and hold numbers."""
    if not table.names or not len(_values(table)):
        return False
    columns = set(map(names.loose, table.names[1:]))
    if not 1 < len(columns) >= table.n_rows / (1 if all(map(str.isdigit, columns)) else 2):
        return False
    rows = set(map(names.loose, table.words[table.column(0)]))
    return len(columns & rows) > (len(columns) - table.unseen) / 2 and bool(columns & rows)


def ends_in_header(table: Table) -> bool:
    """The header names the two ends of a link."""
    header, kinds = table.names[:200], ("node", "vertex", "id", "v", "end")
    ends = names.numbered_ends(header)
    pair = ends and names.plain(header[ends[0]])[:-1] in kinds and table.width < 5
    return bool(names.named_ends(header) or pair or names.plain("".join(header[:1])) == "edge")


def two_columns(table: Table) -> bool:
    """Each row has two cells."""
    return table.width == 2


def two_long_rows(table: Table) -> bool:
    """The table is two long rows of whole numbers, as PyTorch Geometric's edge_index is."""
    if table.n_rows != 2 or table.width < 5 or not _is_even(table):
        return False
    numbers = table.words.integer[table.cells(1)[2]]
    return bool(numbers.min() >= 0 and numbers.max() > 1 and (not table.names or table.width > 9))


def square_of_numbers(table: Table) -> bool:
    """The numbers fill as many rows as columns."""
    first = int(not table.words.are_numbers(table.column(0)))
    if table.n_rows != table.width - first or not len(values := _values(table)):
        return False
    if first:
        return not table.names and table.width > 3 and _has_row_names(table)
    if table.names[:1] == ("",) or not _is_even(table):
        return False
    if table.width > 4:
        return True
    cells = table.codes[table.starts[:, None] + np.arange(table.width)]
    signs = _share(table, values, _BINARY) == 1, (cells == cells.T).all(), len(cells) > 3
    return _share(table, cells.diagonal(), _ZERO) == 1 or sum(signs) > 1


def grid_of_counts(table: Table) -> bool:
    """The cells are 0 and 1, or many are 0, or they stand under an empty corner."""
    if not len(values := _values(table)):
        return False
    binary, zeros = _share(table, values, _BINARY) == 1, _share(table, values, _ZERO)
    numbered = table.words.are_numbers(table.column(0))
    if table.names[:1] == ("",):
        is_grid = not numbered or (table.width > 4 and (binary or zeros > 0.25))
        return is_grid and _has_row_names(table)
    if numbered:
        return binary and table.width > 4 and (bool(table.names) or _is_even(table))
    sparse = (1 - zeros) * len(values) < 0.75 * min(len(table), 500) * (table.width - 1)
    named = len(table.names) > 3 and names.weight_column(table.names[:200]) is None
    return named and (binary or sparse) and _has_row_names(table)


def _has_row_names(table: Table) -> bool:
    numeric = (table.words.numeric | table.words.missing)[table.column(1)]
    return all_distinct(table.column(0)) and numeric.mean() >= 0.7


def neighbours_have_rows(table: Table) -> bool:
    """Rows of different lengths each start with another node, and go on with nodes."""
    words, keys, neighbours = table.words, table.column(0), table.spread.cells(1)[2]
    if not all_distinct(keys) or (_is_even(table) and not (table.names and table.width > 3)):
        return False
    if not table.names and words.are_numbers(keys):
        return (table.width > 3 or table.widths.min() == 1) and words.integer[neighbours].min() >= 0
    known = np.isin(neighbours, keys).sum() * table.n_rows / len(table)
    return _lists_under(table) and 2 * known > (~words.missing[neighbours]).sum()


def _lists_under(table: Table) -> bool:
    """Whether the header, if any, could stand above lists: friend1, friend2 and so on."""
    series = {names.plain(name).rstrip("0123456789") for name in table.names[1:]}
    numbered = len(series) == 1 and names.plain(table.names[0]) not in names.INDEX_NAMES[:2]
    return not table.names or numbered or table.width > len(table.names) + 1


def full_nominations(table: Table) -> bool:
    """Each row starts with another node, and all its other cells are nodes too."""
    keys, rest = table.column(0), table.spread.cells(2)[2]
    if not (_is_even(table) and _lists_under(table) and all_distinct(keys) and len(rest)):
        return False
    are_ids = np.isin(rest, keys if table.names else np.append(keys, table.column(1)))
    return are_ids.mean() > 0.9 and (bool(table.names) or min(len(table) - 1, table.width) > 3)


def relations_and_targets(table: Table) -> bool:
    """Rows of different lengths have a relation in their second cell."""
    widths = table.widths[table.widths > 1]
    return not table.names and 2 < widths.min() < widths.max() and relation_in_middle(table)


def one_link_a_row(table: Table) -> bool:
    """The rows have one shape, or what follows their first two cells is not nodes."""
    words, keys, rest = table.words, table.column(0), table.spread.cells(2)[2]
    widths = table.widths[table.widths > 1]
    if table.names or table.width > _WIDEST_EDGES:
        return bool(table.names)
    if (widths == commonest(widths)).mean() > (0.99 if all_distinct(keys) else 0.9):
        return len(table) > 1 or table.width < 5
    if words.are_numbers(rest):
        may_be_ids = words.are_numbers(keys) and words.integer[rest].min() >= 0
        return not may_be_ids or (table.width == 3 and not all_distinct(keys))
    are_ids = np.isin(rest, np.append(keys, table.column(1))).any()
    repeats = not all_distinct(keys) or not all_distinct(rest)
    return table.separator != "space" and not are_ids and repeats and (widths > 2).mean() > 0.3


def uneven_rows(table: Table) -> str:
    """The rows can be read in several ways."""
    odd = int((table.widths != commonest(table.widths)).argmax())
    hint = " Ids that contain spaces need quotes or another separator."
    doubt = f"{table.widths[odd]:,} cells, and the rows can be read in several ways."
    return f"Line {table.lines[odd]} has {doubt}{hint * (table.separator == 'space')}"


_OPEN = {
    "each row is a node and its neighbours": "adjacency-list",
    "each row is one link": "edges",
    "each row is a group whose members are all linked": "hyperedges",
}
FORMAT: Rules = {
    columns_named_like_rows: "matrix",
    ends_in_header: "edges",
    two_columns: "edges",
    two_long_rows: "edge-index",
    square_of_numbers: "matrix",
    grid_of_counts: "matrix",
    relations_and_targets: "sif",
    neighbours_have_rows: "adjacency-list",
    full_nominations: _OPEN,
    one_link_a_row: "edges",
    uneven_rows: _OPEN,
}
