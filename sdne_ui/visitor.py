"""One visitor's own things: uploaded graphs and the history of runs."""

import os
import re
import shutil
import weakref
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path

from sdne_core.cli.dashboard import FILE_VARIABLE, NODES_VARIABLE
from sdne_core.errors import InputError
from sdne_core.io.atomic import replacing
from sdne_core.jobs.requests import Draw
from sdne_core.pipeline.sources import GraphSource

OPENED = "opened"
MOST_UPLOADED_BYTES = 2 * 10**9
_MOST_UNPINNED = 50


@dataclass(eq=False)
class PastRun:
    """`draw` is all that is needed to get the run again. `dataset` is its key in the picker."""

    number: int
    dataset: str
    draw: Draw
    scores: dict[str, float] = field(default_factory=dict)
    name: str = ""
    pinned: bool = False

    @property
    def title(self) -> str:
        return self.name or f"Run {self.number}"


class Visitor:
    def __init__(self, token: str, parent_folder: Path) -> None:
        self.token = token
        self.graphs: dict[str, GraphSource] = {}
        self.history: list[PastRun] = []
        self._numbers = count(1)
        self._folder = parent_folder / f"visitor-{os.urandom(12).hex()}"
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        if path := os.environ.get(FILE_VARIABLE):
            nodes = os.environ.get(NODES_VARIABLE)
            self.graphs[OPENED] = GraphSource(path=Path(path), nodes=Path(nodes) if nodes else None)

    def keep_file(self, name: str, data: bytes) -> Path:
        """Store an upload under its own name, in a folder that its content names."""
        safe = re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", name).strip(". ")[-60:] or "upload"
        path = self._folder / sha256(data).hexdigest()[:16] / safe
        if not path.exists():
            kept = sum(file.stat().st_size for file in self._folder.glob("*/*"))
            if kept + len(data) > MOST_UPLOADED_BYTES:
                raise InputError(
                    f"Your uploads would pass {MOST_UPLOADED_BYTES / 1e9:g} GB, the most that one "
                    "visitor may keep here. The earlier ones stay. Open this file with `sdne FILE`."
                )
            with replacing(path, durable=False) as file:
                file.write(data)
        return path

    def add_graph(self, source: GraphSource) -> str:
        """Its key in the picker. Another reading of the same file takes the first one's place."""
        assert source.path
        identity = f"{self.token}{source.path}{source.hyper}".encode(errors="replace")
        key = f"upload-{sha256(identity).hexdigest()[:8]}"
        self.graphs[key] = source
        return key

    def remember(self, dataset: str, draw: Draw, scores: dict[str, float]) -> PastRun:
        run = next((run for run in self.history if run.draw == draw), None)
        if run is None:
            self.history.append(run := PastRun(next(self._numbers), dataset, draw))
            for old in [r for r in self.history if not (r.pinned or r.name)][:-_MOST_UNPINNED]:
                self.history.remove(old)
        run.scores.update(scores)
        return run
