"""Text to rows of cells, a few megabytes at a time."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdne_core.errors import InputError
from sdne_core.io.readers import limits
from sdne_core.io.tables.table import Table
from sdne_core.settings.reading import SEPARATORS, ReadSettings

BLOCK = 4_000_000
DECLARED_SEPARATOR = r'(?i)"?sep=(.)"?[,;\t]*(?=\n)'
KEY = r"^([^\s:,;]+) ?:( +|$)"
ARROW = " (<?->|--|→) "
# "#tag" may be an id, so only a mark that stands apart is surely a comment.
COMMENT = r"^[ \t]*(([#%]+|//)( |$)|[#%][#%!=*-]{2}|[|: ]*---[-|: ]*$)"
MARKED = r"^[ \t]*([#%]|// )"
# What turns each notation into plain cells. {} stands for the separator.
_REWRITES = {
    "lists": [(f"(?m){KEY}", r"\1{}")],
    "pairs": [(r"[^(]*\(([^)]*)\)[^(]*", "\\1\n"), ("'", '"')],
    "tuples": [(r"\([^()\n]*\)", r'"\0"')],
    "arrows": [(ARROW, "{}")],
    "double-colons": [("::", "{}")],
}
_SAMPLE_PLACES = 8


def is_long(text: str) -> bool:
    return len(text) > BLOCK


def split_blocks(text: str, settings: ReadSettings, sample: bool = False) -> Iterator[Table]:
    """All rows, or for a sample of a long text those at its start, its end and places between."""
    mark = SEPARATORS.get(settings.separator or "comma", settings.separator or "")
    if declared := re.match(DECLARED_SEPARATOR, text):
        text = text[declared.end() :]
    for pattern, new in _REWRITES.get(settings.notation or "", ()):
        whole = pa.scalar(text, pa.large_string())
        new = new.format(mark.replace("\\", "\\\\"))
        text = pc.replace_substring_regex(whole, pattern, new).as_py()
    limits.check_edges(text.count("\n") - 1)
    line, position, cells = 1, 0, 0
    for start, end in _sample_spans(text) if sample and is_long(text) else _spans(text, 0, BLOCK):
        line, position = line + text.count("\n", position, start), start
        limits.check_cells(cells := cells + text.count(mark, start, end))
        yield _split(text[start:end], line, mark, settings.comments)


def split_text(text: str, settings: ReadSettings) -> Table:
    return from_blocks(split_blocks(text, settings), settings)


def from_blocks(blocks: Iterable[Table], settings: ReadSettings) -> Table:
    tables = list(blocks)
    table = Table.stacked(tables) if len(tables) > 1 else tables[0]
    if not len(table):
        raise InputError("The file holds only comments, empty rows or open quotes. Choose another.")
    return replace(table, separator=settings.separator).without_margin()


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position) + 1 or len(text)
    start = text.rfind("\n", 0, end - 1) + 1
    limits.check(end - start, limits.MAX_LINE_LENGTH, "characters in one line")
    return end


def _spans(text: str, start: int, size: int) -> Iterator[tuple[int, int]]:
    """Runs of whole lines that do not end inside quotes."""
    while True:
        end = _line_end(text, start + size)
        quotes = text.count('"', start, end)
        while quotes % 2 and (quote := text.find('"', end, start + 2 * size)) > 0:
            further = _line_end(text, quote)
            quotes, end = quotes + text.count('"', end, further), further
        yield start, end
        if (start := end) >= len(text):
            return


def _sample_spans(text: str) -> Iterator[tuple[int, int]]:
    size, end = BLOCK // (4 * _SAMPLE_PLACES), 0
    *places, last = np.linspace(0, len(text) - size, _SAMPLE_PLACES, dtype=int)
    for place in places:
        start, end = next(_spans(text, max(end, text.rfind("\n", 0, place) + 1), size))
        yield start, end
    yield from _spans(text, max(end, text.rfind("\n", 0, last) + 1), BLOCK)


def where(lines: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(lines, pattern).to_numpy(zero_copy_only=False)


def _split(text: str, first_line: int, mark: str, comments: bool | None) -> Table:
    lines = pc.split_pattern(pa.array([text], pa.large_string()), "\n").flatten()
    skipped = ~where(lines, r"\S")
    if comments is not False and any(sign in text for sign in ("#", "%", "//", "---")):
        skipped |= where(lines, f"{MARKED}|{COMMENT}" if comments else COMMENT)
        # Whatever is marked above an opening comment is one too, like networkx's "#script.py".
        opening = np.logical_and.accumulate(where(lines[:200], MARKED)) & skipped[:200]
        skipped[: np.flatnonzero(opening).max(initial=0) * (first_line == 1)] = True
    preamble = tuple(filter(str.strip, lines[: min(skipped.argmin(), 200)].to_pylist()))
    if '"' in text and where(lines, f'(^|[\\t\\x{{{ord(mark):x}}}]) *"').any():
        return replace(_split_quoted(text, first_line, mark, skipped.tolist()), preamble=preamble)
    lines = lines.filter(~skipped)
    if mark == " " and "#" in text:
        lines = pc.replace_substring_regex(lines, r"\s#\s.*", "")
    rows = split_cells(lines, mark)
    widths = pc.list_value_length(rows).to_numpy().astype(int)
    cells = pc.utf8_trim_whitespace(rows.flatten())
    table = Table.from_cells(cells, widths, np.flatnonzero(~skipped) + first_line)
    return replace(table, preamble=preamble)


def split_cells(lines: pa.Array, mark: str) -> pa.Array:
    if mark == " ":
        return pc.ascii_split_whitespace(pc.utf8_trim_whitespace(lines))
    return pc.split_pattern(lines, mark)


def _split_quoted(text: str, first_line: int, mark: str, skipped: list[bool]) -> Table:
    edge = f"{re.escape(mark)}\n"
    if mark == " ":
        text = text.replace("\t", " ")
    elif f" {mark}" in text or " \n" in text or text.endswith(" "):
        text = re.sub(f'((?<![^{edge}]) *+"(?:[^"]|"")*+")|(?<! ) ++(?![^{edge}])', r"\1", text)
    lines, unclosed = [f"{line}\n" for line in text.split("\n")], []

    def rows() -> Iterator[tuple[int, list[str]]]:
        at = 0
        while (start := at) < len(lines):  # A reader runs until a line is skipped or damaged.
            rest = map(lines.__getitem__, range(start, len(lines)))
            reader = csv.reader(rest, delimiter=mark, skipinitialspace=True, strict=True)
            try:
                while at < len(lines) and not skipped[at]:
                    yield first_line + at, next(reader)
                    at = start + reader.line_num
            except csv.Error:
                if mark == "\t":  # Between tabs a quote may be part of an id.
                    yield first_line + at, [cell.strip() for cell in lines[at].split(mark)]
                else:
                    unclosed.append(first_line + at)
            at += 1

    return replace(Table.from_rows(rows()), unclosed=tuple(unclosed))
