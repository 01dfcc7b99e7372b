"""The grid of runs behind a page for a class with no server."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from sdne_core.errors import InputError
from sdne_core.figures.sliders import stops_of
from sdne_core.graph import Graph, Hypergraph
from sdne_core.jobs.requests import Load, Request
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import Cost, map_cost
from sdne_core.settings.maps import MapSettings

STOPS, MOST_NODES = 5, 10_000
_MOST_SLIDERS, _MOST_SECONDS = 3, 1800


@dataclass(frozen=True)
class GridRun(Request):
    """Keeps one scored run and its map in the workers' store."""

    load: Load
    settings: ModelSettings
    map_settings: MapSettings


@dataclass(frozen=True)
class ClassPage(Request):
    """Gives the page's bytes. It opens on these settings."""

    load: Load
    settings: ModelSettings
    map_settings: MapSettings
    title: str

    @cached_property
    def stops(self) -> dict[str, dict[Any, str]]:
        """Spread evenly along each slider, with the opening value in place of the nearest."""
        chosen = {}
        for name in (slider.setting for slider in self.settings.method.sliders[:_MOST_SLIDERS]):
            every = list(
                stops_of(self.settings.specs()[name], value := getattr(self.settings, name)).items()
            )
            places = np.linspace(0, len(every) - 1, STOPS).round().astype(int)
            here = [stop for stop, _ in every].index(value)
            places[np.abs(places - here).argmin()] = here
            chosen[name] = dict(every[place] for place in np.unique(places))
        return chosen

    @cached_property
    def runs(self) -> list[GridRun]:
        """The last slider varies fastest."""
        return [
            GridRun(
                self.load,
                self.settings.restarted(**dict(zip(self.stops, values, strict=True))),
                self.map_settings,
            )
            for values in product(*self.stops.values())
        ]

    @property
    def needs(self) -> list[Request]:
        return [*self.runs]

    def checked_cost(self, graph: Graph | Hypergraph) -> Cost:
        """What it takes on one core, unless it is too much for one file."""
        if not self.stops:
            raise InputError(f"{self.settings.method.title} has no sliders to put on a page.")
        costs = [run.settings.cost(graph.n_nodes, graph.n_edges) for run in self.runs]
        drawing = map_cost(self.map_settings, graph.n_nodes, self.settings.fixed_dimension).seconds
        cost = Cost(sum(2 * each.seconds + drawing for each in costs), max(c.bytes for c in costs))
        if graph.n_nodes > MOST_NODES or cost.seconds > _MOST_SECONDS:
            raise InputError(
                f"A class page holds {len(self.runs)} runs, so it takes up to {MOST_NODES:,} nodes "
                f"and {_MOST_SECONDS // 60} minutes. This one has {graph.n_nodes:,} and would take "
                f"{cost}. Use a smaller graph or fewer epochs."
            )
        return cost
