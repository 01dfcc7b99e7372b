"""A file's first rows and how they would be read, even where reading would stop with a question."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from sdne_core.errors import InputError
from sdne_core.io.graphs import sniff_and_read
from sdne_core.io.hypergraphs import sniff_and_read_hypergraph
from sdne_core.io.readers import limits
from sdne_core.io.readers.problems import AmbiguousInput
from sdne_core.io.readers.reading import Reading
from sdne_core.io.readers.source import Source
from sdne_core.io.sniffing.steps import describe
from sdne_core.settings.reading import FORMATS, TABLE_FORMATS, ReadSettings

PREVIEW_COLUMNS = 50


@dataclass(frozen=True, eq=False)
class Preview:
    """`settings` is the reading chosen, `sentence` says it in words and `evidence` says why.

    Where `problem` is set, reading would raise it, and the rest shows how far it came. A format
    that is not a table shows its first links, and has no `columns` to choose from. `parts` are the
    file's sheets or packed files, and `split_values` counts the links by their split column.
    """

    rows: pd.DataFrame
    columns: list[str]
    settings: ReadSettings
    sentence: str
    problem: InputError | None = None
    evidence: dict[str, str] = field(default_factory=dict)
    parts: list[str] = field(default_factory=list)
    split_values: dict[str, int] = field(default_factory=dict)
    nodes: "Preview | None" = None


def preview(
    source: Source, nodes: Source | None = None, hyper: bool = False, /, **settings: Any
) -> Preview:
    """Raises InputError only where there is nothing to show, as for an empty or binary file."""
    reading = Reading(ReadSettings.from_values(settings))
    try:
        if hyper:
            sniff_and_read_hypergraph(source, nodes, reading)
        else:
            sniff_and_read(source, nodes, None, reading)
    except InputError as problem:
        asks_part = reading.rows is None and not reading.settings.sheet
        if asks_part and isinstance(problem, AmbiguousInput):
            first = settings | next(iter(problem.readings.values()))
            if first != settings:
                return replace(preview(source, nodes, hyper, **first), problem=problem)
        if reading.rows is None and not reading.settings.format:
            raise
        return replace(_shown(reading), problem=problem)
    return _shown(reading)


def _shown(reading: Reading) -> Preview:
    table, settings = reading.rows, reading.settings
    is_table = table is not None and settings.format in (None, *TABLE_FORMATS)
    columns = table.columns[: limits.MAX_ATTRIBUTES] if table else []
    return Preview(
        table.frame(columns[:PREVIEW_COLUMNS]) if table else pd.DataFrame(),
        columns if is_table else [],
        settings,
        describe(settings, table)
        if table and is_table
        else f"Read as {FORMATS[settings.format or 'edges']}.",
        evidence=reading.evidence,
        parts=reading.parts,
        split_values=reading.split_values,
        nodes=_shown(reading.nodes) if reading.nodes else None,
    )
