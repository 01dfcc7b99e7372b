"""A worker's way to graphs, trained runs and maps: from memory, from the store, or anew."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import psutil
from cachetools import LRUCache

from sdne_core.io.run import Run
from sdne_core.io.saved_runs import load_run, load_settings
from sdne_core.jobs.frames import flattened, glimpse, shown_rows, stratified_sample
from sdne_core.jobs.requests import Downloading, Draw, Load, Loaded, Moment, Train
from sdne_core.jobs.store import Store
from sdne_core.models.steps import TRAINING, Step
from sdne_core.projection.layout import Frame, Layout
from sdne_core.projection.project import projection_steps
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import require_map_room, require_room, training_cost
from sdne_core.settings.methods import METHODS, method_name
from sdne_core.settings.sdne import SDNESettings

_SMALL_NUMBERS, _PLENTIFUL = 3_000_000, 4

Report = Callable[[Any], None]


class Stopped(Exception):
    """Raised by `report` once nobody waits for the job. If `paused`, somebody will again."""

    def __init__(self, paused: bool) -> None:
        self.paused = paused


def _ignore(event: Any) -> None:
    pass


def _is_small(run: Run) -> bool:
    return run.embedding.size <= _SMALL_NUMBERS


@dataclass(frozen=True)
class _Checkpoint:
    """A run without its graph, and the moments that led to it."""

    run: Run
    moments: list[Moment]
    finished: bool


class Workspace:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._graphs: LRUCache[str, Loaded] = LRUCache(3)
        self._runs: LRUCache[str, Run] = LRUCache(2)

    def load(self, request: Load, report: Report = _ignore) -> Loaded:
        loaded = self._graphs.get(request.key) or self._store.get(request.key)
        if loaded is None:
            graph = request.source.load(lambda done, total: report(Downloading(done, total)))
            loaded = Loaded(graph, stratified_sample(graph))
            self._store.put(request.key, loaded)
        self._graphs[request.key] = loaded
        return loaded

    def run(self, request: Train) -> Run:
        """The finished run. It stays in memory, so that a click on a node is instant.

        A large one stays only while memory is plentiful, and until this worker next trains.
        """
        run = self._runs.get(request.key) or self.train(request)
        size = training_cost(run.settings, run.graph.n_nodes, run.graph.n_edges).bytes
        if _is_small(run) or psutil.virtual_memory().available > _PLENTIFUL * size:
            self._runs[request.key] = run
        return run

    def train(self, request: Train, report: Report = _ignore) -> Run:
        for key in [key for key, run in self._runs.items() if not _is_small(run)]:
            del self._runs[key]
        loaded, settings = self.load(request.load), request.settings
        graph = loaded.graph
        start = self._best_start(request)
        moments = list(start.moments) if start else []
        for moment in moments:
            report(moment)
        if start and start.finished:
            return replace(start.run, graph=graph)

        require_room(settings, graph.n_nodes, graph.n_edges)
        if start:
            model = replace(start.run, graph=graph, settings=settings).model
            steps: Iterator[Step] = model.resume()
        else:
            model = METHODS[method_name(settings)].build(settings)
            steps = model.steps(graph)
        del start
        try:
            for step in steps:
                moments.append(Moment(step, glimpse(model, step, loaded)))
                report(moments[-1])
        except Stopped as stop:
            if stop.paused and moments[-1].step.phase == TRAINING and hasattr(model, "resume"):
                self._keep(request, Run.of(model, graph), moments, finished=False)
            raise
        run = Run.of(model, graph)
        self._keep(request, run, moments, finished=True)
        return run

    def draw(self, request: Draw, report: Report = _ignore) -> Layout:
        train = request.train
        layout = self._store.get(request.key)
        if layout is None and (saved := self._saved(train)) and saved.layout:
            layout = saved.layout if saved.layout.settings == request.settings else None
        if layout is not None:
            return layout
        loaded = self.load(train.load)
        require_map_room(request.settings, loaded.graph.n_nodes)
        embedding = self._store.get(f"{train.key}-embedding")
        embedding = self.run(train).embedding if embedding is None else embedding
        seed = train.settings.random_state
        for layout in projection_steps(embedding, request.settings, seed, loaded.graph.labels):
            if isinstance(layout, Frame):
                report(Frame(layout.done, shown_rows(layout.coords, loaded).astype(np.float16)))
        self._store.put(request.key, layout)
        return layout

    def _keep(self, request: Train, run: Run, moments: list[Moment], finished: bool) -> None:
        bare = replace(run, graph=None)  # type: ignore[arg-type]
        self._store.put(request.key, _Checkpoint(bare, moments, finished))
        if finished:
            self._store.put(f"{request.key}-embedding", run.embedding)

    def _best_start(self, request: Train) -> _Checkpoint | None:
        """This run as far as it got, or else the run that its latest change continues."""
        settings = request.settings
        if own := self._checkpoint(request):
            return own
        if isinstance(settings, SDNESettings) and settings.changes:
            earlier: ModelSettings = replace(settings, changes=settings.changes[:-1])
            parent = self._checkpoint(Train(request.load, earlier))
            if parent and parent.run.history[-1].epoch <= settings.changes[-1].start:
                return replace(parent, finished=False)
        return None

    def _checkpoint(self, request: Train) -> _Checkpoint | None:
        if (kept := self._store.get(request.key)) or not (saved := self._saved(request)):
            return kept
        loaded = self.load(request.load)
        moments = [Moment(step, None) for step in saved.history]
        if moments:
            moments[-1] = Moment(saved.history[-1], flattened(saved.embedding, loaded))
        unfinished = bool(moments) and saved.history[-1].epoch < saved.history[-1].epochs
        return _Checkpoint(saved, moments, bool(saved.stop_reason) or not unfinished)

    def _saved(self, request: Train) -> Run | None:
        """The saved run that the graph came from, if it is this very run."""
        source = request.load.source
        if not source.saved_run or source.reading.largest_component:
            return None
        same = load_settings(source.saved_run)[0] == request.settings
        return load_run(source.saved_run) if same else None
