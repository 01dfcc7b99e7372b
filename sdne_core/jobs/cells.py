"""One run of a sweep: the same function on a local worker and on a cluster."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch

from sdne_core.evaluation.quick import quick_scores
from sdne_core.evaluation.suite import build_model
from sdne_core.evaluation.validation import score_split
from sdne_core.jobs.grid import Outcome
from sdne_core.projection.layout import Layout
from sdne_core.projection.project import projection_steps
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import require_map_room, require_room
from sdne_core.settings.maps import MapSettings


def cluster_cell() -> Callable[..., Outcome]:
    """`run_cell` with this process's thread count, which sets the order of sums."""
    return partial(_run_on_threads, torch.get_num_threads())


def _run_on_threads(threads: int, *arguments: Any) -> Outcome:
    torch.set_num_threads(threads)
    return run_cell(*arguments)


def run_cell(
    graph: Any,
    settings: ModelSettings,
    task: str | None,
    map_settings: MapSettings | None,
    report: Callable[[Any], None] = lambda event: None,
) -> Outcome:
    """Train and score. With a `task`, also score its validation and its test split."""
    require_room(settings, graph.n_nodes, graph.n_edges)
    if map_settings:
        require_map_room(map_settings, graph.n_nodes)
    model = build_model(settings)
    for _ in model.steps(graph):
        report(None)
    scores = quick_scores(model, graph) | model.history_[-1].losses | model.history_[-1].measures
    if task:
        scores["validation"], scores["test"] = score_split(graph, settings, task, fitted=model)
    coords = None
    if map_settings:
        seed = settings.random_state
        for event in projection_steps(model.embedding_, map_settings, seed, graph.labels):
            report(None)
            if isinstance(event, Layout):
                scores, coords = scores | event.scores(), event.coords
    return Outcome(scores, coords, model.stop_reason_ or "")
