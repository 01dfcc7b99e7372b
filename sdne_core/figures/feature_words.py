"""The named features that set each group of nodes apart, for captions."""

import numpy as np
import scipy.sparse as sp

from sdne_core.figures.text import shortened
from sdne_core.graph import Graph, Hypergraph

_WORDS, _LONGEST_WORD = 3, 18
# A feature speaks for a group if this share of its members has it, and its mean there is this
# many standard deviations above the others'.
_FAIR_SHARE, _FAR_ABOVE = 0.15, 0.5


def feature_words(graph: Graph | Hypergraph, members: sp.csr_matrix) -> list[str]:
    """For each column of the (n, groups) 0/1 matrix, its best few names, or nothing."""
    if not isinstance(graph, Graph) or graph.features is None or not graph.feature_names:
        return [""] * members.shape[1]
    features, n = sp.csr_matrix(graph.features), graph.n_nodes
    totals = np.asarray(features.sum(axis=0, dtype=np.float64)).ravel()
    squares = np.asarray(features.power(2).sum(axis=0, dtype=np.float64)).ravel()
    deviations = np.sqrt((squares / n - (totals / n) ** 2).clip(min=1e-12))
    sums, holders = (members.T @ features).tocsr(), (members.T @ abs(features).sign()).tocsr()
    words = []
    for group, size in enumerate(members.getnnz(axis=0)):
        inside, having = sums[group].toarray()[0], holders[group].toarray()[0]
        above = (inside / size - (totals - inside) / max(n - size, 1)) / deviations
        above[(having < max(_FAIR_SHARE * size, 2)) | (size == n)] = 0
        best = [at for at in np.argsort(-above, kind="stable")[:_WORDS] if above[at] > _FAR_ABOVE]
        words.append(", ".join(shortened(graph.feature_names[at], _LONGEST_WORD) for at in best))
    return words
