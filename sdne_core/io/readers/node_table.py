"""Node tables, joined to a graph by id and never by row."""

from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN, Hypergraph, NodeSet, cell_text
from sdne_core.io.readers import columns as names
from sdne_core.io.readers import limits
from sdne_core.io.readers.attributes import Nodes, typed, with_roles
from sdne_core.io.readers.formats import open_table
from sdne_core.io.readers.headers import take_header, trim
from sdne_core.io.readers.links import are_positions
from sdne_core.io.readers.numbers import texts
from sdne_core.io.readers.problems import AmbiguousInput, counted, listed
from sdne_core.io.readers.records import as_cell
from sdne_core.io.readers.source import Source, load
from sdne_core.io.readers.table import Table
from sdne_core.settings.reading import ReadSettings

NodeTable: TypeAlias = Source | pd.DataFrame


def join_nodes(graph: Nodes, table: NodeTable, **settings: Any) -> Nodes:
    """The graph with a node table's columns added. Ids that only the table has are left out."""
    return _join(graph, table, ReadSettings.from_values(settings))


def with_node_table(graph: Nodes, table: NodeTable | None, settings: ReadSettings) -> Nodes:
    """A graph fresh from its file, with its node table if any, and its class and name columns."""
    if table is None:
        return with_roles(graph, settings, list(graph.nodes))
    return _join(with_roles(graph, ReadSettings(), list(graph.nodes)), table, settings)


def _join(graph: Nodes, source: NodeTable, settings: ReadSettings) -> Nodes:
    notes: list[str] = []
    if isinstance(source, pd.DataFrame):
        frame = _from_frame(source)
    else:
        frame = _from_file(source, graph, settings, notes)
    id_column, keys = _match_ids(frame, graph, settings, notes)
    ids = frame.pop(id_column).map(cell_text)
    frame = frame.drop(columns=[name for name in frame.columns[:1] if _is_index(frame, name)])
    if isinstance(graph, Hypergraph):
        frame, ids, keys = _within_types(graph, frame, ids, keys, id_column, settings)
    frame = _one_row_per_id(frame[ids != ""], ids[ids != ""], notes)
    rows = frame.index.get_indexer(keys)
    notes.append(_report(graph, frame.index, rows, id_column))
    joined = typed(frame.reindex(keys, fill_value="").reset_index(drop=True), settings)
    if replaced := [name for name in joined if name in graph.nodes]:
        notes.append(f"The node table's {listed(replaced)} replaced what the graph had.")
    nodes = pd.concat([graph.nodes.drop(columns=replaced), joined], axis=1)
    graph = replace(graph, nodes=nodes, notes=[*graph.notes, *notes])
    return with_roles(graph, settings, list(joined))


def _from_frame(source: pd.DataFrame) -> pd.DataFrame:
    """A DataFrame's cells as text. Its index may hold the ids, unless it only numbers the rows."""
    limits.check_attributes(source.shape[1], len(source))
    if source.index.name is not None or not isinstance(source.index, pd.RangeIndex):
        source = source.reset_index(allow_duplicates=True)
    frame = source.astype(object).map(as_cell).reset_index(drop=True)
    return frame.set_axis(names.distinct_names(list(map(str, frame.columns))), axis=1)


def _from_file(
    source: Source, graph: NodeSet, settings: ReadSettings, notes: list[str]
) -> pd.DataFrame:
    try:
        own = ReadSettings(sheet=settings.node_sheet)
        table = open_table(load(source, own.sheet, "node"), own, "node")
        table = _take_node_header(trim(table), graph, settings.node_header)
    except AmbiguousInput as error:
        if all("sheet" in values for values in error.readings.values()):
            readings = {text: {"node_sheet": v["sheet"]} for text, v in error.readings.items()}
            raise AmbiguousInput(f"Node table: {error.question}", readings) from error
        raise InputError(f"Node table: {error.question} Save it as CSV with a header.") from error
    except InputError as error:
        raise InputError(f"Node table: {error}") from error
    notes.extend(f"Node table: {note}" for note in table.notes)
    ragged = not table.names and len(np.unique(table.widths[table.widths > 1])) > 1
    labels_only = table.separator == "space" or (table.words.integer[table.cells(1)[2]] >= 0).all()
    if table.keyed or (ragged and labels_only):
        return _label_rows(table)
    if table.names and (longer := table.widths > len(table.names)).any():
        raise InputError(
            f"Node table: line {table.lines[longer.argmax()]} has more cells than the header. "
            "Put quotes around cells that contain the separator."
        )
    limits.check_attributes(table.width, len(table))
    if not table.names and table.width == 2:
        table = replace(table, names=("id", "label"))
    if table.names[:1] == ("",):
        table = replace(table, names=("index", *table.names[1:]))
    return table.frame(table.columns)


