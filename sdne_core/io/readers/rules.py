"""The rules that make one undirected graph of the links that a file lists."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.numbers import MISSING, matches, texts
from sdne_core.io.readers.problems import counted, listed
from sdne_core.settings.reading import NONE, ReadSettings

_FLOAT32 = np.finfo(np.float32)


def build_adjacency(links: Links, settings: ReadSettings) -> tuple[sp.csr_matrix, list[str]]:
    """The symmetric matrix, and a note for every rule that changed something."""
    n = len(links.node_ids)
    limits.check_nodes(n)
    limits.check_edges(len(links.ends))
    notes: list[str] = []
    kept = links.ends[:, 0] != links.ends[:, 1]
    if loops := (~kept).sum():
        notes.append(f"Dropped {counted(loops, 'self-loop')}; their nodes stay.")
    ends, weights = links.ends[kept], np.ones(kept.sum())
    weighted = False
    if links.weights is not None and (settings.weight or "").lower() != NONE:
        weighted = not np.isnan(links.weights).all()
        if weighted:
            ends, weights = _usable_weights(ends, links.weights[kept], settings, notes)
    if not len(ends):
        raise InputError(
            " ".join(["The file has no link between two different nodes.", *notes])
            + " Check the format and the columns."
        )
    directed = sp.csr_matrix((weights, tuple(ends.T)), shape=(n, n))
    adjacency = directed.maximum(directed.T).tocsr()
    if repeats := len(ends) - directed.nnz:
        rule = "their weights add up" if weighted else "the graph stays unweighted"
        notes.append(f"Merged {counted(repeats, 'repeated row')}; {rule}.")
    if both_ways := directed.nnz - adjacency.nnz // 2:
        rule = ", with the larger of the two weights" if weighted else ""
        notes.append(f"{counted(both_ways, 'pair')} listed both ways: one link each{rule}.")
    if adjacency.data.max() > _FLOAT32.max:
        raise InputError(f"A weight is above {_FLOAT32.max:.1e}. Rescale them, or set weight=none.")
    adjacency.data = np.maximum(adjacency.data, _FLOAT32.tiny) if weighted else adjacency.data**0
    if isolated := (np.diff(adjacency.indptr) == 0).sum():
        notes.append(f"Kept {counted(isolated, 'node')} without any link.")
    size = f"{counted(n, 'node')} and {counted(adjacency.nnz // 2, 'link')}"
    summary = f"{size}, {'weighted' if weighted else 'unweighted'}. Direction is ignored."
    return adjacency.astype(np.float32), [summary, *notes]


def doubtful_ids(node_ids: list[str]) -> list[str]:
    """Notes on ids that are kept as written but may not be meant so."""
    ids, notes = texts(node_ids), []
    if len(gaps := ids[matches(ids, MISSING)]):
        notes.append(f"Read {listed(gaps, 3)} as an id like any other, not as a gap.")
    words = ids[~matches(ids, "[0-9]+")]
    folded = words.str.normalize("NFKC").str.lower().str.replace("’", "'").str.strip()
    if (twins := folded.duplicated()).any():
        pair = words[folded == folded[twins].iloc[0]]
        notes.append(
            f"Kept {counted(twins.sum(), 'id')} apart from another that differs only in case, "
            f"spacing or encoding, such as {listed(pair[:2])}."
        )
    return notes


def _usable_weights(
    ends: np.ndarray, weights: np.ndarray, settings: ReadSettings, notes: list[str]
) -> tuple[np.ndarray, np.ndarray]:
    if np.isinf(weights).any():
        raise InputError("A weight is infinite. Correct it, or set weight=none.")
    missing, zero, negative = np.isnan(weights), weights == 0, weights < 0
    dropped = np.zeros(len(weights), bool)
    if negative.any() and settings.negative_weights == "drop":
        dropped |= negative
        notes.append(
            f"Dropped {counted(negative.sum(), 'row')} with a negative weight "
            "(negative_weights=absolute keeps them)."
        )
    elif negative.any():
        notes.append(f"Ignored the sign of {counted(negative.sum(), 'negative weight')}.")
    weights = np.abs(weights)
    if missing.any():
        notes.append(f"Gave weight 1 to {counted(missing.sum(), 'row')} without one.")
    if zero.any():
        rows = f"{counted(zero.sum(), 'row')} of weight 0"
        if settings.zero_weights == "drop" or (
            not settings.zero_weights and _lists_all_pairs(ends)
        ):
            dropped |= zero
            notes.append(f"Dropped {rows} (zero_weights=keep makes them links).")
        else:
            positive = weights[~dropped & (weights > 0)]
            weights[zero] = weakest = positive.min() if len(positive) else 1
            notes.append(
                f"Kept {rows} as links of the smallest weight, {weakest:.3g} "
                "(zero_weights=drop drops them)."
            )
    weights[missing] = 1
    return ends[~dropped], weights[~dropped]


def _lists_all_pairs(ends: np.ndarray) -> bool:
    """Whether the rows are a matrix written out in full, in which 0 means no link."""
    sources, targets, n = (len(pd.unique(ids)) for ids in (*ends.T, ends.ravel()))
    two_sided = sources + targets == n and min(sources, targets) > 2
    possible = sources * targets if two_sided else n * (n - 1) // 2
    if n < 4 or len(ends) < possible:
        return False
    return len(np.unique(np.sort(ends).astype(np.int64) @ [ends.max() + 1, 1])) == possible
