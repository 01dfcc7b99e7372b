"""What idle workers prepare: a score along each slider, and the runs at the stops nearby."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sdne_core.evaluation.scores import SCORES
from sdne_core.figures.sliders import response_curve, stops_of
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Request
from sdne_core.settings.declaration import Slider
from sdne_ui.state.results import Jobs, Results, result

# Nothing is prepared for a run that takes longer than this, and no map that takes longer.
_MOST_SECONDS, _MOST_MAP_SECONDS = 2, 3
_MAPS_EACH_WAY = 3
_SECOND_SEED_EVERY = 4


@dataclass(frozen=True, eq=False)
class Stop:
    slider: str
    title: str
    distance: int
    run: Results


@dataclass(frozen=True)
class Responses:
    """`score` is the key of the score that the curves show."""

    run: Results
    sliders: tuple[Slider, ...]
    score: str

    @cached_property
    def stops(self) -> dict[str, list[Stop]]:
        """The run at each stop of each slider, the others held."""
        settings, stops = self.run.train.settings, {}
        for name in (slider.setting for slider in self.sliders):
            titles = stops_of(settings.specs()[name], now := settings.latest(name))
            stops[name] = [
                Stop(
                    name,
                    title,
                    abs(place - list(titles).index(now)),
                    self.run.with_settings(settings.restarted(**{name: value})),
                )
                for place, (value, title) in enumerate(titles.items())
            ]
        return stops

    @cached_property
    def reason_for_none(self) -> str:
        """Why there are no curves, if there are none."""
        settings = self.run.train.settings
        if self.run.cost.seconds > _MOST_SECONDS:
            return "A run takes too long here for the stops to be tried ahead."
        if settings != settings.restarted():
            return "This run was trained further, so it lies on no slider's curve."
        return ""

    @cached_property
    def curve_requests(self) -> list[Request]:
        """Nearest stops first, and the second seed last."""
        first = [self._scoring(stop.run) for stop in self._nearest_first]
        again = [request for name in self.stops for request in self._again[name] if request]
        return [*first, *again] if first else []

    @cached_property
    def prepared_stops(self) -> list[Stop]:
        near = [stop for stop in self._nearest_first if 0 < stop.distance <= _MAPS_EACH_WAY]
        return near if self.run.map_cost.seconds <= _MOST_MAP_SECONDS else []

    def wanted(self, lane: Lane | None, maps: bool) -> dict[Request, Lane | None]:
        stops = self.prepared_stops if maps else []
        requests = [*self.curve_requests, *(ask for stop in stops for ask in stop.run.lanes())]
        return dict.fromkeys(requests, lane)

    def curve(self, name: str, jobs: Jobs) -> dict[str, Any] | None:
        def value(request: Request | None) -> float | None:
            return ((request and result(jobs, request)) or {}).get(self.score)

        if self.reason_for_none:
            return None
        values = [value(self._scoring(stop.run)) for stop in self.stops[name]]
        return response_curve(SCORES[self.score], values, list(map(value, self._again[name])))

    def ready(self, jobs: Jobs) -> Iterator[Stop]:
        for stop in self.prepared_stops:
            if all(result(jobs, request) is not None for request in stop.run.lanes()):
                yield stop

    @cached_property
    def _nearest_first(self) -> list[Stop]:
        stops = (
            [] if self.reason_for_none else [stop for each in self.stops.values() for stop in each]
        )
        affordable = (stop for stop in stops if not stop.run.cost.is_long)
        return sorted(affordable, key=lambda stop: stop.distance)

    @cached_property
    def _again(self) -> dict[str, list[Request | None]]:
        """For some stops of each slider, the same score with the next seed."""
        seed = ((self.run.train.settings.random_state or 0) + 1) % 2**32

        def again(place: int, run: Results) -> Request | None:
            if place % _SECOND_SEED_EVERY != 1 or run.cost.is_long:
                return None
            return self._scoring(run.with_settings(run.train.settings.restarted(random_state=seed)))

        return {
            name: [again(place, stop.run) for place, stop in enumerate(stops)]
            for name, stops in self.stops.items()
        }

    def _scoring(self, run: Results) -> Request:
        return run.hidden[0] if self.score == "hidden_link_map" else run.scoring
