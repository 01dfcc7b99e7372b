"""A bounded pool of warmed workers, shared fairly between visitors."""

import atexit
import threading
from collections.abc import Iterable, Mapping
from operator import attrgetter
from time import monotonic
from typing import Any, Self

from sdne_core.errors import JobError
from sdne_core.jobs.demand import memory_needed, too_long
from sdne_core.jobs.folder import PoolFolder
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.process import WarmUp, WorkerProcess
from sdne_core.jobs.requests import Loaded, Request
from sdne_core.jobs.schedule import Schedule
from sdne_core.machine import core_count
from sdne_core.projection.layout import Frame

_CACHE_BYTES = 150_000_000
_CACHE_JOBS = 2_000
# How long a stopped job may take to notice before its worker is replaced.
_PATIENCE_SECONDS, _LONG_PATIENCE_SECONDS = 5, 30
_MOST_FAILED_STARTS = 3
# How often the running jobs are checked for having overrun.
_CHECK_SECONDS = 0.25

Holder = tuple[str, str]
"""A visitor, and what that visitor wants these jobs for."""


class Pool:
    """A job runs for as long as somebody holds it, and its answer is then cached.

    A pool that is not `shared` serves one command, and so has no priorities and no limit of time.
    """

    def __init__(self, workers: int | None = None, shared: bool = True) -> None:
        self.size = workers or min(max(3, core_count()), 6)
        self._shared, self._dispatched = shared, 0.0
        self._folder = PoolFolder()
        self.folder = self._folder.path
        self._lock = threading.Condition()
        self._jobs: dict[str, Job] = {}
        self._held: dict[Holder, dict[Job, Lane]] = {}
        self._workers: dict[WorkerProcess, Job | None] = {}
        self._closed, self._all_wanted, self._failed_starts = False, False, 0
        atexit.register(self.close)
        with self._lock:
            self._dispatch()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def hold(
        self, holder: Holder, wanted: Mapping[Any, Lane | None], pause: bool = False
    ) -> dict[Request, Job]:
        """Make these the holder's jobs. Its others stop, unless somebody else holds them too.

        A request with no lane is never started, and is left out unless it has been answered.
        With `pause`, training that stops keeps its place for when it is next asked for.
        """
        with self._lock:
            held = {
                self._job(request, holder[0]): Lane.IDLE if lane is None else lane
                for request, lane in wanted.items()
                if lane is not None or ((job := self._jobs.get(request.key)) and job.done)
            }
            if held != self._held.get(holder, {}):
                self._held[holder] = held
                if not held:
                    del self._held[holder]
                self._drop_unheld(pause)
                self._dispatch()
            return {job.request: job for job in held}

    def release(self, holders: Iterable[Holder], pause: bool = False) -> None:
        for holder in holders:
            self.hold(holder, {}, pause)

    def urgency(self, holders: Iterable[Holder]) -> Lane:
        """The first lane among these holders' unfinished jobs."""
        with self._lock:
            wishes = [wish for holder in holders for wish in self._held.get(holder, {}).items()]
        return min((max(lane, job.lane) for job, lane in wishes if job.active), default=Lane.IDLE)

    def answer(self, visitor: str, request: Request, lane: Lane = Lane.QUICK) -> Any:
        """Wait for one answer."""
        holder = (visitor, f"answer-{threading.get_ident()}")
        job = self.hold(holder, {request: lane})[request]
        try:
            job.ended.wait()
        finally:
            self.release([holder])
        if not job.done:
            raise job.error or JobError("The job was stopped. Try again.")
        return job.result

    def forget_failures(self) -> None:
        """Whoever next asks for a job that failed gets a new attempt."""
        with self._lock:
            self._jobs = {key: job for key, job in self._jobs.items() if not job.error}
            self._failed_starts = 0

    def wait(self, seconds: float) -> None:
        """Until any job ends, or for this long."""
        with self._lock:
            self._lock.wait(seconds)

    def is_warm(self) -> bool:
        return any(worker.ready for worker in list(self._workers))

    def running(self) -> dict[int, Job]:
        """The job of each busy worker, by process id."""
        with self._lock:
            return {worker.pid: job for worker, job in self._workers.items() if job}

    def close(self) -> None:
        with self._lock:
            self._closed, workers = True, list(self._workers)
        for worker in workers:
            worker.kill()
        self._folder.remove()
        atexit.unregister(self.close)

    def _job(self, request: Request, visitor: str) -> Job:
        job = self._jobs.pop(request.key, None)
        if job is None:
            needs = tuple(self._job(need, visitor) for need in request.needs)
            job = Job(request, Lane.IDLE, visitor, needs)
        self._jobs[request.key] = job  # The dictionary's order is that of last use.
        return job

    def _drop_unheld(self, pause: bool = False) -> None:
        """Also gives each held job the most urgent lane of all who wait for it."""
        held: set[Job] = set()
        wishes = [wish for jobs in self._held.values() for wish in jobs.items()]
        for first, lane in sorted(wishes, key=lambda wish: wish[1]):
            reached = [first]
            while reached:
                if (job := reached.pop()) not in held:
                    held.add(job)
                    job.asked_lane = lane
                    reached += job.needs
        unheld = [job for job in self._jobs.values() if job not in held]
        cached = [job for job in unheld if job.done]
        size, count = sum(job.size for job in cached), len(cached)
        for job in unheld:
            if job.done:
                if size <= _CACHE_BYTES and count <= _CACHE_JOBS:
                    continue
                size, count = size - job.size, count - 1
            elif job.active:
                self._stop(job, pause)
            del self._jobs[job.request.key]

    def _stop(self, job: Job, pause: bool) -> None:
        job.end("stopped")
        for worker in [worker for worker, its in self._workers.items() if its is job]:
            worker.send(job.number, "pause" if pause else "stop")
            patience = _LONG_PATIENCE_SECONDS if pause else _PATIENCE_SECONDS
            timer = threading.Timer(patience, self._kill_if_stuck, (worker, job))
            timer.daemon = True
            timer.start()

    def _kill_if_stuck(self, worker: WorkerProcess, job: Job) -> None:
        with self._lock:
            if self._workers.get(worker) is job:
                worker.ready = False
                worker.kill()

    def _receive(self, worker: WorkerProcess, kind: str, value: Any, size: int) -> None:
        with self._lock:
            job = self._workers[worker]
            if kind == "event":
                assert job
                if isinstance(value, Frame):  # Only the newest is ever drawn.
                    job.events[:] = [value]
                elif value is not None:  # None only gives the job a chance to be stopped.
                    job.events.append(value)
                    job.size += size
                if job.lane < Lane.IDLE and monotonic() > self._dispatched + _CHECK_SECONDS:
                    self._dispatch()
                return
            self._workers[worker] = None
            if kind == "ready":
                worker.ready, self._failed_starts = True, 0
            elif kind == "exit":
                del self._workers[worker]
                self._failed_starts += not worker.ready and job is None
                value = JobError(
                    f"The worker process ended (code {value}), perhaps for lack of memory. It has "
                    "been replaced. Try again, or try a smaller graph or dimension."
                )
            if job and job.active and kind == "stopped":
                job.state, job.events, job.size, job.interrupted = "queued", [], 0, False
            elif job and job.active:
                job.size += size
                job.result, job.error = (value, None) if kind == "result" else (None, value)
                if isinstance(value, Loaded):
                    job.graph_size = (value.graph.n_nodes, value.graph.n_edges)
                job.end("done" if kind == "result" else "failed")
            self._dispatch()
            self._lock.notify_all()

    def _dispatch(self) -> None:
        self._dispatched = monotonic()
        queued = [job for job in self._jobs.values() if job.state == "queued"]
        running = [job for job in self._workers.values() if job and job.active]
        # Idle jobs wait for all others.
        if any(job.asked_lane < Lane.IDLE for job in (*running, *queued)):
            queued = [job for job in queued if job.asked_lane < Lane.IDLE]
        broken = self._closed or self._failed_starts >= _MOST_FAILED_STARTS
        for job in sorted(queued, key=attrgetter("number")):
            if broken:
                job.error = JobError("No worker could start. The terminal shows why.")
            elif not job.ready:
                self._check_needs(job)
            if job.error:
                job.end("failed")
        if broken:
            return
        schedule = Schedule(self._workers, queued, self.size, self._shared)
        for worker, job in schedule.starts().items():
            job.state, self._workers[worker] = "running", job
            worker.send(job.number, job.request)
        for worker, job in schedule.interruptions().items():
            job.interrupted = True
            worker.send(job.number, "pause")
        self._start_workers()

    def _check_needs(self, job: Job) -> None:
        job.error = next((need.error for need in job.needs if need.error), None)
        if not job.needs_unfinished:
            size = job.graph_size = next((n.graph_size for n in job.needs if n.graph_size), None)
            job.memory, job.ready = memory_needed(job.request, size), True
            job.error = too_long(job.request, size) if self._shared else None

    def _start_workers(self) -> None:
        """Two start at once. The others would slow the first map, so they wait until they are of
        use, and then load what the first two compiled.
        """
        running = [job for job in self._workers.values() if job]
        waiting = any(job.state == "queued" and job.ready for job in self._jobs.values())
        warm = sum(worker.ready for worker in self._workers) >= 2
        self._all_wanted |= warm and (waiting or any(job.lane >= Lane.LONG for job in running))
        for place in range(
            len(self._workers), self.size if self._all_wanted else min(2, self.size)
        ):
            kind: WarmUp = "all" if place else "training"
            self._workers[WorkerProcess(self._folder.store, kind, self._receive)] = None
