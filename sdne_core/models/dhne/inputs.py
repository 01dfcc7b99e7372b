"""What people hand to DHNE, checked and turned into row numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import Graph, Hypergraph, cell_text, id_table

UNSEEN = -1


def as_hypergraph(source: Any) -> Hypergraph:
    if isinstance(source, Hypergraph):
        return source
    if isinstance(source, Graph) or sp.issparse(source) or hasattr(source, "is_directed"):
        raise InputError("This is a graph, but DHNE takes hyperedges. Use SDNE.")
    return Hypergraph.from_table(_frame(source))


def candidate_rows(graph: Hypergraph, candidates: Any) -> np.ndarray:
    """Row numbers for a table of ids, or for one tuple of ids, with UNSEEN for an unknown id.

    Columns named after the types are taken by name, and any others by position.
    """
    k = len(graph.types)
    frame = _frame(candidates)
    if not len(frame):
        return np.empty((0, k), np.int64)
    if frame.shape == (k, 1):
        frame = frame.T
    named = frame.rename(columns=str)
    has_names = not isinstance(frame.columns, pd.RangeIndex) and named.columns.is_unique
    if has_names and set(graph.types) <= set(named):
        frame = named[list(graph.types)]
    if frame.shape[1] != k:
        raise InputError(
            f"Each candidate needs {k} ids ({', '.join(graph.types)}), not {frame.shape[1]}."
        )
    ids = id_table(frame)
    return np.column_stack([_rows_of(graph, t, ids.iloc[:, t]) for t in range(k)])


def checked_hyperedges(graph: Hypergraph, hyperedges: Any) -> np.ndarray:
    rows, offsets = np.asarray(hyperedges), graph.offsets
    if (
        rows.shape[1:] != (len(graph.types),)
        or rows.dtype.kind not in "iu"
        or ((rows < offsets[:-1]) | (rows >= offsets[1:])).any()
    ):
        raise InputError(
            f"Expected (m, {len(graph.types)}) row numbers, each within its column's type. "
            "For ids, use hyperedge_scores."
        )
    return rows.astype(np.int64)


def completions(graph: Hypergraph, known: Mapping[str, Any]) -> tuple[slice, np.ndarray]:
    """The rows of the type that `known` lacks, and the hyperedge that each would complete."""
    given = {_type_number(graph, name): cell_text(node_id) for name, node_id in known.items()}
    missing = [t for t in range(len(graph.types)) if t not in given]
    if len(missing) != 1:
        raise InputError(f"Give an id for all but one of these types: {', '.join(graph.types)}.")
    start, end = graph.offsets[missing[0] : missing[0] + 2]
    hyperedges = np.repeat(np.arange(start, end)[:, None], len(graph.types), axis=1)
    for t, node_id in given.items():
        hyperedges[:, t] = row = _rows_of(graph, t, [node_id])[0]
        if row == UNSEEN:
            raise InputError(f"No {graph.types[t]} has the id {node_id!r:.60}. Check its spelling.")
    return slice(start, end), hyperedges


def new_nodes(
    graph: Hypergraph, links: Any, node_type: str | None
) -> tuple[sp.csr_matrix, np.ndarray]:
    """New nodes' rows of A, and the number of each one's type."""
    expected = f"Expected a matrix of counts with {graph.n_nodes:,} columns, one for each old node."
    try:
        matrix = sp.csr_matrix(links, dtype=np.float32, copy=True)
    except (TypeError, ValueError) as error:
        raise InputError(expected) from error
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if matrix.shape[1] != graph.n_nodes or not (np.isfinite(matrix.data) & (matrix.data > 0)).all():
        raise InputError(expected)

    rows, columns = matrix.nonzero()
    free = np.ones((matrix.shape[0], len(graph.types)), bool)
    free[rows, np.searchsorted(graph.offsets, columns, "right") - 1] = False
    if node_type is not None:
        free &= np.arange(len(graph.types)) == _type_number(graph, node_type)
    choices = free.sum(axis=1)
    if (choices == 0).any():
        raise InputError(f"Row {choices.argmin() + 1} links to its own type. Drop those links.")
    if (choices > 1).any():
        raise InputError(f"Row {choices.argmax() + 1} could be of several types. Give node_type.")
    return matrix, free.argmax(axis=1)


def _frame(table: Any) -> pd.DataFrame:
    try:
        return pd.DataFrame(table)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"Expected a table with one column per node type, not this {type(table).__name__}. "
            "Read a file with read_hypergraph."
        ) from error


def _type_number(graph: Hypergraph, name: Any) -> int:
    if str(name) not in graph.types:
        raise InputError(f"There is no node type {name!r:.60}. Types: {', '.join(graph.types)}.")
    return graph.types.index(str(name))


def _rows_of(graph: Hypergraph, type_number: int, ids: Any) -> np.ndarray:
    start, end = graph.offsets[type_number : type_number + 2]
    places = pd.Index(graph.node_ids[start:end]).get_indexer(ids)
    return np.where(places < 0, UNSEEN, start + places)
