"""networkx's edge lists and multi-line adjacency lists, whose lines end in {'weight': 3}."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdne_core.errors import InputError
from sdne_core.io.readers.table import Table

ATTRIBUTES = r"""[ \t,;|]\{(['"].*)?\}\s*$"""
_WEIGHT = r"""['"](?i:weight)['"]: *(?:[\w.]+\()?['"]?(?P<weight>[^,})'"]*)"""
TUPLE_ENDS = r"^(\([^()]*\)) (\([^()]*\))$"


def split_networkx(lines: pa.Array, numbers: np.ndarray) -> Table:
    """The two ends and the weight of each line. The dictionaries are never evaluated."""
    has_values = pc.match_substring_regex(lines, ATTRIBUTES).to_numpy(zero_copy_only=False)
    ends = pc.utf8_trim_whitespace(pc.replace_substring_regex(lines, ATTRIBUTES, ""))
    first = lines[int(has_values.argmax())].as_py()
    before = re.search(r"""([ \t,;|])\{['"}]""", first)
    mark = before[1] if before else " "
    if _is_multiline(ends, has_values, mark):
        rows = _under_their_nodes(ends, has_values, mark)
    elif mark == " " and pc.all(pc.match_substring_regex(ends, TUPLE_ENDS)).as_py():
        rows = pc.split_pattern(pc.replace_substring_regex(ends, TUPLE_ENDS, "\\1\n\\2"), "\n")
    else:
        rows = pc.ascii_split_whitespace(ends) if mark == " " else pc.split_pattern(ends, mark)
    wrong = pc.list_value_length(rows).to_numpy() != 2
    if wrong.any():
        raise InputError(
            f"Line {numbers[wrong.argmax()]} does not have two ids before its attributes. If ids "
            "contain spaces, write the file with another delimiter, or as GraphML."
        )
    weights = pc.struct_field(pc.extract_regex(lines, _WEIGHT), "weight").fill_null("")
    row = np.arange(len(rows))
    picks = np.column_stack([2 * row, 2 * row + 1, 2 * len(rows) + row])
    cells = pc.utf8_trim_whitespace(pa.concat_arrays([rows.flatten(), weights]))
    table = Table.from_cells(cells, np.full(len(rows), 3), numbers, picks.ravel())
    return replace(table, names=("source", "target", "weight")[: max(table.width, 2)])


def _is_multiline(ends: pa.Array, has_values: np.ndarray, mark: str) -> bool:
    """Whether each line without attributes ends in the number of lines below it that have them."""
    heads = np.flatnonzero(~has_values)
    if has_values[0]:
        return False
    degrees = np.diff([*heads, len(ends)]) - 1
    lines = ends.take(heads).to_pylist()
    return all(line.endswith(f"{mark}{n}") for line, n in zip(lines, degrees, strict=True))


def _under_their_nodes(ends: pa.Array, has_values: np.ndarray, mark: str) -> pa.Array:
    """A node's own line becomes a row with no target, which keeps the node."""
    rows, node = [], ""
    for line, is_neighbour in zip(ends.to_pylist(), has_values, strict=True):
        node = node if is_neighbour else line.rpartition(mark)[0]
        rows.append([node, line if is_neighbour else ""])
    return pa.array(rows, pa.list_(pa.large_string()))
