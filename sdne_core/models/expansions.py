"""Ordinary graphs that stand in for a hypergraph. Its nodes keep their rows in both."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.graph import TYPE_COLUMN, Graph, Hypergraph
from sdne_core.models.hyperedges import HyperedgeSet


def clique_expansion(hypergraph: Hypergraph) -> Graph:
    """Nodes are linked if they share a hyperedge, and weighted by how many they share."""
    return _graph(hypergraph, hypergraph.adjacency, hypergraph.nodes, [], "clique")


def star_expansion(hypergraph: Hypergraph) -> Graph:
    """Each distinct hyperedge becomes a node, linked to its members with its count as weight."""
    found = HyperedgeSet(hypergraph.offsets, hypergraph.hyperedges)
    m, k = found.distinct.shape
    parts = (np.repeat(found.counts, k), found.distinct.ravel(), np.arange(0, m * k + 1, k))
    members = sp.csr_matrix(parts, shape=(m, hypergraph.n_nodes), dtype=np.float32)
    adjacency = sp.bmat([[None, members.T], [members, None]], format="csr")
    stars = pd.DataFrame({TYPE_COLUMN: ["hyperedge"] * m})
    nodes = pd.concat([hypergraph.nodes, stars], ignore_index=True)
    return _graph(hypergraph, adjacency, nodes, [f"#{row + 1}" for row in range(m)], "star")


def _graph(
    hypergraph: Hypergraph,
    adjacency: sp.csr_matrix,
    nodes: pd.DataFrame,
    added_ids: list[str],
    kind: str,
) -> Graph:
    ids = [*hypergraph.node_ids, *added_ids]
    notes = [*hypergraph.notes, f"This is the {kind} expansion of a hypergraph."]
    if len(set(ids)) < len(ids):
        ids = [*hypergraph.unique_ids, *added_ids]
        notes.append("Ids recur across types, so each starts with its type.")
    return Graph(
        adjacency=adjacency,
        node_ids=ids,
        nodes=nodes,
        notes=notes,
        class_column=hypergraph.class_column or TYPE_COLUMN,
        name_column=hypergraph.name_column,
    )
