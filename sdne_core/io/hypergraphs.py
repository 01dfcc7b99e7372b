"""read_hypergraph: tables with a column per node type, the DHNE authors' .npz, and HIF."""

from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN, Hypergraph, cell_text
from sdne_core.io.formats.arrays import dhne_hypergraph, load_arrays
from sdne_core.io.formats.json_graphs import is_hif, parse_json, read_hif
from sdne_core.io.graphs import finished, open_source
from sdne_core.io.nodes.attributes import typed
from sdne_core.io.nodes.tables import NodeTable
from sdne_core.io.readers import limits
from sdne_core.io.readers.adjacency import doubtful_ids
from sdne_core.io.readers.links import typed_hypergraph
from sdne_core.io.readers.names import first_named
from sdne_core.io.readers.problems import NotUniform, counted, listed, unused
from sdne_core.io.readers.reading import Reading
from sdne_core.io.readers.source import Content, Source
from sdne_core.io.sniffing.columns import relation_in_middle
from sdne_core.io.sniffing.steps import describe, sniff_table
from sdne_core.io.tables.file import TableFile
from sdne_core.io.tables.links import hyperedge_columns
from sdne_core.settings.reading import FORMATS, TABLE_FORMATS, ReadSettings

_FOR_LINKS = ("source", "target", "weight", "zero_weights", "split_column", "feature_columns")
_TYPE_NAMES = ("type", "nodetype", "kind", "role", "category", "class")


def read_hypergraph(
    source: Source, /, nodes: NodeTable | None = None, **settings: Any
) -> Hypergraph:
    """Read hyperedges that each join one node of every type. `settings` are ReadSettings'.

    Raises NotUniform for hyperedges of mixed size or without types.
    """
    return sniff_and_read_hypergraph(source, nodes, Reading(ReadSettings.from_values(settings)))


def sniff_and_read_hypergraph(
    source: Source, nodes: NodeTable | None, reading: Reading
) -> Hypergraph:
    reading.refuse(_FOR_LINKS, "a hypergraph")
    hyper = _read(open_source(source, reading), reading)
    sizes = zip(hyper.types, np.diff(hyper.offsets), strict=True)
    kinds = ", ".join(f"{size:,} of {kind!r:.40}" for kind, size in sizes)
    notes = [f"{counted(len(hyper.hyperedges), 'hyperedge')}. Nodes: {kinds}."]
    if repeats := pd.DataFrame(hyper.hyperedges).duplicated().sum():
        notes.append(f"Kept {counted(repeats, 'repeated hyperedge')}; each counts again.")
    for start, end in pairwise(hyper.offsets):
        notes += doubtful_ids(hyper.node_ids[start:end])
    hyper = finished(hyper.noting(*notes), source, nodes, reading)
    return hyper.largest_component() if reading.settings.largest_component else hyper


def _read(content: Content, reading: Reading) -> Hypergraph:
    format, settings = reading.settings.format, reading.settings
    if format is None or format in TABLE_FORMATS:
        return _from_table(TableFile.open(content), reading)
    if format == "npz":
        arrays = load_arrays(content)
        if len(arrays) == 1 and (only := next(iter(arrays.values()))).ndim == 2:
            arrays = {"train_data": only} if isinstance(only, np.ndarray) else {}
        if hyper := dhne_hypergraph(arrays):
            return replace(hyper, notes=["Read as rows of ids, a column per node type."])
    if format == "json" and is_hif(document := parse_json(content)):
        return _from_hif(document, settings)
    raise InputError(
        f"This file is {FORMATS[format]} and holds no hyperedges. Read it as a graph, or give a "
        "table with a column per node type."
    )


def _from_table(file: TableFile, reading: Reading) -> Hypergraph:
    given = reading.settings = replace(reading.settings, format="hyperedges")
    sniff_table(file, reading)
    table, offer = file.read(reading.settings), given.changed_text()
    chosen = hyperedge_columns(table, reading.settings)
    filled = np.bincount(table.cells()[0][np.isin(table.cells()[1], chosen)], minlength=len(table))
    if (short := filled < len(chosen)).any():
        usual = np.bincount(filled).argmax()
        row = (filled != usual).argmax() if (filled != usual).any() else short.argmax()
        raise NotUniform(
            f"The rows name {filled.min()} to {filled.max()} nodes in {len(chosen)} columns: line "
            f"{table.lines[row]} names {filled[row]}. Fill the gaps or choose other columns.",
            offer,
        )
    if len(chosen) > limits.MAX_TYPES:
        raise InputError(f"A hyperedge has at most {limits.MAX_TYPES} nodes. Choose the columns.")
    types = [table.columns[at] for at in chosen]
    notes = [describe(reading.settings, table), *table.notes]
    overlaps = [table.shared(*pair) > 0 for pair in combinations(chosen, 2)]
    if not table.names and not given.columns and len(chosen) > 2:
        if chosen == [0, 1, 2] and relation_in_middle(table):
            types = ["head", "relation", "tail"]
        elif all(overlaps) and not table.words.are_numbers(table.column(chosen[0])):
            raise NotUniform(
                "The same names stand in every column, so the hyperedges have no node types. If "
                "each column is a type after all, choose the columns.",
                offer,
            )
    if any(overlaps):
        notes.append("An id that stands in two columns is two nodes, one of each type.")
    notes += unused(np.delete(table.columns, chosen).tolist(), "column")
    positions, codes = zip(*(pd.factorize(table.column(at)) for at in chosen), strict=True)
    ids = {kind: table.words[each] for kind, each in zip(types, codes, strict=True)}
    return typed_hypergraph(ids, np.column_stack(positions)).noting(*notes)


def _from_hif(document: dict[str, Any], settings: ReadSettings) -> Hypergraph:
    node_ids, hyperedge, member, nodes = read_hif(document)
    if not len(sizes := np.bincount(hyperedge)):
        raise InputError('The HIF file has no hyperedges: its "incidences" are empty.')
    if (least := sizes.min()) < sizes.max():
        raise NotUniform(f"The {len(sizes):,} hyperedges have {least} to {sizes.max()} nodes.")
    if (column := first_named(list(nodes), _TYPE_NAMES)) is None:
        raise NotUniform('The nodes have no "type" attribute.')
    kinds = nodes.pop(nodes.columns[column]).map(cell_text).to_numpy(object)
    types = pd.Index(pd.unique(kinds[member]))
    slots = hyperedge * len(types) + types.get_indexer(kinds[member])
    if "" in types or not 2 <= len(types) == least or len(np.unique(slots)) < len(slots):
        raise NotUniform(f"Not every hyperedge has one node of each type ({listed(types)}).")
    rows = {kind: np.flatnonzero(kinds == kind) for kind in types}
    within = pd.Series(kinds).groupby(kinds).cumcount().to_numpy()
    hyper = typed_hypergraph(
        {kind: [node_ids[row] for row in rows[kind]] for kind in types},
        within[member[np.argsort(slots)]].reshape(-1, len(types)),
    )
    others = nodes.drop(columns=TYPE_COLUMN, errors="ignore").take(np.concatenate([*rows.values()]))
    notes = ["Read as HIF; its weights and directions are not used."]
    if left_out := len(kinds) - hyper.n_nodes:
        notes.append(f"Left out {counted(left_out, 'node')} of a type that no hyperedge has.")
    others = typed(others.reset_index(drop=True), settings)
    return replace(hyper, nodes=pd.concat([hyper.nodes, others], axis=1), notes=notes)
