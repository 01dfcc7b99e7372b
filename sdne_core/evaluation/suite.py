"""Every experiment of the SDNE paper for one method, reported as each part finishes."""

from collections.abc import Generator, Iterator
from copy import copy
from typing import Any

from sdne_core.errors import InputError
from sdne_core.evaluation.classification import score_classification, usable_labels
from sdne_core.evaluation.directed import degree_scorer, score_arcs, split_arcs
from sdne_core.evaluation.links import hide_links, likeliest_links, score_links
from sdne_core.evaluation.ranking import Ranking
from sdne_core.evaluation.reconstruction import graph_to_rank, score_reconstruction
from sdne_core.evaluation.records import MissingLinks, Progress, Record, Score, Skipped
from sdne_core.graph import Graph, as_graph
from sdne_core.models.base import Embedder
from sdne_core.models.steps import TRAINING
from sdne_core.models.training import training_steps
from sdne_core.settings.base import ModelSettings, NetworkSettings
from sdne_core.settings.cost import check_memory
from sdne_core.settings.evaluation import ARCS, TASKS, EvaluationSettings, Part
from sdne_core.settings.methods import UNTRAINED
from sdne_core.settings.vectors import NOT_REFITTED

_FITTING_SHARE = 0.8


def evaluate(
    graph: Any,
    model_settings: ModelSettings | Embedder,
    settings: EvaluationSettings | None = None,
    *,
    label: str | None = None,
    fitted: Embedder | None = None,
    parts: list[Part] | None = None,
) -> Generator[Record, None, None]:
    """Fit and score the method that `model_settings` belong to. Close the generator to cancel.

    There is one fit on the whole graph, unless `fitted` is that model already, and one for each
    share of hidden links. Records carry `label` as their method: by default the method's name,
    or "untrained" for a network with no epochs. `parts` are some of `settings.parts()`.

    A fitted model can stand in for its settings. Given vectors are joined to `graph` by id.
    """
    graph = as_graph(graph)
    if isinstance(model_settings, Embedder):
        model, model_settings = model_settings, model_settings.settings
        if not model_settings.method.refits or vars(model).get("graph_") is graph:
            fitted = model
    method = model_settings.method
    if not method.refits:
        label = label or model_settings.title
        if fitted and fitted.graph_ is not graph:
            fitted = copy(fitted).fit(graph)
            graph = as_graph(fitted.graph_)
    if method.scores_hyperedges:
        raise InputError(
            f"{method.title} is scored by hyperedge prediction. Choose a method for graphs."
        )
    untrained = isinstance(model_settings, NetworkSettings) and model_settings.last_epoch == 0
    label, settings = (
        label or (UNTRAINED if untrained else method.name),
        settings or EvaluationSettings(),
    )
    settings = settings.for_models([model_settings], graph.extras)
    evaluation = _Evaluation(graph, model_settings, settings, label, fitted)
    yield from evaluation.run(parts or settings.parts())


