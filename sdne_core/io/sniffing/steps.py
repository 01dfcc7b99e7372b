"""The order in which a table's settings are found. Each step builds on those before it."""

import re
from dataclasses import replace

import numpy as np

from sdne_core.errors import InputError
from sdne_core.io.readers import limits, names
from sdne_core.io.readers.problems import FixableInput, listed, offering
from sdne_core.io.readers.reading import FOUND, Reading, Rules, otherwise
from sdne_core.io.sniffing import columns, header, layout, margins, text, weights
from sdne_core.io.tables.file import NO_ROWS, TableFile, data_rows
from sdne_core.io.tables.links import list_pairs
from sdne_core.io.tables.table import EMPTY, Table, all_distinct
from sdne_core.io.tables.text import KEY
from sdne_core.settings.reading import FORMATS, NONE, ReadSettings

PREVIEW_ROWS = 20
TITLES: Rules = {margins.above_header: FOUND, margins.titles: FOUND}


def sniff_cells(file: TableFile, reading: Reading) -> Table:
    """Find how a text is cut into cells, and give the sample's rows."""
    if file.stored is None:
        lines = text.first_lines(file.text)
        notation = reading.decide("notation", text.NOTATION, lines, file.text)
        reading.decide("separator", text.SEPARATOR, lines, file.text, notation)
    sample = file.sample(reading.settings)
    if not len(sample):
        raise InputError(NO_ROWS)
    show(sample, reading)
    marked, rest = text.marked_rows(sample) if file.stored is None else (None, None)
    if marked:
        comments = reading.decide("comments", text.COMMENTS, marked, rest)
        fate = "Skipped" if comments else "Kept as data"
        reading.notes.append(f"{fate} the lines that start with # or %, such as {marked.lines[0]}.")
    return file.sample(reading.settings)


def sniff_margins(sample: Table, reading: Reading, counts: bool = False) -> None:
    """Find the rows to skip. With `counts`, a first line of numbers may be among them."""
    if sample.names:
        return
    reading.decide("skip_last_rows", {margins.footers: FOUND}, sample)
    given, titles = reading.settings.skip_rows, Reading(reading.settings)
    skipped = titles.decide("skip_rows", TITLES, sample) or 0
    if counts and given is None:
        declared = margins.counts_line(data_rows(sample, titles.settings), skipped)
        if declared is not None:
            evidence = "The first line gives the numbers of nodes or links."
            reading.record(evidence, skip_rows=skipped + 1, node_count=declared or None)
    reading.record(titles.evidence.get("skip_rows", ""), skip_rows=skipped or None)


def sniff_header(sample: Table, reading: Reading, rules: Rules = header.HEADER) -> Table:
    """Find the names of the columns, and give the data rows."""
    if not sample.names:
        rows = show(data_rows(sample, replace(reading.settings, header=False)), reading)
        if reading.settings.header is not False and (found := header.names_in_comment(rows)):
            reading.settings = replace(reading.settings, header=None)
            reading.record(header.names_in_comment.__doc__ or "", column_names=found, header=False)
        if reading.decide("header", rules, rows.take(slice(1)), rows.take(slice(1, None))):
            rows = data_rows(sample, reading.settings)
            reading.decide("row_names", {header.corner_left_out: True}, rows)
    return show(data_rows(sample, reading.settings), reading)


