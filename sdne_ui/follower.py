"""Following one run from its first step to its scored map."""

import time
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Draw, Loaded, Moment, Request, Score, Train
from sdne_core.models.steps import TRAINING, Step
from sdne_core.projection.layout import Layout, align
from sdne_core.settings.cost import Cost, map_cost, training_cost
from sdne_core.settings.maps import PROJECTIONS
from sdne_core.settings.sdne import SDNESettings
from sdne_ui.components.mount import pack_coords
from sdne_ui.live import waiting_text
from sdne_ui.playback import REPLAY_SPEED, Playback
from sdne_ui.server import hold


def lanes_for(draw: Draw, loaded: Loaded) -> tuple[Lane, Lane]:
    """For the training, and for the map and scores."""
    n, edges = loaded.graph.n_nodes, loaded.graph.n_edges
    long_training = training_cost(draw.train.settings, n, edges).is_long
    long_map = long_training or map_cost(draw.settings, n).is_long
    return Lane.LONG if long_training else Lane.LIVE, Lane.LONG if long_map else Lane.QUICK


def _takes(cost: Cost) -> str:
    return f" · takes {cost}" if cost.is_long else ""


@dataclass(frozen=True)
class Outline:
    """What is kept of a run to compare the next one with."""

    steps: list[Step] = field(default_factory=list)
    scores: dict[str, float] = field(default_factory=dict)


