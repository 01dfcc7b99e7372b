"""The cores and the memory that this process may use, within a container's limits too."""

import ctypes
import gc
import os
import platform
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import ceil
from pathlib import Path

import psutil

# Importing torch makes a million objects, which each full garbage collection would go through.
IMPORT_GC_THRESHOLD = 2_000_000
_MEMBERSHIP, _GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# In versions 2 and 1 of Linux's control groups: the limit, the use, and the cache within that use.
_MEMORY_NAMES = (
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)
_QUOTA_FILES = (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"])


@cache
def core_count() -> int:
    return min([_visible_cores(), *_core_quotas()])


def total_memory() -> int:
    return min([psutil.virtual_memory().total, *(limit for limit, _ in _memory_limits())])


def free_memory() -> int:
    rooms = (limit - used for limit, used in _memory_limits())
    return min([psutil.virtual_memory().available, *rooms])


def release_memory() -> None:
    """Gives the system back what is no longer used. It takes a few tenths of a second."""
    # Importing torch leaves cycles that hold its callers' frames, and so their arrays.
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def process_settings() -> dict[str, str]:
    """Environment variables for the project's own processes, to be set before torch is imported."""
    # Huge pages spare page faults for the large arrays that torch makes itself, such as DHNE's.
    settings = {"THP_MEM_ALLOC_ENABLE": "1"}
    if core_count() < _visible_cores():  # The libraries would start a thread for each visible one.
        settings |= dict.fromkeys(("OMP_NUM_THREADS", "NUMBA_NUM_THREADS"), str(core_count()))
    return settings


def _visible_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _core_quotas() -> Iterator[int]:
    for group in _groups("cpu"):
        for names in _QUOTA_FILES:
            with suppress(OSError, ValueError):  # No limit reads "max" or -1.
                quota, period = (int(word) for name in names for word in _words(group / name))
                if quota > 0:
                    yield ceil(quota / period)


def _memory_limits() -> Iterator[tuple[int, int]]:
    """Each limit, and how much of it is in use."""
    for group in _groups("memory"):
        for limit, use, cached in _MEMORY_NAMES:
            with suppress(OSError, ValueError):
                most, used = (int(_words(group / name)[0]) for name in (limit, use))
                figures = _words(group / "memory.stat")
                yield most, used - int(figures[figures.index(cached) + 1])


def _groups(controller: str) -> Iterator[Path]:
    """This process's group and those above it. A container may see its own as the root."""
    with suppress(OSError):
        for line in _MEMBERSHIP.read_text("utf-8").splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own = Path(path.lstrip("/"))
                yield from (_GROUPS / controllers / each for each in (own, *own.parents))


def _words(path: Path) -> list[str]:
    return path.read_text("utf-8").split()
