"""Running compiled kernels on several cores, with a result that does not depend on how many."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from itertools import pairwise
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from sdne_core.machine import core_count

A = TypeVar("A")
T = TypeVar("T")
_MOST_THREADS = 8


@cache
def _executor(process: int) -> ThreadPoolExecutor:
    """One per process, since threads do not survive a fork."""
    return ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="sdne-kernel")


def in_slices(kernel: Callable[..., Any], count: int, smallest: int, *arguments: Any) -> None:
    """Call `kernel(start, stop, *arguments)` on slices of range(count), side by side.

    The kernel releases the GIL and writes only its own slice. Plain threads are used since numba's
    own pool can abort a process in which two threads use it, and spins while the cores are busy.
    """
    threads = max(1, min(core_count(), _MOST_THREADS, count // smallest))
    first, *others = pairwise(count * part // threads for part in range(threads + 1))
    futures = [_executor(os.getpid()).submit(kernel, *ends, *arguments) for ends in others]
    kernel(*first, *arguments)
    for future in futures:
        future.result()


def side_by_side(function: Callable[[A], T], items: Sequence[A]) -> Iterator[T]:
    """`map` on all cores, for pieces of work of unequal length. Few results wait in memory."""
    threads = min(core_count(), _MOST_THREADS, len(items))
    if threads < 2:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(threads) as executor:
        pending: deque[Future[T]] = deque()
        for item in items:
            pending.append(executor.submit(function, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def single_blas_thread() -> AbstractContextManager[Any]:
    """Keeps numpy's matrix products on the calling thread, so that they neither spin nor vary."""
    return _libraries().limit(limits=1, user_api="blas")
