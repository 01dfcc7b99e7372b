"""From the command line's words to a source and settings."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from sdne_core.errors import InputError
from sdne_core.pipeline.sources import GraphSource, locate
from sdne_core.settings.base import ModelSettings, Settings, option_name
from sdne_core.settings.declaration import Method
from sdne_core.settings.reading import ReadSettings
from sdne_core.settings.sdne import find_preset

S = TypeVar("S", bound=Settings)
_JOINED = ("features", "vectors", "vector_ids")


class Options:
    """The options that were given. Each must be used by something, or it is an error."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.given = {name: value for name, value in options.items() if value is not None}
        self._used: set[str] = set()

    def over(self, base: S) -> S:
        """These settings, with the given options in place of their values."""
        mine = {name: value for name, value in self.given.items() if name in base.specs()}
        self._used |= mine.keys()
        return replace(base, **mine)

    def source(self, text: str | None, nodes: Path | None) -> GraphSource:
        files = {name: self.given[name] for name in _JOINED if name in self.given}
        self.given = {name: value for name, value in self.given.items() if name not in _JOINED}
        if text is None and not files.get("vectors"):
            raise InputError("Name a SOURCE, which is a file or a dataset, or give --vectors.")
        source = GraphSource() if text is None else locate(text)
        return replace(source, nodes=nodes, reading=self.over(ReadSettings()), **files)

    def model(self, method: Method, preset: str | None) -> ModelSettings:
        if preset and (named := find_preset(preset)).method is method:
            return self.over(named)
        return self.over(method.settings_type())

    def require_all_used(self, methods: Iterable[str]) -> None:
        if unused := self.given.keys() - self._used:
            raise InputError(f"{option_name(min(unused))} is no setting of {', '.join(methods)}.")


def listed(text: str) -> list[str]:
    return list(dict.fromkeys(text.replace(",", " ").split()))
