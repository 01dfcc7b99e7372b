"""The pool's handle on one worker process."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, Literal

import psutil

import sdne_core
from sdne_core.machine import process_settings

# Idle threads sleep and do not spin, or two busy workers would slow each other many times over.
_ENVIRONMENT = {"OMP_WAIT_POLICY": "PASSIVE", "KMP_BLOCKTIME": "0", "OPENBLAS_THREAD_TIMEOUT": "4"}

WarmUp = Literal["training", "all"]


class WorkerProcess:
    """Calls `receive(self, kind, value, size)` from a thread of its own, last of all with "exit".

    It is a plain subprocess, since multiprocessing would run the dashboard's script again in it.
    """

    def __init__(
        self,
        folder: Path,
        warm_up: WarmUp,
        receive: Callable[["WorkerProcess", str, Any, int], None],
    ) -> None:
        self.ready = False
        home = str(Path(sdne_core.__file__).parents[1])
        path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), home]))
        self._process = subprocess.Popen(
            # -P: a stray numpy.py in the user's folder is not to be imported.
            [sys.executable, "-P", "-m", "sdne_core.jobs.worker", str(folder), warm_up],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ENVIRONMENT | process_settings() | dict(os.environ) | {"PYTHONPATH": path},
        )
        self.pid = self._process.pid
        self._usage = psutil.Process(self.pid)
        self.begin_job()
        threading.Thread(target=self._listen, args=(receive,), daemon=True).start()

    def begin_job(self) -> None:
        self.began, self._before = monotonic(), self._used()

    def job_seconds(self) -> float:
        """Of processor time, so that a job is not blamed for a busy machine."""
        return self._used()[0] - self._before[0]

    def job_bytes(self) -> float:
        return max(0, self._used()[1] - self._before[1])

    def _used(self) -> tuple[float, float]:
        with suppress(psutil.Error):
            return sum(self._usage.cpu_times()[:2]), self._usage.memory_info().rss
        return 0, 0

    def send(self, number: int, message: Any) -> None:
        assert self._process.stdin
        # A dead worker is noticed, and dealt with, by the listening thread.
        with suppress(OSError, ValueError):
            pickle.dump((number, message), self._process.stdin)
            self._process.stdin.flush()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def _listen(self, receive: Callable[["WorkerProcess", str, Any, int], None]) -> None:
        output = self._process.stdout
        assert output
        try:
            while size := int.from_bytes(output.read(8)):
                if len(message := output.read(size)) == size:
                    kind, value = pickle.loads(message)
                    receive(self, kind, value, size)
        finally:
            self.kill()
            receive(self, "exit", self._process.returncode, 0)
            with suppress(OSError), self._process:
                pass  # Leaving the block closes its pipes.
