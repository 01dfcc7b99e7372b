"""What the benchmarks share: their data, timing, and Markdown tables."""

import os
import resource
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

from sdne_core import load_dataset, read_graph

T = TypeVar("T")
SEEDS = (0, 1, 2)
# github-edges.csv, github-target.csv, web-NotreDame.txt.gz and newsgroups-term-counts.npz.
DATA = Path(os.environ.get("SDNE_BENCHMARK_DATA", "../shared/benchmark-data")).resolve()


@cache
def graph(name: str) -> Any:
    """A dataset, one of the benchmark files, or planted:N."""
    if name == "github":
        return read_graph(DATA / "github-edges.csv", DATA / "github-target.csv")
    if name == "notredame":
        return read_graph(DATA / "web-NotreDame.txt.gz")
    if name == "newsgroups":
        from sdne_core.datasets.newsgroups import read_term_counts

        return read_term_counts(DATA / "newsgroups-term-counts.npz")
    if name.startswith("planted:"):
        return load_dataset("planted", size=name.split(":")[1], mean_degree=8)
    return load_dataset(name)


def timed(function: Callable[..., T], *arguments: Any, **keywords: Any) -> tuple[float, T]:
    started = time.perf_counter()
    result = function(*arguments, **keywords)
    return time.perf_counter() - started, result


def in_own_process(function: Callable[..., T], *arguments: Any) -> T:
    """For a figure that what ran before would change, such as peak memory."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        return pool.submit(function, *arguments).result()


def peak_gigabytes(who: int = resource.RUSAGE_SELF) -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(who).ru_maxrss * unit / 1e9


def markdown(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def line(cells: Sequence[Any]) -> str:
        return (
            "| " + " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells) + " |"
        )

    return "\n".join(map(line, [headings, ["---"] * len(headings), *rows]))
