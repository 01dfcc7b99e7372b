"""read_graph: any supported file to a Graph."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sdne_core.graph import Graph
from sdne_core.io.readers.arrays import read_mat, read_npz
from sdne_core.io.readers.attributes import typed
from sdne_core.io.readers.formats import find_format, open_table
from sdne_core.io.readers.gml import read_gml
from sdne_core.io.readers.json_graphs import read_json
from sdne_core.io.readers.layout import find_layout
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.matrix_market import read_matrix_market
from sdne_core.io.readers.node_table import NodeTable, with_node_table
from sdne_core.io.readers.pajek import read_pajek
from sdne_core.io.readers.rules import build_adjacency, doubtful_ids
from sdne_core.io.readers.source import Content, Source, load
from sdne_core.io.readers.table_links import table_links
from sdne_core.io.readers.xml_graphs import read_gexf, read_graphml
from sdne_core.settings.reading import FORMATS, ReadSettings

READERS: dict[str, Callable[[Content, ReadSettings], Links]] = {
    "matrix-market": read_matrix_market,
    "mat": read_mat,
    "npz": read_npz,
    "graphml": read_graphml,
    "gexf": read_gexf,
    "gml": read_gml,
    "pajek": read_pajek,
    "json": read_json,
}


def read_graph(source: Source, /, nodes: NodeTable | None = None, **settings: Any) -> Graph:
    """Read a file of links, and join a node table to it by id. `settings` are ReadSettings'.

    `graph.notes` says how the file was read, and what was merged or dropped.
    """
    chosen = ReadSettings.from_values(settings)
    content = load(source, chosen.sheet)
    links = _read_links(content, chosen)
    adjacency, notes = build_adjacency(links, chosen)
    graph = Graph(
        adjacency=adjacency,
        node_ids=links.node_ids,
        nodes=typed(links.nodes, chosen),
        notes=[*content.notes, *links.notes, *notes, *doubtful_ids(links.node_ids)],
    )
    graph = with_node_table(graph, nodes, chosen)
    return graph.largest_component() if chosen.largest_component else graph


def _read_links(content: Content, settings: ReadSettings) -> Links:
    format = settings.format or find_format(content)
    if format not in READERS:
        return table_links(find_layout(open_table(content, settings), settings, content.suffix))
    links = READERS[format](content, settings)
    return replace(links, notes=(f"Read as {FORMATS[format]}.", *links.notes))
