"""Two scores cheap enough to follow every move of a slider."""

from contextlib import suppress
from typing import Any

from sdne_core.errors import InputError
from sdne_core.evaluation.classification import score_classification, usable_labels
from sdne_core.evaluation.ranking import sample_rows
from sdne_core.evaluation.reconstruction import own_scorer, reconstruction_map
from sdne_core.graph import Graph, Hypergraph

_MAP_PAIRS = 2000**2
_MAP_ROWS = 500
_F1_NODES = 12_000
_F1_CELLS = 500_000
_F1_SPLITS = 3


def quick_scores(model: Any, graph: Graph | Hypergraph) -> dict[str, float]:
    """Reconstruction "map" by the model's own scorer, and micro-"f1" with half for training.

    Large graphs are sampled, the same way every time, so a change of score is a change of model.
    A score that cannot apply, for want of links or of usable classes, is left out.
    """
    scores = {}
    if isinstance(graph, Graph) and graph.n_edges:
        pairs = min(max(_MAP_PAIRS, _MAP_ROWS * graph.n_nodes), 10 * _MAP_PAIRS)
        rows = sample_rows(graph.adjacency, pairs)
        scores["map"] = reconstruction_map(own_scorer(model), graph, rows)
    with suppress(InputError):
        labels = usable_labels(graph.labels)
        nodes = min(_F1_NODES, _F1_CELLS // len(labels.names))
        splits = min(max(nodes // graph.n_nodes, 1), _F1_SPLITS)
        f1 = score_classification(model.embedding_, labels, splits=splits, max_nodes=nodes)
        scores["f1"] = f1.micro
    return scores
