"""From a file to a Graph in two steps: `sniff` finds the settings, and `read` follows them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from numpy.typing import ArrayLike

from sdne_core.errors import InputError
from sdne_core.graph import Graph, cell_text
from sdne_core.io.formats.arrays import read_arrays
from sdne_core.io.formats.dot import read_dot
from sdne_core.io.formats.gdf import read_gdf
from sdne_core.io.formats.gml import read_gml
from sdne_core.io.formats.json_graphs import read_json
from sdne_core.io.formats.matrix_market import read_matrix_market
from sdne_core.io.formats.pajek import read_pajek
from sdne_core.io.formats.signatures import signature
from sdne_core.io.formats.tu import read_tu
from sdne_core.io.formats.xml_graphs import read_gexf, read_graphml, read_xgmml
from sdne_core.io.nodes.attributes import Nodes, typed, with_roles
from sdne_core.io.nodes.features import Features, with_features
from sdne_core.io.nodes.join import join
from sdne_core.io.nodes.tables import NodeTable, node_frame
from sdne_core.io.readers.adjacency import build_graph
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.parts import chosen_part
from sdne_core.io.readers.problems import cause_of, unused
from sdne_core.io.readers.reading import FOUND, Reading
from sdne_core.io.readers.source import Content, Source, load, node_parts
from sdne_core.io.sniffing.steps import PREVIEW_ROWS, describe, sniff_table
from sdne_core.io.tables.file import TEXT_SETTINGS, TableFile
from sdne_core.io.tables.frames import frame_table, in_index_order, is_in_memory
from sdne_core.io.tables.links import table_links
from sdne_core.io.tables.table import Table
from sdne_core.settings.reading import (
    FORMATS,
    NODE_TABLE_SETTINGS,
    NONE,
    TABLE_FORMATS,
    ReadSettings,
)

_ROWS = {*TEXT_SETTINGS, "header", "skip_rows", "skip_last_rows", "column_names", "bipartite"}
_RECORDS = {"encoding", "weight", "split_column"}
_EDGES = _ROWS | _RECORDS | {"source", "target", "node_count", "row_names"}
# Each format's reader (None for a table), and which of the settings in _OPTIONAL it obeys.
_FORMATS: dict[str, tuple[Callable[[Content], Links] | None, set[str]]] = {
    **dict.fromkeys(TABLE_FORMATS, (None, _ROWS)),
    "matrix": (None, _ROWS | {"row_names"}),
    "edges": (None, _EDGES),
    "hyperedges": (None, _ROWS | {"columns", "row_names"}),
    "matrix-market": (read_matrix_market, {"encoding", "bipartite"}),
    "mat": (read_arrays, {"bipartite"}),
    "npz": (read_arrays, {"bipartite"}),
    "graphml": (read_graphml, _RECORDS),
    "gexf": (read_gexf, _RECORDS),
    "xgmml": (read_xgmml, _RECORDS),
    "gml": (read_gml, _RECORDS),
    "pajek": (read_pajek, _RECORDS),
    "dot": (read_dot, _RECORDS),
    "gdf": (read_gdf, _RECORDS),
    "json": (read_json, _RECORDS | {"source", "target", "link_ends"}),
    "tu": (read_tu, set()),
}
_OPTIONAL = _EDGES | {"columns", "link_ends"}


def read_graph(
    source: Source | ArrayLike,
    /,
    nodes: NodeTable | None = None,
    features: Features | None = None,
    **settings: Any,
) -> Graph:
    """Read links, and join a node table and features to them by id. `settings` are ReadSettings'.

    `graph.notes` says how the file was read, and what was merged, dropped or left unused.
    """
    return sniff_and_read(source, nodes, features, Reading(ReadSettings.from_values(settings)))


def sniff(source: Source, /, **settings: Any) -> Reading:
    """The settings that read a file's links, with the evidence for those that were not given."""
    reading = Reading(ReadSettings.from_values(settings))
    _open_links(source, reading)
    return reading


def read(source: Source, settings: ReadSettings) -> Graph:
    """The graph that these settings give. An unset one has its plainest value, never a guess."""
    return sniff_and_read(source, None, None, Reading(settings, sniffing=False))


