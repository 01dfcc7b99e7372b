"""Everything that a tab shows, as one value. The address holds it, and the screen follows it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from sdne_core.datasets import DATASETS
from sdne_core.settings.base import ModelSettings, Settings
from sdne_core.settings.declaration import GraphKind, Method
from sdne_core.settings.evaluation import EvaluationSettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import usual_method
from sdne_core.settings.reading import ReadSettings
from sdne_ui.state.choices import DataChoice, Display, EvaluationChoice, Selection, SweepChoice

MOST_COMPARED = 4
OPENING: dict[GraphKind, str] = {"graph": "airports", "hypergraph": "word-triples"}
# The parts of a View that are plain settings, and the prefix of their parameters in the address.
Part = Literal["display", "selection", "sweep", "evaluation", "protocol", "data", "reading"]
PREFIXES: dict[Part, str] = {
    "display": "",
    "selection": "",
    "sweep": "sweep_",
    "evaluation": "evaluate_",
    "protocol": "",
    "data": "",
    "reading": "read_",
}


@dataclass(frozen=True, kw_only=True)
class RunChoice:
    """All that makes one run and its map. `graph` is a dataset's name or an upload's key."""

    graph: str
    generator: Settings | None = None
    settings: ModelSettings
    map_settings: MapSettings = field(default_factory=MapSettings)

    @classmethod
    def of_dataset(cls, name: str) -> Self:
        card = DATASETS[name]
        generator = card.settings_type() if card.settings_type else None
        return cls(
            graph=name, generator=generator, settings=usual_method(card.kind).settings_type()
        )

    @property
    def method(self) -> Method:
        return self.settings.method

    def same_graph(self, other: "RunChoice") -> bool:
        return (self.graph, self.generator) == (other.graph, other.generator)


@dataclass(frozen=True, kw_only=True)
class View:
    """`previous` is the run that the arrows and the faint curves compare with.

    `other_methods` keeps the settings of the methods that are not on show, by their names' order.
    """

    run: RunChoice
    previous: RunChoice | None = None
    other_methods: tuple[ModelSettings, ...] = ()
    compared: tuple[RunChoice, ...] = ()
    display: Display = field(default_factory=Display)
    selection: Selection = field(default_factory=Selection)
    sweep: SweepChoice = field(default_factory=SweepChoice)
    evaluation: EvaluationChoice = field(default_factory=EvaluationChoice)
    protocol: EvaluationSettings = field(default_factory=EvaluationSettings)
    data: DataChoice = field(default_factory=DataChoice)
    reading: ReadSettings = field(default_factory=ReadSettings)
    lesson: int = 0

    def edited(self, part: Part, **values: Any) -> Self:
        changes: dict[str, Any] = {part: replace(getattr(self, part), **values)}
        return replace(self, **changes)

    def with_run(self, run: RunChoice) -> Self:
        """The selection is of one graph, and goes with it. A comparison stays among its graphs."""
        if run == self.run:
            return self
        kept = {each.method.name: each for each in (*self.other_methods, self.run.settings)}
        others = tuple(
            settings
            for _, settings in sorted(kept.items())
            if settings.method is not run.method
            and settings.method.refits
            and settings.method.graph_kind == run.method.graph_kind
            and settings.changed_text()
        )
        view = replace(self, run=run, previous=self.run, other_methods=others)
        if run.same_graph(self.run):
            return view
        display = self.display.for_any_graph() if run.graph != self.run.graph else self.display
        compared = self.compared if any(map(run.same_graph, self.compared)) else ()
        return replace(
            view, previous=None, compared=compared, selection=Selection(), display=display
        )

    def with_settings(self, settings: ModelSettings) -> Self:
        return self.with_run(replace(self.run, settings=settings))

    def with_graph(self, opening: RunChoice, is_saved_run: bool = False) -> Self:
        """The settings stay, unless the graph is of another kind or brings its own."""
        brings_its_own = is_saved_run or not (opening.method.refits and self.run.method.refits)
        if brings_its_own or opening.method.graph_kind != self.run.method.graph_kind:
            return self.with_run(opening)
        settings, drawn = self.run.settings.restarted(), self.run.map_settings
        return self.with_run(replace(opening, settings=settings, map_settings=drawn))

    def with_method(self, method: Method) -> Self:
        if method.graph_kind != self.run.method.graph_kind:
            return self.with_run(RunChoice.of_dataset(OPENING[method.graph_kind]))
        return self.with_settings(self.settings_of(method))

    def settings_of(self, method: Method) -> ModelSettings:
        """Its settings as they were left, with the seed and dimension of the run on show."""
        known = (each for each in (self.run.settings, *self.other_methods) if each.method is method)
        return next(known, method.settings_type()).like(self.run.settings)

    def comparing(self, *runs: RunChoice) -> Self:
        return replace(self, compared=tuple(dict.fromkeys(runs))[-MOST_COMPARED:])
