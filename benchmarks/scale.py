"""How reading and training grow with the graph, and `sdne embed` on a million nodes."""

import resource
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.tables import graph, in_own_process, markdown, peak_gigabytes, timed
from sdne_core import InputError, read_graph

_YOUTUBE_NODES, _YOUTUBE_LINKS, _GROUPS, _INSIDE = 1_134_890, 2_987_624, 5000, 0.8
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


def write_youtube_sized(path: Path) -> None:
    """Groups and degrees with heavy tails. Each node has a link, and most stay in their group."""
    n, m, random = _YOUTUBE_NODES, _YOUTUBE_LINKS, np.random.default_rng(0)
    groups = np.sort(random.zipf(1.3, n) % _GROUPS)
    # A node owns a stretch of this line, as long as its expected degree.
    line = np.cumsum((random.permutation(n) + 10.0) ** -0.8)
    ends = np.append(0, line)[np.searchsorted(groups, np.arange(_GROUPS + 1))]
    links, share = np.empty((0, 2), int), _INSIDE
    sources = np.append(np.arange(n), np.searchsorted(line, random.uniform(0, line[-1], m - n)))
    while len(sources):
        inside, own = random.random(len(sources)) < share, groups[sources]
        low, high = np.where(inside, ends[own], 0), np.where(inside, ends[own + 1], line[-1])
        new = np.column_stack([sources, np.searchsorted(line, random.uniform(low, high))])
        links = np.vstack([links, np.sort(new, axis=1)])
        # Loops and repeats are drawn again, from the whole graph.
        again = pd.Index(links @ [n, 1]).duplicated() | (links[:, 0] == links[:, 1])
        links, sources, share = links[~again], sources[again[-len(sources) :]], 0
    pd.DataFrame(random.permutation(n)[links], columns=["source", "target"]).to_csv(
        path, index=False
    )


def _embed_million() -> tuple[float, float, float]:
    """Seconds until the vectors are on disk and until all usual files are, and the peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        write_youtube_sized(path := Path(folder) / "links.csv")
        started = time.time()
        command: list[Path | str] = [
            Path(sys.executable).with_name("sdne"),
            "embed",
            path,
            "--out",
            folder,
        ]
        subprocess.run(command, check=True, capture_output=True)
        vectors = (Path(folder) / "embedding.npz").stat().st_mtime
        return vectors - started, time.time() - started, peak_gigabytes(resource.RUSAGE_CHILDREN)


def table() -> str:
    small, large, web = (
        in_own_process(_train, name) for name in ("planted:10000", "planted:100000", "notredame")
    )
    seconds, memory = in_own_process(_read)
    rows: list[list[Any]] = [
        ["Seconds an epoch, 10,000 nodes of mean degree 8", small[1]],
        ["Seconds an epoch, 100,000 nodes", large[1]],
        ["Their ratio", f"{large[1] / small[1]:.1f}"],
        ["Peak GB, 100,000 nodes", f"{large[2]:.2f}"],
        ["web-NotreDame, seconds to read", f"{seconds:.2f}"],
        ["web-NotreDame, peak GB to read", f"{memory:.2f}"],
        ["web-NotreDame, seconds to train", f"{web[0]:.0f}"],
        ["web-NotreDame, peak GB to train", f"{web[2]:.2f}"],
    ]
    vectors, whole, memory = in_own_process(_embed_million)
    rows += [
        ["`sdne embed` at YouTube's size, seconds until the vectors are written", f"{vectors:.0f}"],
        ["and until the named map and all other files are", f"{whole:.0f}"],
        ["and its peak GB", f"{memory:.2f}"],
    ]
    for title in _TOO_LARGE:
        seconds, memory = in_own_process(_refuse, title)
        rows.append([f"{title}, seconds to refuse", f"{seconds:.2f}"])
        rows.append([f"{title}, peak GB to refuse", f"{memory:.2f}"])
    return markdown(["", "Measured"], rows)
