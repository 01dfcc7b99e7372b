"""What stands above and below a table's data: titles, a line of counts, totals and remarks."""

import numpy as np

from sdne_core.errors import InputError
from sdne_core.io.readers.names import is_column_name, is_total, paired_ends
from sdne_core.io.readers.problems import AmbiguousInput, counted
from sdne_core.io.tables.table import EMPTY, Table, commonest

_MOST_TITLES, _MOST_FOOTERS, _NEARBY = 20, 4, 2_000


def is_new(head: Table, below: Table) -> bool:
    """Whether most of the first row's words are in no later row, repeated headers aside."""
    if not len(words := _words(head, 0)):
        return True
    copies = (below.column(0) == head.row(0)[0]) & (below.column(1) == head.column(1)[0])
    return bool((below.take(~copies).counts[words] > 0).mean() < 0.5)


def _words(table: Table, row: int) -> np.ndarray:
    codes = table.row(row)
    return codes[(codes != EMPTY) & ~table.words.numeric[codes]]


def above_header(table: Table) -> int:
    """These rows stand above a header that names the two ends."""
    for at in range(min(len(table) - 1, _MOST_TITLES)):
        top = table.take(slice(at, _NEARBY))
        if top.widths[0] > top.widths[1] + 1 and top.separator == "space":
            continue  # A sentence, such as "Links from Paris to Rome".
        if not len(_words(top, 0)) or not is_new(top, top.take(slice(1, None))):
            break
        cells = top.row_text(0)
        known = sum(is_column_name(cell.rstrip(" 12")) for cell in cells)
        if paired_ends(cells) and known > 1:
            return at
    return 0


def titles(table: Table) -> int:
    """These rows name no node and are not shaped like the rows below."""
    at = 0
    while at < min(len(table) - 1, _MOST_TITLES) and _is_title(table.take(slice(at, _NEARBY))):
        at += 1
    return at


def _is_title(top: Table) -> bool:
    cells, below = top.row_text(0), top.take(slice(1, None))
    if not len(_words(top, 0)) or below.width < 2 or not is_new(top, below):
        return False
    later, filled = below.take(slice(len(below) // 2, None)), list(filter(None, cells)) or [""]
    usual = commonest(later.widths)
    set_apart = below.lines[0] > top.lines[0] + 1 and (np.diff(below.lines[-4:]) == 1).all()
    if len(filled) == 1:
        may_be_node = (later.widths == 1).any() and not top.words.are_numbers(later.column(0))
        return bool(" " in filled[0] or set_apart or not may_be_node)
    if set_apart and top.widths[0] != usual and not any(map(is_column_name, cells)):
        return True
    regular = top.separator == "space" and len(below) > 1 and (later.widths == usual).mean() > 0.7
    return (regular and top.widths[0] not in (usual, usual - 1)) or filled[0].endswith(":")


def footers(table: Table) -> int:
    """These rows are totals or remarks, and name no node."""
    count, most = 0, min(len(table) - 2, _MOST_FOOTERS)
    while count < most and _is_footer(table.take(slice(len(table) - count))):
        count += 1
    return count


def _is_footer(table: Table) -> bool:
    words, cells, above = _words(table, -1), table.row_text(-1), table.take(slice(1, -1))
    if not len(words):
        return False
    heads_last_column = table.widths[0] > 3 and table.row(0)[-1] == words[0]
    if table.counts[words[0]] > 1 + heads_last_column:
        return False
    numbered = table.words.are_numbers(above.column(0)[: max(1, len(above) - _MOST_FOOTERS)])
    if len(words) == 1 and is_total(next(filter(None, cells), "")):
        lacks_an_end = len(cells) < max(2, above.widths.min()) or not all(cells[:2])
        counts_names = len(cells) == 2 and not table.words.numeric[above.column(1)].any()
        return numbered or lacks_an_end or counts_names or len(cells) > 3
    if above.width < 2 or (above.widths[:-_MOST_FOOTERS] == 1).any():
        return False
    set_apart = (np.diff(table.lines[1:][-3:]) > 1).sum() == 1
    if len(cells) > 1:
        return bool(set_apart and numbered and table.row(-1)[0] == words[0])
    return bool(set_apart or cells[0].count(" ") > (0 if numbered else 2))


def counts_line(table: Table, skipped: int) -> int | None:
    """The nodes that a first line such as "nodes edges" declares (or 0), if it is such a line."""
    if len(table) < 3 or table.widths[0] > 3 or table.words.integer[table.row(0)].min() < 0:
        return None
    values, body = table.words.integer[table.row(0)].tolist(), table.take(slice(1, None))
    ids = np.flatnonzero(np.bincount(np.append(body.column(0), body.column(1)))[1:]) + 1
    numbers, nodes, edges = table.words.integer[ids], max(values[:-1] or values), values[-1]
    holds_ids = numbers.min(initial=0) >= 0 and nodes >= (last := numbers.max(initial=0))
    nodes_agree = nodes == len(ids) or (holds_ids and nodes - last <= 1 + body.unseen)
    rows_agree, are_ids = body.n_rows in (edges, 2 * edges), np.isin(table.row(0), ids)
    like_a_row, dense = len(values) == commonest(body.widths), nodes <= 2 * (len(ids) + body.unseen)
    if len(values) == 2 and nodes_agree and not rows_agree and body.widths.sum() == 2 * edges:
        raise InputError("This file is in METIS format. Save one link per line instead.")
    if len(values) == 1:
        found = body.widths.min() > 1 and (nodes_agree or rows_agree)
    elif len(values) == 3 and like_a_row:
        found = rows_agree and holds_ids and (values[0] == values[1] or (nodes_agree and edges > 9))
    else:
        found = rows_agree and (nodes_agree or (holds_ids and not are_ids.any()))
        miscounted = holds_ids and dense and len(body) > 20 and edges > nodes
        if (like_a_row and are_ids.all()) if found else miscounted:
            answers = {"it gives the counts": skipped + 1, "it is a link": skipped}
            doubt = f"Line {table.lines[0]} may give the numbers of nodes and links, or be a link"
            doubt += f" itself. It is followed by {counted(body.n_rows, 'row')}."
            raise AmbiguousInput.about("skip_rows", doubt, answers)
    return nodes * bool(holds_ids and dense and len(set(values[:-1])) == 1) if found else None
