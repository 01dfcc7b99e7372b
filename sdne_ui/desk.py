"""What is chosen in one tab: the graph, the settings and the view. It mirrors the URL."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np
import streamlit as st

from sdne_core.datasets import DATASETS
from sdne_core.errors import InputError
from sdne_core.jobs.requests import Draw, Load, Train
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.base import Settings, public_name
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import PRESETS, SLIDERS, SDNESettings
from sdne_ui.follower import Follower
from sdne_ui.server import visitor
from sdne_ui.visitor import OPENED, PastRun

S = TypeVar("S", bound=Settings)
_GENERATOR = "graph_"
_URL_WRITTEN = "url written"
_OPENING = {False: "digits", True: "word-triples"}


@dataclass
class Picked:
    """Nodes that the visitor has pointed at, by row. `stack` is all at the click, or all found."""

    node: int | None = None
    region: np.ndarray | None = None
    stack: list[int] = field(default_factory=list)
    new_links: list[int] = field(default_factory=list)


@dataclass
class Desk:
    """`problems` say what in the URL or a control could not be used, until the next change."""

    hyper: bool
    dataset: str
    settings: Any
    follower: Follower
    generator: Settings | None = None
    map_settings: MapSettings = field(default_factory=MapSettings)
    colour: str = ""
    links: bool = False
    panel: str = "Losses"
    keep_training: bool = False
    compared: list[PastRun] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    _picked: tuple[Load, Picked] | None = None

    @property
    def choices(self) -> dict[str, GraphSource]:
        """The visitor's own graphs, then the datasets, by their keys."""
        graphs = list(visitor().graphs.items())
        own = {key: source for key, source in graphs if source.hyper == self.hyper}
        return own | {
            name: GraphSource(dataset=name, hyper=self.hyper)
            for name, card in DATASETS.items()
            if (card.kind == "hypergraph") == self.hyper
        }

    @property
    def load(self) -> Load:
        source = self.choices[self.dataset]
        hold_out = self.hyper and not source.saved_run
        return Load(replace(source, generator=self.generator, hold_out=hold_out))

    @property
    def draw(self) -> Draw:
        return Draw(Train(self.load, self.settings), self.map_settings.relevant())

    @property
    def picked(self) -> Picked:
        """Rows mean nothing in another graph, or in another reading of the same file."""
        if self._picked is None or self._picked[0] != self.load:
            self._picked = (self.load, Picked())
        return self._picked[1]

    def choose(self, dataset: str) -> None:
        kind = DATASETS[dataset].settings_type if dataset in DATASETS else None
        self.dataset, self.generator = dataset, kind() if kind else None
        self.colour, self.problems = "", []
        if not self.hyper:
            self.settings = replace(self.settings, changes=())

    def restore(self, dataset: str, draw: Draw) -> None:
        source = draw.train.load.source
        if source.path:
            dataset = visitor().add_graph(replace(source, hold_out=False))
        if (dataset, source.generator) != (self.dataset, self.generator):
            self.choose(dataset)
        self.generator = source.generator
        self.settings, self.map_settings = draw.train.settings, draw.settings

    def use_preset(self, name: str | None) -> None:
        if name:
            self.settings = PRESETS[name]

    def current(self, group: str, name: str) -> Any:
        """The value that a control shows: for α, β and ν, that after the latest change."""
        if group == "settings" and not self.hyper and name in SLIDERS:
            return getattr(self.settings.stages[-1], name)
        return getattr(getattr(self, group), name)

    def change(self, group: str, name: str, value: Any) -> None:
        """Set one value of `settings`, `map_settings` or `generator`."""
        self.problems = []
        try:
            if group == "settings" and not self.hyper:
                self._change_sdne(name, value)
            else:
                setattr(self, group, replace(getattr(self, group), **{name: value}))
        except InputError as error:
            self.problems.append(str(error))

    def write_url(self, **extra: str) -> None:
        groups = {"": self.settings.changed_text() | self.map_settings.changed_text()}
        groups[_GENERATOR] = self.generator.changed_text() if self.generator else {}
        view = {"colour": self.colour, "links": "1" * self.links, **extra}
        write_url(
            {"dataset": self.dataset}
            | {p + public_name(k): text for p, texts in groups.items() for k, text in texts.items()}
            | {name: text for name, text in view.items() if text}
        )

    def read_url(self) -> None:
        dataset = st.query_params.get("dataset", self.dataset)
        if dataset.lower() in self.choices:
            self.choose(dataset.lower())
        else:
            self.problems.append(
                f"The link names a graph, {dataset!r:.60}, that is not here. An uploaded graph "
                "stays with the browser that uploaded it, until the server stops."
            )
        self.settings = from_url(self.settings, self.problems)
        self.map_settings = from_url(self.map_settings, self.problems)
        self.generator = self.generator and from_url(self.generator, self.problems, _GENERATOR)
        self.colour = st.query_params.get("colour", "")
        self.links = st.query_params.get("links") == "1"

    def _change_sdne(self, name: str, value: Any) -> None:
        settings: SDNESettings = self.settings
        if self.keep_training and name in SLIDERS and self.follower.moments:
            epoch, latest = self.follower.epoch, settings.stages[-1]._asdict()
            sliders = {slider: latest[slider] for slider in SLIDERS} | {name: value}
            self.settings = settings.changed_at(epoch, epoch + settings.epochs, **sliders)
            self.follower.carry_on()
        else:
            sliders = {slider: self.current("settings", slider) for slider in SLIDERS}
            self.settings = replace(settings, changes=(), **(sliders | {name: value}))


def desk(hyper: bool = False, read_url: bool = True) -> Desk:
    """The tab's desk for graphs, or that for hypergraphs. A tab's first page reads the URL."""
    key = f"desk {hyper}"
    if key not in st.session_state:
        settings = DHNESettings() if hyper else SDNESettings()
        st.session_state[key] = new = Desk(hyper, _OPENING[hyper], settings, Follower(key))
        new.choose(OPENED if OPENED in new.choices else new.dataset)
        if read_url and is_first_page():
            new.read_url()
    return st.session_state[key]


def is_first_page() -> bool:
    """Whether the URL is still the one that the visitor came by."""
    return _URL_WRITTEN not in st.session_state


def write_url(parameters: dict[str, str]) -> None:
    st.session_state[_URL_WRITTEN] = True
    if st.query_params.to_dict() != parameters:
        st.query_params.from_dict(parameters)


def from_url(settings: S, problems: list[str], prefix: str = "") -> S:
    """These settings with the URL's values. One that makes no sense is left out and reported."""
    for name in settings.specs():
        if (text := st.query_params.get(prefix + public_name(name))) is not None:
            try:
                settings = replace(settings, **{name: text})
            except InputError as error:
                problems.append(f"Part of the link was ignored: {error}")
    return settings
