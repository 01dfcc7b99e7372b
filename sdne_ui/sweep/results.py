"""A sweep on the page: the contact sheet and curves that fill in as its runs finish."""

from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np
import pandas as pd
import streamlit as st

from sdne_core.evaluation.scores import SCORES, shared_scores
from sdne_core.io.writers.tables import table_bytes
from sdne_core.jobs.grid import Outcome, best_by_validation, result_row, verdict
from sdne_core.jobs.requests import Request
from sdne_core.jobs.sweep import outcome_of
from sdne_core.settings.evaluation import VALIDATION_TASKS
from sdne_core.settings.maps import MapSettings
from sdne_ui.components.controls import segments
from sdne_ui.components.mount import chart, contact_sheet, send_coords
from sdne_ui.components.plots import Line, heat_map, line_chart
from sdne_ui.components.text import caption, notice
from sdne_ui.explore.map_choices import MapChoices
from sdne_ui.shell.batch import BatchJobs
from sdne_ui.shell.live import live, show_failure, waiting_text
from sdne_ui.shell.navigation import explore
from sdne_ui.state.plans import SweepPlan
from sdne_ui.state.tab import TabState

_THUMBNAIL_POINTS = 1500
_SCORES = ("hidden_link_map", "hyperedge_auc", "decoder_map", "cosine_map", "f1", "spread")
_WIDE_FROM = 6


class SweepResults:
    def __init__(self, tab: TabState, plan: SweepPlan, batch: BatchJobs) -> None:
        self._tab, self._plan, self._batch = tab, plan, batch
        self._colours = MapChoices(tab, plan.loaded)
        specs, task = tab.view.run.settings.specs(), tab.view.sweep.task
        self._labels = {name: specs[name].label for name in plan.axes}
        self._headings = {specs[k].label: list(map(specs[k].text, v)) for k, v in plan.axes.items()}
        keys = shared_scores(_SCORES, [tab.view.run.method], bool(plan.loaded.graph.labels))
        self._titles = {key: SCORES[key].title for key in keys}
        if task:
            title = f"{SCORES[VALIDATION_TASKS[task]].title}, validation"
            self._titles = {"validation": title} | self._titles

    def show(self) -> None:
        live(self._draw, self._poll, 0.4)

    def _poll(self) -> Hashable:
        pending = self._colours.pending
        return (self._batch.update() or pending) and (pending,)

    def _draw(self) -> None:
        plan, jobs, chosen = self._plan, self._batch.jobs, self._tab.view.sweep
        outcomes = {ask: outcome_of(job) for ask, job in jobs.items() if not job.active}
        score = chosen.score if chosen.score in self._titles else next(iter(self._titles))
        table = pd.DataFrame(
            result_row(ask.settings, outcomes[ask], plan.loaded.graph.extras)
            for ask in plan.requests
            if ask in outcomes
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            segments(
                "Score",
                "score",
                self._titles,
                score,
                lambda key: self._tab.edit("sweep", score=key),
            )
            status = f"{len(outcomes)} of {len(plan.requests)} runs"
            if len(outcomes) < len(plan.requests) and not plan.running:
                status += ", stopped"
            first = next((job for job in jobs.values() if job.active), None)
            st.progress(len(outcomes) / len(plan.requests), waiting_text(first, status))
            make = lambda: table_bytes(table)  # noqa: E731
            st.download_button(
                "results.csv", make, "results.csv", on_click="ignore", disabled=table.empty
            )
        if len(outcomes) == len(plan.requests):
            self._best(table)
        columns = len(next(iter(plan.axes.values())))
        values = [outcomes.get(ask, Outcome()).scores.get(score, np.nan) for ask in plan.requests]
        by_seed = pd.DataFrame(np.reshape(values, (chosen.seeds, -1)))
        means, spreads = (
            each.to_numpy().reshape(-1, columns) for each in (by_seed.mean(), by_seed.std())
        )
        wide = columns >= _WIDE_FROM
        sheet, curves = (st.container(), st.container()) if wide else st.columns([1.3, 1])
        with sheet:
            self._sheet(outcomes, score)
            caption("Each map and its score are the first seed's. Click one to open it in Explore.")
        with curves:
            self._charts(means, spreads, self._titles[score])
        if failed := next((job for job in jobs.values() if job.error), None):
            show_failure(failed, "sweep")

    def _best(self, table: pd.DataFrame) -> None:
        if best := best_by_validation(table, list(self._labels)):
            with st.container(horizontal=True, vertical_alignment="center"):
                notice(verdict(best, self._labels))
                if len(best) == 1 and st.button("Open in Explore"):
                    self._open({"cell": int(best[0].index[0])})

    def _sheet(self, outcomes: dict[Request, Outcome], score: str) -> None:
        columns, rows, *_ = [
            [f"{k} {v}" for v in values] for k, values in self._headings.items()
        ] + [[""]]
        cells = []
        for cell, place in zip(self._plan.cells, product(rows, columns), strict=True):
            outcome = outcomes.get(cell, Outcome())
            text = f"{outcome.scores[score]:.3f}" if score in outcome.scores else "–"
            cells.append(
                {
                    "coords": None if outcome.coords is None else send_coords(_thumbnail(outcome)),
                    "text": "failed" if outcome.error else text + " ⚠" * bool(outcome.note),
                    "title": " ".join([*place, outcome.note + outcome.error]),
                }
            )
        colouring, sample = (
            self._colours.scene().colouring,
            _sample(self._plan.loaded.graph.n_nodes),
        )
        contact_sheet(
            "sheet", self._open, colouring, sample, cells=cells, columns=columns, rows=rows
        )

    def _charts(self, means: np.ndarray, spreads: np.ndarray, title: str) -> None:
        (across, x), *down = self._headings.items()
        names = [f"{down[0][0]} {value}" for value in down[0][1]] if down else [title]
        lines = [
            Line(name, x, means[row], row, spreads[row], range(row * len(x), (row + 1) * len(x)))
            for row, name in enumerate(names)
        ]
        height = "max(240px, 50vh - 100px)" if down else "max(240px, 100vh - 260px)"
        figure = line_chart(lines, across, title, "category", bool(down))
        chart("sensitivity", figure, height, self._open)
        if down:
            chart("heat", heat_map(means, spreads, self._headings), height, self._open)
        caption(
            "These are means over the seeds. Bars and ± are their standard deviation."
            if self._tab.view.sweep.seeds > 1
            else "One seed: add more to tell an effect from noise."
        )

    def _open(self, event: dict[str, int]) -> None:
        view, cells, number = self._tab.view, self._plan.cells, next(iter(event.values()))
        if 0 <= number < len(cells):
            run = replace(view.run, settings=cells[number].settings, map_settings=MapSettings())
            explore(view.with_run(run))


@lru_cache(4)
def _sample(n_nodes: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(n_nodes)[:_THUMBNAIL_POINTS])


@lru_cache(128)
def _thumbnail(outcome: Outcome) -> np.ndarray:
    assert outcome.coords is not None
    return outcome.coords[_sample(len(outcome.coords))]
