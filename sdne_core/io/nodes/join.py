"""Node tables, joined to a graph by id and never by row."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN, Hypergraph, NodeSet, cell_text
from sdne_core.io.nodes.attributes import Nodes, as_labels, typed, with_roles
from sdne_core.io.readers import names
from sdne_core.io.readers.links import NUMBERED_BY_ROW, are_positions
from sdne_core.io.readers.numbers import MISSING, matches, texts
from sdne_core.io.readers.problems import AmbiguousInput, counted, listed, offering
from sdne_core.io.readers.reading import Reading
from sdne_core.settings.reading import ReadSettings


def join(graph: Nodes, frame: pd.DataFrame, reading: Reading) -> Nodes:
    """The graph with the columns of a table of text added, and its class and name columns."""
    settings = reading.settings
    notes: list[str] = []
    id_column, keys = _match_ids(frame, graph, reading, notes)
    ids = _as_ids(frame.pop(id_column))
    frame = frame.drop(columns=[name for name in frame.columns[:1] if _is_index(frame, name)])
    if isinstance(graph, Hypergraph):
        frame, ids, keys = _within_types(graph, frame, ids, keys, id_column, settings)
    else:
        reading.refuse(["node_type"], "a graph without node types")
        keys = _shifted(keys, ids, graph, reading, notes)
    gaps = ids[matches(texts(ids), MISSING)]  # Such as \N, unless the graph has that id.
    present = ~ids.index.isin(gaps.index[~gaps.isin(keys)])
    frame = _one_row_per_id(frame[present], ids[present], notes)
    notes.append(join_report(graph, frame.index, keys, f"Node table, joined on {id_column!r}"))
    joined = typed(frame.reindex(keys, fill_value="").reset_index(drop=True), settings)
    if replaced := [name for name in joined if name in graph.nodes]:
        notes.append(f"The node table's {listed(replaced)} replaced what the graph had.")
    nodes = pd.concat([graph.nodes.drop(columns=replaced), joined], axis=1)
    graph = replace(graph, nodes=nodes, notes=[*graph.notes, *notes])
    return with_roles(graph, reading, list(joined))


def _as_ids(column: pd.Series) -> pd.Series:
    return column.map(cell_text) if column.dtype == object else column.astype(object)


def _shifted(
    keys: pd.Index, ids: pd.Series, graph: NodeSet, reading: Reading, notes: list[str]
) -> pd.Index:
    """The graph's ids as the table counts them, where one counts from 0 and the other from 1."""
    if not reading.settings.node_id_offset and ids.isin(keys).all():
        return keys
    if not all(matches(texts(side), "[0-9]{1,9}").all() for side in (keys, ids)):
        if reading.settings.node_id_offset:
            raise InputError("An id offset needs whole numbers as ids in both files. Remove it.")
        return keys
    ours, theirs = keys.astype(int), np.unique(ids.astype(int))
    step = 1 if ours.min() == 0 else -1
    by_row = any(note.startswith(NUMBERED_BY_ROW) for note in graph.notes)
    one_off = np.isin(theirs - step, ours).all() and not np.isin(theirs, ours).all()
    whole = len(theirs) == len(ours) == np.ptp(ours) + 1 and ours.min() < 2
    if reading.settings.node_id_offset is None and one_off and (by_row or whole):
        first = ours.min()
        evidence = f"The node table counts from {first + step} and the graph from {first}."
        if not by_row:
            answers = {"they are the same nodes": str(step), "an id is the same node in both": "0"}
            raise AmbiguousInput.about("node_id_offset", evidence, answers)
        reading.record(evidence, node_id_offset=step)
        note = f"{evidence} They were aligned."
        notes.append(offering(note, "join the ids as written", node_id_offset="0"))
    offset = reading.settings.node_id_offset
    return (ours + offset).astype(str).astype(object) if offset else keys


def _match_ids(
    frame: pd.DataFrame, graph: NodeSet, reading: Reading, notes: list[str]
) -> tuple[str, pd.Index]:
    """The table's id column, and each node's id as that column would spell it."""
    columns, settings = list(frame), reading.settings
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
    found: list[tuple[float, str, pd.Index, str]] = []
    for name in candidates:
        if found and not numbered and 2 * found[0][0] > graph.n_nodes:
            break  # No later column can do far better.
        cells = _as_ids(frame[name])
        ids, filled = pd.Index(cells.unique(), dtype=object), ~matches(texts(cells), MISSING)
        for note, spelling in spellings.items():
            keys = respelled(spelling, ids)
            matched = keys.isin(ids).sum()
            # Numbers match numeric ids by accident, so a later column has to do far better.
            fits = matched > 0.6 * min(len(ids), len(keys)) and len(ids) >= 0.8 * filled.sum()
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
    reading.record("It holds the most of the graph's ids.", id_column=name)
    return name, keys


def _is_index(frame: pd.DataFrame, name: str) -> bool:
    """Whether a column holds the row numbers that pandas and R add."""
    is_named = names.plain(name) in ("index", "unnamed0")
    return is_named and all(cell_text(cell).isdigit() for cell in frame[name])


def respelled(keys: pd.Index, ids: pd.Index) -> pd.Index:
    """The table's spelling, where only saving changed an id: 1 to 1.0, or é to e and an accent."""
    unmatched, spare = ~keys.isin(ids), ids[~ids.isin(keys)]
    if not unmatched.any() or spare.empty:
        return keys
    spellings = pd.Series(spare, _as_saved(spare))
    found = spellings[~spellings.index.duplicated()].reindex(_as_saved(keys))
    return keys.where(~(unmatched & found.notna().to_numpy()), found.to_numpy(object))


def _as_saved(ids: pd.Index) -> pd.Index:
    composed = texts(ids).str.normalize("NFC")
    return pd.Index(composed.str.replace(r"^([0-9]+)\.0+$", r"\1", regex=True))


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
        answers = {f"the nodes of type {kind}": kind for kind in graph.types}
        doubt = "The node table's ids stand in several node types. Which does it describe?"
        raise AmbiguousInput.about("node_type", doubt, answers | {"nodes of every type": "all"})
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
            found[node] |= dict.fromkeys(as_labels(cell))
        merged[name] = [tuple(v) if len(v) > 1 else next(iter(v), "") for v in found.values()]
    return pd.DataFrame(merged, index=frame.index[~repeats], dtype=object)


def join_report(graph: NodeSet, ids: pd.Index, keys: pd.Index, title: str) -> str:
    """How many nodes have a row among `ids`, how many have none, and how many rows are left."""
    rows = ids.get_indexer(keys)
    missing, extra = np.flatnonzero(rows < 0), np.delete(np.arange(len(ids)), rows[rows >= 0])
    report = f"{title}: {(rows >= 0).sum():,} matched, "
    report += f"{len(missing):,} missing from it"
    if len(missing):
        report += f" ({listed((graph.node_ids[row] for row in missing), 3)})"
    report += f", {len(extra):,} extra"
    return f"{report} and left out ({listed(ids[extra[:4]], 3)})." if len(extra) else f"{report}."
