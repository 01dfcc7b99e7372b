"""A worker's way to graphs, trained runs and maps: from memory, from the store, or anew."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from cachetools import LRUCache

from sdne_core.io.run import Run
from sdne_core.io.saved_runs import load_run, load_settings
from sdne_core.jobs.class_page import GridRun
from sdne_core.jobs.frames import frame_of, has_frame, shown_rows, stratified_sample
from sdne_core.jobs.requests import Downloading, Draw, Load, Loaded, Moment, Train
from sdne_core.jobs.store import Store
from sdne_core.machine import free_memory
from sdne_core.models.steps import TRAINING, Step
from sdne_core.models.training import build_model
from sdne_core.pipeline.stages import draw, run_pipeline
from sdne_core.projection.layout import Frame, Layout
from sdne_core.settings.base import NetworkSettings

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
        size = run.embedding.nbytes + sum(array.nbytes for array in run.state.values())
        if _is_small(run) or free_memory() > _PLENTIFUL * size:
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

        if start:
            model = replace(start.run, graph=graph, settings=settings).model
            steps = model.resume()
        else:
            model = build_model(settings, graph)
            steps = model.steps(graph)
        del start
        frame = next((m.coords for m in reversed(moments) if m.coords is not None), None)
        resumes = settings.method.resumes
        try:
            for step in steps:
                # A model that cannot resume has no vectors until its last step.
                if shown := has_frame(step, loaded) and (resumes or step.epoch == step.epochs):
                    frame = frame_of(model.embedding_, loaded, frame)
                moments.append(Moment(step, frame if shown else None))
                report(moments[-1])
        except Stopped as stop:
            if stop.paused and resumes and moments[-1].step.phase == TRAINING:
                self._keep(request, Run.of(model), moments, finished=False)
            raise
        run = Run.of(model)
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
        embedding = self._store.get(f"{train.key}-embedding")
        embedding = self.run(train).embedding if embedding is None else embedding

        def show(frame: Frame) -> None:
            report(Frame(frame.done, shown_rows(frame.coords, loaded).astype(np.float16)))

        layout = draw(loaded.graph, embedding, request.settings, train.settings.random_state, show)
        self._store.put(request.key, layout)
        return layout

    def grid_run(self, request: GridRun, report: Report) -> Run:
        """Stored without its graph and its weights."""
        graph = self.load(request.load).graph
        if (run := self._store.get(request.key)) is None:
            run = run_pipeline(
                graph, request.settings, request.map_settings, lambda event: report(None)
            )
            self._store.put(request.key, replace(run, graph=None, state={}))  # type: ignore[arg-type]
        return replace(run, graph=graph, state={})

    def _keep(self, request: Train, run: Run, moments: list[Moment], finished: bool) -> None:
        # A large network's untrained controls would push the run itself out of the store.
        if run.state and not run.history[-1].epoch and not _is_small(run):
            return
        bare = replace(run, graph=None)  # type: ignore[arg-type]
        self._store.put(request.key, _Checkpoint(bare, moments, finished))
        self._store.put(f"{request.load.key}-latest", request)
        if finished:
            self._store.put(f"{request.key}-embedding", run.embedding)

    def _best_start(self, request: Train) -> _Checkpoint | None:
        """This run as far as it got, or else an earlier one that it continues."""
        if own := self._checkpoint(request):
            return own
        settings, saved = request.settings, request.load.source.saved_run
        if not isinstance(settings, NetworkSettings):
            return None
        latest: Train | None = self._store.get(f"{request.load.key}-latest")
        stored = Train(request.load, load_settings(saved)[0]) if saved else None
        for earlier in filter(None, (latest, stored)):
            # Asked first of epoch 0, to spare loading the weights of an unrelated run.
            parent = settings.continues(earlier.settings, 0) and self._checkpoint(earlier)
            if parent and settings.continues(earlier.settings, parent.run.history[-1].epoch):
                return replace(parent, finished=False)
        return None

    def _checkpoint(self, request: Train) -> _Checkpoint | None:
        if (kept := self._store.get(request.key)) or not (saved := self._saved(request)):
            return kept
        *earlier, last = saved.history or [Step(0, 0)]
        frame = frame_of(saved.embedding, self.load(request.load), None)
        moments = [*(Moment(step, None) for step in earlier), Moment(last, frame)]
        return _Checkpoint(saved, moments, bool(saved.stop_reason) or last.epoch == last.epochs)

    def _saved(self, request: Train) -> Run | None:
        """The saved run that the graph came from, if it is this very run."""
        source = request.load.source
        if not source.saved_run or source.changes_what_is_learnt:
            return None
        same = load_settings(source.saved_run)[0] == request.settings
        return load_run(source.saved_run) if same else None
