"""Scores along the epochs, on the links that a network trains on and on links hidden from it."""

from collections.abc import Callable

import numpy as np

from sdne_core.evaluation.quick import HiddenLinks, can_hide_links, quick_rows
from sdne_core.evaluation.reconstruction import graph_to_rank, reconstruction_map
from sdne_core.graph import Graph
from sdne_core.models.base import Embedder
from sdne_core.models.steps import TRAINING, Step
from sdne_core.models.training import training_steps
from sdne_core.settings.base import NetworkSettings

# For each score's key, its value by epoch.
LearningCurves = dict[str, dict[int, float]]
# Scoring an epoch costs several times as much as training it, except on a small graph.
_EPOCHS_SCORED, _EPOCHS_SCORED_IF_SMALL, _SMALL_UP_TO = 9, 60, 500


def learning_curves(
    graph: Graph, settings: NetworkSettings, report: Callable[[Step], object]
) -> LearningCurves:
    """Each curve ends on the quick score of the same name, and so takes a fit of its own."""
    count = _EPOCHS_SCORED_IF_SMALL if graph.n_nodes <= _SMALL_UP_TO else _EPOCHS_SCORED
    # Closer together at the start, where the scores move most.
    epochs = set(np.round(np.linspace(0, 1, count) ** 1.5 * settings.last_epoch).astype(int))

    def along(fitted: Graph, score: Callable[[Embedder], float]) -> dict[int, float]:
        curve = {}
        for model, step in training_steps(fitted, settings):
            report(step)
            if step.phase == TRAINING and step.epoch in epochs:
                curve[step.epoch] = score(model)
        return curve if step.epoch in curve else curve | {step.epoch: score(model)}

    rows = quick_rows(graph.adjacency)
    curves = {
        "decoder_map": along(
            graph,
            lambda model: reconstruction_map(
                model.scorers()["decoder"], graph_to_rank(model, "decoder", graph), rows
            ),
        )
    }
    if can_hide_links(graph):
        links = HiddenLinks(graph)
        curves["hidden_link_map"] = along(links.training, links.score)
    return curves
