"""networkx's edge lists and multi-line adjacency lists, whose lines end in {'weight': 3}."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdne_core.errors import InputError
from sdne_core.io.readers import limits
from sdne_core.io.tables.table import Table
from sdne_core.io.tables.text import split_cells, where

_ATTRIBUTES = r"""[ \t,;|]\{(['"].*)?\}\s*$"""
_VALUE = r"""['"]{}['"]: *(?:[\w.]+\()?['"]?(?P<value>[^,}})'"]*)"""
_TUPLE = r"\([^()]*\)"
_START = r"""(#.*+\n)*+([^\n{]++(?<=\d)\n){0,9}[^\n{]++(?<=[ \t,;|])\{(['"].*)?\}[ \t]*(\n|$)"""


def ends_in_dictionary(text: str) -> bool:
    """The first link ends in a dictionary, as networkx writes it."""
    return re.match(_START, text[:20_000].lstrip()) is not None


def networkx_table(text: str) -> Table:
    """The two ends and the attributes of each line. The dictionaries are never evaluated."""
    limits.check_edges(text.count("\n") - 1)
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
    used = np.flatnonzero(where(lines, r"^\s*[^#\s]|\}\s*$"))
    lines = lines.take(used)
    has_values = where(lines, _ATTRIBUTES)
    ends = pc.utf8_trim_whitespace(pc.replace_substring_regex(lines, _ATTRIBUTES, ""))
    before = re.search(r"""([ \t,;|])\{['"}]""", text)
    mark, heads = before[1] if before else " ", np.flatnonzero(~has_values)
    degrees = zip(ends.take(heads).to_pylist(), np.diff([*heads, len(ends)]) - 1, strict=True)
    if 0 in heads[:1] and all(line.endswith(f"{mark}{n}") for line, n in degrees):
        rows, node = [], ""  # A node's own line becomes a row with no target, which keeps the node.
        for line, is_neighbour in zip(ends.to_pylist(), has_values, strict=True):
            node = node if is_neighbour else line.rpartition(mark)[0]
            rows.append([node, line if is_neighbour else ""])
        pairs = pa.array(rows, pa.list_(pa.large_string()))
    elif where(ends[:1], f"^{_TUPLE}.{_TUPLE}$").any():
        pairs = split_cells(pc.replace_substring(ends, f"){mark}(", ")\n("), "\n")
    else:
        pairs = split_cells(ends, mark)
    if (wrong := pc.list_value_length(pairs).to_numpy() != 2).any():
        raise InputError(
            f"Line {used[wrong.argmax()] + 1} does not have two ids before its attributes. If ids "
            "contain spaces, write the file with another delimiter, or as GraphML."
        )
    keys = list(
        dict.fromkeys(re.findall(r"""(?:\{|, )['"]([\w -]{1,99})['"]:""", text[: 1 << 20]))
    )[:20]
    found = (pc.extract_regex(lines, _VALUE.format(key)) for key in keys)
    values = [pc.struct_field(column, "value").fill_null("") for column in found]
    row, n = np.arange(len(pairs)), len(pairs)
    picks = np.column_stack([2 * row, 2 * row + 1, *(row + (2 + k) * n for k in range(len(keys)))])
    cells = pc.utf8_trim_whitespace(pa.concat_arrays([pairs.flatten(), *values]))
    table = Table.from_cells(cells, np.full(n, 2 + len(keys)), used + 1, picks.ravel())
    return replace(table, names=("source", "target", *keys))
