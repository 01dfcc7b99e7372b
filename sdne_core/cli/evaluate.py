"""`sdne evaluate`: the paper's experiments for a graph, or hyperedge prediction for DHNE."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from sdne_core.cli.arguments import Options, listed
from sdne_core.cli.terminal import (
    load_and_describe,
    print_table,
    progress_bar,
    say,
    say_what_cannot_apply,
)
from sdne_core.errors import InputError
from sdne_core.evaluation import records
from sdne_core.evaluation.published import PUBLISHED, SOURCE, beside_published
from sdne_core.graph import Graph, as_graph
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.declaration import Method
from sdne_core.settings.evaluation import EvaluationSettings
from sdne_core.settings.methods import (
    BASELINES,
    COMPARED,
    METHODS,
    UNTRAINED,
    compared_settings,
    find_method,
    method_title,
    usual_method,
    vector_rows,
)
from sdne_core.settings.sdne import find_preset


def evaluate_methods(
    source_text: str | None,
    nodes: Path | None,
    methods: str | None,
    preset: str | None,
    as_json: bool,
    scheduler: str | None,
    **given: Any,
) -> None:
    options = Options(given)
    source = options.source(source_text, nodes)
    usual = usual_method(source.kind)
    by_default = [usual.name, *[UNTRAINED] * usual.decodes] if source.has_links else []
    names = listed((methods or "").lower()) or by_default
    names = list(COMPARED) if names == ["all"] else names
    others = [find_method(name) for name in names if name not in COMPARED]
    others = [method for method in others if method.refits]
    names = [name for name in names if name in COMPARED or name in METHODS]
    if not others:
        _graph(source, names, preset, options, as_json, scheduler)
    elif scheduler:
        raise InputError(f"{others[0].title} is scored on this machine. Leave out --scheduler.")
    elif len(names) == 1:
        source = replace(source, kind=others[0].graph_kind, hold_out=True)
        _hyperedges(source, others[0], options, as_json)
    else:
        raise InputError(
            f"{others[0].title} is scored on a hypergraph, beside its own contrasts. Name it alone."
        )


def _graph(
    source: GraphSource,
    names: list[str],
    preset: str | None,
    options: Options,
    as_json: bool,
    scheduler: str | None,
) -> None:
    # Baselines take only the seed and the dimension from SDNE.
    sdne_options = options if set(names) - set(BASELINES) else Options(options.given)
    sdne = sdne_options.over(find_preset(preset or "default"))
    models = {
        name: compared_settings(
            name, sdne, options.model(METHODS[name], None) if name in BASELINES else None
        )
        for name in names
    }
    settings = options.over(EvaluationSettings())
    options.require_all_used(names or source.vector_names)
    graph = as_graph(load_and_describe(source))
    models |= vector_rows(graph.vectors, names)
    if not models:
        raise InputError("There is nothing to score. Name a method, or give --vectors.")
    say_what_cannot_apply([settings, *models.values()], graph)
    found = _records(graph, models, settings.for_models(models.values(), graph.extras), scheduler)
    summary = records.summary_table(found)
    if as_json:
        headlines = json.loads(summary.set_index("method").to_json(orient="index"))
        print(
            json.dumps(
                {"summary": headlines, "records": list(map(records.to_json, found))}, indent=1
            )
        )
        return
    print_table(
        summary.rename(columns={k: kind.title for k, (kind, _) in records.ALL_HEADLINES.items()})
    )
    skipped = (record for record in found if isinstance(record, records.Skipped))
    for line in dict.fromkeys(f"{each.method}, {each.task}: {each.reason}" for each in skipped):
        say(line)
    for note in {record.note for record in found if isinstance(record, records.Score)} - {""}:
        say(note)
    if source.dataset in PUBLISHED:
        print(f"\nPublished ({SOURCE}):")
        print_table(beside_published(source.dataset, found).dropna(axis=1, how="all"))
        print("\n".join(PUBLISHED[source.dataset].differences))


def _records(
    graph: Graph,
    models: dict[str, ModelSettings],
    settings: EvaluationSettings,
    scheduler: str | None,
) -> list[records.Record]:
    if scheduler:
        from sdne_core.jobs.cluster import evaluate_on_cluster

        with progress_bar("Evaluating") as advance:
            return evaluate_on_cluster(scheduler, graph, models, settings, advance)
    from sdne_core.evaluation.suite import evaluate

    found: list[records.Record] = []
    for name, model in models.items():
        with progress_bar(method_title(name)) as advance:
            for record in evaluate(graph, model, settings, label=name):
                if isinstance(record, records.Progress):
                    advance(record.done)
                else:
                    found.append(record)
    return found


def _hyperedges(source: GraphSource, method: Method, options: Options, as_json: bool) -> None:
    settings = options.model(method, None)
    options.require_all_used([method.name])
    graph = load_and_describe(source)
    from sdne_core.evaluation.contrasts import CONTRASTS
    from sdne_core.evaluation.hyperedges import score_contrast, score_hyperedges
    from sdne_core.models.base import HyperedgeScoring
    from sdne_core.models.training import train

    with progress_bar(method.title) as advance:
        fitted = train(graph, settings, lambda step: advance(step.epoch, step.epochs))
    model = fitted.as_declared(HyperedgeScoring)
    scores = {method.name: score_hyperedges(model, model.graph_)}
    for name, contrast in CONTRASTS.items():
        with progress_bar(contrast.title) as advance:
            scores[name] = score_contrast(name, model.graph_, fitted.settings, progress=advance)
    curves = {name: figures.pop("roc") for name, figures in scores.items()}
    if as_json:
        print(json.dumps({"summary": scores, "roc": curves}, indent=1))
    else:
        print_table(pd.DataFrame(scores).T.astype(float).rename_axis("method").reset_index())
