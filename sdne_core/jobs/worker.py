"""A worker process: `python -m sdne_core.jobs.worker FOLDER WARM_UP`.

It takes (number, request) and (number, "stop" | "pause") on standard input, and sends (kind, value)
on standard output. It ends when its input closes, so it cannot outlive the pool.
"""

import gc
import os
import pickle
import re
import signal
import sys
import threading
import traceback
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from sdne_core.errors import InputError, JobError
from sdne_core.machine import IMPORT_GC_THRESHOLD


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The server is one thread among the workers' many, and every visitor waits for it.
    if hasattr(os, "nice"):
        os.nice(7)
    # Whatever a library prints must not land among the messages.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    usual = gc.get_threshold()
    gc.set_threshold(IMPORT_GC_THRESHOLD)
    from sdne_core.jobs.store import Store
    from sdne_core.jobs.tasks import answer
    from sdne_core.jobs.workspace import Stopped, Workspace

    requests: SimpleQueue[tuple[int, Any]] = SimpleQueue()
    orders: dict[int, str] = {}
    threading.Thread(target=_listen, args=(requests, orders), daemon=True).start()
    _warm(sys.argv[2])
    gc.freeze()
    gc.set_threshold(*usual)
    _send(output, "ready", None)

    space = Workspace(Store(Path(sys.argv[1])))
    while True:
        number, request = requests.get()

        def report(event: Any, number: int = number) -> None:
            _send(output, "event", event)
            if number in orders:
                raise Stopped(paused=orders[number] == "pause")

        try:
            _send(output, "result", answer(request, space, report))
        except Stopped:
            _send(output, "stopped", None)
        except InputError as error:
            _send(output, "error", error)
        except Exception as error:
            traceback.print_exc()
            _send(output, "error", _explained(error))
        orders.pop(number, None)


def _explained(error: Exception) -> InputError | JobError:
    # torch reports a failed allocation as a RuntimeError.
    if isinstance(error, MemoryError) or re.search("allocate memory|out of memory", str(error)):
        return InputError("It ran out of memory. Try a smaller graph or dimension.")
    return JobError(
        f"This is a fault in SDNE Explorer, and not in your graph or settings: {error!r:.200}. "
        "The terminal has the details for a bug report."
    )


def _listen(requests: SimpleQueue[tuple[int, Any]], orders: dict[int, str]) -> None:
    try:
        while True:
            number, message = pickle.load(sys.stdin.buffer)
            if isinstance(message, str):
                orders[number] = message
            else:
                requests.put((number, message))
    finally:
        os._exit(0)


def _send(output: BinaryIO, kind: str, value: Any) -> None:
    message = pickle.dumps((kind, value), protocol=5)
    try:
        output.write(len(message).to_bytes(8))
        output.write(message)
        output.flush()
    except BrokenPipeError:
        os._exit(0)


def _warm(part: str) -> None:
    """Run things once on a toy graph, so that no slider waits for an import or a compile.

    The first worker only prepares "training", while the second begins with the map and the scores.
    At a first start they so compile side by side, and then load each other's kernels from disk.
    """
    from sdne_core.datasets import load_dataset
    from sdne_core.evaluation.quick import quick_scores
    from sdne_core.models.training import train
    from sdne_core.pipeline.stages import draw
    from sdne_core.settings.baselines import CleoraSettings
    from sdne_core.settings.maps import MapSettings
    from sdne_core.settings.sdne import SDNESettings

    graph = load_dataset("planted", size=600)
    if part != "training":
        model = train(graph, CleoraSettings(rounds=1, dimension=8))
        draw(graph, model.embedding_, MapSettings(), 0, lambda frame: None)
        quick_scores(model, graph)
    train(graph, SDNESettings(epochs=1))


if __name__ == "__main__":
    main()
