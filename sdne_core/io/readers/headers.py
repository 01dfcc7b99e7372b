"""What stands around a table's data: titles, a line of counts, the header and totals."""

import re
from dataclasses import replace

import numpy as np

from sdne_core.errors import InputError
from sdne_core.io.readers.columns import (
    is_column_name,
    is_total,
    named_ends,
    numbered_ends,
    plain,
    weight_column,
)
from sdne_core.io.readers.links import are_positions
from sdne_core.io.readers.problems import AmbiguousInput, counted, listed
from sdne_core.io.readers.table import EMPTY, Table, all_distinct, counts_rows
from sdne_core.settings.reading import SEPARATORS

_MOST_TITLE_ROWS = 20
_SAMPLE_ROWS = 2_000
_MOST_FOOTERS = 4


def trim(table: Table) -> Table:
    """The table without the titles above it and the totals and remarks below it."""
    if not len(table):
        raise InputError("The table has no rows. It needs one per link, such as: a,b")
    if table.names:
        return table
    first, last = _first_row(table), len(table)
    while last - first > 2 and len(table) - last < _MOST_FOOTERS and _is_footer(table, last - 1):
        last -= 1
    trimmed = table.take(slice(first, last))
    for rows, where in ((range(first), "above"), (range(last, len(table)), "below")):
        if rows:
            shown = listed((" ".join(table.row_text(row)[:9]).strip() for row in rows), 2)
            trimmed = trimmed.noting(
                f"Skipped {counted(len(rows), 'line')} {where} the table: {shown}."
            )
    margin = 0
    while first and margin < 9 and not trimmed.column(margin).any():
        margin += 1
    return replace(trimmed, starts=trimmed.starts + margin, widths=trimmed.widths - margin)


