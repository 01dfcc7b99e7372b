"""The jobs that a view's sweep and evaluation stand for."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

from sdne_core.errors import InputError
from sdne_core.graph import Graph
from sdne_core.jobs.grid import grid, sweepable
from sdne_core.jobs.requests import Evaluate, Load, Loaded, SweepCell, Train
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import LONG_SECONDS, Cost, map_cost
from sdne_core.settings.evaluation import EvaluationSettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import BASELINES, COMPARED, METHODS, compared_settings, vector_rows
from sdne_core.settings.sdne import SDNESettings
from sdne_ui.state.view import View

NOTHING = "nothing"
MOST_VALUES = 8
_USUAL_VALUES = {
    "alpha": "0, 1, 10, 50",
    "beta": "2, 5, 12, 30",
    "nu": "0, 3, 30, 200",
    "dimension": "2, 8, 32, 128",
    "depth": "1, 2, 3",
    "feature_share": "0, 0.3, 0.7, 1",
}
# What "Find good settings" tries.
SEARCHED = {"alpha": "0.02, 0.2, 1, 3", "beta": "3, 5, 8, 12"}
_STARTS_ITSELF_SECONDS = 3 * LONG_SECONDS


def _key(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:6]


@dataclass(frozen=True)
class SweepPlan:
    """Only the first seed gets maps."""

    view: View
    load: Load
    loaded: Loaded

    @cached_property
    def names(self) -> list[str]:
        """The settings that can be swept on this graph."""
        return sweepable(self.view.run.settings, self.loaded.graph.extras)

    @cached_property
    def texts(self) -> dict[str, str]:
        """The columns' setting and then any rows', each with its values as typed."""
        chosen, base, names = self.view.sweep, self.view.run.settings, self.names
        across = chosen.across if chosen.across in names else names[0]
        others = [*(name for name in names if name != across), NOTHING]
        down = chosen.down if chosen.down in others else others[0]
        typed = {across: chosen.across_values, down: chosen.down_values}
        return {
            name: text or _usual_values(base, name)
            for name, text in typed.items()
            if name != NOTHING
        }

    @cached_property
    def axes(self) -> dict[str, list[Any]]:
        axes = {}
        for name, text in self.texts.items():
            spec = self.view.run.settings.specs()[name]
            words = text.replace(",", " ").replace(";", " ").split()
            values = {spec.check(name, word) for word in words}
            if not 0 < len(values) <= MOST_VALUES or None in values:
                raise InputError(
                    f"Give from 1 to {MOST_VALUES} numbers for {name}. `sdne sweep` takes more."
                )
            axes[name] = sorted(values)
        return axes

    @cached_property
    def requests(self) -> list[SweepCell]:
        """Seed by seed, and row by row."""
        chosen = self.view.sweep
        runs = grid(self.view.run.settings, dict(reversed(self.axes.items())), chosen.seeds)
        return [
            SweepCell(
                self.load,
                run,
                chosen.task,
                MapSettings() if number < len(runs) / chosen.seeds else None,
            )
            for number, run in enumerate(runs)
        ]

    @property
    def cells(self) -> list[SweepCell]:
        return [request for request in self.requests if request.map_settings]

    @cached_property
    def cost(self) -> Cost:
        graph = self.loaded.graph
        costs = [each.settings.cost(graph.n_nodes, graph.n_edges) for each in self.requests]
        widths = (cell.settings.fixed_dimension for cell in self.cells)
        maps = sum(map_cost(MapSettings(), graph.n_nodes, width).seconds for width in widths)
        # Each run has a second fit, for its hidden links.
        return Cost(2 * sum(cost.seconds for cost in costs) + maps, 2 * max(c.bytes for c in costs))

    @cached_property
    def key(self) -> str:
        return _key(
            self.view.run.graph,
            self.view.run.generator,
            [(r.settings, r.task) for r in self.requests],
        )

    @property
    def running(self) -> bool:
        return self.view.sweep.is_running(self.key, self.cost.seconds < _STARTS_ITSELF_SECONDS)


def _usual_values(settings: ModelSettings, name: str) -> str:
    stops = settings.specs()[name].stops
    return _USUAL_VALUES.get(name) or ", ".join(map(str, stops[:: -(-len(stops) // 4)]))


@dataclass(frozen=True)
class EvaluationPlan:
    """One job for each part of each method, so that a cancel loses only the parts under way."""

    view: View
    load: Load
    loaded: Loaded

    @cached_property
    def given(self) -> dict[str, ModelSettings]:
        """The vectors that came with the graph, by the name of their row."""
        graph = self.loaded.graph
        rows = vector_rows(graph.vectors if isinstance(graph, Graph) else (), COMPARED)
        return {name: settings.like(self.view.run.settings) for name, settings in rows.items()}

    def settings_of(self, name: str) -> ModelSettings:
        if name in self.given:
            return self.given[name]
        sdne = self.view.settings_of(SDNESettings.method)
        assert isinstance(sdne, SDNESettings)
        own = self.view.settings_of(METHODS[name]) if name in BASELINES else None
        return compared_settings(name, sdne, own)

    def refusal(self, name: str) -> str | None:
        if name not in self.given and not self.loaded.graph.n_edges:
            return "There are no links to learn from."
        return self.settings_of(name).refusal(self.loaded.graph.n_nodes, self.loaded.graph.n_edges)

    @cached_property
    def protocol(self) -> EvaluationSettings:
        models = map(self.settings_of, self.view.evaluation.methods)
        return self.view.protocol.for_models(models, self.loaded.graph.extras)

    @cached_property
    def requests(self) -> dict[str, list[Evaluate]]:
        chosen, protocol, requests = self.view.evaluation, self.protocol, {}
        for name in [*(self.given if chosen.vectors else ()), *chosen.methods]:
            if not self.refusal(name):
                model = self.settings_of(name)
                requests[name] = [
                    Evaluate(
                        self.load,
                        model,
                        None if part.hidden else Train(self.load, model),
                        protocol,
                        part,
                        name,
                    )
                    for part in protocol.parts()
                ]
        return requests

    @cached_property
    def cost(self) -> Cost:
        graph = self.loaded.graph
        costs = [
            self.settings_of(name).cost(graph.n_nodes, graph.n_edges) for name in self.requests
        ]
        fits = 1 + sum(bool(part.hidden) for part in self.protocol.parts())
        return Cost(fits * sum(c.seconds for c in costs), max((c.bytes for c in costs), default=0))

    @cached_property
    def key(self) -> str:
        models = list(map(self.settings_of, self.requests))
        return _key(self.view.run.graph, self.view.run.generator, models, self.view.protocol)

    @property
    def running(self) -> bool:
        return self.view.evaluation.is_running(self.key, self.cost.seconds < _STARTS_ITSELF_SECONDS)
