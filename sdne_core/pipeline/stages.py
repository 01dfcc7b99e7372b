"""Check the memory, train, score and draw: from a graph and settings to a Run."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sdne_core.evaluation.quick import hidden_link_scores, quick_scores
from sdne_core.graph import Graph, Hypergraph
from sdne_core.io.run import Run
from sdne_core.machine import release_memory
from sdne_core.models.steps import Step
from sdne_core.models.training import train
from sdne_core.projection.layout import Frame, Layout
from sdne_core.projection.project import projection_steps
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import check_map_memory, check_memory
from sdne_core.settings.maps import MapSettings

Report = Callable[[Step | Frame | Run], object]


def run_pipeline(
    graph: Graph | Hypergraph,
    settings: ModelSettings,
    map_settings: MapSettings | None,
    report: Report,
    hidden_links: bool | None = None,
) -> Run:
    """Reports each step, then the run as soon as it has its vectors, then the frames of its map.

    Hidden links take a second fit, so by default a long run goes without them.
    """
    is_long = settings.cost(graph.n_nodes, graph.n_edges).is_long
    hidden_links = not is_long if hidden_links is None else hidden_links
    # The first fit's weights, about half of its memory, stay beside the second.
    check_memory(settings, graph.n_nodes, graph.n_edges, fits=1.5 if hidden_links else 1)
    if map_settings:
        check_map_memory(map_settings, graph.n_nodes, settings.fixed_dimension)
    model = train(graph, settings, report)
    run = Run.of(model, scores=quick_scores(model, graph))
    del model  # Its working arrays would otherwise stay beside the map's.
    if is_long:
        release_memory()
    report(run)
    if hidden_links:
        run = replace(run, scores=hidden_link_scores(graph, settings, report) | run.scores)
    if map_settings:
        layout = draw(graph, run.embedding, map_settings, settings.random_state, report)
        run = replace(run, layout=layout)
    return run


def draw(
    graph: Graph | Hypergraph,
    embedding: np.ndarray,
    settings: MapSettings,
    seed: int | None,
    report: Callable[[Frame], object],
) -> Layout:
    check_map_memory(settings, *embedding.shape)
    for event in projection_steps(embedding, settings, seed, graph=graph):
        if isinstance(event, Frame):
            report(event)
    assert isinstance(event, Layout)
    return event
