"""Scores cheap enough to follow every move of a slider."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.evaluation.classification import score_classification, usable_labels
from sdne_core.evaluation.hyperedges import held_out_auc
from sdne_core.evaluation.links import hide_links
from sdne_core.evaluation.ranking import mean_average_precision, sample_rows
from sdne_core.evaluation.reconstruction import graph_to_rank, reconstruction_map
from sdne_core.graph import Graph, Hypergraph
from sdne_core.models.base import Embedder, HyperedgeScoring
from sdne_core.models.steps import Step
from sdne_core.models.training import train
from sdne_core.settings.base import ModelSettings

_MAP_PAIRS = 2000**2
_MAP_ROWS = 500
_F1_NODES = 12_000
_F1_CELLS = 500_000
_F1_SPLITS = 3


def quick_scores(model: Embedder, graph: Graph | Hypergraph) -> dict[str, float]:
    """ "decoder_map", "cosine_map", "hyperedge_auc", and micro-"f1" with half for training.

    Large graphs are sampled, the same way every time, so a change of score is a change of model.
    A score that cannot apply, to this method or for want of links or classes, is left out.
    """
    scores = {}
    if isinstance(graph, Graph) and graph.n_edges:
        rows = quick_rows(graph.adjacency)
        for name, scorer in model.scorers().items():
            if name != "counts":
                scores[f"{name}_map"] = reconstruction_map(
                    scorer, graph_to_rank(model, name, graph), rows
                )
    if isinstance(model, HyperedgeScoring) and (auc := held_out_auc(model)) is not None:
        scores["hyperedge_auc"] = auc
    with suppress(InputError):
        labels = usable_labels(graph.labels)
        nodes = min(_F1_NODES, _F1_CELLS // len(labels.names))
        splits = min(max(nodes // graph.n_nodes, 1), _F1_SPLITS)
        f1 = score_classification(model.embedding_, labels, splits=splits, max_nodes=nodes)
        scores["f1"] = f1.micro
    return scores


def quick_rows(links: sp.csr_matrix) -> np.ndarray:
    """All rows of a small graph, or else a fixed sample."""
    return sample_rows(links, min(max(_MAP_PAIRS, _MAP_ROWS * links.shape[0]), 10 * _MAP_PAIRS))


class HiddenLinks:
    """The links that Evaluate hides by default, and the `training` graph without them."""

    def __init__(self, graph: Graph) -> None:
        self.training, self._hidden = hide_links(graph)
        linked = np.flatnonzero(np.diff(self._hidden.indptr))
        most = max(_MAP_ROWS, 2 * _MAP_PAIRS // graph.n_nodes)
        self._rows = np.sort(np.random.default_rng(0).permutation(linked)[:most])

    def score(self, model: Embedder) -> float:
        """MAP of a model that was fitted on `training`."""
        known = self.training.adjacency
        return mean_average_precision(model.link_scores, self._hidden, self._rows, known)


def hidden_link_scores(
    graph: Graph | Hypergraph,
    settings: ModelSettings,
    report: Callable[[Step], object] | None = None,
) -> dict[str, float]:
    """ "hidden_link_map" by a second fit, or nothing where there are no links to spare."""
    if not (settings.method.refits and can_hide_links(graph)):
        return {}
    assert isinstance(graph, Graph)
    links = HiddenLinks(graph)
    return {"hidden_link_map": links.score(train(links.training, settings, report))}


def can_hide_links(graph: Graph | Hypergraph) -> bool:
    return isinstance(graph, Graph) and graph.n_edges >= 4
