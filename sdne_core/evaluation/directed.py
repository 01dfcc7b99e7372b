"""Directed link prediction, by the protocol of DirLinkBench (He et al. 2025)."""

from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import minimum_spanning_tree

from sdne_core.errors import InputError
from sdne_core.evaluation.ranking import Scorer, score_blocks
from sdne_core.graph import Graph

_VALIDATION, _TEST = 0.05, 0.15


@dataclass(frozen=True, eq=False)
class HiddenArcs:
    """(m, 2) row numbers: the true arcs, as many false ones, and those true in only one way."""

    true: np.ndarray
    false: np.ndarray
    one_way: np.ndarray


@dataclass(frozen=True)
class ArcScores:
    """`hits` is the share of true arcs above the kth best false one, or None with fewer than k.

    `direction` is the share of one-way arcs that score above their reverse; a tie counts half.
    """

    hits: float | None
    direction: float | None


def split_arcs(graph: Graph, seed: int = 0) -> tuple[Graph, HiddenArcs, HiddenArcs]:
    """The largest component with 80% of its arcs, 5% for validation and 15% for the test.

    The training arcs include a spanning tree, so they keep the component in one piece.
    """
    graph = graph.largest_component()
    if graph.arcs is None:
        raise InputError("These links have no direction. Use a graph whose links go one way.")
    arcs, n, random = graph.arcs.tocoo(), graph.n_nodes, np.random.default_rng(seed)
    order = random.permutation(arcs.nnz)
    ends, weights = np.column_stack(arcs.coords).astype(np.int64)[order], arcs.data[order]
    ranks = sp.csr_matrix((np.arange(1.0, arcs.nnz + 1), tuple(ends.T)), (n, n))
    in_tree = minimum_spanning_tree(ranks).data.astype(int) - 1
    spare = random.permutation(np.setdiff1d(np.arange(arcs.nnz), in_tree))
    first, both = round(_VALIDATION * arcs.nnz), round((_VALIDATION + _TEST) * arcs.nnz)
    if not first or both > min(len(spare), (n * (n - 1) - arcs.nnz) // 2):
        raise InputError(
            f"With {arcs.nnz:,} arcs among {n:,} connected nodes, a fifth cannot be hidden and "
            "ranked against false ones. Use a larger graph that is neither a tree nor complete."
        )
    kept = np.setdiff1d(np.arange(arcs.nnz), spare[:both])
    seen = sp.csr_matrix((weights[kept], tuple(ends[kept].T)), (n, n))
    codes = ends @ [n, 1]
    false = _false_arcs(codes, n, both, random)
    one_way = ~np.isin(ends @ [1, n], codes)
    validation, test = (
        HiddenArcs(ends[spare[part]], false[part], ends[spare[part][one_way[spare[part]]]])
        for part in (slice(first), slice(first, both))
    )
    return replace(graph, arcs=seen, adjacency=seen.maximum(seen.T).tocsr()), validation, test


def score_arcs(scorer: Scorer, training: Graph, hidden: HiddenArcs, k: int = 100) -> ArcScores:
    """Hits@k and the share of true directions, where `scorer(rows)[r, j]` scores rows[r] → j."""
    groups = (hidden.true, hidden.false, hidden.one_way, hidden.one_way[:, ::-1])
    scores = _pair_scores(scorer, np.concatenate(groups), training.n_nodes)
    true, false, forth, back = np.split(scores, np.cumsum([len(group) for group in groups[:-1]]))
    return ArcScores(
        hits=float((true > np.sort(false)[-k]).mean()) if len(false) >= k else None,
        direction=float((np.sign(forth - back).mean() + 1) / 2) if len(forth) else None,
    )


def degree_scorer(training: Graph) -> Scorer:
    """The control, which knows only the source's out-degree and the target's in-degree."""
    arcs = training.adjacency if training.arcs is None else training.arcs
    out, into = (np.log1p(arcs.getnnz(axis=axis)) for axis in (1, 0))
    return lambda rows: out[rows, None] + into


def _false_arcs(
    true_codes: np.ndarray, n: int, count: int, random: np.random.Generator
) -> np.ndarray:
    """Distinct ordered pairs, drawn uniformly from those that are no arc."""
    codes = random.choice(n * n, min(n * n, count + len(true_codes) + n), replace=False)
    codes = codes[~np.isin(codes, true_codes) & (codes % (n + 1) > 0)][:count]
    return np.column_stack(np.divmod(codes, n))


def _pair_scores(scorer: Scorer, pairs: np.ndarray, n: int) -> np.ndarray:
    order = np.argsort(pairs[:, 0])
    (sources, targets), scores = pairs[order].T, np.empty(len(pairs))
    for rows, block in score_blocks(scorer, np.unique(sources), n, None):
        here = slice(*np.searchsorted(sources, [rows[0], rows[-1] + 1]))
        scores[order[here]] = block[np.searchsorted(rows, sources[here]), targets[here]]
    return scores