def _label_rows(table: Table) -> pd.DataFrame:
    """Rows of an id and any number of labels."""
    rows, _, codes = table.cells(1)
    labels, bounds = table.words[codes], np.searchsorted(rows, np.arange(len(table) + 1))
    cells = [tuple(labels[start:end]) or "" for start, end in pairwise(bounds)]
    return pd.DataFrame({"id": table.words[table.column(0)], "label": cells}, dtype=object)


def _take_node_header(table: Table, graph: NodeSet, header: bool | None) -> Table:
    """The graph's ids settle what the table alone leaves open."""
    if table.names:
        return table
    first = table.row_text(0)
    counts = len(first) == 2 and first[0] == str(len(table) - 1) and first[1].isdigit()
    repeated = first[0] in table.words[table.column(0)[1:]]
    if header is None and counts and (table.keyed or repeated or first[0] not in graph.node_ids):
        return table.take(slice(1, None)).noting(f"Line {table.lines[0]} gives the counts.")
    if header is None and not table.preamble:
        is_id = pd.Index(table.words.text, dtype=object).isin(graph.node_ids)
        column = max(range(min(table.width, 20)), key=lambda at: is_id[table.column(at)].sum())
        known = is_id[table.column(column)]
        if known[0] and not all(map(names.is_column_name, first)) and first[0]:
            header = False
        elif known[1:].all() and not table.words.numeric[table.column(column)[0]]:
            header = True
    try:
        return take_header(table, header)
    except AmbiguousInput:
        return take_header(table, True)  # Its id is not in the graph, so no node loses anything.


def _match_ids(
    frame: pd.DataFrame, graph: NodeSet, settings: ReadSettings, notes: list[str]
) -> tuple[str, pd.Index]:
    """The table's id column, and each node's id as that column would spell it."""
    columns = list(frame)
    if frame.empty or len(columns) < 2:
        raise InputError("The node table needs rows with an id and at least one other column.")
    if settings.id_column:
        candidates = [columns[names.find_name(columns, settings.id_column)]]
    else:
        named = names.first_named(columns, names.ID_NAMES)
        candidates = list(dict.fromkeys([columns[named or 0], *columns[:20]]))
    spellings = {"": pd.Index(graph.node_ids, dtype=object)}
    if graph.name_column:
        spellings["Matched the node table by display name."] = pd.Index(graph.names, dtype=object)
    numbered = _is_index(frame, candidates[0]) and are_positions(frame[candidates[0]].tolist())
    found = []
    for name in candidates:
        ids = pd.Index(frame[name].map(cell_text).unique(), dtype=object)
        for note, spelling in spellings.items():
            keys = _respelled(spelling, ids)
            matched = keys.isin(ids).sum()
            # Numbers match numeric ids by accident, so a later column has to do far better.
            fits = matched > 0.6 * min(len(ids), len(keys)) and len(ids) >= 0.8 * len(frame)
            if matched and (name == candidates[0] or (fits and not _is_index(frame, name))):
                score = matched if numbered or name == candidates[0] else matched / 2
                found.append((score, name, keys, note))
    if not found:
        raise InputError(
            f"No id of the node table is in the graph: {candidates[0]!r} has "
            f"{listed(frame[candidates[0]], 3)} and the graph has {listed(graph.node_ids, 3)}. "
            "Choose the id column, or spell the ids alike in both files."
        )
    best, name, keys, note = max(found, key=lambda match: match[0])
    rivals = [other for score, other, *_ in found if score == best]
    if numbered and any(frame[other].tolist() != frame[name].tolist() for other in rivals):
        readings = {f"the column {other!r}": {"id_column": other} for other in rivals}
        raise AmbiguousInput("Several columns of the node table could hold the ids.", readings)
    notes.extend(filter(None, [note]))
    return name, keys