class Follower:
    """Holds the jobs that the playhead needs, and no others, so a paused run takes no worker."""

    def __init__(self, purpose: str, with_start: bool = True) -> None:
        self.purpose, self._with_start = purpose, with_start
        self.speed: float | None = None
        self.start_paused = False
        self.playback = Playback()
        self.draw: Draw | None = None
        self.previous = Outline()
        self.moments: list[Moment] = []
        self.index = 0
        self.coords: np.ndarray | None = None
        self.packed: str | None = None
        self._raw: np.ndarray | None = None
        self._jobs: dict[Request, Job] = {}
        self._carry_on = False

    def follow(self, draw: Draw, loaded: Loaded) -> None:
        """Turn to this run, if it is another one, and bring everything up to date."""
        if draw != self.draw:
            self._turn_to(draw)
        self._loaded = loaded
        self.update()

    def update(self) -> None:
        assert self.draw
        playback = self.playback
        self._catch_up()
        self._jobs = hold(self.purpose, self._wanted(), pause=not playback.playing)
        self._catch_up()
        frames = self._job(self.draw).events if self.at_end and self.draw in self._jobs else []
        if self.layout:
            self._show(self.layout.coords)
        elif frames:
            self._show(frames[-1].coords)
        else:
            earlier = (m.coords for m in reversed(self.moments[: self.index + 1]))
            self._show(next((coords for coords in earlier if coords is not None), self._raw))

    def carry_on(self) -> None:
        """The next run continues this one, so the playhead stays where it is."""
        self._carry_on = True

    def command(self, event: dict[str, Any]) -> None:
        if event["do"] == "seek":
            self.playback.seek(int(event["to"]))
            self.playback.playing = self.trained and int(event["to"]) >= len(self.moments) - 1
        elif event["do"] == "restart":
            self.playback = Playback(self.speed or REPLAY_SPEED, not self.start_paused)
        else:
            self.playback.playing = event["do"] == "play"

    def set_speed(self, speed: float | None) -> None:
        self.speed = self.playback.speed = speed

    @property
    def train(self) -> Train:
        assert self.draw
        return self.draw.train

    @property
    def trained(self) -> bool:
        return self._result(self.train) is not None

    @property
    def at_end(self) -> bool:
        return self.trained and self.index >= len(self.moments) - 1

    @property
    def last_index(self) -> int:
        """Of the whole recording, as far as that can be known yet."""
        last = self.moments[-1].step if self.moments else Step(0, 0)
        return len(self.moments) - 1 + (0 if self.trained else last.epochs - last.epoch)

    @property
    def busy(self) -> bool:
        moving = self.playback.playing and not self.at_end and not self.failure
        return moving or any(job.active for job in self._jobs.values())

    @property
    def failure(self) -> Job | None:
        return next((job for job in self._jobs.values() if job.error), None)

    @property
    def steps(self) -> list[Step]:
        return [moment.step for moment in self.moments[: self.index + 1]]

    @property
    def epoch(self) -> int:
        steps = self.steps
        return steps[-1].epoch if steps and steps[-1].phase == TRAINING else 0

    @property
    def layout(self) -> Layout | None:
        return self._result(self.draw) if self.at_end else None

    @property
    def stop_reason(self) -> str | None:
        return self._result(self.train).stop_reason if self.at_end else None

    @property
    def scores(self) -> dict[str, float]:
        """Those known at the playhead."""
        steps = self.steps
        measures = steps[-1].measures if steps else {}
        assert self.draw
        return measures | (self._scores_of(self.draw) if self.at_end else {})

    @property
    def start_scores(self) -> dict[str, float]:
        first = next((m.step for m in self.moments if m.step.phase == TRAINING), None)
        return (first.measures if first else {}) | self._scores_of(self._start)

    @property
    def status(self) -> str:
        assert self.draw
        name, graph = PROJECTIONS[self.draw.settings.projection], self._loaded.graph
        if self.layout:
            return f"{name} of the trained embedding"
        if self.failure:
            return "Failed"
        if self.at_end and self.draw in self._jobs:
            job = self._job(self.draw)
            share = f" {job.events[-1].done:.0%}" if job.events and job.events[-1].done else "…"
            takes = _takes(map_cost(self.draw.settings, graph.n_nodes))
            return waiting_text(job, f"Drawing {name}{share}{takes}")
        text = "Starting…"
        if steps := self.steps:
            phase = "Epoch" if steps[-1].phase == TRAINING else f"Start: {steps[-1].phase}, step"
            text = f"{phase} {steps[-1].epoch} of {steps[-1].epochs} · PCA"
        if not self.playback.playing:
            return f"Paused · {text}"
        if not self.trained:
            text += _takes(training_cost(self.train.settings, graph.n_nodes, graph.n_edges))
        return waiting_text(self._job(self.train), text)

    @property
    def map_note(self) -> str:
        if self.layout:
            return " ".join(self.layout.notes)
        sample, n = self._loaded.sample, self._loaded.graph.n_nodes
        if sample is None or self.coords is None or len(self.coords) == n:
            return ""
        return (
            f"{len(sample):,} of {n:,} nodes, sampled by class and degree, until the map is done."
        )

    def _turn_to(self, draw: Draw) -> None:
        same_graph = self.draw is not None and draw.train.load == self.train.load
        if not same_graph:
            self.previous, self.coords, self.packed, self._raw = Outline(), None, None, None
        elif self.layout:
            self.previous = Outline(self.steps, self.scores)
        if self._carry_on:
            self.moments = self.moments[: self.index + 1]
            self.playback = Playback(self.speed, self.playback.playing, self.index)
        elif self.draw is None or draw.train != self.train:
            self.moments, self.index = [], 0
            self.playback = Playback(self.speed, not self.start_paused)
        self.draw, self._carry_on = draw, False

    def _catch_up(self) -> None:
        if job := self._jobs.get(self.train):
            # Read in this order: once the job is done, its events are all there.
            done, events = job.done, list(job.events)
            # A resumed job sends its earlier steps again, and for a moment has fewer.
            if done or len(events) >= len(self.moments):
                self.moments = events
        self.index = self.playback.advance(len(self.moments), time.monotonic())

    def _wanted(self) -> dict[Request, Lane]:
        assert self.draw
        playback, start = self.playback, self._start
        training, drawing = lanes_for(self.draw, self._loaded)
        wanted: dict[Request, Lane] = {}
        if playback.needs_more(len(self.moments)):
            wanted[self.train] = training
        if playback.playing and (self.at_end or playback.speed is None):
            wanted |= {self.draw: drawing, Score(self.train): drawing}
        if start and self.layout:
            wanted[Score(start.train)] = Lane.IDLE
            if drawing != Lane.LONG:
                wanted[start] = Lane.IDLE
        # What is finished takes no worker, and stays on show through a pause.
        useful = [self.train, self.draw, Score(self.train)]
        useful += [start, Score(start.train)] if start else []
        return {ask: Lane.IDLE for ask in useful if self._result(ask) is not None} | wanted

    @property
    def _start(self) -> Draw | None:
        """The same map of the untrained model."""
        assert self.draw
        settings = self.train.settings
        if not self._with_start or not isinstance(settings, SDNESettings):
            return None
        return replace(self.draw, train=replace(self.train, settings=settings.untrained()))

    def _scores_of(self, draw: Draw | None) -> dict[str, float]:
        if draw is None:
            return {}
        layout = self._result(draw)
        return (self._result(Score(draw.train)) or {}) | (layout.scores() if layout else {})

    def _job(self, request: Request) -> Job:
        return self._jobs[request]

    def _result(self, request: Request | None) -> Any:
        job = self._jobs.get(request) if request else None
        return job.result if job and job.done else None

    def _show(self, raw: np.ndarray | None) -> None:
        if raw is not None and raw is not self._raw:
            self.coords = align(raw.astype(np.float32), self.coords, self._loaded.sample)
            self.packed, self._raw = pack_coords(self.coords), raw
