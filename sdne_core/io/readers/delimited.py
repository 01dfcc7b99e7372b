"""Text to a Table: the separator, quotes and comments."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdne_core.errors import InputError
from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import is_column_name
from sdne_core.io.readers.networkx_text import ATTRIBUTES, TUPLE_ENDS, split_networkx
from sdne_core.io.readers.numbers import matches
from sdne_core.io.readers.problems import AmbiguousInput, counted
from sdne_core.io.readers.table import Table
from sdne_core.settings.reading import SEPARATORS, ReadSettings

# "#tag" may be an id, so only a mark that stands apart is surely a comment.
_COMMENT = r"^[ \t]*(([#%]+|//)( |\r?$)|[#%][#%!=*-]{2}|[|: ]*---[-|: ]*$)"
_ANY_COMMENT = r"^[ \t]*([#%]|// )"
_KEY = r"^([^\s:,;]+) ?:( +|$)"
# What a whole line looks like, and what parts its cells.
_LONG_SEPARATORS = {
    r"^\w+(::[\w.]+)+$": "::",
    r'^[^",;\t]+ (<?->|--|→) [^",;\t\d]+$': " (<?->|--|→) ",
}
_PYTHON_PAIRS = r"\s*+\[?(\s*+\([^(),]++,[^()]++\)(,|(?=[\r\n\]])|$))++\s*+\]?\s*"
_SAMPLE_LINES = 200


def split_text(text: str, settings: ReadSettings) -> Table:
    separator = settings.separator
    if declared := re.match(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', text, re.IGNORECASE):
        separator = separator or ReadSettings(separator=declared[1]).separator
        text = text[declared.end() :]
    if re.fullmatch(_PYTHON_PAIRS, text):
        text = re.sub(r"[^(]*+\(([^)]*+)\)[^(]*+", "\\1\n", text).replace("'", '"')
    limits.check_edges(max(text.count("\n"), text.count("\r")))
    unified = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = pc.split_pattern(pa.array([unified], pa.large_string()), "\n").flatten()
    pattern = {None: _COMMENT, True: _ANY_COMMENT, False: "^$"}[settings.comments]
    comment = _where(lines, pattern)
    marked = _where(lines, _ANY_COMMENT)
    if settings.comments is None:
        # Whatever is marked above an opening comment is one too, like networkx's "#script.py".
        opening = np.flatnonzero(comment & np.logical_and.accumulate(marked))
        comment[: opening.max(initial=0)] = True
    used = np.flatnonzero(~comment & _where(lines, r"\S"))
    if not len(used):
        raise InputError("The file holds only comments. If they are data, set comments=false.")
    preamble = lines[: used[0]].filter(comment[: used[0]])[:_SAMPLE_LINES].to_pylist()
    table = _split_lines(text, lines.take(used), used + 1, separator, comment)
    table = replace(table, preamble=tuple(preamble))
    if within := comment[used[0] :].sum():
        table = table.noting(f"Skipped {counted(within, 'comment line')} among the rows.")
    if settings.comments is not None:
        return table
    return _drop_marked_comments(table, marked)


def _where(lines: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(lines, pattern).to_numpy(zero_copy_only=False)


def _split_lines(
    text: str, lines: pa.Array, numbers: np.ndarray, separator: str | None, comment: np.ndarray
) -> Table:
    sample = lines[:_SAMPLE_LINES]
    with_attributes = _where(sample, ATTRIBUTES).mean() > 0.3 or _where(sample, TUPLE_ENDS).all()
    if with_attributes and not _where(sample[:1], "(?i)source.*target")[0]:
        return split_networkx(lines, numbers)
    for line, between in _LONG_SEPARATORS.items():
        if separator in (None, "tab") and _where(sample, line).all():
            limits.check_cells(pc.sum(pc.count_substring_regex(lines, between)).as_py())
            lines, separator = pc.replace_substring_regex(lines, between, "\t"), "tab"
    keyed = len(sample) > 1 and _where(sample[1:], _KEY).mean() > 0.9
    if keyed and not separator:
        separator = "comma" if _where(sample, ",").any() else "space"
    separator = separator or find_separator(sample.to_pylist())
    mark = SEPARATORS.get(separator, separator)
    limits.check_cells(text.count(mark) + (text.count("\t") if mark == " " else 0))
    if keyed:
        lines = pc.replace_substring_regex(lines, _KEY, "\\1" + mark.replace("\\", "\\\\"))
    table = None
    if not keyed and '"' in text and _where(lines, f'(^|[\\t\\x{{{ord(mark):x}}}]) *"').any():
        table = _split_quoted(text, mark, comment)
    if table is None:
        table = Table.from_lists(_split(lines, mark), numbers)
    return replace(table, separator=separator, keyed=keyed)


def _split(lines: pa.Array, mark: str) -> pa.Array:
    if mark != " ":
        return pc.split_pattern(lines, mark)
    if _where(lines, r"\s#\s").any():
        lines = pc.replace_substring_regex(lines, r"\s#\s.*", "")
    return pc.ascii_split_whitespace(pc.utf8_trim_whitespace(lines))


def _split_quoted(text: str, mark: str, comment: np.ndarray) -> Table | None:
    """None where the quotes turn out to be part of the ids, as they may be between tabs."""
    if mark == " ":
        text = text.replace("\t", " ")
    elif re.search(f" [{re.escape(mark)}\r\n]| $", text):
        edge = f"{re.escape(mark)}\r\n"
        outside = f'((?<![^{edge}]) *+"(?:[^"]|"")*+")|(?<! ) ++(?![^{edge}])'
        text = re.sub(outside, r"\1", text)
    first_line = 0

    def lines() -> Iterator[str]:
        nonlocal first_line
        for number, line in enumerate(StringIO(text, newline=""), 1):
            if first_line or not comment[number - 1]:
                first_line = first_line or number
                yield line

    def rows() -> Iterator[tuple[int, list[str]]]:
        nonlocal first_line
        for row in csv.reader(lines(), delimiter=mark, skipinitialspace=True, strict=True):
            yield first_line, row
            first_line = 0

    try:
        return Table.from_rows(rows())
    except csv.Error as error:
        if mark == "\t":
            return None
        raise InputError(
            f"Line {first_line}: a quoted cell is not closed properly ({error}). Close it, and "
            "double any quote inside it."
        ) from error


def find_separator(lines: list[str]) -> str:
    """The separator that parts most lines, and most evenly. Spaces are the last resort."""
    lines = [re.sub(r'"[^"]*"', "q", line[:20_000]).strip(" ") for line in lines]
    unmarked = [line for line in lines if not line.startswith(("#", "%"))]
    lines = unmarked if len(unmarked) > 1 else lines
    words = [line.split() for line in lines]
    widths = {
        name: [line.count(mark) + 1 for line in lines]
        for name, mark in SEPARATORS.items()
        if name != "space"
    }
    best = max(widths, key=lambda name: sum(_fit(widths[name])))
    parted, even = _fit(widths[best])
    spaced, evenly_spaced = _fit([len(row) for row in words])
    below_title = [width > 1 for width in widths[best]][-int(parted * len(lines) + 0.5) :]
    if not parted or (
        parted < min(0.5, spaced) and not (len(below_title) > 1 and all(below_title))
    ):
        return "space"
    if best == "tab":
        only_numbers = all(re.fullmatch(r"[-+.\d\s]*", line) for line in lines)
        mixed = even < 1 or all(" " in line.partition("\t")[0] for line in lines)
        return "space" if (only_numbers and mixed) or even < evenly_spaced == 1 else "tab"
    decimal_commas = best == "comma" and all(
        len(row) == 3 and re.fullmatch(r"[^,]+ -?\d+(,\d+)?", " ".join(row)) for row in words[1:]
    )
    return "space" if decimal_commas and "," not in "".join(words[0][:2]) and spaced == 1 else best


def _fit(widths: list[int]) -> tuple[float, float]:
    """The share of lines that are parted, and the share parted into the commonest number."""
    parted = Counter(width for width in widths if width > 1)
    return parted.total() / len(widths), max(parted.values(), default=0) / len(widths)


def _drop_marked_comments(table: Table, suspect: np.ndarray) -> Table:
    """Tell `#a comment` from rows whose first id is a hashtag. `suspect` is per line."""
    marked = suspect[table.lines - 1]
    if not marked.any():
        return table
    rest = table.take(~marked)
    usual = (rest if len(rest) > 1 else table).widths
    fits = marked & (table.widths >= min(2, usual.min()))
    if table.separator == "space":
        fits &= (table.widths >= usual.min()) & (table.widths <= usual.max())
    kept = fits & _are_links(table.take(fits), rest)
    top = int((~marked).argmax()) - 1
    if top >= 0 and fits[top] and any(map(is_column_name, table.row_text(top)[:50])):
        kept[top] = True  # A header such as "#node1 node2".
    above = np.flatnonzero(marked[: top + 1] & ~kept[: top + 1])[:_SAMPLE_LINES]
    preamble = (*table.preamble, *(" ".join(table.row_text(row)) for row in above))
    result = replace(table.take(~marked | kept), preamble=preamble)
    if skipped := (marked & ~kept).sum():
        result = result.noting(f"Skipped {counted(skipped, 'line')} starting with # or %.")
    if as_data := kept[1:].sum():
        return result.noting(f"Kept {counted(as_data, 'row')} starting with # or % as data.")
    return result


def _are_links(marked: Table, rest: Table) -> bool:
    """Whether rows that start with # or %, and have the width of a link, are links."""
    if len(rest) <= 1 < len(marked):
        return True
    words, spaced = rest.words, rest.separator == "space"
    names_a_node = rest.counts[marked.column(1)].any()
    if len(rest) > 1 and words.numeric[rest.column(0)[1:]].all():
        switched_off = matches(words.text, "[#%][0-9]+")[marked.column(0)].all()
        if switched_off or not names_a_node:
            return False
    has_mark = matches(words.text, r"(?s)[#%].*")
    if not spaced or has_mark[marked.cells(1)[2]].any() or has_mark[rest.cells(1)[2]].any():
        return True
    if not names_a_node:
        return False
    raise AmbiguousInput(
        f"Line {marked.lines[0]} starts with {marked.row_text(0)[0][0]} but otherwise looks like "
        "a link.",
        {"it is a link": {"comments": "false"}, "it is a comment": {"comments": "true"}},
    )
