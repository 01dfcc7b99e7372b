"""The parts of a view that are plain settings. Each field is also a parameter of the address."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from threading import Lock
from typing import Any, Literal

import numpy as np
from cachetools import LRUCache

from sdne_core.settings.base import Settings, any_text, setting
from sdne_core.settings.evaluation import VALIDATION_TASKS
from sdne_core.settings.methods import COMPARED, UNTRAINED

_LONGEST_IN_ADDRESS, _MOST_ROWS = 1500, 10**7
# A set of nodes too large for an address stays on the server, under its checksum.
_long_sets: LRUCache[str, str] = LRUCache(50_000_000, len)
_lock = Lock()


def pack_rows(rows: Iterable[int]) -> str:
    """A set of row numbers as text that fits in an address."""
    gaps = np.diff(np.unique(np.fromiter(rows, np.int64)), prepend=0).astype("<u4")
    text = urlsafe_b64encode(zlib.compress(gaps.tobytes())).decode().rstrip("=")
    if len(text) <= _LONGEST_IN_ADDRESS:
        return text if len(gaps) else ""
    with _lock:
        _long_sets[name := f"~{sha256(text.encode()).hexdigest()[:16]}"] = text
    return name


def unpack_rows(text: str, n_nodes: int) -> np.ndarray:
    """Those rows of a packed set that this graph has."""
    with _lock:
        text = _long_sets.get(text, text)
    with suppress(ValueError, zlib.error):
        packed = zlib.decompressobj().decompress(urlsafe_b64decode(text + "=="), 4 * _MOST_ROWS)
        rows = np.frombuffer(packed, "<u4").cumsum(dtype=np.int64)
        return rows[rows < n_nodes]
    return np.empty(0, np.int64)


def text(default: str = "") -> Any:
    return setting(default, "", "", kind=any_text)


def _methods(value: Any) -> tuple[str, ...]:
    """names of methods, separated by commas."""
    names = set(filter(None, value.split(",") if isinstance(value, str) else value))
    if names - set(COMPARED):
        raise ValueError
    return tuple(name for name in COMPARED if name in names)


@dataclass(frozen=True, kw_only=True)
class Display(Settings):
    """How a run is shown. An empty `colour` or `panel` is the usual one."""

    colour: str = text()
    colour_as: str = setting("auto", "", "", choices=("auto", "classes", "scale"))
    class_depth: int | None = setting(None, "", "", kind=int, low=1, high=100, unset="auto")
    size: str = text("degree")
    cluster_level: str = setting("coarse", "", "", choices=("coarse", "fine"))
    names: bool = setting(True, "Names", "")
    captions: bool = setting(True, "Captions", "")
    links: bool = setting(False, "Draw links", "")
    panel: str = text()
    weighted: bool = setting(
        False,
        "Weighted",
        "Show each term times its weight. Only unweighted terms compare between runs. The faint "
        "curves are the previous run's.",
    )
    response: str = text()
    second_fit: bool = setting(
        False,
        "Hidden links",
        "Score hidden links too, which takes a second fit of this large graph.",
    )

    def for_any_graph(self) -> "Display":
        """Without the choices that name a graph's columns."""
        return replace(
            self, colour="", colour_as="auto", class_depth=None, size=Display.size, second_fit=False
        )


@dataclass(frozen=True, kw_only=True)
class Selection(Settings):
    """The nodes pointed at. `node` is an id, and the sets are packed rows.

    `stack` is all under the last click, and `new_links` the neighbours of an added node.
    `known` and `missing` are the nodes and the type of a hyperedge to complete. `filtering` and
    `differ_in` are the columns of the Filter panel and of the missing links. `classes` (chosen in
    the legend), `filters`, the named `regions` and the `zoom` are lists in JSON; see style.py.
    """

    node: str = text()
    search: str = text()
    stack: str = text()
    region: str = text()
    pins: str = text()
    classes: str = text()
    filters: str = text()
    filtering: str = text()
    regions: str = text()
    zoom: str = text()
    differ_in: str = text()
    new_links: str = text()
    new_features: str = text()
    new_like: str = text()
    known: str = text()
    missing: str = text()
    all_links: bool = setting(False, "List all of its links", "")


@dataclass(frozen=True, kw_only=True)
class Batch(Settings):
    """Work that starts by itself if it is quick. A press of its button holds for one plan only."""

    started: str = text()
    stopped: str = text()

    def is_running(self, plan: str, quick: bool) -> bool:
        return self.stopped != plan and (quick or self.started == plan)


@dataclass(frozen=True, kw_only=True)
class SweepChoice(Batch):
    """Empty texts stand for the method's first sliders, their usual values and the first score."""

    across: str = text()
    across_values: str = text()
    down: str = text()
    down_values: str = text()
    seeds: int = setting(
        2, "Seeds", "Runs for each setting.", low=1, high=10, stops=tuple(range(1, 11))
    )
    task: str | None = setting(
        None, "Task", "", kind=str, choices=tuple(VALIDATION_TASKS), unset="none"
    )
    score: str = text()


@dataclass(frozen=True, kw_only=True)
class EvaluationChoice(Batch):
    methods: tuple[str, ...] = setting(
        (COMPARED[0], UNTRAINED, "cleora", "eigenmaps"), "Methods", "", kind=_methods
    )
    vectors: bool = setting(True, "Your vectors", "The embeddings that came with this graph.")
    show: str = text()
    ranked_by: str = text()


Joined = Literal["feature_file", "vector_files", "vector_ids"]
JOINED: tuple[Joined, ...] = ("feature_file", "vector_files", "vector_ids")


@dataclass(frozen=True, kw_only=True)
class DataChoice(Settings):
    """The keys of the uploaded files that the Data page is reading, and what it reads them as.

    `vector_files` has several, between commas. `onto` is a dataset that stands in for a `file`.
    """

    file: str = text()
    nodes: str = text()
    kind: str = setting("graph", "Read as", "", choices=("graph", "hypergraph"))
    feature_file: str = text()
    vector_files: str = text()
    vector_ids: str = text()
    onto: str = text()

    def held(self, *slots: str) -> list[str]:
        """The keys in these slots, or in all."""
        texts = (getattr(self, slot) for slot in slots or ("file", "nodes", *JOINED))
        return list(dict.fromkeys(key for text in texts for key in text.split(",") if key))

    @property
    def has_joined(self) -> bool:
        return bool(self.held(*JOINED))
