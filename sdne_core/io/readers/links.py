"""Links as a file lists them, and how hyperedges and matrices become links."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.graph import TYPE_COLUMN, Hypergraph
from sdne_core.io.readers import limits
from sdne_core.io.readers.names import loose
from sdne_core.io.readers.problems import counted, listed

NUMBERED_BY_ROW = "Nodes are numbered by row"


@dataclass(frozen=True, eq=False)
class Links:
    """`ends` is (m, 2) positions in `node_ids`. A weight is NaN where the file gives none.

    `nodes` holds attributes as written: text, or tuples of text. `directed` holds for all links
    or for each. `parts` is each link's value in the column that splits the file.
    """

    node_ids: list[str]
    ends: np.ndarray
    weights: np.ndarray | None = None
    nodes: pd.DataFrame = field(default_factory=pd.DataFrame)
    notes: tuple[str, ...] = ()
    directed: bool | np.ndarray = True
    parts: pd.Series | None = None
    features: np.ndarray | sp.csr_matrix | None = None
    feature_names: list[str] | None = None

    def noting(self, *notes: str) -> "Links":
        return replace(self, notes=(*notes, *self.notes))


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
    return Links(node_ids, np.column_stack(shared.coords), shared.data, nodes, (note,), False)


def typed_hypergraph(ids: dict[str, list[str]], rows: np.ndarray) -> Hypergraph:
    """From each type's ids, and hyperedges that count from 0 within each type."""
    offsets = np.cumsum([0, *map(len, ids.values())])
    limits.check_nodes(offsets[-1])
    return Hypergraph(
        node_ids=[node for nodes in ids.values() for node in nodes],
        nodes=pd.DataFrame({TYPE_COLUMN: np.repeat(list(ids), np.diff(offsets))}),
        types=tuple(ids),
        offsets=offsets,
        hyperedges=rows + offsets[:-1],
    )


def two_sided(links: Links, left: list[str], right: list[str], kinds: Sequence[str]) -> Links:
    """Links from one kind of node to another, given ends that count from 0 on each side."""
    note = f"Two kinds of node: {len(left):,} of {kinds[0]!r} and {len(right):,} of {kinds[1]!r}."
    if not set(left).isdisjoint(right):
        left = [f"{kinds[0]}:{node}" for node in left]
        right = [f"{kinds[1]}:{node}" for node in right]
        note += f" They share ids, so each starts with its kind, as in {left[0]!r:.60}."
    nodes = pd.DataFrame({TYPE_COLUMN: np.repeat(kinds, [len(left), len(right)])})
    ends, notes = links.ends + np.array([0, len(left)]), (*links.notes, note)
    return replace(
        links, node_ids=left + right, ends=ends, nodes=nodes, notes=notes, directed=False
    )


def split_sides(links: Links, kinds: Sequence[str] = ("left", "right")) -> Links:
    """The same links, with an id at the source end and at the target end as two nodes."""
    ids, sides = np.array(links.node_ids, object), [pd.factorize(side) for side in links.ends.T]
    lone = np.delete(ids, links.ends.ravel()).tolist()
    links = replace(links, ends=np.column_stack([positions for positions, _ in sides]))
    return two_sided(links, [*ids[sides[0][1]], *lone], [*ids[sides[1][1]]], kinds)


def matrix_links(
    matrix: sp.coo_matrix,
    bipartite: bool | None,
    row_ids: list[str] | None = None,
    column_ids: list[str] | None = None,
    first_id: int = 0,
) -> Links:
    """0 and NaN mean no link. Rows and columns are the same nodes if their names agree."""
    values, square = matrix.data.astype(float), len(set(matrix.shape)) == 1 and not bipartite
    limits.check_nodes(matrix.shape[0] if square else sum(matrix.shape))
    linked, named = (values != 0) & ~np.isnan(values), bool(row_ids or column_ids)
    weights = None if (values[linked] == 1).all() else values[linked]
    links = Links([], np.column_stack(matrix.coords)[linked], weights)
    if gaps := np.isnan(values).sum():
        links = links.noting(f"Took {counted(gaps, 'NA cell')} as no link.")
    if square:
        row_ids, column_ids = row_ids or column_ids, column_ids or row_ids
    left, right = (
        ids or [str(number + first_id) for number in range(size)]
        for ids, size in zip((row_ids, column_ids), matrix.shape, strict=True)
    )
    links = links if named else links.noting(f"{NUMBERED_BY_ROW}, from {first_id}.")
    if square and left == right:
        return replace(links, node_ids=left)
    spelling = {loose(node): node for node in left if named} | {node: node for node in left}
    respelled = [spelling.get(node) or spelling.get(loose(node), node) for node in right]
    common = len(set(left) & set(respelled))
    if square and not common and are_positions(left):
        return replace(links, node_ids=right)  # R and pandas number the rows that have no names.
    numbered = not square and all(map(str.isdigit, right))
    if bipartite or (bipartite is None and (numbered or common <= min(matrix.shape) / 2)):
        return two_sided(links, left, right, ["row", "column"])
    if unpaired := sorted(set(left) ^ set(respelled)):
        links = links.noting(f"Only a row or only a column has the name {listed(unpaired, 4)}.")
    positions, node_ids = pd.factorize(np.array(left + respelled, object))
    ends = positions[links.ends + np.array([0, len(left)])]
    return replace(links, node_ids=list(node_ids), ends=ends)


def are_positions(ids: list[str]) -> bool:
    """Whether these run 0, 1, 2… or 1, 2, 3…"""
    first = int(ids[:1] == ["1"])
    return all(node == str(position) for position, node in enumerate(ids, first))
