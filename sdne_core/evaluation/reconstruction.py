"""Reconstruction: does the model rank each node's own links above all other nodes?"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sdne_core.evaluation.ranking import (
    KS,
    Ranking,
    Scorer,
    mean_average_precision,
    rank_links,
    sample_rows,
)
from sdne_core.graph import Graph
from sdne_core.models.base import Embedder


def graph_to_rank(model: Embedder, scorer: str, graph: Graph) -> Graph:
    """A directed decoder was trained to give out-links, so those stand in for the links."""
    directed = scorer == "decoder" and model.is_directed
    return replace(graph, adjacency=graph.arcs) if directed else graph


def score_reconstruction(
    scorer: Scorer, graph: Graph, *, ks: Sequence[int] = KS, seed: int = 0
) -> Ranking:
    """MAP, the precision@k curve and AUC of the graph's links among all pairs."""
    return rank_links(scorer, graph.adjacency, ks=ks, seed=seed)


def reconstruction_map(scorer: Scorer, graph: Graph, rows: np.ndarray | None = None) -> float:
    """MAP alone, in under half the time: over `rows`, or those that score_reconstruction takes."""
    rows = sample_rows(graph.adjacency) if rows is None else rows
    return mean_average_precision(scorer, graph.adjacency, rows)
