"""The jobs that make up one run, how urgent each is, and what they have found so far."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sdne_core.evaluation.scores import SCORES
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import (
    Draw,
    HiddenLinkScores,
    Loaded,
    QuickScores,
    Request,
    ScoreEpochs,
    Train,
)
from sdne_core.models.steps import Step
from sdne_core.projection.layout import Layout
from sdne_core.settings.base import ModelSettings, NetworkSettings
from sdne_core.settings.cost import Cost, map_cost

Jobs = Mapping[Request, Job]


def result(jobs: Jobs, request: Request) -> Any:
    job = jobs.get(request)
    return job.result if job and job.done else None


def lane_for(cost: Cost, if_short: Lane) -> Lane:
    return Lane.LONG if cost.is_long else if_short


@dataclass(frozen=True)
class Results:
    """A long run makes its second fit, for hidden links, only if that is `asked` for."""

    draw: Draw
    loaded: Loaded
    asked: bool = False

    @property
    def train(self) -> Train:
        return self.draw.train

    @cached_property
    def cost(self) -> Cost:
        return self.train.settings.cost(self.loaded.graph.n_nodes, self.loaded.graph.n_edges)

    @cached_property
    def map_cost(self) -> Cost:
        dimension = self.train.settings.fixed_dimension
        return map_cost(self.draw.settings, self.loaded.graph.n_nodes, dimension)

    @cached_property
    def hidden(self) -> list[Request]:
        """The request for the hidden links' score, where there is such a score."""
        applies = SCORES["hidden_link_map"].applies(self.train.settings.method)
        return [HiddenLinkScores(self.train.load, self.train.settings)] * applies

    @cached_property
    def scoring(self) -> QuickScores:
        return QuickScores(self.train)

    @cached_property
    def learning(self) -> list[Request]:
        """The request for the scores along the epochs, where a replay can find them."""
        settings = self.train.settings
        if isinstance(settings, NetworkSettings) and settings.method.decodes and self.train.replays:
            return [ScoreEpochs(self.train.load, settings)]
        return []

    def with_settings(self, settings: ModelSettings) -> "Results":
        return replace(self, draw=replace(self.draw, train=replace(self.train, settings=settings)))

    def lanes(self) -> dict[Request, Lane | None]:
        scoring = lane_for(self.cost, Lane.QUICK)
        second_fit = (
            lane_for(self.cost, Lane.EXTRA) if self.asked or not self.cost.is_long else None
        )
        return {
            self.train: lane_for(self.cost, Lane.LIVE),
            self.draw: lane_for(self.map_cost, scoring),
            self.scoring: scoring,
            **dict.fromkeys(self.hidden, second_fit),
        }

    def extras(self) -> dict[Request, Lane | None]:
        """For a run that is only compared with. Its long jobs are used if done, and not started."""
        short = (Lane.LIVE, Lane.QUICK, Lane.EXTRA)
        return {
            request: Lane.EXTRA if own in short else None for request, own in self.lanes().items()
        }

    def control_extras(self) -> dict[Request, Lane | None]:
        """For an untrained network, which is scored and never drawn."""
        return {request: lane for request, lane in self.extras().items() if request != self.draw}

    def layout(self, jobs: Jobs) -> Layout | None:
        return result(jobs, self.draw)

    def steps(self, jobs: Jobs) -> list[Step]:
        done = result(jobs, self.train) is not None
        return [moment.step for moment in jobs[self.train].events] if done else []

    def scores(self, jobs: Jobs) -> dict[str, float]:
        """Those of the finished run."""
        steps, layout = self.steps(jobs), self.layout(jobs)
        scores = (steps[-1].measures if steps else {}) | (layout.scores() if layout else {})
        for request in (self.scoring, *self.hidden):
            scores |= result(jobs, request) or {}
        return scores
