"""The command and the Python lines that give a run again."""

import shlex
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.base import ModelSettings, Settings, option_name
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import usual_method


def command(
    source: GraphSource,
    settings: ModelSettings,
    map_settings: MapSettings,
    show: Callable[[Path], str] = str,
) -> str:
    """`show` gives the name under which the user knows a file."""
    generator = source.generator.changed_text() if source.generator else {}
    dataset = ":".join([source.dataset or "", ",".join(map("=".join, generator.items()))])
    name = show(source.path) if source.path else dataset.rstrip(":")
    words = ["sdne", "embed", f"./{name}" if name.startswith("-") else name, "--out", "results"]
    words += ["--nodes", show(source.nodes)] if source.nodes else []
    # Without a method, a saved run's own settings would stand in for the defaults.
    if source.saved_run or settings.method is not usual_method("graph"):
        words += ["--method", settings.method.name]
    words += ["--hold-out"] if source.hold_out else []
    for group in (source.reading, settings, map_settings.relevant()):
        words += options(group, group.changed_text())
    return shlex.join(words)


def options(settings: Settings, names: Iterable[str]) -> list[str]:
    """The command line's words for these of the settings."""
    words, texts = [], settings.text()
    for name in names:
        if settings.specs()[name].kind is bool:
            words.append(option_name(name if texts[name] == "true" else f"no_{name}"))
        else:
            words += [option_name(name), texts[name]]
    return words


def python_lines(
    source: GraphSource,
    settings: ModelSettings,
    map_settings: MapSettings,
    show: Callable[[Path], str] = str,
) -> str:
    method, estimator = settings.method, settings.method.estimator
    names, imports = ["project"], []
    if method.is_baseline:
        imports.append(f"from sdne_core.models.baselines.{method.name} import {estimator}")
    else:
        names.append(estimator)
    if source.path and source.saved_run:
        loader, graph = "load_run", f"load_run({show(source.path)!r}).graph"
    elif source.path:
        loader = f"read_{source.kind}"
        nodes = {"nodes": show(source.nodes)} if source.nodes else {}
        graph = _call(loader, show(source.path), **nodes, **_changed(source.reading))
    else:
        loader = "load_dataset"
        graph = _call(loader, source.dataset, **_changed(source.generator))
    if loader.startswith("load") and source.nodes:
        imports.append("from sdne_core.io import join_nodes")
        joining = _call("", show(source.nodes), **_changed(source.reading))
        graph = f"join_nodes({graph}, {joining[1:]}"
    if loader.startswith("load") and source.reading.largest_component and source.kind == "graph":
        graph += ".largest_component()"
    if source.hold_out:
        imports.append("from sdne_core.evaluation.hyperedges import with_held_out")
        graph = f"with_held_out({graph})"
    seed = {"random_state": settings.random_state}
    drawing = _changed(map_settings.relevant()) | seed
    projection = drawing.pop("projection", map_settings.projection)
    arguments = _call("", projection, **drawing)[1:-1]
    return "\n".join(
        [
            f"from sdne_core import {', '.join(sorted([*names, loader]))}",
            *imports,
            "",
            f"graph = {graph}",
            f"model = {_call(estimator, **(_changed(settings) | seed))}.fit(graph)",
            f"layout = project(model.embedding_, {arguments}, graph=graph)",
        ]
    )


def _changed(settings: Settings | None) -> dict[str, Any]:
    if settings is None:
        return {}
    return {
        name: text if name == "changes" else getattr(settings, name)
        for name, text in settings.changed_text().items()
    }


def _call(function: str, *arguments: Any, **keywords: Any) -> str:
    parts = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in keywords.items())]
    return f"{function}({', '.join(parts)})"