def join_nodes(graph: Nodes, table: NodeTable, **settings: Any) -> Nodes:
    """The graph with a node table's columns added. Ids that only the table has are left out."""
    reading = Reading(ReadSettings.from_values(settings))
    for_links = [*_OPTIONAL, "format", "sheet", "zero_weights", "link_direction"]
    reading.refuse(for_links, "a graph that is read already")
    graph = _joined(graph, table, reading)
    if isinstance(graph, Graph):
        graph = cast(Nodes, with_features(graph, None, reading.settings))
    else:
        reading.refuse(["feature_columns"], "a hypergraph")
    return graph.largest_component() if reading.settings.largest_component else graph


def sniff_and_read(
    source: Source | ArrayLike, nodes: NodeTable | None, features: Features | None, reading: Reading
) -> Graph:
    links = _open_links(source, reading)
    if isinstance(links, TableFile):
        table = links.read(reading.settings)
        links = table_links(table, reading.settings).noting(describe(reading.settings, table))
    links = chosen_part(in_index_order(links, source) if is_in_memory(source) else links, reading)
    graph = build_graph(links, reading.settings)
    graph = replace(graph, nodes=typed(links.nodes, reading.settings))
    graph = with_features(finished(graph, source, nodes, reading), features, reading.settings)
    return graph.largest_component() if reading.settings.largest_component else graph


def open_source(source: Source, reading: Reading) -> Content:
    """The content, with its format decided unless it is a table."""
    content = load(source, reading)
    reading.decide("format", {signature: FOUND}, content)
    return content


def _open_links(source: Any, reading: Reading) -> TableFile | Links:
    """A table whose settings are found, or the links of a format that has to be parsed for that."""
    if is_in_memory(source):
        reading.refuse(TEXT_SETTINGS, "a table that is not text")
        file, suffix = TableFile(stored=frame_table(source)), ""
    else:
        content = open_source(source, reading)
        reader, obeyed = _FORMATS[format := reading.settings.format or "edges"]
        if reader:
            reading.refuse(_OPTIONAL - obeyed, FORMATS[format])
            links = reader(content).noting(f"Read as {FORMATS[format]}.")
            reading.rows = _first_links(links)
            return links
        file, suffix = TableFile.open(content), content.suffix
    if reading.sniffing:
        sniff_table(file, reading, suffix)
    format = reading.settings.format or "edges"
    reading.refuse(_OPTIONAL - _FORMATS[format][1], FORMATS[format])
    return file


def _first_links(links: Links) -> Table:
    rows = [[links.node_ids[end] for end in ends] for ends in links.ends[:PREVIEW_ROWS]]
    if links.weights is not None:
        rows = [[*row, cell_text(weight)] for row, weight in zip(rows, links.weights, strict=False)]
    names = ("source", "target", "weight")[: 2 if links.weights is None else 3]
    return replace(Table.from_rows(enumerate(rows)), names=names)


def finished(graph: Nodes, source: Any, nodes: NodeTable | None, reading: Reading) -> Nodes:
    """A graph fresh from its file, with its node table, which may be packed beside its links."""
    given, graph = reading.settings, graph.noting(*reading.notes)
    reading.refuse([] if reading.parts else ["sheet"], "a file of one part")
    if nodes is None and reading.sniffing and len(packed := node_parts(reading.unused)) == 1:
        reading.record("It is named like a node table.", node_sheet=packed[0])
    if nodes is None and reading.parts and reading.settings.node_sheet not in (None, NONE):
        nodes = source
    if nodes is None:
        reading.refuse(NODE_TABLE_SETTINGS, "a graph without a node table")
    else:
        try:
            graph = with_roles(graph, Reading(ReadSettings()), list(graph.nodes))
            graph = _joined(graph, nodes, reading, packed=nodes is source)
        except InputError as error:
            if nodes is not source or given.node_sheet:
                raise
            reading.settings, nodes = given, None
            graph = graph.noting(f"Could not join the packed node table. {cause_of(error)}")
    graph = with_roles(graph, reading, list(graph.nodes)) if nodes is None else graph
    return graph.noting(*unused(reading.unused, "sheet or packed file"))


def _joined(graph: Nodes, table: NodeTable, reading: Reading, packed: bool = False) -> Nodes:
    frame = node_frame(table, graph.node_ids, reading)
    own = reading.nodes or Reading(reading.settings)
    graph = join(graph.noting(*(f"Node table: {note}" for note in own.notes)), frame, reading)
    left = [part for part in reading.unused if part in own.unused]
    reading.unused = left if packed else reading.unused + own.unused
    return graph
