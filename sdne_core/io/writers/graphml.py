"""The graph with its map positions, for Gephi and Cytoscape."""

import re
from typing import BinaryIO

import networkx as nx
import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import as_graph, cell_text
from sdne_core.io.run import Run

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GEPHI_EXTENT = 1000
# Gephi takes these, in any case, for how a node is drawn, or for its id.
_GEPHI_NAMES = {"label", "size", "color", "x", "y", "z", "r", "g", "b", "id", "timeset"}


def write_graphml(run: Run, file: BinaryIO) -> None:
    """A hypergraph is written as its clique expansion, with ids of the form type:id."""
    assert run.layout
    coords = run.layout.coords.astype(float)
    x, y = coords.T * (_GEPHI_EXTENT / (np.abs(coords).max() or 1))
    table, ids = pd.DataFrame({"label": run.graph.names, "x": x, "y": y}), run.graph.unique_ids
    for name, column in run.graph.nodes.items():
        while str(name).lower() in _GEPHI_NAMES | {str(taken).lower() for taken in table}:
            name = f"node_{name}"
        table[name] = column.array
    if unfit := next(filter(_NOT_XML.search, ids), None):
        raise InputError(f"XML cannot hold the id {unfit!r:.60}. Export embedding.npz instead.")
    graph = nx.DiGraph() if run.is_directed else nx.Graph()
    graph.add_nodes_from(ids)
    for name, column in table.items():
        known = column.dropna()
        if not pd.api.types.is_numeric_dtype(column):
            known = known.map(lambda cell: _NOT_XML.sub("\ufffd", cell_text(cell)))
        values = dict(zip((ids[row] for row in known.index), known.tolist(), strict=True))
        nx.set_node_attributes(graph, values, _NOT_XML.sub("\ufffd", str(name)))
    arcs = as_graph(run.graph).arcs if run.is_directed else None
    links = sp.triu(run.graph.adjacency, format="coo") if arcs is None else arcs.tocoo()
    ends = ([ids[row] for row in rows] for rows in links.coords)
    graph.add_weighted_edges_from(zip(*ends, links.data.tolist(), strict=True))
    # Gephi finds x and y by their keys' ids.
    nx.write_graphml(graph, file, named_key_ids="weight" not in table, prettyprint=False)
