"""How a worker answers each kind of request."""

from dataclasses import replace
from functools import singledispatch
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.evaluation.hyperedges import score_contrast, score_hyperedges
from sdne_core.evaluation.learning import LearningCurves, learning_curves
from sdne_core.evaluation.missing_links import missing_links
from sdne_core.evaluation.odd_ones import predict_classes
from sdne_core.evaluation.quick import hidden_link_scores, quick_scores
from sdne_core.evaluation.records import Predictions, Progress, Record
from sdne_core.evaluation.suite import evaluate
from sdne_core.figures.columns import error_column
from sdne_core.graph import TYPE_COLUMN, as_graph
from sdne_core.graph.communities import detect_communities
from sdne_core.graph.overlap import union
from sdne_core.io import preview
from sdne_core.io.exports import write_export
from sdne_core.io.writers.class_page import write_class_page
from sdne_core.jobs import requests as ask
from sdne_core.jobs.cells import run_cell
from sdne_core.jobs.class_page import ClassPage, GridRun
from sdne_core.jobs.grid import Outcome
from sdne_core.jobs.workspace import Report, Workspace
from sdne_core.models.base import Decoding, HyperedgeScoring
from sdne_core.models.node_pass import NodePass
from sdne_core.models.steps import TRAINING
from sdne_core.models.training import training_steps
from sdne_core.pipeline import inspection
from sdne_core.pipeline.movement import neighbour_changes
from sdne_core.projection.layout import Layout
from sdne_core.projection.scores import map_neighbours, shared_neighbours
from sdne_core.settings.dhne import DHNESettings

_COMPLETIONS = 15


@singledispatch
def answer(request: ask.Request, space: Workspace, report: Report) -> Any:
    raise NotImplementedError(type(request).__name__)


@answer.register
def _load(request: ask.Load, space: Workspace, report: Report) -> ask.Loaded:
    return space.load(request, report)


@answer.register
def _preview(request: ask.PreviewFile, space: Workspace, report: Report) -> Any:
    source, hyper = request.source, request.source.kind == "hypergraph"
    assert source.path
    return preview(source.path, source.nodes, hyper, **source.reading.changed_text())


@answer.register
def _communities(request: ask.Communities, space: Workspace, report: Report) -> np.ndarray:
    graphs = [space.load(load).graph for load in (request.load, *request.others)]
    return detect_communities(union(graphs) if request.others else graphs[0])


@answer.register
def _train(request: ask.Train, space: Workspace, report: Report) -> ask.Trained:
    run = space.train(request, report)
    return ask.Trained(run.stop_reason, run.embedding.shape[1])


@answer.register
def _draw(request: ask.Draw, space: Workspace, report: Report) -> Layout:
    return space.draw(request, report)


@answer.register
def _quick_scores(request: ask.QuickScores, space: Workspace, report: Report) -> dict[str, float]:
    run = space.run(request.train)
    return quick_scores(run.model, run.graph)


@answer.register
def _hidden_link_scores(
    request: ask.HiddenLinkScores, space: Workspace, report: Report
) -> dict[str, float]:
    graph = space.load(request.load).graph
    return hidden_link_scores(graph, request.settings, lambda step: report(None))


@answer.register
def _score_epochs(request: ask.ScoreEpochs, space: Workspace, report: Report) -> LearningCurves:
    graph = as_graph(space.load(request.load).graph)
    return learning_curves(graph, request.settings, lambda step: report(None))


@answer.register
def _follow_node(request: ask.FollowNode, space: Workspace, report: Report) -> dict[int, NodePass]:
    run, passes = space.run(request.train), {}
    if not request.train.replays or run.settings.cost(run.graph.n_nodes, run.graph.n_edges).is_long:
        return {run.history[-1].epoch: run.model.as_declared(Decoding).follow(request.row)}
    for model, step in training_steps(run.graph, run.settings):
        report(None)
        if step.phase == TRAINING:
            passes[step.epoch] = model.as_declared(Decoding).follow(request.row)
    return passes


@answer.register
def _grid_run(request: GridRun, space: Workspace, report: Report) -> bool:
    return bool(space.grid_run(request, report))


@answer.register
def _class_page(request: ClassPage, space: Workspace, report: Report) -> bytes:
    runs = [space.grid_run(each, report) for each in request.runs]
    opening = next(run for run in runs if run.settings == request.settings)
    write_class_page(runs, request.stops, opening, request.title, buffer := BytesIO())
    return buffer.getvalue()


@answer.register
def _inspect(request: ask.Inspect, space: Workspace, report: Report) -> ask.NodeView:
    run, row = space.run(request.train), request.row
    decodes = run.settings.method.decodes
    return ask.NodeView(
        inspection.nearest_nodes(run.embedding, run.graph.adjacency[row], run.embedding[row], row),
        inspection.decoded_row(run.model.as_declared(Decoding), row) if decodes else None,
    )


