"""A sweep on the page: its plan, and the contact sheet and curves that fill in as runs finish."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.io.writers.tables import table_bytes
from sdne_core.jobs.grid import Outcome, best_by_validation, grid, result_row
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Draw, Load, Loaded, SweepCell, Train
from sdne_core.jobs.sweep import outcome_of
from sdne_core.projection.layout import align
from sdne_core.settings.evaluation import VALIDATION_TASKS
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings
from sdne_ui.components.mount import chart, contact_sheet, pack, pack_coords
from sdne_ui.figures.plots import Line, heat_map, line_chart
from sdne_ui.live import live, waiting_text
from sdne_ui.scenery import send_scenery
from sdne_ui.server import hold
from sdne_ui.text import caption, notice
from sdne_ui.views.colours import ColourChoice
from sdne_ui.views.saved import open_run
from sdne_ui.views.scores import SCORES

_THUMBNAIL_POINTS = 1500


@dataclass
class Plan:
    """`axes` holds the columns' setting and then any rows'. Only the first seed gets maps."""

    dataset: str
    load: Load
    base: SDNESettings
    axes: dict[str, list[Any]]
    seeds: int
    task: str | None
    running: bool = True
    outcomes: dict[SDNESettings, Outcome] = field(default_factory=dict)
    thumbnails: dict[SDNESettings, str] = field(default_factory=dict)
    reference: np.ndarray | None = None
    opened: int | None = None

    @cached_property
    def runs(self) -> list[SDNESettings]:
        return grid(self.base, dict(reversed(self.axes.items())), self.seeds)

    @property
    def cells(self) -> list[SDNESettings]:
        return self.runs[: len(self.runs) // self.seeds]

    @property
    def headings(self) -> dict[str, list[str]]:
        specs = SDNESettings.specs()
        return {
            specs[k].label: [specs[k].text(v) for v in values] for k, values in self.axes.items()
        }

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(
            result_row(run, self.outcomes[run]) for run in self.runs if run in self.outcomes
        )

    def summary(self, score: str) -> tuple[np.ndarray, np.ndarray]:
        """The mean and the standard deviation over the seeds so far, as (rows, columns)."""
        values = [self.outcomes.get(run, Outcome()).scores.get(score, np.nan) for run in self.runs]
        by_seed = pd.DataFrame(np.reshape(values, (self.seeds, -1)))
        columns = len(next(iter(self.axes.values())))
        return by_seed.mean().to_numpy().reshape(-1, columns), by_seed.std().to_numpy().reshape(
            -1, columns
        )


class SweepView:
    def __init__(self, plan: Plan, loaded: Loaded, colours: ColourChoice) -> None:
        self._plan, self._loaded, self._colours = plan, loaded, colours
        n = loaded.graph.n_nodes
        self._sample = np.sort(np.random.default_rng(0).permutation(n)[:_THUMBNAIL_POINTS])
        self._status = ""

    def show(self) -> None:
        self._scenery = send_scenery("sweep", self._loaded, self._colours.colouring())
        live(self._draw, self._poll, 0.4)

    def _poll(self) -> Any:
        plan, cells = self._plan, set(self._plan.cells)
        waiting = [run for run in plan.runs if plan.running and run not in plan.outcomes]
        wanted = {
            SweepCell(plan.load, run, plan.task, MapSettings() if run in cells else None): Lane.LONG
            for run in waiting
        }
        jobs = hold("sweep", wanted).values()
        for run, job in zip(waiting, jobs, strict=True):
            if not job.active:
                plan.outcomes[run] = outcome = outcome_of(job)
                if outcome.coords is not None:
                    coords = align(outcome.coords[self._sample], plan.reference)
                    plan.thumbnails[run] = pack_coords(coords)
                    plan.reference = coords if plan.reference is None else plan.reference
        done = f"{len(plan.outcomes)} of {len(plan.runs)} runs"
        active = [job for job in jobs if job.active]
        self._status = waiting_text(active[0], done) if active else done
        plan.running = bool(active)
        return (plan.running or self._colours.pending) and (self._colours.pending,)

    def _draw(self) -> None:
        plan = self._plan
        if plan.opened is not None:
            cell, plan.opened = plan.cells[plan.opened], None
            open_run(plan.dataset, Draw(Train(plan.load, cell), MapSettings()))
        titles = {"validation": f"{VALIDATION_TASKS[plan.task]}, validation"} if plan.task else {}
        known = ("map", "f1", "spread") if self._loaded.graph.labels else ("map", "spread")
        titles |= {name: SCORES[name].title for name in known}
        table = plan.table()
        with st.container(horizontal=True, vertical_alignment="center"):
            score = st.segmented_control(
                "Score",
                list(titles),
                default=next(iter(titles)),
                format_func=titles.__getitem__,
                required=True,
                label_visibility="collapsed",
            )
            st.progress(len(plan.outcomes) / len(plan.runs), self._status)
            st.download_button(
                "results.csv",
                lambda: table_bytes(table),
                "results.csv",
                on_click="ignore",
                disabled=table.empty,
            )
        self._best(table)
        means, spreads = plan.summary(score)
        sheet, curves = st.columns([1.3, 1])
        with sheet:
            self._sheet(means)
            caption("Click a map to open that run in Explore.")
        with curves:
            self._charts(means, spreads, titles[score])
        for error in {outcome.error for outcome in plan.outcomes.values()} - {""}:
            notice(f"A run failed: {error}", "error")

    def _best(self, table: pd.DataFrame) -> None:
        plan, best = self._plan, best_by_validation(table)
        if plan.running or best.empty:
            return
        values = {name: best[name].iloc[0] for name in plan.axes}
        chosen = ", ".join(
            f"{SDNESettings.specs()[k].label} {value:g}" for k, value in values.items()
        )
        number = next(
            n
            for n, cell in enumerate(plan.cells)
            if all(getattr(cell, k) == v for k, v in values.items())
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(
                f"Best on the validation split: {chosen}, with {best['validation'].mean():.3f}. "
                "On the "
                f"test split, which had no say in that choice, it scores {best['test'].mean():.3f}."
            )
            st.button("Open in Explore", on_click=self._open, args=[{"cell": number}])

    def _sheet(self, means: np.ndarray) -> None:
        plan = self._plan
        columns, rows, *_ = [
            [f"{k} {v}" for v in values] for k, values in plan.headings.items()
        ] + [[""]]
        cells = []
        for cell, mean, place in zip(
            plan.cells, means.ravel(), product(rows, columns), strict=True
        ):
            outcome = plan.outcomes.get(cell)
            text = "…" if outcome is None else "failed" if outcome.error else f"{mean:.3f}"
            cells.append(
                {
                    "coords": plan.thumbnails.get(cell),
                    "text": text + " ⚠" * bool(outcome and outcome.note),
                    "title": " ".join([*place, outcome.note + outcome.error if outcome else ""]),
                }
            )
        sample = pack(self._sample, np.uint32)
        contact_sheet(
            "sheet",
            self._open,
            columns=columns,
            rows=rows,
            cells=cells,
            sample=sample,
            colours=self._scenery.colours,
        )

    def _charts(self, means: np.ndarray, spreads: np.ndarray, title: str) -> None:
        (across, x), *down = self._plan.headings.items()
        names = [f"{down[0][0]} {value}" for value in down[0][1]] if down else [title]
        lines = [
            Line(name, x, means[row], row, spreads[row], range(row * len(x), (row + 1) * len(x)))
            for row, name in enumerate(names)
        ]
        height = "calc(50vh - 100px)" if down else "calc(100vh - 260px)"
        chart(
            "sensitivity",
            line_chart(lines, across, title, "category", bool(down)),
            height,
            self._open,
        )
        if down:
            chart("heat", heat_map(means, spreads, self._plan.headings), height, self._open)
        several = self._plan.seeds > 1
        caption(
            "Bars and ± are the standard deviation over seeds."
            if several
            else "One seed: add more to tell an effect from noise."
        )

    def _open(self, event: dict[str, int]) -> None:
        number = next(iter(event.values()))
        self._plan.opened = number if 0 <= number < len(self._plan.cells) else None
