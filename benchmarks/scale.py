"""How reading and training grow with the graph."""

import time
from itertools import pairwise
from statistics import median
from typing import Any

from benchmarks.tables import at_most, graph, in_own_process, markdown, peak_gigabytes, timed


def _read() -> tuple[float, float]:
    return timed(graph, "notredame")[0], peak_gigabytes()


def _train(name: str) -> tuple[float, float, float]:
    """Seconds for the fit and for an epoch, and the process's peak memory."""
    from sdne_core import SDNE

    model, data = SDNE(), graph(name)
    started = time.perf_counter()
    times = [time.perf_counter() for step in model.steps(data) if step.losses]
    epoch = median(later - earlier for earlier, later in pairwise(times))
    return times[-1] - started, epoch, peak_gigabytes()


def table() -> str:
    small, large, web = (
        in_own_process(_train, name) for name in ("planted:10000", "planted:100000", "notredame")
    )
    seconds, memory = in_own_process(_read)
    rows: list[list[Any]] = [
        ["Seconds an epoch, 10,000 nodes of mean degree 8", small[1]],
        ["Seconds an epoch, 100,000 nodes", large[1]],
        ["Their ratio", at_most(large[1] / small[1], 15, ".1f")],
        ["Peak GB, 100,000 nodes", at_most(large[2], 1.5)],
        ["web-NotreDame, seconds to read", at_most(seconds, 3)],
        ["web-NotreDame, peak GB to read", at_most(memory, 1)],
        ["web-NotreDame, seconds to train", at_most(web[0], 120, ".0f")],
        ["web-NotreDame, peak GB to train", at_most(web[2], 3)],
    ]
    return markdown(["", "Measured (target)"], rows)