def sniff_table(file: TableFile, reading: Reading, suffix: str = "") -> None:
    """Find every setting that is needed to read a table of links."""
    sample, given = sniff_cells(file, reading), reading.settings
    if given.source or given.target or given.columns:
        reading.record("Columns were chosen.", format="hyperedges" if given.columns else "edges")
    if given.notation == "lists":
        reading.record("A colon follows each row's first cell.", format="adjacency-list")
        keyed = re.match(KEY, text.first_lines(file.text)[0])
        is_header = not keyed or names.is_column_name(sample.row_text(0)[0])
        reading.record("A header has no colon, or starts with a column's name.", header=is_header)
    elif (hint := _hinted_format(sample, suffix)) and reading.settings.format in (None, hint):
        reading.record("The file's extension says so.", format=hint, header=False)
    if reading.settings.format not in ("sif", "adjacency-list") or given.format:
        may_count = given.format in (None, "edges") or sample.widths[0] == 1
        sniff_margins(sample, reading, counts=given.header is None and may_count)
    table = sniff_header(sample, reading)
    if table.width < 2:
        raise InputError(
            f"Line {table.lines[0]} ({listed(table.row_text(0))}) has one column, as have all the "
            "others, but a link needs two. Choose a file of links, or another separator."
        )
    if table.n_rows == 1 and table.width > 100 and not reading.settings.format:
        fault = f"The file is one line of {table.width:,} cells. Put each link on its own line."
        raise FixableInput(fault, {"it is a node and its neighbours": {"format": "adjacency-list"}})
    format = reading.decide("format", layout.FORMAT, table)
    if format == "matrix":
        reading.decide("row_names", header.MATRIX_ROW_NAMES, table)
    elif format == "hyperedges":
        reading.decide("columns", {columns.node_columns: FOUND}, table)
        reading.decide("bipartite", {weights.typed_columns: True, otherwise: False}, table)
    else:
        pairs = _sniff_columns(table, reading) if format == "edges" else list_pairs(table, format)
        _sniff_sides(table, pairs[(pairs != EMPTY).all(axis=1)], reading)


def _hinted_format(table: Table, suffix: str) -> str | None:
    """The format that the extension names, unless the content speaks against it."""
    if table.names or all(map(names.is_column_name, table.row_text(0))):
        return None
    if suffix == ".sif" and not (table.widths == 2).any():
        return "sif"
    return "adjacency-list" if suffix == ".adjlist" and all_distinct(table.column(0)) else None


def _sniff_columns(table: Table, reading: Reading) -> np.ndarray:
    limits.check(table.width, limits.MAX_ATTRIBUTES, "columns")
    given, titles = reading.settings, table.columns
    source, target = (
        names.find_name(titles, name) if name else None for name in (given.source, given.target)
    )
    if source is None or target is None:
        found, evidence = columns.find_ends(table, given.row_names)
        others = [at for at in found if at not in (source, target)]
        source = others[0] if source is None else source
        target = others[-1] if target is None else target
        reading.record(evidence, source=titles[source], target=titles[target])
    ends = source, target
    reading.decide("weight", weights.weight_rules(ends), table.spread, ends)
    return np.column_stack([table.column(source), table.column(target)])


def _sniff_sides(table: Table, pairs: np.ndarray, reading: Reading) -> None:
    given = reading.settings.bipartite
    if not reading.decide("bipartite", weights.BIPARTITE, table, pairs, reading.settings):
        tops = table.words.integer[pairs].max(axis=0, initial=0)
        if given is None and 9 < tops.max() > 1.15 * tops.min() > 0:
            note = "The same number is the same node at both ends."
            reading.notes.append(offering(note, "read two kinds of node", bipartite="true"))


def show(table: Table, reading: Reading) -> Table:
    """Keep the first rows for a preview, in case a later step has to ask."""
    reading.rows = table.take(slice(PREVIEW_ROWS))
    return table


def describe(settings: ReadSettings, table: Table) -> str:
    """A table's reading in one sentence."""
    parts = [f"Read as {FORMATS[settings.format or 'edges']}"]
    parts += [f"separated by {settings.separator}"] * bool(settings.separator)
    parts.append("with a header" if table.names else "with no header")
    if not settings.source or not settings.target:
        return ", ".join(parts) + "."
    weight = "no weights" if settings.weight in (None, NONE) else f"weights in {settings.weight!r}"
    return f"{', '.join(parts)}: {settings.source!r} links to {settings.target!r}, {weight}."