def _first_row(table: Table) -> int:
    top = table.take(slice(_SAMPLE_ROWS))
    rows = [top.row_text(row)[:200] for row in range(min(len(top) - 1, _MOST_TITLE_ROWS))]
    for at, cells in enumerate(rows):
        if top.widths[at] > top.widths[at + 1] + 1 and top.separator == "space":
            continue  # A sentence, such as "Links from Paris to Rome".
        if not _is_new(top, at) or top.words.numeric[top.row(at)].all():
            break
        if named_ends(cells) and sum(map(is_column_name, cells)) > 1:
            return at
    usual = int(np.bincount(top.widths[len(top) // 2 :]).argmax())
    regular = (top.widths[len(rows) // 2 :] == usual).mean() > 0.7
    for at, cells in enumerate(rows):
        if not _is_title(top, at, cells, usual if regular else None):
            return at
    return len(rows)


def _is_title(top: Table, at: int, cells: list[str], usual: int | None) -> bool:
    filled = [cell for cell in cells if cell]
    codes, below = top.row(at), top.take(slice(at + 1, None))
    if top.words.numeric[codes[codes != EMPTY]].all() or below.width < 2 or top.keyed:
        return False
    if not _is_new(top, at):
        return False
    numbers_below = top.words.are_numbers(below.take(slice(len(below) // 2, None)).column(0))
    set_apart = below.lines[0] > top.lines[at] + 1 and (np.diff(below.lines[-4:]) == 1).all()
    if len(filled) == 1:
        lone_nodes = (below.widths[len(below) // 2 :] == 1).any()
        return bool(" " in filled[0] or numbers_below or set_apart or not lone_nodes)
    if set_apart and len(cells) != usual and not any(map(is_column_name, cells)):
        return True
    if top.separator == "space" and usual and len(cells) not in (usual, usual - 1):
        return True
    header_below = (below.widths[:5] > len(cells)) & ~top.words.numeric[below.column(0)[:5]]
    return filled[0].endswith(":") or (
        header_below.any()
        and any(named_ends(below.row_text(r)[:50]) for r in range(len(below))[:5])
    )


def _is_new(table: Table, at: int) -> bool:
    """Whether most of a row's words are found in no later row, repeated headers aside."""
    codes, below = table.row(at), table.take(slice(at + 1, None))
    copies = (below.column(0) == codes[0]) & (below.column(1) == table.column(1)[at])
    words = codes[(codes != EMPTY) & ~table.words.numeric[codes]]
    return not len(words) or (below.take(~copies).counts[words] > 0).mean() < 0.5


def _is_footer(table: Table, at: int) -> bool:
    """Whether the last row is a total or a remark. Neither names a node."""
    codes, cells = table.row(at), table.row_text(at)
    words = codes[(codes != EMPTY) & ~table.words.numeric[codes]]
    if not len(words):
        return False
    heads_last_column = table.widths[0] > 3 and table.row(0)[-1] == words[0]
    if table.counts[words[0]] > 1 + heads_last_column:
        return False
    above = table.take(slice(max(1, at - _SAMPLE_ROWS), at))
    numbered = table.words.are_numbers(above.column(0)[: max(1, len(above) - _MOST_FOOTERS)])
    if len(words) == 1 and is_total(next(filter(None, cells))):
        lacks_an_end = len(cells) < 2 or not all(cells[:2]) or len(cells) < above.widths.min()
        sums_a_matrix = len(cells) > 3
        counts_names = len(cells) == 2 and not table.words.numeric[above.column(1)].any()
        return numbered or lacks_an_end or sums_a_matrix or counts_names
    if above.width < 2 or (above.widths[:-_MOST_FOOTERS] == 1).any():
        return False
    set_apart = (np.diff(table.lines[max(1, at - 2) : at + 1]) > 1).sum() == 1
    if len(cells) > 1:
        return bool(set_apart and numbered and codes[0] == words[0])
    return bool(set_apart or cells[0].count(" ") > (0 if numbered else 2))


def take_counts(table: Table) -> tuple[Table, int]:
    """Take off a first line such as "nodes edges". Also gives the nodes it declares, or 0."""
    values = table.words.integer[table.row(0)].tolist()
    if table.names or len(table) < 3 or len(values) > 3 or min(values) < 0:
        return table, 0
    body = table.take(slice(1, None))
    ids = np.flatnonzero(np.bincount(np.concatenate([body.column(0), body.column(1)]))[1:]) + 1
    numbers = table.words.integer[ids]
    nodes, edges = max(values[:-1] or values), values[-1]
    holds_ids = numbers.min(initial=0) >= 0 and nodes >= numbers.max(initial=0)
    nodes_agree = nodes == len(ids) or (holds_ids and nodes - numbers.max(initial=0) <= 1)
    rows_agree = len(body) in (edges, 2 * edges)
    like_a_row = len(values) == np.bincount(body.widths).argmax()
    are_ids = np.isin(table.row(0), ids)
    if len(values) == 2 and nodes_agree and not rows_agree and body.widths.sum() == 2 * edges:
        raise InputError("This file is in METIS format. Save one link per line instead.")
    if len(values) == 1:
        found = body.widths.min() > 1 and (nodes_agree or rows_agree)
    elif len(values) == 3 and like_a_row:
        found = rows_agree and holds_ids and (values[0] == values[1] or (nodes_agree and edges > 9))
    else:
        found = rows_agree and (nodes_agree or (holds_ids and not are_ids.any()))
        densely_numbered = holds_ids and nodes < 2 * len(ids) and len(body) > 20
        if (like_a_row and are_ids.all()) if found else (densely_numbered and edges > nodes):
            raise AmbiguousInput(
                f"Line {table.lines[0]} may give the numbers of nodes and links, or be a link "
                f"itself. It is followed by {counted(len(body), 'row')}.",
                {"it gives the counts": {"header": "true"}, "it is a link": {"header": "false"}},
            )
    if not found:
        return table, 0
    note = f"Line {table.lines[0]} gives the counts ({' '.join(map(str, values))}) and is no link."
    declares_nodes = holds_ids and len(set(values[:-1])) == 1 and nodes <= 2 * len(ids)
    return body.noting(note), nodes if declares_nodes else 0


def take_header(table: Table, header: bool | None) -> Table:
    """Move the first row to `names` if it is a header."""
    if table.names:
        return table
    if header is not False and (names := _names_in_comment(table)):
        return replace(table, names=names)
    if not (_has_header(table) if header is None else header):
        return table
    names, body = tuple(table.row_text(0)), table.take(slice(1, None))
    copies = body.widths == len(names)
    for column, code in enumerate(table.row(0)[:20]):
        copies &= body.column(column) == code
    if copies.any():
        body = body.take(~copies).noting(f"Skipped {counted(copies.sum(), 'repeated header')}.")
    if not len(body):
        raise InputError(f"The table has a header ({listed(names)}) but no rows below it.")
    one_short = (body.widths == len(names) + 1).mean() > 0.5 and len(names) > 1
    if one_short and all_distinct(body.column(0)) and _are_row_names(table, body):
        names = ("", *names)  # R leaves the corner above its row names out.
    return replace(body, names=names)


def _are_row_names(table: Table, body: Table) -> bool:
    labels = body.column(0)
    if np.array_equal(labels, table.row(0)) or counts_rows(body, 0):
        return True
    return not np.isin(labels, body.column(1)).any() and (body.widths == body.width).all()


def _names_in_comment(table: Table) -> tuple[str, ...]:
    """The header in a last comment such as "# source, target, weight"."""
    if not table.preamble or any(map(is_column_name, table.row_text(0)[:50])):
        return ()
    line = table.preamble[-1].lstrip("#%/ \t")
    mark = SEPARATORS.get(table.separator or "", table.separator)
    parts = re.split(r"[,\s]+", line.strip()) if mark in (" ", "\t") else line.split(mark)
    names = tuple(part.strip() for part in parts)
    if len(names) != table.width:
        return ()
    known = named_ends(names) or numbered_ends(names) or plain(names[0]) in ("id", "index", "node")
    return names if known else ()


def _has_header(table: Table) -> bool:
    words, first, cells = table.words, table.row(0), table.row_text(0)[:5_000]
    body = table.take(slice(1, None))
    if len(body) == 0:
        return sum(map(is_column_name, cells)) > len(cells) / 2
    if first[0] == EMPTY and len(first) > 2:
        return True
    labels = first[-len(body) :]
    if len(body) > 2 and len(first) - len(body) in (0, 1) and all_distinct(labels):
        names_rows = np.array_equal(np.sort(labels), np.sort(body.column(0)))
        numbers_columns = len(body) == len(first) == body.widths.min() > 3 and are_positions(cells)
        if (names_rows or numbers_columns) and words.are_numbers(body.cells(1)[2]):
            return True
    sample = body.take(slice(_SAMPLE_ROWS))
    columns = [sample.column(at) for at in range(min(len(first), 30))]
    if words.numeric[first].all():
        unnamed = len(first) > 1 and np.array_equal(words.integer[first], np.arange(len(first)))
        return unnamed and not words.numeric[columns[0]].any() and not body.counts[first[0]]
    known = sum(map(is_column_name, cells))
    if known and (named_ends(cells) or known == len(cells)) and _is_new(table, 0):
        return True
    recurs = (body.counts[first] > 0) & ~words.numeric[first]
    is_word = ~words.numeric[first] & ~words.missing[first] & ~recurs
    above_numbers = [is_word[at] and _mostly_numbers(table, c) for at, c in enumerate(columns)]
    if any(above_numbers) and (is_word[:2].all() or weight_column(cells) is not None):
        return True
    if recurs.any() or words.numeric[first[:3]].any() or len(first) < 2:
        return known > 0 and not recurs.any() and is_column_name(cells[0])
    shape = re.sub(r"\d+", "0", cells[0])
    if shape != cells[0] and shape in (
        re.sub(r"\d+", "0", text) for text in words[columns[0][:50]]
    ):
        return False
    if known or named_ends(cells) or numbered_ends(cells):
        return True
    # Words that stand nowhere else are no sign of a header where other rows are like that too.
    alone = (body.counts[columns[0]] == 1) & (body.counts[columns[1]] == 1)
    if alone.mean() >= 0.2 or table.keyed:
        return False
    raise AmbiguousInput(
        f"Line {table.lines[0]} ({listed(cells, 4)}) may name the columns or be data.",
        {"it names the columns": {"header": "true"}, "it is data": {"header": "false"}},
    )


def _mostly_numbers(table: Table, codes: np.ndarray) -> bool:
    present = codes[~table.words.missing[codes]]
    return bool(len(present) and table.words.numeric[present].mean() > 0.9)