class _Evaluation:
    """One method's run, in which the parts share the progress equally."""

    def __init__(
        self,
        graph: Graph,
        model_settings: ModelSettings,
        settings: EvaluationSettings,
        label: str,
        fitted: Embedder | None,
    ) -> None:
        self._graph, self._model_settings, self._settings = graph, model_settings, settings
        self._label, self._fitted = label, fitted
        self._part, self._parts = 0, 1

    def run(self, parts: list[Part]) -> Iterator[Record]:
        self._parts = len(parts)
        try:
            check_memory(self._model_settings, self._graph.n_nodes, self._graph.n_edges)
        except InputError as error:
            refused = dict.fromkeys(task for part in parts for task in part.tasks)
            yield from (Skipped(self._label, task, str(error)) for task in refused)
            parts = []
        for self._part, (tasks, hidden) in enumerate(parts):
            try:
                if hidden is None:
                    yield from self._on_whole_graph(*tasks)
                elif not self._model_settings.method.refits:
                    yield from (Skipped(self._label, task, NOT_REFITTED) for task in tasks)
                elif tasks == (ARCS,):
                    yield from self._on_hidden_arcs()
                else:
                    self._fitted = None  # Its memory is free for the next fit.
                    yield from self._on_hidden_links(hidden, tasks)
            except InputError as error:
                yield from (Skipped(self._label, task, str(error)) for task in tasks)
        yield Progress(self._label, "Finished", 1.0)

    def _on_whole_graph(self, task: str) -> Iterator[Record]:
        if task == "classification":
            usable_labels(self._graph.labels)
        elif not self._graph.n_edges:
            raise InputError("There are no links to rank. Give the graph with the vectors.")
        if self._fitted is None:
            self._fitted = yield from self._fit(self._graph, "Fitting the whole graph")
        yield self._progress(TASKS[task], _FITTING_SHARE)
        scoring = {
            "reconstruction": self._reconstruction,
            "classification": self._classification,
            "missing": self._missing,
        }
        yield from scoring[task](self._fitted)

    def _on_hidden_links(self, share: float, tasks: tuple[str, ...]) -> Iterator[Record]:
        seed = self._settings.split_seed
        training, hidden = hide_links(self._graph, share, seed)
        model = yield from self._fit(training, f"Fitting without {share:.0%} of the links")
        yield self._progress(f"Ranking the hidden {share:.0%}", _FITTING_SHARE)
        ranking = score_links(model.link_scores, training, hidden, seed=seed)
        for task in tasks:
            yield from self._ranking_scores(model, task, ranking, share=share)

    def _on_hidden_arcs(self) -> Iterator[Record]:
        training, _, hidden = split_arcs(self._graph, self._settings.split_seed)
        model = yield from self._fit(training, "Fitting without a fifth of the arcs")
        own, control = (
            score_arcs(scorer, training, hidden)
            for scorer in (model.link_scores, degree_scorer(training))
        )
        for metric, title in (("hits", "Hits@100"), ("direction", "True direction")):
            if (value := getattr(own, metric)) is not None:
                note = f"{title} by the nodes' degrees alone: {getattr(control, metric):.3f}."
                yield Score(self._label, ARCS, metric, value, note=_notes(model, note))

    def _reconstruction(self, model: Embedder) -> Iterator[Record]:
        for name, scorer in model.scorers().items():
            graph = graph_to_rank(model, name, self._graph)
            ranking = score_reconstruction(scorer, graph, seed=self._settings.split_seed)
            yield from self._ranking_scores(model, "reconstruction", ranking, scorer=name)

    def _classification(self, model: Embedder) -> Iterator[Record]:
        settings, labels = self._settings, self._graph.labels
        for share in settings.training_shares:
            f1 = score_classification(
                model.embedding_, labels, share, splits=settings.splits, seed=settings.split_seed
            )
            where: dict[str, Any] = {"share": share, "note": _notes(model, f1.note)}
            for metric, value, spread in (
                ("micro_f1", f1.micro, f1.micro_spread),
                ("macro_f1", f1.macro, f1.macro_spread),
            ):
                yield Score(self._label, "classification", metric, value, spread=spread, **where)

    def _missing(self, model: Embedder) -> Iterator[Record]:
        count, seed = self._settings.missing_links, self._settings.split_seed
        table = likeliest_links(
            model.link_scores, self._graph, count, seed=seed, directed=model.is_directed
        )
        if table.empty:
            raise InputError("Every two nodes are linked already, so no link is missing.")
        yield MissingLinks(
            self._label,
            table.to_dict("records"),
            _notes(model, table.attrs["note"]),
            model.is_directed,
        )

    def _ranking_scores(
        self, model: Embedder, task: str, ranking: Ranking, **where: Any
    ) -> Iterator[Score]:
        where["note"] = _notes(model, ranking.note)
        yield Score(self._label, task, "map", ranking.map, **where)
        if ranking.auc is not None:
            yield Score(self._label, task, "auc", ranking.auc, **where)
        for k, precision in ranking.precision.items():
            yield Score(self._label, task, "precision", precision, k=k, **where)

    def _fit(self, graph: Graph, text: str) -> Generator[Progress, None, Embedder]:
        yield self._progress(text, 0)
        for model, step in training_steps(graph, self._model_settings):  # noqa: B007
            trained = step.epoch / max(step.epochs, 1) if step.phase == TRAINING else 0
            yield self._progress(text, _FITTING_SHARE * trained)
        return model

    def _progress(self, text: str, of_part: float) -> Progress:
        return Progress(self._label, text, (self._part + of_part) / self._parts)


def _notes(model: Embedder, note: str) -> str:
    """A score's own note, and why training ended early if it did."""
    return " ".join(filter(None, (note, model.stop_reason_)))
