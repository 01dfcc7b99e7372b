"""A sweep that writes each run as it ends, on local workers or on a Dask cluster."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import pandas as pd
import scipy.sparse as sp
from filelock import FileLock, Timeout

from sdne_core.errors import InputError
from sdne_core.evaluation.scores import stored_scores
from sdne_core.graph import as_graph
from sdne_core.io.atomic import replacing
from sdne_core.io.writers.tables import write_table
from sdne_core.jobs.grid import Outcome, result_row
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.pool import Pool
from sdne_core.jobs.requests import Load, SweepCell
from sdne_core.machine import core_count
from sdne_core.pipeline.reproduce import options
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SWEPT, SDNESettings

RESULTS, _JOURNAL, _LOCK = "results.csv", "sweep.jsonl", ".lock"
_VARYING = (*SWEPT, "random_state")
Finished = Iterator[tuple[SDNESettings, Outcome]]


class Sweep:
    """Runs that `folder` already holds are kept, and those that failed are tried again."""

    def __init__(
        self,
        source: GraphSource,
        cells: Sequence[SDNESettings],
        folder: Path,
        task: str | None = None,
        map_settings: MapSettings | None = None,
    ) -> None:
        self._source, self._folder, self._task, self._map = source, folder, task, map_settings
        self._graph = graph = as_graph(source.load())
        matrices = [graph.adjacency, *([graph.labels.membership] if graph.labels else [])]
        if cells[0].directed and graph.arcs is not None:
            matrices.append(graph.arcs)
        if cells[0].feature_share and graph.features is not None:
            matrices.append(sp.csr_matrix(graph.features))
        arrays = b"".join(a.tobytes() for m in matrices for a in (m.indptr, m.indices, m.data))
        self._identity: dict[str, Any] = {
            "graph": sha256(arrays).hexdigest(),
            "task": task,
            "map": map_settings and map_settings.text(),
            "settings": _fixed(cells[0]),
        }
        self._cells, self.table_is_locked = cells, False
        self._resume()

    def run(self, scheduler: str | None = None) -> Finished:
        """Yield each pending run when it has ended and been written."""
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self._folder / _LOCK).acquire(blocking=False)
        except Timeout as error:
            raise InputError(
                f"Another sweep is writing to {self._folder}. Wait for it, or change --out."
            ) from error
        with lock:
            self._resume()  # Another sweep may have added runs meanwhile.
            yield from self._run(scheduler)

    def _run(self, scheduler: str | None) -> Finished:
        with replacing(self._folder / _JOURNAL) as file:
            kept = [_entry(cell, outcome) for cell, outcome in self._outcomes.items() if outcome]
            file.write("".join([json.dumps(self._identity) + "\n", *kept]).encode())
        self._write_table()
        if not self.pending:
            return
        for cell, outcome in self._on_cluster(scheduler) if scheduler else self._locally():
            self._outcomes[cell] = outcome
            with (self._folder / _JOURNAL).open("a", encoding="utf-8") as journal:
                journal.write(_entry(cell, outcome))
            self._write_table()
            yield cell, outcome

    def table(self) -> pd.DataFrame:
        rows = [
            result_row(cell, outcome, self._graph.extras)
            for cell, outcome in self._outcomes.items()
            if outcome
        ]
        return pd.DataFrame(rows)

    def _write_table(self) -> None:
        """Windows refuses while a spreadsheet has it open. The journal holds every run anyway."""
        self.table_is_locked = False
        try:
            if not (table := self.table()).empty:
                with replacing(self._folder / RESULTS) as file:
                    write_table(table, file)
        except InputError as error:
            if not isinstance(error.__cause__, PermissionError):
                raise
            self.table_is_locked = True

    def _resume(self) -> None:
        self._outcomes: dict[SDNESettings, Outcome | None] = dict.fromkeys(self._cells)
        journal = self._folder / _JOURNAL
        lines = journal.read_text("utf-8", "replace").splitlines() if journal.exists() else []
        lines[:1] = map(_with_every_setting, lines[:1])
        taken = lines or (self._folder / RESULTS).exists()
        if taken and lines[:1] != [json.dumps(self._identity)]:
            raise InputError(
                f"{self._folder} holds results for another graph or other settings. "
                f"Choose another folder{self._options_to_resume(lines)}."
            )
        for line in lines[1:]:
            with suppress(ValueError):  # An interruption can cut the last line short.
                entry = json.loads(line)
                cell = SDNESettings.from_stored(entry.pop("settings"))
                entry["scores"] = stored_scores(entry["scores"], cell.method)
                self._outcomes[cell] = None if entry["error"] else Outcome(**entry)
        self.pending = [cell for cell in self._cells if self._outcomes[cell] is None]

    def _options_to_resume(self, lines: list[str]) -> str:
        with suppress(ValueError, LookupError, TypeError):
            stored, own = json.loads(lines[0]), self._identity
            other = dict(stored["settings"].items() - own["settings"].items())
            if other and stored | {"settings": own["settings"]} == own:
                words = options(SDNESettings.from_values(other), sorted(other))
                return f", or go on with {' '.join(words)}"
        return ""

    def _locally(self) -> Finished:
        load = Load(self._source)
        wanted = {SweepCell(load, cell, self._task, self._map): Lane.QUICK for cell in self.pending}
        with Pool(min(core_count(), len(wanted)), shared=False) as pool:
            jobs = dict(zip(pool.hold(("sweep", ""), wanted).values(), self.pending, strict=True))
            while jobs:
                pool.wait(0.1)
                for job in [job for job in jobs if not job.active]:
                    yield jobs.pop(job), outcome_of(job)

    def _on_cluster(self, scheduler: str) -> Finished:
        from sdne_core.jobs.cells import run_cell
        from sdne_core.jobs.cluster import on_cluster

        units = [(cell, self._task, self._map) for cell in self.pending]
        for number, result in on_cluster(scheduler, run_cell, self._graph, units):
            yield units[number][0], Outcome(error=result) if isinstance(result, str) else result


def outcome_of(job: Job) -> Outcome:
    return job.result if job.done else Outcome(error=str(job.error))


def _with_every_setting(identity: str) -> str:
    """A journal's first line, as it would read had today's settings existed when it began."""
    with suppress(ValueError, LookupError, TypeError):
        stored = json.loads(identity)
        return json.dumps(
            stored | {"settings": _fixed(SDNESettings.from_stored(stored["settings"]))}
        )
    return identity


def _fixed(cell: SDNESettings) -> dict[str, str]:
    return {name: text for name, text in cell.text().items() if name not in _VARYING}


def _entry(cell: SDNESettings, outcome: Outcome) -> str:
    parts = {"scores": outcome.scores, "note": outcome.note, "error": outcome.error}
    return json.dumps({"settings": cell.text(), **parts}) + "\n"
