"""Graph and Hypergraph: what readers and datasets give, and what models take."""

from sdne_core.graph.graph import Graph, as_graph
from sdne_core.graph.hypergraph import TYPE_COLUMN, Hypergraph, id_table
from sdne_core.graph.nodes import NodeSet, cell_text

__all__ = ["TYPE_COLUMN", "Graph", "Hypergraph", "NodeSet", "as_graph", "cell_text", "id_table"]
