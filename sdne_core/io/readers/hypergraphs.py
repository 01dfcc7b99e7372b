"""read_hypergraph: tables with a column per node type, the DHNE authors' .npz, and HIF."""

from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN, Hypergraph, cell_text
from sdne_core.io.readers import limits
from sdne_core.io.readers.arrays import dhne_hypergraph, load_arrays
from sdne_core.io.readers.attributes import typed
from sdne_core.io.readers.columns import first_named
from sdne_core.io.readers.formats import find_format, open_table
from sdne_core.io.readers.json_graphs import Incidences, is_hif, parse_json, read_hif
from sdne_core.io.readers.layout import find_layout
from sdne_core.io.readers.node_table import NodeTable, with_node_table
from sdne_core.io.readers.problems import NotUniform, counted, listed
from sdne_core.io.readers.roles import hyperedge_columns, relation_in_middle, shared_ids
from sdne_core.io.readers.rules import doubtful_ids
from sdne_core.io.readers.source import Content, Source, load
from sdne_core.settings.reading import FORMATS, TABLE_FORMATS, ReadSettings

_TYPE_NAMES = ("type", "nodetype", "kind", "role", "category", "class")


def read_hypergraph(
    source: Source, /, nodes: NodeTable | None = None, **settings: Any
) -> Hypergraph:
    """Read hyperedges that each join one node of every type. `settings` are ReadSettings'.

    Raises NotUniform for hyperedges of mixed size or without types.
    """
    chosen = ReadSettings.from_values(settings)
    content = load(source, chosen.sheet)
    hyper = _read(content, chosen)
    notes = [*content.notes, *hyper.notes]
    sizes = zip(hyper.types, np.diff(hyper.offsets), strict=True)
    kinds = ", ".join(f"{size:,} of {kind!r:.40}" for kind, size in sizes)
    notes.append(f"{counted(len(hyper.hyperedges), 'hyperedge')}. Nodes: {kinds}.")
    if repeats := pd.DataFrame(hyper.hyperedges).duplicated().sum():
        notes.append(f"Kept {counted(repeats, 'repeated hyperedge')}; each counts again.")
    for start, end in pairwise(hyper.offsets):
        notes += doubtful_ids(hyper.node_ids[start:end])
    hyper = with_node_table(replace(hyper, notes=notes), nodes, chosen)
    return _largest_component(hyper) if chosen.largest_component else hyper


def _read(content: Content, settings: ReadSettings) -> Hypergraph:
    format = settings.format or find_format(content)
    if format is None or format in TABLE_FORMATS:
        return _from_table(content, settings)
    if format == "npz":
        arrays, notes = load_arrays(content)
        if len(arrays) == 1 and (only := next(iter(arrays.values()))).ndim == 2:
            arrays = {"train_data": only} if isinstance(only, np.ndarray) else {}
        if hyper := dhne_hypergraph(arrays):
            return replace(hyper, notes=["Read as rows of ids, a column per node type.", *notes])
    if format == "json" and is_hif(document := parse_json(content)):
        return _from_hif(read_hif(document), settings)
    raise InputError(
        f"This file is {FORMATS[format]} and holds no hyperedges. Read it as a graph, or give a "
        "table with a column per node type."
    )


def _from_table(content: Content, settings: ReadSettings) -> Hypergraph:
    layout = find_layout(open_table(content, settings), replace(settings, format="hyperedges"))
    table, offer = layout.table, {**settings.changed_text(), "format": "hyperedges"}
    chosen = hyperedge_columns(table, settings.columns)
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
    notes = [layout.describe(), *table.notes]
    overlaps = [shared_ids(table, *pair) > 0 for pair in combinations(chosen, 2)]
    if not table.names and not settings.columns and len(chosen) > 2:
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
    if unused := [name for at, name in enumerate(table.columns) if at not in chosen]:
        notes.append(f"Did not use {counted(len(unused), 'column')}: {listed(unused)}.")
    positions, codes = zip(*(pd.factorize(table.column(at)) for at in chosen), strict=True)
    offsets = np.cumsum([0, *map(len, codes)])
    limits.check_nodes(offsets[-1])
    return Hypergraph(
        node_ids=table.words[np.concatenate(codes)],
        nodes=pd.DataFrame({TYPE_COLUMN: np.repeat(types, np.diff(offsets))}),
        types=tuple(types),
        offsets=offsets,
        hyperedges=np.column_stack(positions) + offsets[:-1],
        notes=notes,
    )


def _from_hif(hif: Incidences, settings: ReadSettings) -> Hypergraph:
    if not len(hif.member):
        raise InputError('The HIF file has no hyperedges: its "incidences" are empty.')
    sizes = np.bincount(hif.hyperedge)
    if sizes.min() < sizes.max():
        raise NotUniform(
            f"The {len(sizes):,} hyperedges have {sizes.min()} to {sizes.max()} nodes."
        )
    column = first_named(list(hif.nodes), _TYPE_NAMES)
    if column is None:
        raise NotUniform('The nodes have no "type" attribute.')
    kinds = hif.nodes.iloc[:, column].map(cell_text).to_numpy(object)
    types = pd.Index(pd.unique(kinds[hif.member]))
    kind_of = types.get_indexer(kinds)
    slots = hif.hyperedge * len(types) + kind_of[hif.member]
    if "" in types or not 2 <= len(types) == sizes[0] or len(np.unique(slots)) < len(slots):
        raise NotUniform(f"Not every hyperedge has one node of each type ({listed(types)}).")
    order = np.argsort(kind_of, kind="stable")[(kind_of < 0).sum() :]
    row_of = np.zeros(len(kinds), int)
    row_of[order] = np.arange(len(order))
    others = hif.nodes.drop(columns=hif.nodes.columns[column]).iloc[order].reset_index(drop=True)
    nodes = typed(others, settings)
    nodes.insert(0, TYPE_COLUMN, kinds[order])
    notes = ["Read as HIF; its weights and directions are not used."]
    if left_out := len(kinds) - len(order):
        notes.append(f"Left out {counted(left_out, 'node')} of a type that no hyperedge has.")
    return Hypergraph(
        node_ids=[hif.node_ids[row] for row in order],
        nodes=nodes,
        types=tuple(types),
        offsets=np.cumsum([0, *np.bincount(kind_of[order])]),
        hyperedges=row_of[hif.member[np.argsort(slots)]].reshape(-1, len(types)),
        notes=notes,
    )


def _largest_component(hyper: Hypergraph) -> Hypergraph:
    components = connected_components(hyper.adjacency, directed=False)[1]
    kept = components == np.bincount(components).argmax()
    before = np.cumsum([0, *kept])

    def within(rows: np.ndarray) -> np.ndarray:
        return before[rows[kept[rows].all(axis=1)]]

    note = f"Kept the largest component: {kept.sum():,} of {hyper.n_nodes:,} nodes."
    return replace(
        hyper,
        node_ids=[hyper.node_ids[row] for row in np.flatnonzero(kept)],
        nodes=hyper.nodes[kept].reset_index(drop=True),
        offsets=before[hyper.offsets],
        hyperedges=within(hyper.hyperedges),
        held_out=None if hyper.held_out is None else within(hyper.held_out),
        notes=[*hyper.notes, note],
    )
