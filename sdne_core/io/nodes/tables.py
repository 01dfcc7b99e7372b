"""A node table's cells as text, from a file or a DataFrame."""

from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.io.formats.records import as_cell
from sdne_core.io.formats.signatures import signature
from sdne_core.io.readers import limits, names
from sdne_core.io.readers.problems import FixableInput
from sdne_core.io.readers.reading import Reading
from sdne_core.io.readers.source import Content, Source, load
from sdne_core.io.sniffing import header
from sdne_core.io.sniffing.steps import show, sniff_cells, sniff_header, sniff_margins
from sdne_core.io.tables.file import TableFile, data_rows, without_long_rows
from sdne_core.io.tables.table import Table
from sdne_core.settings.reading import FORMATS, PER_TABLE, ReadSettings

NodeTable: TypeAlias = Source | pd.DataFrame


def node_frame(source: NodeTable, node_ids: list[str], reading: Reading) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        reading.refuse([f"node_{name}" for name in PER_TABLE], "a DataFrame")
        return _from_frame(source)
    given = {name: getattr(reading.settings, f"node_{name}") for name in PER_TABLE}
    own = reading.nodes = Reading(ReadSettings(**given, damaged_rows=reading.settings.damaged_rows))
    try:
        table = node_rows(load(source, own, nodes=True), node_ids)
    except FixableInput as error:
        known = {name: f"node_{name}" for name in PER_TABLE} | {"damaged_rows": "damaged_rows"}
        fault = f"Node table: {error.question}"
        if any(answer.keys() - known.keys() for answer in error.readings.values()):
            raise InputError(f"{fault} Save it as CSV with a header.") from error
        answers = {t: {known[k]: v for k, v in a.items()} for t, a in error.readings.items()}
        raise type(error)(fault, answers) from error
    except InputError as error:
        raise InputError(f"Node table: {error}") from error
    for name in own.evidence.keys() & PER_TABLE:
        reading.record(own.evidence[name], **{f"node_{name}": getattr(own.settings, name)})
    ragged = not table.names and len(np.unique(table.widths[table.widths > 1])) > 1
    coded = ragged and table.words.integer[table.cells(1)[2]].min() >= 0
    if own.settings.notation == "lists" or coded or (ragged and table.separator == "space"):
        rows, _, codes = table.cells(1)  # Rows of an id and any number of labels.
        labels, bounds = table.words[codes], np.searchsorted(rows, np.arange(len(table) + 1))
        cells = [tuple(labels[start:end]) or "" for start, end in pairwise(bounds)]
        return pd.DataFrame({"id": table.words[table.column(0)], "label": cells}, dtype=object)
    limits.check_attributes(table.width, len(table))
    if table.width == 2 and not own.settings.header:
        key, label, *_ = *(own.settings.column_names or table.names), "", ""
        table = replace(table, names=(key or "id", label or "label"))
    if table.names[:1] == ("",):
        table = replace(table, names=("index", *table.names[1:]))
    return show(table, own).frame(table.columns)


def _from_frame(source: pd.DataFrame) -> pd.DataFrame:
    """Its index may hold the ids, unless it only numbers the rows."""
    limits.check_attributes(source.shape[1], len(source))
    if source.index.name is not None or not isinstance(source.index, pd.RangeIndex):
        source = source.reset_index(allow_duplicates=True)
    frame = source.astype(object).map(as_cell).reset_index(drop=True)
    return frame.set_axis(names.distinct_names(list(map(str, frame.columns))), axis=1)


def node_rows(content: Content, node_ids: list[str]) -> Table:
    """The data rows of a table with a row per node. The graph's ids help to find its header."""
    reading = content.reading
    if format := signature(content):
        raise InputError(f"This file is {FORMATS[format]}, not a table. Save the table as CSV.")
    file = TableFile.open(content, nodes=True)
    sample = sniff_cells(file, reading)
    is_id = pd.Index(sample.words.text, dtype=object).isin(node_ids)

    def ids_from_the_top(head: Table, body: Table) -> bool:
        """The first row holds one of the graph's ids, where the other rows do."""
        at = max(range(min(head.width, 20)), key=lambda at: is_id[body.column(at)].sum())
        cells = head.row_text(0)
        is_header = cells[0] == "" or all(map(names.is_column_name, cells))
        return is_id[head.column(at)[0]] and not is_header

    def word_above_ids(head: Table, body: Table) -> bool:
        """A word stands above a column of the graph's ids."""
        words = np.flatnonzero(~head.words.numeric[head.row(0)[:20]]).tolist()
        return any(is_id[body.column(at)].all() and not is_id[head.row(0)[at]] for at in words)

    sniff_margins(sample, reading)
    found = reading.settings
    top = data_rows(sample, replace(found, header=False))
    first, (key, *second) = top.row(0)[0], top.row_text(0)
    counts = key == str(top.n_rows - 1) and len(second) == 1 and second[0].isdigit()
    is_spare = found.notation == "lists" or not is_id[first] or first in top.column(0)[1:]
    if counts and is_spare and found.header is None and not top.names:
        reading.settings = replace(found, skip_rows=(found.skip_rows or 0) + 1)
    # An unknown first row names no node of the graph, so none loses anything to a header.
    by_ids = {header.pandas_numbers: True, ids_from_the_top: False, word_above_ids: True}
    sniff_header(sample, reading, {**by_ids, **header.HEADER, header.unknown_words: True})
    table = file.read(reading.settings)
    table = without_long_rows(table, reading.settings) if table.names else table
    reading.notes += table.notes
    return table
