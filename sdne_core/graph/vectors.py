"""Joining an embedding that was made elsewhere to a graph, by id."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph.graph import Graph


def unlinked(ids: Sequence[str]) -> Graph:
    """Nodes with no links, for vectors that come without a graph."""
    return Graph(node_ids=list(ids), adjacency=sp.csr_matrix((len(ids),) * 2, dtype=np.float32))


def with_vectors(graph: Graph, name: str, ids: Sequence[str], matrix: np.ndarray) -> Graph:
    """The graph with these vectors, and with only the nodes that have one.

    A made-up vector would be scored and drawn as if it were the user's. Leaving the node out
    instead also keeps every method on the same nodes.
    """
    own, theirs = pd.Index(graph.node_ids, dtype=object), pd.Index(ids, dtype=object)
    rows = theirs.get_indexer(own)
    found = np.flatnonzero(rows >= 0)
    if len(found) < 2:
        raise InputError(
            f"{len(found)} of the ids in the vectors {name!r:.60} are in the graph: they have "
            f"{_some(theirs)}, and the graph has {_some(own)}. Spell the ids alike in both."
        )
    note = f"Vectors {name!r:.60}, joined by id: {len(found):,} matched."
    if len(found) < len(own):
        missing, graph = own[rows < 0], graph.subgraph(found)
        note += f" Nodes without a vector, left out: {len(missing):,} ({_some(missing)})."
    if len(extra := theirs[~theirs.isin(own)]):
        note += f" Vectors of no node, left out: {len(extra):,} ({_some(extra)})."
    vectors = {**graph.vectors, name: matrix[rows[found]]}
    return replace(graph, vectors=vectors, notes=[*graph.notes, note])


def _some(ids: pd.Index) -> str:
    return ", ".join([*(f"{node!r:.40}" for node in ids[:3]), *["…"] * (len(ids) > 3)])