@answer.register
def _node_errors(request: ask.NodeErrors, space: Workspace, report: Report) -> np.ndarray:
    return inspection.node_errors(space.run(request.train))


@answer.register
def _predict(request: ask.Predict, space: Workspace, report: Report) -> Predictions:
    run = space.run(request.train)
    return predict_classes(run.embedding, run.graph.labels)


@answer.register
def _missing_links(request: ask.MissingLinks, space: Workspace, report: Report) -> pd.DataFrame:
    run, among = space.run(request.train), request.among.rows if request.among else None
    scorer = run.model.link_scores if run.is_directed else next(iter(run.model.scorers().values()))

    def stoppable(rows: np.ndarray) -> np.ndarray:
        report(None)
        return scorer(rows)

    return missing_links(
        stoppable,
        as_graph(run.graph),
        request.count,
        node=request.node,
        among=among,
        differ_in=request.differ_in,
        directed=run.is_directed,
    )


@answer.register
def _reconstruction(
    request: ask.Reconstruction, space: Workspace, report: Report
) -> tuple[np.ndarray, np.ndarray]:
    model = space.run(request.train).model.as_declared(Decoding)
    return model.target_.toarray(), model.reconstruct(np.arange(model.target_.shape[0]))


@answer.register
def _node_link(request: ask.NodeLink, space: Workspace, report: Report) -> np.ndarray:
    return inspection.node_link_drawing(space.load(request.load).graph.adjacency)


@answer.register
def _complete(request: ask.Complete, space: Workspace, report: Report) -> pd.DataFrame:
    model = space.run(request.train).model.as_declared(HyperedgeScoring)
    types, ids = model.graph_.nodes[TYPE_COLUMN], model.graph_.node_ids
    return model.complete({types[row]: ids[row] for row in request.known})[:_COMPLETIONS]


@answer.register
def _contrast(request: ask.Contrast, space: Workspace, report: Report) -> dict[str, Any]:
    model = space.run(request.train).model.as_declared(HyperedgeScoring)
    settings = request.train.settings
    assert isinstance(settings, DHNESettings)
    if request.name is None:
        return score_hyperedges(model, model.graph_)
    return score_contrast(request.name, model.graph_, settings, 0, lambda _: report(None))


@answer.register
def _place(request: ask.Place, space: Workspace, report: Report) -> pd.DataFrame:
    run, rows = space.run(request.train), request.neighbours
    weights = np.full(len(rows), np.median(run.graph.adjacency.data))
    links = sp.csr_matrix((weights, rows, [0, len(rows)]), (1, run.graph.n_nodes))
    features = inspection.new_features(as_graph(run.graph), request.features, request.like)
    vector = run.model.as_declared(Decoding).transform(links, features)[0]
    return inspection.nearest_nodes(run.embedding, links, vector)


@answer.register
def _changes(request: ask.Changes, space: Workspace, report: Report) -> np.ndarray:
    if request.first.train.load != request.second.train.load:
        return neighbour_changes(space.run(request.first.train), space.run(request.second.train))
    layouts = [space.draw(request.first), space.draw(request.second)]
    same_run = request.first.train == request.second.train
    first, second = (
        map_neighbours(each.coords) if same_run else each.neighbours for each in layouts
    )
    return 1 - shared_neighbours(first, second)


@answer.register
def _export(request: ask.Export, space: Workspace, report: Report) -> bytes:
    layout, scores = space.draw(request.draw), dict(request.scores)
    run = space.run(request.draw.train)
    run = replace(run, layout=layout, scores=scores, style=request.style, marks=request.marks)
    if "error" in run.style.columns:
        run = replace(run, columns={"error": error_column(inspection.node_errors(run))})
    write_export(run, request.kind, buffer := BytesIO())
    return buffer.getvalue()


@answer.register
def _evaluate(request: ask.Evaluate, space: Workspace, report: Report) -> list[Record]:
    graph = space.load(request.load).graph
    found: list[Record] = []
    fitted = space.run(request.fitted).model if request.fitted else None
    for record in evaluate(
        graph,
        request.model,
        request.settings,
        label=request.label,
        fitted=fitted,
        parts=[request.part],
    ):
        if isinstance(record, Progress):
            report(record)
        else:
            report(None)
            found.append(record)
    return found


@answer.register
def _sweep_cell(request: ask.SweepCell, space: Workspace, report: Report) -> Outcome:
    graph = space.load(request.load).graph
    return run_cell(graph, request.settings, request.task, request.map_settings, report)
