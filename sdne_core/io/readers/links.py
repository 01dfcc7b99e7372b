"""Links as a file lists them, and how hyperedges and matrices become links."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.graph import TYPE_COLUMN
from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import loose
from sdne_core.io.readers.problems import counted, listed


@dataclass(frozen=True, eq=False)
class Links:
    """`ends` is (m, 2) positions in `node_ids`. A weight is NaN where the file gives none.

    `nodes` holds attributes as written: text, or tuples of text.
    """

    node_ids: list[str]
    ends: np.ndarray
    weights: np.ndarray | None = None
    nodes: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: tuple[str, ...] = ()


def clique_links(
    node_ids: list[str], hyperedge: np.ndarray, member: np.ndarray, nodes: pd.DataFrame
) -> Links:
    """Link every two members of a hyperedge, weighted by how many hyperedges they share."""
    shape = (int(hyperedge.max(initial=0)) + 1, len(node_ids))
    incidence = sp.csr_matrix((np.ones(len(member)), (hyperedge, member)), shape=shape).sign()
    sizes = np.diff(incidence.indptr).astype(np.int64)
    limits.check_edges(int((sizes * (sizes - 1) // 2).sum()))
    shared = sp.triu(incidence.T @ incidence, k=1, format="coo")
    note = (
        f"Clique expansion of {counted(np.count_nonzero(sizes), 'hyperedge')}: two nodes are "
        "linked with the number of hyperedges that they share as the weight."
    )
    return Links(node_ids, np.column_stack([shared.row, shared.col]), shared.data, nodes, (note,))


def two_sided(
    left: list[str],
    right: list[str],
    ends: np.ndarray,
    weights: np.ndarray | None,
    kinds: list[str],
) -> Links:
    """Links from one kind of node to another. `ends` counts from 0 on each side."""
    note = f"Two kinds of node: {len(left):,} of {kinds[0]!r} and {len(right):,} of {kinds[1]!r}."
    if not set(left).isdisjoint(right):
        left = [f"{kinds[0]}:{node}" for node in left]
        right = [f"{kinds[1]}:{node}" for node in right]
        note += f" They share ids, so each starts with its kind, as in {left[0]!r:.60}."
    nodes = pd.DataFrame({TYPE_COLUMN: np.repeat(kinds, [len(left), len(right)])})
    return Links(left + right, ends + np.array([0, len(left)]), weights, nodes, (note,))


def matrix_links(
    shape: tuple[int, int],
    ends: np.ndarray,
    values: np.ndarray,
    row_ids: list[str] | None = None,
    column_ids: list[str] | None = None,
    bipartite: bool | None = None,
    first_id: int = 0,
) -> Links:
    """Links from the cells of a matrix, in which 0 and NaN mean no link."""
    linked = (values != 0) & ~np.isnan(values)
    weights = None if (values[linked] == 1).all() else values[linked]
    links = _name_sides(shape, ends[linked], weights, row_ids, column_ids, bipartite, first_id)
    if gaps := np.isnan(values).sum():
        return replace(links, notes=(*links.notes, f"Took {counted(gaps, 'NA cell')} as no link."))
    return links


def _name_sides(
    shape: tuple[int, int],
    ends: np.ndarray,
    weights: np.ndarray | None,
    row_ids: list[str] | None,
    column_ids: list[str] | None,
    bipartite: bool | None,
    first_id: int,
) -> Links:
    """Rows and columns are the same nodes if their names agree. Without names they are numbered."""
    square = shape[0] == shape[1] and not bipartite
    limits.check_nodes(shape[0] if square else sum(shape))
    if square:
        row_ids, column_ids = row_ids or column_ids, column_ids or row_ids
    left, right = (
        ids or [str(number + first_id) for number in range(size)]
        for ids, size in zip((row_ids, column_ids), shape, strict=True)
    )
    if square and left == right:
        return Links(left, ends, weights)
    if not row_ids and not column_ids and bipartite is not False:
        return two_sided(left, right, ends, weights, ["row", "column"])
    spelling = {loose(node): node for node in left} | {node: node for node in left}
    respelled = [spelling.get(node) or spelling.get(loose(node), node) for node in right]
    common = len(set(left) & set(respelled))
    if square and not common and are_positions(left):
        return Links(right, ends, weights)  # R and pandas number the rows that have no names.
    numbered = not square and all(map(str.isdigit, right))
    if bipartite or (bipartite is None and (numbered or common <= min(shape) / 2)):
        return two_sided(left, right, ends, weights, ["row", "column"])
    positions, node_ids = pd.factorize(np.array(left + respelled, object))
    notes = []
    if unpaired := sorted(set(left) ^ set(respelled)):
        notes.append(f"Only a row or only a column has the name {listed(unpaired, 4)}.")
    ends = positions[ends + np.array([0, len(left)])]
    return Links(list(node_ids), ends, weights, notes=tuple(notes))


def are_positions(ids: list[str]) -> bool:
    """Whether these run 0, 1, 2… or 1, 2, 3…"""
    first = int(ids[:1] == ["1"])
    return all(node == str(position) for position, node in enumerate(ids, first))
