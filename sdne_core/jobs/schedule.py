"""Which waiting job starts next, and which running jobs give way."""

from collections import Counter
from collections.abc import Iterable, Mapping

from sdne_core import machine
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.process import WorkerProcess

# The processor time after which a job counts as long, whatever was expected of it.
OVERRUN_SECONDS = 4
# Less than this is not worth waiting for.
_SMALL_BYTES = 200_000_000


class Schedule:
    """The pool's state at one moment. `size` is its number of workers.

    Unless it is `shared` between visitors, the jobs only wait for a worker and for memory.
    """

    def __init__(
        self,
        workers: Mapping[WorkerProcess, Job | None],
        queued: Iterable[Job],
        size: int,
        shared: bool,
    ) -> None:
        self._running = {worker: job for worker, job in workers.items() if job}
        self._free = [worker for worker, job in workers.items() if worker.ready and not job]
        self._waiting = [job for job in queued if job.state == "queued" and job.ready]
        self._size, self._shared = size, shared
        for worker, job in self._running.items():
            job.overran = shared and (job.overran or worker.job_seconds() > OVERRUN_SECONDS)
        active = [job for job in (*self._waiting, *self._running.values()) if job.active]
        self._first_lane = min((job.lane for job in active), default=Lane.IDLE)
        self._crowded = len({job.visitor for job in active if job.lane <= Lane.QUICK}) > size

    def starts(self) -> dict[WorkerProcess, Job]:
        """By lane, then to the visitor with the fewest jobs running, then first come."""
        started = {}
        for worker in self._free:
            busy = Counter(job.visitor for job in self._running.values())
            lanes = self._open_lanes()
            own = [job for job in self._waiting if job.lane in lanes]
            own.sort(key=lambda job: (job.lane, busy[job.visitor], job.number))
            if chosen := next(filter(self._fits, own), None):
                self._waiting.remove(chosen)
                worker.begin_job()
                started[worker] = self._running[worker] = chosen
        return started

    def interruptions(self) -> dict[WorkerProcess, Job]:
        """Jobs to send back to the queue, for the sake of those that could not start."""
        running = {worker: job for worker, job in self._running.items() if job.active}
        yielding = [w for w, job in running.items() if job.lane == Lane.IDLE > self._first_lane]
        if self._is_pressed():
            yielding += [worker for worker in running if running[worker].lane == Lane.EXTRA]
            long = [worker for worker in running if running[worker].lane == Lane.LONG]
            # Those that began last have least to lose.
            yielding += sorted(long, key=lambda worker: worker.began)[self._most_long :]
        return {worker: running[worker] for worker in yielding if not running[worker].interrupted}

    @property
    def _most_long(self) -> int:
        return max(1, self._size - self._shared)

    def _is_pressed(self) -> bool:
        return any(job.lane <= Lane.QUICK for job in self._waiting)

    def _open_lanes(self) -> set[Lane]:
        running = Counter(job.lane for job in self._running.values())
        long_may_start = running[Lane.LONG] + running[Lane.IDLE] < self._most_long
        is_open = {
            Lane.LIVE: True,
            # In a crowd, two workers and most of the cores are kept for the sliders' first steps.
            Lane.QUICK: not self._crowded or running[Lane.QUICK] < max(1, self._size - 2),
            Lane.EXTRA: not (self._crowded or self._is_pressed()),
            Lane.LONG: long_may_start,
            Lane.IDLE: long_may_start,
        }
        return {lane for lane in Lane if is_open[lane]}

    def _fits(self, job: Job) -> bool:
        """Beside what the running jobs have yet to take. Alone, it has nothing to wait for."""
        large = {w: other for w, other in self._running.items() if other.memory > _SMALL_BYTES}
        promised = sum(max(0, other.memory - w.job_bytes()) for w, other in large.items())
        may_wait = bool(large) and job.memory > _SMALL_BYTES
        job.short_of_memory = may_wait and job.memory + promised > machine.free_memory()
        return not job.short_of_memory
