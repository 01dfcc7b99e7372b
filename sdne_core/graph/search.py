"""Finding nodes by what any of their columns says."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from sdne_core.graph import Graph, Hypergraph, cell_text

ID = ""
# Letters whose accent Unicode does not take apart.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "ß": "ss", "æ": "ae", "œ": "oe"}
_WHOLE, _WORD, _PART, _NOWHERE = range(4)


@dataclass(frozen=True, eq=False)
class Matches:
    """The rows that were found, best first, and the column in which each was: "" for its id."""

    rows: np.ndarray
    columns: np.ndarray


@lru_cache(8)
def find_nodes(graph: Graph | Hypergraph, text: str) -> Matches:
    """Nodes that hold `text`, whatever its case, accents and underscores.

    Whole cells come before the starts of words, ids and names before other columns, and then
    nodes with more links first.
    """
    wanted = _folded(pa.array([text]))[0].as_py().strip()
    if not wanted:
        return Matches(np.empty(0, int), np.empty(0, object))
    columns, degrees = _searchable(graph), graph.degrees.astype(np.int64)
    names = np.array([name for name, *_ in columns], object)
    ranks = np.stack(
        [
            2 * _grades(cells, wanted)[codes] + (name not in (ID, graph.name_column))
            for name, cells, codes in columns
        ]
    )
    rank = ranks.min(axis=0)
    rank[[row for row in np.flatnonzero(ranks[0] == 0) if graph.node_ids[row] == text]] = -1
    rows = np.flatnonzero(rank < 2 * _NOWHERE)
    rows = rows[np.lexsort((-degrees[rows], rank[rows]))]
    return Matches(rows, names[ranks[:, rows].argmin(axis=0)])


@lru_cache(4)
def _searchable(graph: Graph | Hypergraph) -> list[tuple[str, pa.Array, np.ndarray | slice]]:
    """Each column's name, its distinct cells, folded, and which of them each node has."""
    columns: list[tuple[str, pa.Array, np.ndarray | slice]] = [
        (ID, _folded(pa.array(graph.node_ids, pa.string())), slice(None))
    ]
    for name in graph.text_columns:
        codes, cells = pd.factorize(graph.nodes[name], use_na_sentinel=False)
        is_text = pd.api.types.infer_dtype(cells, skipna=False) == "string" and not cells.hasnans
        texts = pa.array(cells if is_text else map(cell_text, cells), pa.string())
        columns.append((name, _folded(texts), codes))
    return columns


def _folded(cells: pa.Array) -> pa.Array:
    cells = pc.replace_substring(pc.utf8_lower(cells), "_", " ")
    if pc.all(pc.string_is_ascii(cells)).as_py():
        return cells
    cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFKD"), r"[\x{300}-\x{36f}]", "")
    for letter, plain in _PLAIN.items():
        cells = pc.replace_substring(cells, letter, plain)
    return cells


def _grades(cells: pa.Array, wanted: str) -> np.ndarray:
    grades = np.full(len(cells), _NOWHERE, np.int8)
    places = np.flatnonzero(pc.match_substring(cells, wanted))
    found = cells.take(places)
    word = pc.or_(pc.starts_with(found, wanted), pc.match_substring(found, f" {wanted}"))
    grades[places] = np.where(pc.equal(found, wanted), _WHOLE, np.where(word, _WORD, _PART))
    return grades
