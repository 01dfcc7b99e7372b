"""A file's first rows and how they would be read, even where reading would stop with a question."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import cell_text
from sdne_core.io.readers.formats import find_format, open_table
from sdne_core.io.readers.graphs import READERS
from sdne_core.io.readers.layout import Layout, find_layout
from sdne_core.io.readers.problems import AmbiguousInput
from sdne_core.io.readers.source import Content, Source, load
from sdne_core.io.readers.table import Table
from sdne_core.io.readers.table_links import table_links
from sdne_core.settings.reading import FORMATS, ReadSettings

PREVIEW_ROWS = 20
PREVIEW_COLUMNS = 50


@dataclass(frozen=True, eq=False)
class Preview:
    """`settings` is the reading chosen and `sentence` says it in words.

    Where `problem` is set, reading would raise it, and the rest shows the nearest reading. A
    format that is not a table shows its first links, and has no `columns` to choose from.
    """

    rows: pd.DataFrame
    columns: list[str]
    settings: ReadSettings
    sentence: str
    problem: InputError | None = None


def preview(source: Source, /, **settings: Any) -> Preview:
    """Raises InputError only where there is nothing to show, as for an empty or binary file."""
    chosen = ReadSettings.from_values(settings)
    try:
        return _preview(load(source, chosen.sheet), chosen)
    except AmbiguousInput as question:
        first = next(iter(question.readings.values()))
        if first.items() <= settings.items():  # Asked again, as by an archive within an archive.
            raise
        return replace(preview(source, **{**settings, **first}), problem=question)


def _preview(content: Content, settings: ReadSettings) -> Preview:
    format = settings.format or find_format(content)
    if format in READERS:
        return _links_preview(content, replace(settings, format=format))
    table = open_table(content, settings)
    problem = None
    # Without the chosen columns, and then with none to find, the header can still be shown.
    unchosen = replace(settings, source=None, target=None, weight=None, columns=None)
    for attempt in (settings, replace(unchosen, format="hyperedges")):
        try:
            layout = find_layout(table, attempt, content.suffix)
        except InputError as error:
            if isinstance(error, AmbiguousInput) and not problem:
                raise
            problem = problem or error
        else:
            if not problem:
                shown = _table_preview(layout.table, layout.settings, layout.describe())
                return replace(shown, problem=_problem_in_rows(layout))
            table = layout.table
            break
    partial = replace(settings, separator=table.separator, header=bool(table.names))
    return replace(_table_preview(table, partial, "No links were found in it."), problem=problem)


def _problem_in_rows(layout: Layout) -> InputError | None:
    try:
        if layout.settings.format != "hyperedges":
            table_links(layout)
    except InputError as problem:
        return problem
    return None


def _table_preview(table: Table, settings: ReadSettings, sentence: str) -> Preview:
    columns = table.columns
    rows = table.take(slice(PREVIEW_ROWS)).frame(columns[:PREVIEW_COLUMNS])
    return Preview(rows, columns, settings, sentence)


def _links_preview(content: Content, settings: ReadSettings) -> Preview:
    format = settings.format or ""
    sentence = f"Read as {FORMATS[format]}."
    try:
        links = READERS[format](content, settings)
    except AmbiguousInput:
        raise
    except InputError as problem:
        return Preview(pd.DataFrame(), [], settings, sentence, problem)
    ends = np.array(links.node_ids, object)[links.ends[:PREVIEW_ROWS]]
    rows = pd.DataFrame(ends, columns=["source", "target"])
    if links.weights is not None:
        rows["weight"] = [cell_text(weight) for weight in links.weights[:PREVIEW_ROWS].tolist()]
    return Preview(rows, [], settings, sentence)
