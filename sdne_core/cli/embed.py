"""`sdne embed`: train, draw a map, and write the results."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sdne_core.cli.arguments import Options, listed
from sdne_core.cli.terminal import load_and_describe, progress_bar, say, say_what_cannot_apply
from sdne_core.errors import InputError
from sdne_core.io.exports import export, find_export
from sdne_core.io.run import Run
from sdne_core.io.saved_runs import load_settings
from sdne_core.models.steps import Step
from sdne_core.numerics.threads import side_by_side
from sdne_core.pipeline.reproduce import command, python_lines
from sdne_core.projection.layout import Frame
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import Cost, map_cost
from sdne_core.settings.exports import EXPORTS
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import find_method, usual_method
from sdne_core.settings.vectors import NOT_REFITTED, VectorSettings


def embed(
    source_text: str | None,
    out: Path,
    nodes: Path | None,
    method: str | None,
    preset: str | None,
    files: str | None,
    overwrite: bool,
    hold_out: bool,
    hidden_links: bool | None,
    **given: Any,
) -> None:
    options = Options(given)
    source = options.source(source_text, nodes)
    settings: ModelSettings
    if source.vectors and not (method or preset):
        settings = options.over(VectorSettings(vectors=source.vector_names[0]))
    elif source.saved_run and not (method or preset):
        settings = options.over(load_settings(source.saved_run)[0])
    else:
        settings = options.model(
            find_method(method) if method else usual_method(source.kind), preset
        )
    source = replace(source, kind=settings.method.graph_kind, hold_out=hold_out)
    map_settings = options.over(MapSettings())
    options.require_all_used([settings.method.name])
    names = _file_names(files)
    if not overwrite and (taken := [name for name in names if (out / name).exists()]):
        raise InputError(f"{out / taken[0]} is there already. Add --overwrite, or change --out.")
    out.mkdir(parents=True, exist_ok=True)

    from sdne_core.pipeline.stages import run_pipeline

    graph = load_and_describe(source)
    say_what_cannot_apply([settings], graph)
    drawn = map_settings if any(EXPORTS[name].needs_map for name in names) else None
    _say_if_long("Training", settings.cost(graph.n_nodes, graph.n_edges))
    if drawn:
        _say_if_long("The map", map_cost(drawn, graph.n_nodes, settings.fixed_dimension))
    # These hold only vectors and losses, so a long map need not delay them, or lose them.
    early = [name for name in names if not EXPORTS[name].needs_map and name != "run.sdne"]
    with progress_bar("Training") as advance:

        def write(run: Run, names: list[str]) -> None:
            advance(0, len(names), "Writing files")
            for done, _ in enumerate(side_by_side(lambda name: export(run, out / name), names), 1):
                advance(done, len(names))

        def report(event: Step | Frame | Run) -> None:
            if isinstance(event, Step):
                advance(event.epoch, event.epochs, event.phase[0].upper() + event.phase[1:])
            elif isinstance(event, Frame):
                advance(event.done, 1, "Drawing the map")
            else:
                write(event, early)

        run = run_pipeline(graph, settings, drawn, report, hidden_links)
        write(run, [name for name in names if name not in early])
        advance(1, 1, "Done")
    for note in filter(None, [run.stop_reason, *(run.layout.notes if run.layout else ())]):
        say(note)
    if len(source.vectors) > 1 and not settings.method.refits:
        say(f"This run is of {settings.title}, the first of the vectors.")
    if graph.n_edges and not settings.method.refits:
        say(NOT_REFITTED)
    print("  ".join(f"{name} {value:.4g}" for name, value in run.all_scores().items()))
    say(f"Wrote {', '.join(names)} to {out}. To get this run again:\n")
    say("\n\n".join(lines(source, settings, map_settings) for lines in (command, python_lines)))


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
