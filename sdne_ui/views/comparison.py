"""Runs side by side: aligned maps with one selection, their curves, and what changed most."""

from functools import lru_cache, partial
from typing import Any

import numpy as np
import streamlit as st

from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Changes, Loaded, Score
from sdne_core.models.steps import TRAINING
from sdne_core.projection.layout import Layout, align
from sdne_ui.components.mount import chart, node_map, pack_coords
from sdne_ui.desk import Desk
from sdne_ui.figures.plots import Line, line_chart
from sdne_ui.follower import lanes_for
from sdne_ui.live import live, show_failure, waiting_text
from sdne_ui.scenery import send_scenery
from sdne_ui.server import hold
from sdne_ui.text import caption, heading
from sdne_ui.views.colours import ColourChoice
from sdne_ui.views.history import describe
from sdne_ui.views.panels import show_region
from sdne_ui.views.picking import label_of, listing, marks, pick
from sdne_ui.views.saved import open_run
from sdne_ui.views.toolbar import exporter
from sdne_ui.visitor import PastRun

_SHORT = {"map": "MAP", "f1": "F1", "kl": "KL", "accuracy": "10-NN"}
_MOST_CHANGED = 10


class Comparison:
    def __init__(
        self, desk: Desk, loaded: Loaded, runs: list[PastRun], colours: ColourChoice
    ) -> None:
        self._desk, self._loaded, self._runs, self._colours = desk, loaded, runs, colours
        wanted: dict[Any, Lane] = {}
        for run in runs:
            training, drawing = lanes_for(run.draw, loaded)
            wanted |= {run.draw.train: training, run.draw: drawing, Score(run.draw.train): drawing}
        wanted |= {Changes(runs[0].draw, run.draw): Lane.IDLE for run in runs[1:]}
        self._jobs = hold("comparison", wanted)

    def show(self) -> None:
        self._scenery = send_scenery(
            "compare", self._loaded, self._colours.colouring(), self._desk.links
        )
        live(
            self._draw,
            lambda: (
                (self._colours.pending or any(job.active for job in self._jobs.values()))
                and (self._colours.pending,)
            ),
            0.25,
        )

    def _draw(self) -> None:
        first = self._jobs[self._runs[0].draw].result
        for column, run in zip(st.columns(len(self._runs)), self._runs, strict=True):
            with column:
                self._one(run, first)
        if self._desk.picked.region is not None:
            with st.expander("The nodes in the lasso"):
                show_region(self._loaded, self._desk.picked.region)
        self._curves()
        self._changes()

    def _one(self, run: PastRun, first: Layout | None) -> None:
        job, trained = self._jobs[run.draw], self._jobs[run.draw.train]
        moments = [moment.step for moment in trained.events]
        if job.done:
            run.scores |= job.result.scores() | (self._jobs[Score(run.draw.train)].result or {})
            run.scores |= moments[-1].measures if moments else {}
        coords = _aligned(job.result, first) if job.done else None
        if job.active and (frames := job.events[-1:]):
            coords = pack_coords(
                align(
                    frames[0].coords.astype(np.float32),
                    first.coords if first else None,
                    self._loaded.sample,
                )
            )
        picked = self._desk.picked
        heading(run.title, describe(run.draw), one_line=True)
        node_map(
            f"compared {run.number}",
            "calc(min(100vh - 290px, 30vw + 60px))"
            if len(self._runs) > 2
            else "calc(100vh - 290px)",
            partial(pick, picked, self._loaded),
            coords=coords,
            **vars(self._scenery),
            **marks(picked, self._loaded),
        )
        if job.error:
            show_failure(job, f"compared {run.number}")
        elif job.done:
            caption(
                " · ".join(
                    f"{short} {run.scores[k]:.3f}" for k, short in _SHORT.items() if k in run.scores
                )
            )
        else:
            caption(_progress(trained, job))
        with st.container(horizontal=True):
            if self._is_network(run) and st.button(
                "Restore", key=f"restore {run.number}", help="Open this run in Explore."
            ):
                open_run(run.dataset, run.draw)
            save = exporter(run.draw, "run.sdne")
            st.download_button(
                "Save", save, f"run-{run.number}.sdne", key=f"save {run.number}", on_click="ignore"
            )

    def _is_network(self, run: PastRun) -> bool:
        return type(run.draw.train.settings) is type(self._desk.settings)

    def _curves(self) -> None:
        networks = [(colour, run) for colour, run in enumerate(self._runs) if self._is_network(run)]
        terms = ("L2nd", "L1st", "Lreg")
        for column, term in zip(st.columns(len(terms)), terms if networks else (), strict=False):
            lines = []
            for colour, run in networks:
                steps = [
                    m.step for m in self._jobs[run.draw.train].events if m.step.phase == TRAINING
                ]
                lines.append(
                    Line(
                        run.title, [s.epoch for s in steps], [s.losses[term] for s in steps], colour
                    )
                )
            with column:
                chart(
                    f"overlaid {term}", line_chart(lines, "Epoch", f"{term}, unweighted"), "250px"
                )

    def _changes(self) -> None:
        first, *others = self._runs
        if others:
            heading(
                "Whose neighbourhood changed most",
                f"the share of a node's 10 nearest that differ from {first.title}",
            )
        for column, run in zip(st.columns(max(len(others), 1)), others, strict=False):
            changed = self._jobs[Changes(first.draw, run.draw)].result
            if changed is None:
                continue
            rows = np.lexsort((-self._loaded.graph.degrees, -changed))
            top = rows[:_MOST_CHANGED]
            names = [label_of(self._loaded, row) for row in top]
            title = f"{run.title}: {changed.mean():.0%} on average"
            column.html(
                listing(title, names, [f"{share:.0%}" for share in changed[top]], bars=changed[top])
            )
            shown = {"lasso": rows[: max(_MOST_CHANGED, len(rows) // 20)]}
            column.button(
                "Mark the most changed on the maps",
                key=f"mark {run.number}",
                on_click=pick,
                args=[self._desk.picked, self._loaded, shown],
            )


@lru_cache(8)
def _aligned(layout: Layout, reference: Layout | None) -> str:
    return pack_coords(align(layout.coords, reference.coords if reference else None))


def _progress(trained: Job, drawn: Job) -> str:
    if trained.done:
        return waiting_text(drawn, "Drawing the map…")
    step = trained.events[-1].step if trained.events else None
    return waiting_text(trained, f"Fitting: {step.epoch} of {step.epochs}" if step else "Fitting…")
