"""Link prediction: hide links before the fit, then see how high the model ranks them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.evaluation.ranking import (
    KS,
    MAX_PAIRS,
    Ranking,
    Scorer,
    rank_links,
    sample_note,
    sample_rows,
    score_blocks,
)
from sdne_core.graph import Graph


def hide_links(graph: Graph, share: float = 0.15, seed: int = 0) -> tuple[Graph, sp.csr_matrix]:
    """The graph without a random `share` of its links, and those links as a symmetric matrix.

    A hidden link loses its arcs, both ways. With the same seed, a larger share hides all
    that a smaller one does.
    """
    if not 0 < share < 1:
        raise InputError(f"The share of links to hide must lie between 0 and 1, not {share}.")
    count = round(share * graph.n_edges)
    if not 0 < count < graph.n_edges:
        raise InputError(
            f"Too few links ({graph.n_edges:,}) to hide {share:.0%} of them and train on the rest. "
            "Use a graph with more links."
        )
    upper = sp.triu(graph.adjacency, k=1, format="csr").sorted_indices()
    upper.data[np.random.default_rng(seed).permutation(upper.nnz)[count:]] = 0
    upper.eliminate_zeros()
    hidden = (upper + upper.T).tocsr()
    seen = graph.adjacency - hidden
    arcs = None if graph.arcs is None else graph.arcs.multiply(seen.sign()).tocsr()
    return replace(graph, adjacency=seen, arcs=arcs), hidden


def score_links(
    scorer: Scorer, training: Graph, hidden: sp.csr_matrix, *, ks: Sequence[int] = KS, seed: int = 0
) -> Ranking:
    """MAP, precision@k and AUC of the hidden links among the pairs that are not training links."""
    return rank_links(scorer, hidden, training.adjacency, ks=ks, seed=seed)


def likeliest_links(
    scorer: Scorer,
    graph: Graph,
    k: int = 100,
    *,
    sources: np.ndarray | None = None,
    directed: bool = False,
    seed: int = 0,
    max_pairs: int = MAX_PAIRS,
) -> pd.DataFrame:
    """The k unlinked pairs that score highest, in either direction, best first.

    Columns: source, target (ids), source_name, target_name and score. `attrs["note"]` says so if
    only the pairs of a sample of nodes were searched. With `sources`, only their pairs are.
    If `directed`, the pairs are ordered, and the way back along a one-way link is missing too.
    """
    if k < 1:
        raise InputError(f"Ask for at least one link, not {k}.")
    n = graph.n_nodes
    if sources is None:
        rows = sample_rows(graph.adjacency, max_pairs, seed)
    else:
        rows = np.random.default_rng(seed).permutation(sources)[: max(max_pairs // n, 1)]
    scores, pairs = np.empty(0), np.empty(0, np.int64)
    for part, block in score_blocks(scorer, rows, n, graph.arcs if directed else graph.adjacency):
        flat = block.ravel()
        places = np.flatnonzero(flat > scores[-1] if len(scores) == k else ~np.isnan(flat))
        if len(places) > 2 * k:  # A pair can stand here in both directions.
            places = places[np.argpartition(flat[places], -2 * k)[-2 * k :]]
        both = np.array([part[places // n], places % n])
        source, target = both if directed else np.sort(both, axis=0)
        scores = np.concatenate([scores, flat[places]])
        pairs = np.concatenate([pairs, source * n + target])
        order = np.lexsort((pairs, -scores))
        best = order[np.sort(np.unique(pairs[order], return_index=True)[1])[:k]]
        scores, pairs = scores[best], pairs[best]
    ends = {"source": pairs // n, "target": pairs % n}
    table = pd.DataFrame(
        {end: [graph.node_ids[row] for row in at] for end, at in ends.items()}
        | {f"{end}_name": [graph.names[row] for row in at] for end, at in ends.items()}
    ).assign(score=scores)
    table.attrs["note"] = sample_note(len(rows), n if sources is None else len(sources), "nodes")
    return table
