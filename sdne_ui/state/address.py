"""A view as the parameters of an address, and back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from urllib.parse import unquote

from sdne_core.errors import InputError
from sdne_core.settings.base import Settings, public_name
from sdne_core.settings.methods import ALL_METHODS, METHODS, usual_method
from sdne_ui.state.view import MOST_COMPARED, PREFIXES, RunChoice, View

S = TypeVar("S", bound=Settings)
Parameters = Mapping[str, str]
_GENERATOR, _PREVIOUS, _SAME = "graph_", "before", "same"
_COMPARED = [f"run{number + 1}" for number in range(MOST_COMPARED)]


@dataclass
class Address:
    """`opening` is what an address with no graph shows, and `find_graph` opens any other.

    Reading leaves out what makes no sense, and says so in `problems`.
    """

    opening: View
    find_graph: Callable[[str], RunChoice]
    problems: list[str] = field(default_factory=list)

    def write(self, view: View) -> dict[str, str]:
        plain = self._plain(view.run.graph)
        parameters = {"dataset": view.run.graph} | self._differences(view.run, plain)
        for settings in view.other_methods:
            parameters |= changed(settings, type(settings)(), f"{settings.method.name}.")
        for part, prefix in PREFIXES.items():
            parameters |= changed(own := getattr(view, part), type(own)(), prefix)
        others = zip([_PREVIOUS, *_COMPARED], [view.previous, *view.compared], strict=False)
        for name, run in others:
            if run:
                pairs = self._differences(run, view.run).items()
                parameters[name] = "~".join(f"{k}:{_escaped(v)}" for k, v in pairs) or _SAME
        return parameters

    def read(self, parameters: Parameters) -> View:
        run = self._run(parameters, self.opening.run)
        others = (
            self.settings(parameters, method.settings_type(), f"{name}.")
            for name, method in sorted(METHODS.items())
            if method is not run.method
        )
        related = {
            name: self._run(
                dict(unquote(pair).partition(":")[::2] for pair in text.split("~")), run
            )
            for name in (_PREVIOUS, *_COMPARED)
            if (text := parameters.get(name))
        }
        previous, kind = related.pop(_PREVIOUS, None), run.method.graph_kind
        base = View(run=run) if parameters else self.opening
        parts: dict[str, Any] = {
            part: self.settings(parameters, getattr(base, part), prefix)
            for part, prefix in PREFIXES.items()
        }
        return View(
            run=run,
            previous=previous if previous and previous.same_graph(run) else None,
            other_methods=tuple(settings for settings in others if settings.changed_text()),
            **parts,
        ).comparing(*(each for each in related.values() if each.method.graph_kind == kind))

    def settings(self, parameters: Parameters, base: S, prefix: str = "") -> S:
        given = {
            name: parameters[key]
            for name in base.specs()
            if (key := prefix + public_name(name)) in parameters
        }
        try:
            return replace(base, **given)
        except InputError:
            pass
        for name, text in given.items():
            try:
                base = replace(base, **{name: text})
            except InputError as error:
                self.problems.append(f"Part of the link was ignored: {error}")
        return base

    def _plain(self, graph: str) -> RunChoice:
        """With default settings even for a saved run, so that an address says what it shows."""
        opening = self.find_graph(graph)
        method = usual_method(opening.method.graph_kind)
        return RunChoice(graph=graph, generator=opening.generator, settings=method.settings_type())

    def _differences(self, run: RunChoice, base: RunChoice) -> dict[str, str]:
        parameters = {}
        if run.graph != base.graph:
            parameters["dataset"], base = run.graph, self._plain(run.graph)
        if run.method is not base.method:
            parameters["method"] = run.method.name
            base = replace(base, settings=run.method.settings_type())
        if run.generator and base.generator:
            parameters |= changed(run.generator, base.generator, _GENERATOR)
        parameters |= changed(run.settings, base.settings)
        return parameters | changed(run.map_settings, base.map_settings)

    def _run(self, parameters: Parameters, base: RunChoice) -> RunChoice:
        if "dataset" in parameters:
            try:
                base = self._plain(parameters["dataset"].lower())
            except InputError as error:
                self.problems.append(str(error))
        if (name := parameters.get("method")) is not None:
            method = ALL_METHODS.get(name.lower())
            if method and method.graph_kind == base.method.graph_kind:
                base = replace(base, settings=method.settings_type())
            else:
                self.problems.append(f"The link names no method for this graph: {name!r:.60}.")
        return replace(
            base,
            generator=base.generator and self.settings(parameters, base.generator, _GENERATOR),
            settings=self.settings(parameters, base.settings),
            map_settings=self.settings(parameters, base.map_settings),
        )


def _escaped(value: str) -> str:
    return value.replace("%", "%25").replace("~", "%7E")


def changed(settings: Settings, base: Settings, prefix: str = "") -> dict[str, str]:
    usual = base.text()
    texts = settings.text().items()
    return {prefix + public_name(name): text for name, text in texts if text != usual[name]}
