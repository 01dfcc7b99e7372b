"""A file with a table in it, and the table's data rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

import numpy as np

from sdne_core.errors import InputError
from sdne_core.io.readers import limits, names
from sdne_core.io.readers.problems import FixableInput, counted, listed
from sdne_core.io.readers.source import Content
from sdne_core.io.tables.networkx_text import ends_in_dictionary, networkx_table
from sdne_core.io.tables.sheets import read_parquet, read_workbook
from sdne_core.io.tables.table import Table, commonest
from sdne_core.io.tables.text import from_blocks, is_long, split_blocks
from sdne_core.settings.reading import ReadSettings

TEXT_SETTINGS = ("encoding", "notation", "separator", "comments")
NO_ROWS = "The table has no rows. It needs one per link, such as: a,b"
SKIP_DAMAGED = {"damaged_rows": "skip"}
_CYTOSCAPE_NAME = r"(.{1,300}?) \([^()]{1,99}\) (.+)"
_HASHES = 1 << 25


@dataclass
class TableFile:
    """Text, which is split as the settings say, or a table that is `stored` as cells."""

    text: str = ""
    stored: Table | None = None
    _samples: dict[tuple[object, ...], Table] = field(default_factory=dict)

    @classmethod
    def open(cls, content: Content, nodes: bool = False) -> "TableFile":
        reading = content.reading
        if content.members or content.is_parquet:
            reading.refuse(TEXT_SETTINGS, "a table that is not text")
            table = read_workbook(content, nodes) if content.members else read_parquet(content)
            return cls(stored=table)
        if reading.decide("notation", {ends_in_dictionary: "networkx"}, content.text) == "networkx":
            return cls(stored=networkx_table(content.text))
        return cls(content.text)

    def sample(self, settings: ReadSettings) -> Table:
        """The whole of a small table, which is then split once only."""
        if self.stored is not None:
            return self.stored
        if (key := (settings.notation, settings.separator, settings.comments)) not in self._samples:
            table = from_blocks(split_blocks(self.text, settings, sample=True), settings)
            unseen = int(np.ptp(table.lines)) + 1 - len(table) if is_long(self.text) else 0
            self._samples[key] = replace(table, unseen=unseen)
        return self._samples[key]

    def read(self, settings: ReadSettings) -> Table:
        """All the data rows."""
        table = self.sample(settings)
        if is_long(self.text):
            top, blocks = data_rows(table, settings), split_blocks(self.text, settings)
            table = from_blocks(_counting_nodes(blocks, top, settings), settings)
        if lines := table.unclosed:
            fault = "a quoted cell is not closed. Close it, and double any quote inside it."
            table = table.noting(damage(lines, f"Line {lines[0]}: {fault}", settings))
        return data_rows(table, settings)


def _counting_nodes(blocks: Iterator[Table], top: Table, settings: ReadSettings) -> Iterator[Table]:
    """Stop as soon as the node limit is passed. Distinct hashes are at most the distinct ids."""
    ends = [names.find_name(top.columns, end) for end in (settings.source, settings.target) if end]
    seen = np.zeros(_HASHES, bool)
    for block in blocks:
        table = block.without_margin()
        codes = np.concatenate([table.column(at) for at in ends]) if ends else table.codes
        if settings.format not in (None, "matrix") and not settings.columns:
            ids = table.words[np.flatnonzero(np.bincount(codes))]
            seen[np.fromiter(map(hash, ids), np.int64) % _HASHES] = True
            limits.check_nodes(int(np.count_nonzero(seen)) - 100)  # Titles are among them.
        yield block


def data_rows(table: Table, settings: ReadSettings) -> Table:
    """The rows between those to skip, with the header as their names."""
    first, last = settings.skip_rows or 0, max(len(table) - (settings.skip_last_rows or 0), 0)
    if first >= last:
        raise InputError(NO_ROWS)
    body = table.take(slice(first, last)).without_margin()
    for rows, side in ((range(first), "above"), (range(last, len(table)), "below")):
        if shown := [" ".join(table.row_text(row, 9)).strip() for row in rows[:20]]:
            body = body.noting(f"Skipped {counted(len(rows), 'line')} {side}: {listed(shown, 2)}.")
            body = replace(body, preamble=body.preamble + tuple(shown) * (side == "above"))
    if settings.header and not body.names:
        body = _take_header(body)
    if settings.row_names and commonest(body.widths) == len(body.names) + 1 > 2:
        body = replace(body, names=("", *body.names))  # R leaves the corner out.
    if given := settings.column_names:
        if len(given) > body.width:
            raise InputError(f"There are more names than the {body.width} columns. Drop some.")
        own = body.names or body.columns
        body = replace(body, names=tuple(a or b for a, b in zip_longest(given, own, fillvalue="")))
    return _with_cytoscape_ends(body)


def _take_header(table: Table) -> Table:
    header, body = tuple(table.row_text(0, None)), table.take(slice(1, None))
    copies = np.flatnonzero(body.column(0) == table.row(0)[0])
    for column, code in enumerate(table.row(0)[:20]):
        copies = copies[body.take(copies).column(column) == code]
    if len(copies):
        body = body.take(np.delete(np.arange(len(body)), copies))
        body = body.noting(f"Skipped {counted(len(copies), 'repeated header')}.")
    if not len(body):
        raise InputError(f"The table has a header ({listed(header)}) but no rows below it.")
    return replace(body, names=header)


def _with_cytoscape_ends(table: Table) -> Table:
    """Cytoscape's edge table holds both ends in one column: "a (interacts with) b"."""
    at = names.first_named(table.names[:200], ("sharedname", "name"))
    if at is None or names.named_ends(table.names[:200]):
        return table
    cells = table.words.text.take(table.column(at))
    if not cells.str.fullmatch(_CYTOSCAPE_NAME).all():
        return table
    ends = (re.split(_CYTOSCAPE_NAME, cell)[1:3] for cell in cells)
    rows = ((table.lines[r], pair + table.row_text(r, None)) for r, pair in enumerate(ends))
    wider, header = Table.from_rows(rows), ("source", "target", *table.names)
    return replace(wider, separator=table.separator, names=header, notes=table.notes)


def without_long_rows(table: Table, settings: ReadSettings) -> Table:
    """A row that is longer than the header, or than nearly all others, has lost its shape."""
    usual = len(table.names) or table.written
    longer = table.widths > usual
    unnamed_column = longer.all() and table.width == table.widths.min()
    if not longer.any() or unnamed_column or (not table.names and longer.mean() > 0.05):
        return table
    row = int(longer.argmax())
    fault = (
        f"Line {table.lines[row]} has {table.widths[row]} cells where {usual} are expected: "
        f"{listed(table.row_text(row))}. Put quotes around cells that contain the separator."
    )
    return table.take(~longer).noting(damage(table.lines[longer], fault, settings))


def damage(lines: Sequence[int] | np.ndarray, fault: str, settings: ReadSettings) -> str:
    """The note on these damaged lines, if they are to be skipped."""
    if settings.damaged_rows != "skip":
        raise FixableInput(fault, {f"skip {counted(len(lines), 'such row')}": SKIP_DAMAGED})
    return f"Skipped {counted(len(lines), 'damaged row')} (the first is line {lines[0]})."
