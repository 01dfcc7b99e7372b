"""How often each tab is redrawn, so that a class's frames cannot swamp the server."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import NamedTuple

from cachetools import TTLCache

from sdne_core.jobs.job import Lane

# The share of one core for the frames of all tabs that wait for equally urgent jobs.
_CORE_SHARE = 0.1
_LONGEST_SECONDS = 4


class _Demand(NamedTuple):
    tab: Hashable
    urgency: Lane
    cores: float


class Pacer:
    """Tabs that wait for training, for a map, and for anything else each have their own share."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._demands: TTLCache[Hashable, _Demand] = TTLCache(1000, _LONGEST_SECONDS, clock)
        self._lock = threading.Lock()

    def interval(
        self, tab: Hashable, part: Hashable, urgency: Lane, wanted: float, frame_seconds: float
    ) -> float:
        """The seconds until this part's next frame. A tab on its own gets those that it wants."""
        urgency = min(urgency, Lane.EXTRA)
        with self._lock:
            self._demands[tab, part] = _Demand(tab, urgency, frame_seconds / wanted)
            self._demands.expire()
            alike = [each for each in self._demands.values() if each.urgency == urgency]
        tabs = len({each.tab for each in alike})
        stretch = min(sum(each.cores for each in alike) / _CORE_SHARE, tabs)
        return min(wanted * max(round(stretch), 1), max(wanted, _LONGEST_SECONDS))

    def forget(self, tab: Hashable, part: Hashable) -> None:
        with self._lock:
            self._demands.pop((tab, part), None)
