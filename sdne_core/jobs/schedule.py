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
    """The pool's state at one moment. `size` is its number of workers, without UMAP's.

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
        self._waiting = [
            job for job in queued if job.state == "queued" and not job.needs_unfinished
        ]
        self._most_long = max(1, size - 1) if shared else size
        if shared:
            for worker, job in self._running.items():
                job.overran = job.overran or worker.job_seconds() > OVERRUN_SECONDS

    def starts(self) -> dict[WorkerProcess, Job]:
        """By lane, then to the visitor with the fewest jobs running, then first come."""
        started = {}
        for worker in self._free:
            busy = Counter(job.visitor for job in self._running.values())
            own = [job for job in self._waiting if job.request.uses_umap == worker.umap]
            own.sort(key=lambda job: (job.lane, busy[job.visitor], job.number))
            if chosen := next(filter(self._may_start, own), None):
                self._waiting.remove(chosen)
                worker.begin_job()
                started[worker] = self._running[worker] = chosen
        return started

    def interruptions(self) -> dict[WorkerProcess, Job]:
        """Jobs to send back to the queue, for the sake of those that could not start."""
        running = {worker: job for worker, job in self._running.items() if job.active}
        if any(job.lane < Lane.IDLE for job in [*self._waiting, *running.values()]):
            yielding = [worker for worker, job in running.items() if job.lane == Lane.IDLE]
        else:
            yielding = []
        if any(job.lane <= Lane.QUICK for job in self._general(self._waiting)):
            general = [worker for worker in running if not worker.umap]
            yielding += [worker for worker in general if running[worker].lane == Lane.EXTRA]
            long = [worker for worker in general if running[worker].lane == Lane.LONG]
            # Those that have done least have least to lose.
            yielding += sorted(long, key=lambda worker: worker.began)[self._most_long :]
        return {worker: running[worker] for worker in yielding if not running[worker].interrupted}

    def _may_start(self, job: Job) -> bool:
        running = self._general(self._running.values())
        if job.lane == Lane.IDLE:
            others = [*self._waiting, *self._running.values()]
            if any(other.active and other.lane < Lane.IDLE for other in others):
                return False
        long = sum(other.lane >= Lane.LONG for other in running)
        if job.lane >= Lane.LONG and not job.request.uses_umap and long >= self._most_long:
            return False
        job.short_of_memory = not self._fits(job)
        return not job.short_of_memory

    def _fits(self, job: Job) -> bool:
        """Beside what the running jobs have yet to take. Alone, it has nothing to wait for."""
        large = {w: other for w, other in self._running.items() if other.memory > _SMALL_BYTES}
        if job.memory <= _SMALL_BYTES or not large:
            return True
        promised = sum(max(0, other.memory - w.job_bytes()) for w, other in large.items())
        return job.memory + promised <= machine.free_memory()

    @staticmethod
    def _general(jobs: Iterable[Job]) -> list[Job]:
        return [job for job in jobs if not job.request.uses_umap]
