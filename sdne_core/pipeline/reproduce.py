"""The command and the Python lines that give a run again."""

import os
import re
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import sdne_core
from sdne_core.pipeline.sources import GraphSource
from sdne_core.pipeline.vectors import vector_names
from sdne_core.settings.base import ModelSettings, Settings, option_name
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import usual_method

# Where in sdne_core each name that the lines may use comes from.
_HOMES = {
    **dict.fromkeys(sdne_core.__all__, ""),
    "join_nodes": ".io",
    "ReadSettings": ".io",
    "with_features": ".io.nodes.features",
    "with_held_out": ".evaluation.hyperedges",
}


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
    words = ["sdne", "embed", *[f"./{name}" if name.startswith("-") else name] * bool(name)]
    words += ["--out", "results"]
    files = [("--nodes", source.nodes), ("--features", source.features)]
    files += [("--vectors", path) for _, path in _vectors(source, settings)]
    for option, path in [*files, ("--vector-ids", source.vector_ids)]:
        words += [option, show(path)] if path else []
    # Without a method, a saved run's own settings or the vectors would stand in for the defaults.
    usual = settings.method is usual_method("graph") and not (source.saved_run or source.vectors)
    if settings.method.refits and not usual:
        words += ["--method", settings.method.name]
    words += ["--hold-out"] if source.hold_out else []
    for group in (source.reading, settings, map_settings.relevant()):
        words += options(group, (name for name in group.changed_text() if name != "vectors"))
    return " ".join(map(quoted, words))


def quoted(word: str) -> str:
    """As sh, cmd and PowerShell all read it, where they agree, and else for this machine."""
    if re.fullmatch(r"[\w+=:,./-]+", word):
        return word
    special_to_sh = re.search(r'["$`!]|\\(\\|\n|$)', word)
    return shlex.quote(word) if special_to_sh and os.name != "nt" else f'"{word}"'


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
    method, seed = settings.method, {"random_state": settings.random_state}
    lines = [f"graph = {_graph(source, show)}"] if source.has_links else []
    for name, path in _vectors(source, settings):
        more: dict[str, Any] = {"ids": show(source.vector_ids)} if source.vector_ids else {}
        more |= {"name": name} if name != vector_names([Path(show(path))])[0] else {}
        reading = _call("read_vectors", show(path), *[_Code("graph")] * bool(lines), **more)
        lines.append(f"graph = {reading}.graph_")
    if source.nodes and not source.has_links:
        joining = _call(
            "join_nodes", _Code("graph"), show(source.nodes), **_changed(source.reading)
        )
        lines.append(f"graph = {joining}")
    drawing = _changed(map_settings.relevant()) | seed
    projection = drawing.pop("projection", map_settings.projection)
    layout = _call(
        "project", _Code("model.embedding_"), projection, **drawing, graph=_Code("graph")
    )
    lines += [
        f"model = {_call(method.estimator, **(_changed(settings) | seed))}.fit(graph)",
        f"layout = {layout}",
    ]
    homes = dict(_HOMES)
    if method.estimator not in homes:
        homes[method.estimator] = f".models.{'baselines.' * method.is_baseline}{method.name}"
    imports: dict[str, list[str]] = {}
    for name in sorted(homes, key=lambda name: (homes[name], name)):
        if re.search(rf"[ (]{name}\(", "\n".join(lines)):
            imports.setdefault(f"from sdne_core{homes[name]} import ", []).append(name)
    return "\n".join([*(start + ", ".join(names) for start, names in imports.items()), "", *lines])


def _graph(source: GraphSource, show: Callable[[Path], str]) -> str:
    """An expression that does what `GraphSource.load` does, but for the vectors."""
    reading = _changed(source.reading)
    files = {name: show(path) for name in ("nodes", "features") if (path := getattr(source, name))}
    if source.path and not source.saved_run:
        graph = _call(f"read_{source.kind}", show(source.path), **files, **reading)
    else:
        if source.path:
            graph = f"load_run({show(source.path)!r}).graph"
        else:
            graph = _call("load_dataset", source.dataset, **_changed(source.generator))
        largest, columns = reading.pop("largest_component", 0), reading.pop("feature_columns", None)
        if source.nodes:
            graph = _call("join_nodes", _Code(graph), files["nodes"], **reading)
        if source.features or columns:
            chosen = _Code(_call("ReadSettings", feature_columns=columns))
            graph = _call("with_features", _Code(graph), files.get("features"), chosen)
        graph += ".largest_component()" * largest
    return f"with_held_out({graph})" if source.hold_out else graph


def _vectors(source: GraphSource, settings: ModelSettings) -> list[tuple[str, Path]]:
    """Every file, since each can leave nodes out. The run's own comes first."""
    named = zip(source.vector_names, source.vectors, strict=True)
    return sorted(named, key=lambda pair: pair[0] != settings.title)


class _Code(str):
    """An argument that is an expression, and no text."""

    __repr__ = str.__str__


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
