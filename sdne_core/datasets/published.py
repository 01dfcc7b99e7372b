"""The catalogue's downloaded graphs, once their checksums have matched."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from sdne_core.graph import Graph, cell_text
from sdne_core.io import read_graph


def read_published(
    links: Path,
    nodes: Path | None = None,
    *,
    directed: bool,
    classes: str | None = None,
    class_names: Mapping[str, str] | None = None,
) -> Graph:
    """A graph whose class column is renamed to `classes`, and its codes to `class_names`."""
    graph = read_graph(links, nodes=nodes, link_direction="keep" if directed else "drop")
    if classes is None:
        return graph
    table = graph.nodes.rename(columns={graph.class_column: classes})
    if class_names:
        table[classes] = table[classes].map(cell_text).map(class_names)
    return replace(graph, nodes=table, class_column=classes)
