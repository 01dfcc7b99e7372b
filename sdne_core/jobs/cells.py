"""One run of a sweep: the same function on a local worker and on a cluster."""

from collections.abc import Callable

from sdne_core.evaluation.validation import score_split
from sdne_core.graph import Graph, Hypergraph
from sdne_core.jobs.grid import Outcome
from sdne_core.pipeline.stages import run_pipeline
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.maps import MapSettings


def run_cell(
    graph: Graph | Hypergraph,
    settings: ModelSettings,
    task: str | None,
    map_settings: MapSettings | None,
    report: Callable[[None], None] = lambda event: None,
) -> Outcome:
    """Train and score. With a `task`, also score its validation and its test split."""
    run = run_pipeline(graph, settings, map_settings, lambda event: report(None), hidden_links=True)
    scores = run.all_scores()
    if task:
        scores["validation"], scores["test"] = score_split(graph, settings, task, fitted=run.model)
    return Outcome(scores, run.layout.coords if run.layout else None, run.stop_reason or "")
