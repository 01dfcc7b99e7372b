"""How reading and training grow with the graph."""

import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.tables import at_most, graph, in_own_process, markdown, peak_gigabytes, timed
from sdne_core import InputError, read_graph

# Each is written in 100 pieces.
_TOO_LARGE = {
    "One line of 100 MB": lambda piece: "ab,cd," * 166_000,
    "One line of 12 million ids": lambda piece: "".join(
        f"{n} " for n in range(piece * 120_000, (piece + 1) * 120_000)
    ),
    "A table of 20 million nodes": lambda piece: "".join(
        f"{2 * n},{2 * n + 1}\n" for n in range(piece * 100_000, (piece + 1) * 100_000)
    ),
}


def _refuse(title: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder) / "links.csv").open("w") as file:
            file.writelines(map(_TOO_LARGE[title], range(100)))
        started = time.perf_counter()
        with suppress(InputError):
            raise RuntimeError(f"{title} was read as {read_graph(path)}.")
        return time.perf_counter() - started, peak_gigabytes()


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
    for title in _TOO_LARGE:
        seconds, memory = in_own_process(_refuse, title)
        rows.append([f"{title}, seconds to refuse", at_most(seconds, 10)])
        rows.append([f"{title}, peak GB to refuse", at_most(memory, 1)])
    return markdown(["", "Measured (target)"], rows)