def _is_index(frame: pd.DataFrame, name: str) -> bool:
    """Whether a column holds the row numbers that pandas and R add."""
    return names.plain(name) in ("index", "unnamed0") and all(
        cell_text(cell).isdigit() for cell in frame[name]
    )


def _respelled(keys: pd.Index, ids: pd.Index) -> pd.Index:
    """The table's spelling, where only saving changed an id: 1 to 1.0, or é to e and an accent."""
    unmatched, spare = ~keys.isin(ids), ids[~ids.isin(keys)]
    if not unmatched.any() or spare.empty:
        return keys
    spellings = pd.Series(spare, _as_saved(spare))
    found = spellings[~spellings.index.duplicated()].reindex(_as_saved(keys))
    return keys.where(~(unmatched & found.notna().to_numpy()), found.to_numpy(object))


def _as_saved(ids: pd.Index) -> pd.Index:
    return pd.Index(
        texts(ids).str.normalize("NFC").str.replace(r"^([0-9]+)\.0+$", r"\1", regex=True)
    )


def _within_types(
    graph: Hypergraph,
    frame: pd.DataFrame,
    ids: pd.Series,
    keys: pd.Index,
    id_column: str,
    settings: ReadSettings,
) -> tuple[pd.DataFrame, pd.Series, pd.Index]:
    """A hypergraph's ids are unique within a type only, so they are matched as "type: id"."""
    types = graph.nodes[TYPE_COLUMN]
    typed_keys = pd.Index([f"{t}: {key}" for t, key in zip(types, keys, strict=True)], dtype=object)
    own = next((name for name in frame if name.lower() == TYPE_COLUMN), None)
    if own and frame[own].isin(graph.types).any():
        return frame.drop(columns=own), frame[own].map(cell_text) + ": " + ids, typed_keys
    frame = frame.rename(columns={TYPE_COLUMN: f"{TYPE_COLUMN} (node table)"})
    named = [kind for kind in graph.types if names.stem(kind) == names.stem(id_column)]
    wanted = settings.node_type or (named[0] if len(named) == 1 else None)
    if wanted and wanted != "all":
        kind = graph.types[names.find_name(graph.types, wanted, "node type")]
        return frame, f"{kind}: " + ids, typed_keys
    matched = keys[keys.isin(ids)]
    if not wanted and all(map(str.isdigit, matched)) and matched.has_duplicates:
        readings = {f"the nodes of type {kind}": {"node_type": kind} for kind in graph.types}
        raise AmbiguousInput(
            "The node table's ids stand in several node types. Which does it describe?",
            {**readings, "nodes of every type": {"node_type": "all"}},
        )
    return frame, ids, keys


def _one_row_per_id(frame: pd.DataFrame, ids: pd.Series, notes: list[str]) -> pd.DataFrame:
    frame = frame.set_axis(pd.Index(ids, dtype=object))
    repeats = frame.index.duplicated()
    if not repeats.any():
        return frame
    notes.append(
        f"Merged {counted(repeats.sum(), 'node table row')} with an earlier one of the same id; "
        "differing values became several labels."
    )
    merged = {}
    for name in frame:
        found: dict[str, dict[str, None]] = {node: {} for node in frame.index}
        for node, cell in zip(frame.index, frame[name].tolist(), strict=True):
            found[node].update(
                dict.fromkeys(cell if isinstance(cell, tuple) else filter(None, [cell]))
            )
        merged[name] = [tuple(v) if len(v) > 1 else next(iter(v), "") for v in found.values()]
    return pd.DataFrame(merged, index=frame.index[~repeats], dtype=object)


def _report(graph: NodeSet, ids: pd.Index, rows: np.ndarray, id_column: str) -> str:
    missing, extra = np.flatnonzero(rows < 0), np.setdiff1d(np.arange(len(ids)), rows)
    report = f"Node table, joined on {id_column!r}: {(rows >= 0).sum():,} matched, "
    report += f"{len(missing):,} missing from it"
    if len(missing):
        report += f" ({listed((graph.node_ids[row] for row in missing), 3)})"
    report += f", {len(extra):,} extra"
    return f"{report} and left out ({listed(ids[extra[:4]], 3)})." if len(extra) else f"{report}."
