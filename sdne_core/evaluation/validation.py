"""A validation score to choose settings by, and a test score that the choice never sees."""

from typing import Any

import numpy as np

from sdne_core.errors import InputError
from sdne_core.evaluation.classification import (
    MAX_NODES,
    held_out_f1,
    shuffled_labelled,
    usable_labels,
)
from sdne_core.evaluation.links import hide_links
from sdne_core.evaluation.ranking import mean_average_precision, sample_rows
from sdne_core.evaluation.reconstruction import graph_to_rank, reconstruction_map
from sdne_core.graph import Graph, as_graph
from sdne_core.models.base import Embedder
from sdne_core.models.training import train
from sdne_core.numerics.vectors import normalise
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.evaluation import VALIDATION_TASKS

_TEST_LINKS, _VALIDATION_LINKS = 0.15, 0.1


def score_split(
    graph: Any,
    model_settings: ModelSettings,
    task: str,
    seed: int = 0,
    *,
    fitted: Embedder | None = None,
) -> tuple[float, float]:
    """(validation, test): micro-F1 for "classification", MAP for "links" and "reconstruction".

    `seed` alone fixes the split. `fitted`, this model fitted on the whole graph, saves the fit,
    except for "links": it has seen the hidden links, so it is not used there.
    """
    graph = as_graph(graph)
    if task not in VALIDATION_TASKS:
        raise InputError(f"There is no task {task!r:.60}. Choose: {', '.join(VALIDATION_TASKS)}.")
    if task == "links":
        return _links(graph, model_settings, seed)

    def model() -> Embedder:
        return train(graph, model_settings) if fitted is None else fitted

    # Each split is made before the fit, so that an impossible one is refused at once.
    if task == "classification":
        labels = usable_labels(graph.labels)
        nodes = shuffled_labelled(labels, seed)[:MAX_NODES]
        parts = np.split(nodes, [len(nodes) // 2, 3 * len(nodes) // 4])
        (validation, _), (test, _) = held_out_f1(normalise(model().embedding_), labels, *parts)
        return validation, test

    rows = sample_rows(graph.adjacency, seed=seed)
    rows = np.random.default_rng(seed).permutation(rows[graph.degrees[rows] > 0])
    if len(rows) < 2:
        raise InputError("Too few nodes have links to split them. Use a graph with more links.")
    name, scorer = next(iter((fitted := model()).scorers().items()))
    graph = graph_to_rank(fitted, name, graph)
    validation, test = (reconstruction_map(scorer, graph, half) for half in np.array_split(rows, 2))
    return validation, test


def _links(graph: Graph, settings: ModelSettings, seed: int) -> tuple[float, float]:
    seen, test = hide_links(graph, _TEST_LINKS, seed)
    training, validation = hide_links(seen, _VALIDATION_LINKS, seed)
    model = train(training, settings)
    # Validation ranks the test links as if they were no links: leaving them out would use them.
    validation_map, test_map = (
        mean_average_precision(
            model.link_scores, hidden, sample_rows(hidden, seed=seed), known.adjacency
        )
        for hidden, known in ((validation, training), (test, seen))
    )
    return validation_map, test_map
