"""One request on its way through the pool."""

from dataclasses import dataclass, field
from enum import IntEnum
from itertools import count
from threading import Event
from time import monotonic
from typing import Any, Literal

from sdne_core.errors import InputError, JobError
from sdne_core.jobs.demand import GraphSize
from sdne_core.jobs.requests import Request

_numbers = count()


class Lane(IntEnum):
    """Lower goes first. LONG jobs always leave one worker free for the short ones.

    EXTRA jobs are optional, and stop while a LIVE or QUICK job waits for a worker.
    IDLE jobs are those that nobody has asked for yet. They run only while no others do.
    """

    LIVE = 0
    QUICK = 1
    EXTRA = 2
    LONG = 3
    IDLE = 4


@dataclass(eq=False)
class Job:
    """Safe to read from any thread: `events` grows or is replaced, and `state` is set last.

    It is `ready` once its needs are done, and then has the `memory` that it is expected to take.
    """

    request: Request
    asked_lane: Lane
    visitor: str
    needs: "tuple[Job, ...]"
    state: Literal["queued", "running", "done", "failed", "stopped"] = "queued"
    events: list[Any] = field(default_factory=list)
    result: Any = None
    error: InputError | JobError | None = None
    graph_size: GraphSize | None = None
    memory: float = 0
    ready: bool = False
    interrupted: bool = False
    overran: bool = False
    short_of_memory: bool = False
    size: int = 0
    number: int = field(default_factory=lambda: next(_numbers))
    created: float = field(default_factory=monotonic)
    ended: Event = field(default_factory=Event)

    @property
    def lane(self) -> Lane:
        return max(self.asked_lane, Lane.LONG) if self.overran else self.asked_lane

    @property
    def active(self) -> bool:
        return self.state in ("queued", "running")

    @property
    def done(self) -> bool:
        return self.state == "done"

    @property
    def age(self) -> float:
        return monotonic() - self.created

    @property
    def needs_unfinished(self) -> bool:
        return not all(need.done for need in self.needs)

    def end(self, state: Literal["done", "failed", "stopped"]) -> None:
        self.state, self.needs = state, ()
        self.ended.set()
