"""Running the units of a sweep or an evaluation on a Dask cluster."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import torch
from threadpoolctl import threadpool_limits

from sdne_core.errors import InputError
from sdne_core.evaluation.records import Progress, Record, Skipped
from sdne_core.evaluation.suite import evaluate
from sdne_core.graph import Graph
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.evaluation import EvaluationSettings, Part

T = TypeVar("T")


def on_cluster(
    scheduler: str, work: Callable[..., T], graph: Graph, units: Sequence[tuple[Any, ...]]
) -> Iterator[tuple[int, T | str]]:
    """As each `work(graph, *unit)` ends, its number, and its result or else why it failed."""
    try:
        from distributed import Client, as_completed
    except ImportError as error:
        raise InputError('--scheduler needs Dask: pip install ".[cluster]".') from error
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}. Check the address.") from error
    with client:
        # As a task's result, and not scattered, the graph outlives the workers that hold it.
        sent, threads = client.submit(_unchanged, graph, pure=False), torch.get_num_threads()
        numbers = {
            client.submit(_on_threads, threads, work, sent, *unit, pure=False): number
            for number, unit in enumerate(units)
        }
        for future in as_completed(numbers, loop=client.loop):
            try:
                result = future.result()
            except Exception as error:
                result = str(error) or repr(error)
            yield numbers[future], result


def evaluate_on_cluster(
    scheduler: str,
    graph: Graph,
    models: dict[str, ModelSettings],
    settings: EvaluationSettings,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> list[Record]:
    """The records of `evaluate` for each model by its label, in order. Each fit is one unit."""
    fits: dict[float | None, list[Part]] = {}
    for part in settings.parts():
        fits.setdefault(part.hidden, []).append(part)
    units = [(label, models[label], settings, parts) for label in models for parts in fits.values()]
    found: dict[int, list[Record]] = {}
    for number, result in on_cluster(scheduler, _evaluate_parts, graph, units):
        label, *_, parts = units[number]
        if isinstance(result, str):
            result = [Skipped(label, task, result) for part in parts for task in part.tasks]
        found[number] = result
        progress(len(found), len(units))
    return [record for number in sorted(found) for record in found[number]]


def _evaluate_parts(
    graph: Graph, label: str, model: ModelSettings, settings: EvaluationSettings, parts: list[Part]
) -> list[Record]:
    records = evaluate(graph, model, settings, label=label, parts=parts)
    return [record for record in records if not isinstance(record, Progress)]


def _on_threads(threads: int, work: Callable[..., T], *arguments: Any) -> T:
    """With the submitter's number of threads, which sets the order of sums."""
    torch.set_num_threads(threads)
    with threadpool_limits(threads, "blas"):
        return work(*arguments)


def _unchanged(value: T) -> T:
    return value
