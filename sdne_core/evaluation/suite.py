"""Every experiment of the SDNE paper for one method, reported as each part finishes."""

from collections.abc import Generator, Iterator
from typing import Any

from sdne_core.errors import InputError
from sdne_core.evaluation.classification import score_classification, usable_labels
from sdne_core.evaluation.links import hide_links, likeliest_links, score_links
from sdne_core.evaluation.ranking import Ranking
from sdne_core.evaluation.reconstruction import reconstruction_scorers, score_reconstruction
from sdne_core.evaluation.records import (
    MissingLinks,
    Progress,
    Record,
    Score,
    Skipped,
)
from sdne_core.graph import Graph, as_graph
from sdne_core.models.steps import TRAINING
from sdne_core.settings.base import ModelSettings, NetworkSettings
from sdne_core.settings.evaluation import TASKS, EvaluationSettings
from sdne_core.settings.methods import METHODS, UNTRAINED, method_name

_WHOLE_GRAPH_TASKS = ("reconstruction", "classification", "missing")
_FITTING_SHARE = 0.8


def evaluate(
    graph: Any,
    model_settings: ModelSettings,
    settings: EvaluationSettings | None = None,
    *,
    label: str | None = None,
    fitted: Any = None,
) -> Generator[Record, None, None]:
    """Fit and score the method that `model_settings` belong to. Close the generator to cancel.

    There is one fit on the whole graph, unless `fitted` is that model already, and one for each
    share of hidden links. Records carry `label` as their method: by default the method's name,
    or "untrained" for a network with no epochs.
    """
    graph = as_graph(graph)
    model = build_model(model_settings)
    untrained = isinstance(model_settings, NetworkSettings) and model_settings.last_epoch == 0
    label = label or (UNTRAINED if untrained else method_name(model_settings))
    yield from _Evaluation(graph, model, settings or EvaluationSettings(), label).run(fitted)


def build_model(model_settings: ModelSettings) -> Any:
    """The unfitted estimator for these settings, if it is one for ordinary graphs."""
    name = method_name(model_settings)
    if name == "dhne":
        raise InputError("DHNE is scored by hyperedge prediction. Choose a method for graphs.")
    return METHODS[name].build(model_settings)


class _Evaluation:
    """One method's run. It has a stage for each fit, and stages share the progress equally."""

    def __init__(self, graph: Graph, model: Any, settings: EvaluationSettings, label: str) -> None:
        self._graph, self._model, self._settings, self._label = graph, model, settings, label
        self._stage, self._stages = 0, 1

    def run(self, fitted: Any) -> Iterator[Record]:
        settings = self._settings
        if refusal := self._model.settings.refusal(self._graph.n_nodes, self._graph.n_edges):
            yield from (Skipped(self._label, task, refusal) for task in settings.tasks)
        else:
            whole = [task for task in settings.tasks if task in _WHOLE_GRAPH_TASKS]
            if "classification" in whole:
                try:
                    usable_labels(self._graph.labels)
                except InputError as error:
                    whole.remove("classification")
                    yield Skipped(self._label, "classification", str(error))
            shares = self._hidden_shares()
            self._stages = bool(whole) + len(shares)
            if whole:
                yield from self._on_whole_graph(whole, fitted)
                self._stage += 1
            for share, tasks in shares.items():
                yield from self._on_hidden_links(share, tasks)
                self._stage += 1
        yield Progress(self._label, "Finished", 1.0)

    def _hidden_shares(self) -> dict[float, list[str]]:
        """The tasks that each share of hidden links serves, so that no fit is made twice."""
        settings, shares = self._settings, {}
        if "links" in settings.tasks:
            shares[settings.hidden_share] = ["links"]
        if "removal" in settings.tasks:
            for share in sorted({settings.hidden_share, *settings.removed_shares}):
                shares.setdefault(share, []).append("removal")
        return shares

    def _on_whole_graph(self, tasks: list[str], fitted: Any) -> Iterator[Record]:
        model = self._model if fitted is None else fitted
        try:
            if fitted is None:
                yield from self._fit(self._graph, "Fitting the whole graph")
        except InputError as error:
            yield from (Skipped(self._label, task, str(error)) for task in tasks)
            return
        parts = {
            "reconstruction": self._reconstruction,
            "classification": self._classification,
            "missing": self._missing,
        }
        for number, task in enumerate(tasks):
            yield self._progress(
                TASKS[task], _FITTING_SHARE + (1 - _FITTING_SHARE) * number / len(tasks)
            )
            try:
                yield from parts[task](model)
            except InputError as error:
                yield Skipped(self._label, task, str(error))

    def _on_hidden_links(self, share: float, tasks: list[str]) -> Iterator[Record]:
        model, seed = self._model, self._settings.split_seed
        try:
            training, hidden = hide_links(self._graph, share, seed)
            yield from self._fit(training, f"Fitting without {share:.0%} of the links")
            yield self._progress(f"Ranking the hidden {share:.0%}", _FITTING_SHARE)
            ranking = score_links(model.link_scores, training, hidden, seed=seed)
        except InputError as error:
            yield from (Skipped(self._label, task, str(error)) for task in tasks)
            return
        for task in tasks:
            yield from self._ranking_scores(model, task, ranking, share=share)

    def _reconstruction(self, model: Any) -> Iterator[Record]:
        for name, scorer in reconstruction_scorers(model).items():
            ranking = score_reconstruction(scorer, self._graph, seed=self._settings.split_seed)
            yield from self._ranking_scores(model, "reconstruction", ranking, scorer=name)

    def _classification(self, model: Any) -> Iterator[Record]:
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

    def _missing(self, model: Any) -> Iterator[Record]:
        count, seed = self._settings.missing_links, self._settings.split_seed
        table = likeliest_links(model.link_scores, self._graph, count, seed=seed)
        if table.empty:
            raise InputError("Every two nodes are linked already, so no link is missing.")
        yield MissingLinks(
            self._label, table.to_dict("records"), _notes(model, table.attrs["note"])
        )

    def _ranking_scores(
        self, model: Any, task: str, ranking: Ranking, **where: Any
    ) -> Iterator[Score]:
        where["note"] = _notes(model, ranking.note)
        yield Score(self._label, task, "map", ranking.map, **where)
        if ranking.auc is not None:
            yield Score(self._label, task, "auc", ranking.auc, **where)
        for k, precision in ranking.precision.items():
            yield Score(self._label, task, "precision", precision, k=k, **where)

    def _fit(self, graph: Graph, text: str) -> Iterator[Progress]:
        yield self._progress(text, 0)
        for step in self._model.steps(graph):
            trained = step.epoch / max(step.epochs, 1) if step.phase == TRAINING else 0
            yield self._progress(text, _FITTING_SHARE * trained)

    def _progress(self, text: str, of_stage: float) -> Progress:
        return Progress(self._label, text, (self._stage + of_stage) / self._stages)


def _notes(model: Any, note: str) -> str:
    """A score's own note, and why training ended early if it did."""
    return " ".join(filter(None, (note, getattr(model, "stop_reason_", None))))
