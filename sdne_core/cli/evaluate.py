"""`sdne evaluate`: the paper's experiments for a graph, or hyperedge prediction for DHNE."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from sdne_core.cli.arguments import Options, listed
from sdne_core.cli.terminal import load_and_describe, print_table, progress_bar, say
from sdne_core.errors import InputError
from sdne_core.evaluation import records
from sdne_core.evaluation.published import PUBLISHED, SOURCE, beside_published
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.evaluation import EvaluationSettings
from sdne_core.settings.methods import COMPARED, METHODS, UNTRAINED


def evaluate_methods(
    source_text: str,
    nodes: Path | None,
    methods: str | None,
    preset: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    options = Options(given)
    source = options.source(source_text, nodes)
    names = listed((methods or ("dhne" if source.hyper else f"sdne,{UNTRAINED}")).lower())
    if names == ["dhne"]:
        _hyperedges(replace(source, hyper=True, hold_out=True), options, as_json)
    elif "dhne" in names:
        raise InputError("DHNE is scored on a hypergraph, beside its own contrasts. Name it alone.")
    else:
        _graph(source, list(COMPARED) if names == ["all"] else names, preset, options, as_json)


def _graph(
    source: GraphSource, names: list[str], preset: str | None, options: Options, as_json: bool
) -> None:
    models: dict[str, Any] = {
        name: options.model("sdne" if name == UNTRAINED else name, preset) for name in names
    }
    if UNTRAINED in models:
        models[UNTRAINED] = models[UNTRAINED].untrained()
    settings = options.over(EvaluationSettings())
    options.require_all_used(names)
    graph = load_and_describe(source)
    from sdne_core.evaluation.suite import evaluate

    found: list[records.Record] = []
    for name, model in models.items():
        with progress_bar(records.method_title(name)) as advance:
            for record in evaluate(graph, model, settings, label=name):
                if isinstance(record, records.Progress):
                    advance(record.done)
                else:
                    found.append(record)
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
        summary.rename(columns={k: column.title for k, column in records.HEADLINES.items()})
    )
    for record in found:
        if isinstance(record, records.Skipped):
            say(f"{record.method}, {record.task}: {record.reason}")
    for note in {record.note for record in found if isinstance(record, records.Score)} - {""}:
        say(note)
    if source.dataset in PUBLISHED:
        print(f"\nPublished ({SOURCE}):")
        print_table(beside_published(source.dataset, found).dropna(axis=1, how="all"))
        print("\n".join(PUBLISHED[source.dataset].differences))


def _hyperedges(source: GraphSource, options: Options, as_json: bool) -> None:
    settings: Any = options.model("dhne", None)
    options.require_all_used(["dhne"])
    graph: Any = load_and_describe(source)
    from sdne_core.evaluation.contrasts import CONTRASTS
    from sdne_core.evaluation.hyperedges import score_contrast, score_hyperedges

    model = METHODS["dhne"].build(settings)
    with progress_bar("DHNE") as advance:
        for step in model.steps(graph):
            advance(step.epoch, step.epochs)
    scores = {"dhne": score_hyperedges(model, graph)}
    for name, contrast in CONTRASTS.items():
        with progress_bar(contrast.title) as advance:
            scores[name] = score_contrast(name, graph, settings, progress=advance)
    curves = {name: figures.pop("roc") for name, figures in scores.items()}
    if as_json:
        print(json.dumps({"summary": scores, "roc": curves}, indent=1))
    else:
        print_table(pd.DataFrame(scores).T.astype(float).rename_axis("method").reset_index())
