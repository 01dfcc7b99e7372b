"""The likeliest missing links of a graph, of one node, or among some nodes."""

import numpy as np
import pandas as pd

from sdne_core.errors import InputError
from sdne_core.evaluation.links import likeliest_links
from sdne_core.evaluation.ranking import Scorer
from sdne_core.graph import Graph
from sdne_core.graph.labels import Labels


def missing_links(
    scorer: Scorer,
    graph: Graph,
    k: int = 20,
    *,
    node: int | None = None,
    among: np.ndarray | None = None,
    differ_in: str | None = None,
    directed: bool = False,
) -> pd.DataFrame:
    """The table of `likeliest_links`, for some pairs only.

    One end is the row `node`, and every other end is one of the rows in `among`. Pairs that share a
    value in the column `differ_in` are left out; two empty cells share nothing.
    """
    if differ_in is not None and differ_in not in graph.nodes:
        choices = ", ".join(map(str, graph.nodes)) or "none"
        raise InputError(f"The nodes have no column {differ_in!r:.60}. Columns: {choices}.")
    values = None if differ_in is None else Labels.from_column(graph.nodes[differ_in]).membership
    holders = None if values is None else values.T.tocsr()
    outside = np.empty(0, int) if among is None else np.setdiff1d(np.arange(graph.n_nodes), among)

    def allowed_scores(rows: np.ndarray) -> np.ndarray:
        scores = np.array(scorer(rows), np.float32)
        scores[:, outside] = -np.inf
        if values is not None:
            scores[(values[rows] @ holders).nonzero()] = -np.inf
        return scores

    table = likeliest_links(
        allowed_scores,
        graph,
        k,
        sources=among if node is None else np.array([node]),
        directed=directed,
    )
    return table[table["score"] > -np.inf]
