"""The rules that make one graph of the links that a file lists."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import Graph
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import Links
from sdne_core.io.readers.numbers import MISSING, matches, texts
from sdne_core.io.readers.problems import UNWEIGHTED, FixableInput, counted, listed, offering
from sdne_core.settings.reading import NONE, ReadSettings

_FLOAT32 = np.finfo(np.float32)


def build_graph(links: Links, settings: ReadSettings) -> Graph:
    """The graph of these links, with a note for every rule that changed something."""
    n = len(links.node_ids)
    limits.check_nodes(n)
    limits.check_edges(len(links.ends))
    notes: list[str] = []
    kept = links.ends[:, 0] != links.ends[:, 1]
    if loops := (~kept).sum():
        notes.append(f"Dropped {counted(loops, 'self-loop')}; their nodes stay.")
    weights, weighted = np.ones(len(kept)), False
    if links.weights is not None and settings.weight != NONE:
        weighted = not np.isnan(links.weights).all()
        if weighted:
            weights[kept] = _usable_weights(links.ends[kept], links.weights[kept], settings, notes)
            kept &= weights > 0
    if not kept.any():
        fault = " ".join(["The file has no link between two different nodes.", *notes])
        raise InputError(f"{fault} Check the format and the columns.")

    def matrix(rows: np.ndarray) -> sp.csr_matrix:
        return sp.csr_matrix((weights[rows], tuple(links.ends[rows].T)), shape=(n, n))

    arcs = matrix(kept)
    adjacency = arcs.maximum(arcs.T).tocsr()
    if repeats := kept.sum() - arcs.nnz:
        rule = "their weights add up" if weighted else "the graph stays unweighted"
        notes.append(f"Merged {counted(repeats, 'repeated row')}; {rule}.")
    if both_ways := arcs.nnz - adjacency.nnz // 2:
        rule = ", with the larger of the two weights" if weighted else ""
        notes.append(f"{counted(both_ways, 'pair')} listed both ways: one link each{rule}.")
    if adjacency.data.max() > _FLOAT32.max:
        raise FixableInput(f"A weight is above {_FLOAT32.max:.1e}. Rescale them.", UNWEIGHTED)
    if isolated := (np.diff(adjacency.indptr) == 0).sum():
        notes.append(f"Kept {counted(isolated, 'node')} without any link.")
    one_sided = np.logical_and(links.directed, settings.link_direction == "keep")
    if one_sided.any() and not one_sided.all():
        arcs = arcs.maximum(matrix(kept & ~one_sided).T).tocsr()
    for each in (arcs, adjacency):
        each.data = np.float32(np.maximum(each.data, _FLOAT32.tiny) if weighted else each.data**0)
    one_way = adjacency.nnz - arcs.nnz
    directed = one_sided.any() and (one_way or (arcs != adjacency).nnz)
    size = f"{counted(n, 'node')} and {counted(adjacency.nnz // 2, 'link')}"
    direction = f"{one_way:,} of them listed one way only" if directed else "without direction"
    summary = f"{size}, {'weighted' if weighted else 'unweighted'}, {direction}."
    return Graph(
        adjacency=adjacency,
        arcs=arcs if directed else None,
        node_ids=links.node_ids,
        features=links.features,
        feature_names=links.feature_names,
        notes=[*links.notes, summary, *notes, *doubtful_ids(links.node_ids)],
    )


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
) -> np.ndarray:
    """Positive weights, and 0 for the rows that give no link."""
    if np.isinf(weights).any():
        raise FixableInput("A weight is infinite. Correct it.", UNWEIGHTED)
    missing, zero, negative = np.isnan(weights), weights == 0, weights < 0
    if negative.any() and settings.negative_weights == "drop":
        weights = np.maximum(weights, 0)
        note = f"Dropped {counted(negative.sum(), 'row')} with a negative weight."
        notes.append(offering(note, "ignore the sign of weights", negative_weights="absolute"))
    elif negative.any():
        weights = np.abs(weights)
        notes.append(f"Ignored the sign of {counted(negative.sum(), 'negative weight')}.")
    if missing.any():
        notes.append(f"Gave weight 1 to {counted(missing.sum(), 'row')} without one.")
    if zero.any():
        rows = f"{counted(zero.sum(), 'row')} of weight 0"
        if (settings.zero_weights or ("drop" if _lists_all_pairs(ends) else "keep")) == "drop":
            note = f"Dropped {rows}."
            notes.append(offering(note, "make rows of weight 0 links", zero_weights="keep"))
        else:
            weights[zero] = weakest = min(weights[weights > 0], default=1)
            note = f"Kept {rows} as links of the smallest weight, {weakest:.3g}."
            notes.append(offering(note, "drop rows of weight 0", zero_weights="drop"))
    return np.where(missing, 1, weights)


def _lists_all_pairs(ends: np.ndarray) -> bool:
    """Whether the rows are a matrix written out in full, in which 0 means no link."""
    sources, targets, n = (len(pd.unique(ids)) for ids in (*ends.T, ends.ravel()))
    two_sided = sources + targets == n and min(sources, targets) > 2
    possible = sources * targets if two_sided else n * (n - 1) // 2
    if n < 4 or len(ends) < possible:
        return False
    return len(np.unique(np.sort(ends).astype(np.int64) @ [ends.max() + 1, 1])) == possible
