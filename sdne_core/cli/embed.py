"""`sdne embed`: train, draw a map, and write the results."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sdne_core.cli.arguments import Options, listed
from sdne_core.cli.terminal import load_and_describe, progress_bar, say
from sdne_core.errors import InputError
from sdne_core.io.exports import export, find_export
from sdne_core.io.run import Run
from sdne_core.io.saved_runs import load_settings
from sdne_core.pipeline.reproduce import command, python_lines
from sdne_core.projection.layout import Layout
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import Cost, map_cost, require_map_room, require_room, training_cost
from sdne_core.settings.exports import EXPORTS
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import METHODS, method_name


def embed(
    source_text: str,
    out: Path,
    nodes: Path | None,
    method: str | None,
    preset: str | None,
    files: str | None,
    overwrite: bool,
    hold_out: bool,
    **given: Any,
) -> None:
    options = Options(given)
    source = options.source(source_text, nodes)
    if source.saved_run and not (method or preset):
        settings = options.over(load_settings(source.saved_run)[0])
    else:
        settings = options.model(method or ("dhne" if source.hyper else "sdne"), preset)
    method = method_name(settings)
    source = replace(source, hyper=method == "dhne", hold_out=hold_out)
    map_settings = options.over(MapSettings())
    options.require_all_used([method])
    names = _file_names(files)
    if not overwrite and (taken := [name for name in names if (out / name).exists()]):
        raise InputError(f"{out / taken[0]} is there already. Add --overwrite, or change --out.")

    graph = load_and_describe(source)
    require_room(settings, graph.n_nodes, graph.n_edges)
    if needs_map := any(EXPORTS[name].needs_map for name in names):
        require_map_room(map_settings, graph.n_nodes)
    out.mkdir(parents=True, exist_ok=True)
    run = _train(graph, settings)
    if needs_map:
        run = replace(run, layout=_draw(run, map_settings))
    with progress_bar("Writing") as advance:
        for number, name in enumerate(names):
            advance(number, len(names), f"Writing {name}")
            export(run, out / name)
        advance(1, 1, "Writing")
    print("  ".join(f"{name} {value:.4g}" for name, value in run.all_scores().items()))
    say(f"Wrote {', '.join(names)} to {out}. To get this run again:\n")
    say("\n\n".join(write(source, settings, map_settings) for write in (command, python_lines)))


def _file_names(files: str | None) -> list[str]:
    if files in (None, "all"):
        return [name for name, file in EXPORTS.items() if files or file.usual]
    names = listed(files or "")
    for name in names:
        find_export(name)
    return names


def _say_if_long(what: str, cost: Cost) -> None:
    if cost.is_long:
        say(f"{what} will take {cost}.")


def _train(graph: Any, settings: ModelSettings) -> Run:
    from sdne_core.evaluation.quick import quick_scores

    _say_if_long("Training", training_cost(settings, graph.n_nodes, graph.n_edges))
    model = METHODS[method_name(settings)].build(settings)
    with progress_bar("Training") as advance:
        for step in model.steps(graph):
            advance(step.epoch, step.epochs, step.phase[0].upper() + step.phase[1:])
    run = Run.of(model, graph, scores=quick_scores(model, graph))
    if run.stop_reason:
        say(run.stop_reason)
    return run


def _draw(run: Run, settings: MapSettings) -> Layout:
    from sdne_core.projection.project import projection_steps

    _say_if_long("The map", map_cost(settings, run.graph.n_nodes))
    with progress_bar("Drawing the map") as advance:
        seed = run.settings.random_state
        for event in projection_steps(run.embedding, settings, seed, run.graph.labels):
            advance(1 if isinstance(event, Layout) else event.done)
    assert isinstance(event, Layout)
    for note in event.notes:
        say(note)
    return event
