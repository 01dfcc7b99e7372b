"""Following one run from its first step to its scored map."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Moment, Request
from sdne_core.models.steps import TRAINING, Step
from sdne_core.projection.layout import Layout
from sdne_core.settings.base import NetworkSettings
from sdne_core.settings.cost import Cost
from sdne_core.settings.maps import PROJECTIONS
from sdne_ui.state.playback import REPLAY_SPEED, Playback
from sdne_ui.state.results import Jobs, Results, result


class Hold(Protocol):
    def __call__(
        self, purpose: str, wanted: Mapping[Any, Lane | None], pause: bool = False
    ) -> dict[Request, Job]:
        """This tab's jobs for one purpose. Those that it had for it before are let go."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One run at one step. Whatever is not known for that step is left out.

    `status` says what the run is doing, unless the job `awaited` has not started yet. `scoring`
    says whether more of its own scores are on their way, and `busy` whether anything is.
    """

    steps: list[Step]
    coords: np.ndarray | None
    note: str
    layout: Layout | None
    scores: dict[str, float]
    previous_steps: list[Step]
    previous_scores: dict[str, float]
    control_scores: dict[str, dict[str, float]]
    stop_reason: str | None
    trained: bool
    at_end: bool
    last_index: int
    status: str
    awaited: Job | None
    failure: Job | None
    busy: bool
    scoring: bool


class RunTracker:
    """Holds the jobs that the playhead needs, and no others, so a paused run takes no worker."""

    shown: Snapshot

    def __init__(self, hold: Hold) -> None:
        self._hold = hold
        self.speed = self._usual_speed = 0.0
        self.start_paused = False
        self.playback = Playback()
        self.index = 0
        self._run: Results | None = None
        self._moments: list[Moment] = []
        self._jobs: Jobs = {}

    def follow(
        self,
        run: Results,
        previous: Results | None,
        controls: Mapping[str, Results],
        speed: float = 0,
    ) -> Snapshot:
        """Turn to this run, if it is another one. `controls` are its network with no training.

        A page's own `speed` takes the place of the chosen one.
        """
        self._usual_speed = speed or self.speed
        if self._run is None or run.train != self._run.train:
            self._turn_to(run)
        self._run, self._previous, self._controls = run, previous, controls
        return self.update()

    def update(self) -> Snapshot:
        assert self._run
        self._catch_up()
        self._jobs = self._hold("run", self._wanted(self._run), pause=not self.playback.playing)
        self._catch_up()
        self.shown = self._snapshot(self._run)
        return self.shown

    def command(self, event: dict[str, Any]) -> None:
        if event["do"] == "seek":
            self.playback.seek(int(event["to"]))
            self.playback.playing = self._trained and int(event["to"]) >= len(self._moments) - 1
        elif event["do"] == "restart":
            self.playback = Playback(self._usual_speed or REPLAY_SPEED, not self.start_paused)
        else:
            self.playback.playing = event["do"] == "play"

    def set_speed(self, speed: float) -> None:
        self.speed = self._usual_speed = self.playback.speed = speed

    @property
    def epoch(self) -> int:
        step = self._moments[self.index].step if self._moments else None
        return step.epoch if step and step.phase == TRAINING else 0

    @property
    def _trained(self) -> bool:
        return self._run is not None and result(self._jobs, self._run.train) is not None

    @property
    def _at_end(self) -> bool:
        return self._trained and self.index >= len(self._moments) - 1

    def _turn_to(self, run: Results) -> None:
        """If the new run goes on from the step on show, the playhead stays where it is."""
        old, new = self._run and self._run.train, run.train.settings
        if (
            old
            and old.load == run.train.load
            and isinstance(new, NetworkSettings)
            and new.continues(old.settings, self.epoch)
        ):
            self._moments = self._moments[: self.index + 1]
            self.playback = Playback(self._usual_speed, self.playback.playing, self.index)
        else:
            self._moments, self.index = [], 0
            self.playback = Playback(self._usual_speed, not self.start_paused)

    def _catch_up(self) -> None:
        if self._run and (job := self._jobs.get(self._run.train)):
            # Read in this order: once the job is done, its events are all there.
            done, events = job.done, list(job.events)
            # A resumed job sends its earlier steps again, and for a moment has fewer.
            if done or len(events) >= len(self._moments):
                self._moments = events
        self.index = self.playback.advance(len(self._moments), time.monotonic())

    def _wanted(self, run: Results) -> dict[Request, Lane | None]:
        """What is finished takes no worker, so it is kept even while nothing is started."""
        playback, drawn = self.playback, run.layout(self._jobs) is not None
        extras = self._previous.extras() if self._previous else {}
        for control in self._controls.values():
            extras |= control.control_extras()
        wanted = extras if drawn else dict.fromkeys(extras)
        lanes = run.lanes()
        if not (playback.playing and (self._at_end or not playback.speed)):
            more = playback.needs_more(len(self._moments))
            lanes = dict.fromkeys(lanes) | {run.train: lanes[run.train] if more else None}
        elif not drawn:  # The second fit would compete with the map for the cores.
            lanes |= dict.fromkeys(run.hidden)
        return wanted | lanes

    def _snapshot(self, run: Results) -> Snapshot:
        jobs, at_end, previous = self._jobs, self._at_end, self._previous
        moments = self._moments[: self.index + 1]
        steps = [moment.step for moment in moments]
        layout = run.layout(jobs) if at_end else None
        failure = next((jobs[ask] for ask in run.lanes() if ask in jobs and jobs[ask].error), None)
        last = self._moments[-1].step if self._moments else Step(0, 0)
        coords, note = self._picture(run, moments, layout)
        status, awaited = ("Failed", None) if failure else self._status(run, steps, layout)
        moving = self.playback.playing and not at_end and not failure
        # The jobs that follow the map are only asked for at the update after it.
        following = layout is not None and any(ask not in jobs for ask in self._startable(run))
        own = [
            ask for ask, lane in run.lanes().items() if at_end and lane is not None and not failure
        ]
        return Snapshot(
            steps=steps,
            coords=coords,
            note=note,
            layout=layout,
            scores=(steps[-1].measures if steps else {}) | (run.scores(jobs) if at_end else {}),
            previous_steps=previous.steps(jobs) if previous else [],
            previous_scores=previous.scores(jobs) if previous and at_end else {},
            control_scores={name: each.scores(jobs) for name, each in self._controls.items()},
            stop_reason=result(jobs, run.train).stop_reason if at_end else None,
            trained=self._trained,
            at_end=at_end,
            last_index=len(self._moments) - 1 + (0 if self._trained else last.epochs - last.epoch),
            status=status,
            awaited=awaited,
            failure=failure,
            scoring=moving or any(ask not in jobs or jobs[ask].active for ask in own),
            busy=moving or following or any(job.active for job in jobs.values()),
        )

    def _startable(self, run: Results) -> list[Request]:
        return [request for request, lane in self._wanted(run).items() if lane is not None]

    def _picture(
        self, run: Results, moments: list[Moment], layout: Layout | None
    ) -> tuple[np.ndarray | None, str]:
        if layout:
            return layout.coords, " ".join(layout.notes)
        drawing = self._jobs.get(run.draw) if self._at_end else None
        frames = [event.coords for event in [*moments, *(drawing.events if drawing else ())]]
        coords = next((frame for frame in reversed(frames) if frame is not None), None)
        n = run.loaded.graph.n_nodes
        if coords is None:
            before = self._previous and self._previous.layout(self._jobs)
            if before:
                return before.coords, "The previous run's map, until this one has its own."
            return None, "There is no map of this step." * bool(moments)
        sampled = (
            f"{len(coords):,} of {n:,} nodes, sampled by class and degree, until the map is done."
        )
        return coords, sampled * (len(coords) < n)

    def _status(
        self, run: Results, steps: list[Step], layout: Layout | None
    ) -> tuple[str, Job | None]:
        name = PROJECTIONS[run.draw.settings.projection]
        if layout:
            return f"{name} of the trained embedding", None
        if self._at_end and (job := self._jobs.get(run.draw)):
            share = f" {job.events[-1].done:.0%}" if job.events and job.events[-1].done else "…"
            return f"Drawing {name}{share}{_takes(run.map_cost)}", job
        text = "Starting…"
        if steps:
            step, network = steps[-1], run.train.settings.method.resumes
            phase = "Epoch" if network else "Step"
            phase = phase if step.phase == TRAINING else f"Start: {step.phase}, step"
            framed = any(moment.coords is not None for moment in self._moments[: len(steps)])
            text = f"{phase} {step.epoch} of {step.epochs}{' · PCA' * framed}"
        if not self.playback.playing:
            return f"Paused · {text}", None
        return text + _takes(run.cost) * (not self._trained), self._jobs.get(run.train)


def _takes(cost: Cost) -> str:
    return f" · takes {cost}" if cost.is_long else ""
