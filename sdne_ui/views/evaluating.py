"""The paper's experiments on the page, filling in as each part finishes."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from sdne_core.evaluation import records
from sdne_core.evaluation.published import PUBLISHED, SOURCE, beside_published
from sdne_core.evaluation.records import HEADLINES, Record, method_title
from sdne_core.io.writers.tables import table_bytes
from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Draw, Evaluate, Train
from sdne_core.settings.evaluation import EvaluationSettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import COMPARED, UNTRAINED, compared_settings
from sdne_ui.components.mount import chart
from sdne_ui.desk import Desk
from sdne_ui.figures.plots import Line, line_chart
from sdne_ui.live import live, show_failure, waiting_text
from sdne_ui.server import hold
from sdne_ui.text import bullets, caption

_CHARTS: dict[str, list[tuple[str, str, str, dict[str, str]]]] = {
    "Reconstruction": [
        (
            "k",
            "k",
            "Precision@k, by cosine",
            {"task": "reconstruction", "metric": "precision", "scorer": "cosine"},
        ),
        (
            "k",
            "k",
            "Precision@k, by decoder",
            {"task": "reconstruction", "metric": "precision", "scorer": "decoder"},
        ),
    ],
    "Link prediction": [
        ("k", "k", "Precision@k on hidden links", {"task": "links", "metric": "precision"}),
        (
            "share",
            "Share of links removed",
            "MAP on removed links",
            {"task": "removal", "metric": "map"},
        ),
    ],
    "Classification": [
        ("share", "Share of nodes for training", "Micro-F1", {"metric": "micro_f1"}),
        ("share", "Share of nodes for training", "Macro-F1", {"metric": "macro_f1"}),
    ],
}


@dataclass
class Evaluation:
    """What is asked for. `jobs` outlive a cancel, so that the results so far stay on the page."""

    methods: list[str] = field(
        default_factory=lambda: ["sdne", "untrained", "eigenmaps", "neighbours"]
    )
    settings: EvaluationSettings = field(default_factory=EvaluationSettings)
    running: bool = False
    graph_key: str = ""
    jobs: dict[Any, Job] = field(default_factory=dict)


class EvaluationView:
    def __init__(self, evaluation: Evaluation, desk: Desk) -> None:
        self._dataset = desk.dataset
        self._requests = {
            method: Evaluate(
                desk.load, compared_settings(method, desk.settings), evaluation.settings, method
            )
            for method in evaluation.methods
        }
        published = PUBLISHED[desk.dataset].scores if desk.dataset in PUBLISHED else ()
        self._maps = {
            method: Draw(Train(desk.load, request.model), MapSettings())
            for method, request in self._requests.items()
            if any(score.metric == "kl" and score.method == method for score in published)
        }
        wanted = dict.fromkeys([*self._requests.values(), *self._maps.values()], Lane.LONG)
        kept = evaluation.jobs | hold("evaluation", wanted if evaluation.running else {})
        self._jobs = evaluation.jobs = {
            request: kept[request] for request in wanted if request in kept
        }

    @property
    def busy(self) -> bool:
        return any(job.active for job in self._jobs.values())

    @property
    def finished(self) -> bool:
        return all(
            request in self._jobs and self._jobs[request].done
            for request in self._requests.values()
        )

    def show(self) -> None:
        live(self._draw, lambda: self.busy, 0.5)

    def _draw(self) -> None:
        jobs = {
            m: self._jobs[request] for m, request in self._requests.items() if request in self._jobs
        }
        found: list[Record] = [record for job in jobs.values() for record in job.events]
        for method, draw in self._maps.items():
            if draw in self._jobs and self._jobs[draw].done:
                found.append(records.Score(method, "projection", "kl", self._jobs[draw].result.kl))
        _summary(found, jobs)
        views = [*_CHARTS, "Missing links", *["Published"] * (self._dataset in PUBLISHED)]
        with st.container(horizontal=True):
            view = st.segmented_control(
                "Show", views, default=views[0], required=True, label_visibility="collapsed"
            )
            st.space("stretch")
            st.download_button(
                "scores.csv",
                lambda: table_bytes(records.score_table(found)),
                "scores.csv",
                on_click="ignore",
            )
        if view in _CHARTS:
            _charts(records.score_table(found), view, len(jobs))
        elif view == "Published":
            _published(self._dataset, found)
        else:
            _missing_links(found)
        skipped = [
            f"{method_title(r.method)}: {r.reason}" for r in found if isinstance(r, records.Skipped)
        ]
        bullets(
            dict.fromkeys(
                [*skipped, *(r.note for r in found if isinstance(r, records.Score) and r.note)]
            )
        )
        for method, job in jobs.items():
            if job.error:
                show_failure(job, f"evaluate {method}")


def _summary(found: list[Record], jobs: dict[str, Job]) -> None:
    table = records.summary_table(found).set_index("method").reindex(list(jobs))
    head = "".join(
        f'<th title="{column.help}">{column.title}</th>' for column in HEADLINES.values()
    )
    rows = []
    for method, values in table.iterrows():
        job = jobs[str(method)]
        cells = "".join(_cell(value, value == table[name].max()) for name, value in values.items())
        progress = next((r for r in reversed(job.events) if isinstance(r, records.Progress)), None)
        state = {"done": "", "failed": "Failed", "stopped": "Cancelled"}.get(job.state)
        if state is None:
            state = waiting_text(
                job, f"{progress.done:.0%} · {progress.text}" if progress else "Starting…"
            )
        bar = progress.done if progress and job.active else 0
        rows.append(
            f'<tr><th style="--bar:{bar:.0%}">{method_title(str(method))} '
            f"<small>{state}</small></th>{cells}</tr>"
        )
    st.html(
        f'<table class="results"><tr><th>Higher is better</th>{head}</tr>{"".join(rows)}</table>'
    )


def _cell(value: float, best: bool) -> str:
    return "<td>–</td>" if pd.isna(value) else f'<td class="{"best" * bool(best)}">{value:.3f}</td>'


def _charts(scores: pd.DataFrame, view: str, methods: int) -> None:
    for column, (x, x_title, title, where) in zip(st.columns(2), _CHARTS[view], strict=True):
        chosen = scores[(scores[list(where)] == pd.Series(where)).all(axis=1)]
        lines = [
            Line(
                method_title(str(method)),
                rows[x].tolist(),
                rows["value"].tolist(),
                COMPARED.index(str(method)),
                rows["spread"].tolist(),
                dashed=method == UNTRAINED,
            )
            for method, rows in chosen.groupby("method", sort=False)
        ]
        with column:
            figure = line_chart(lines, x_title, title, "log" if x == "k" else "linear")
            chart(f"evaluation {title}", figure, f"max(280px, 100vh - {190 + 32 * methods}px)")


def _missing_links(found: list[Record]) -> None:
    tables = {r.method: r for r in found if isinstance(r, records.MissingLinks)}
    if not tables:
        caption("The likeliest missing links appear here once a method has been fitted.")
        return
    with st.container(horizontal=True):
        method = st.selectbox(
            "Ranked by",
            list(tables),
            format_func=method_title,
            label_visibility="collapsed",
            width=240,
        )
        table = pd.DataFrame(tables[method].links)
        st.download_button(
            "missing-links.csv", lambda: table_bytes(table), "missing-links.csv", on_click="ignore"
        )
    names = {"source_name": "Node", "target_name": "Other node", "score": "Score"}
    st.dataframe(table[list(names)].rename(columns=names), hide_index=True, height=340)
    caption(tables[method].note or "Pairs that are not linked in the graph, likeliest first.")


def _published(dataset: str, found: list[Record]) -> None:
    table = beside_published(dataset, found)
    table["method"] = table["method"].map(method_title)
    table = table.rename(columns={"published": "published, not measured here", "measured": "ours"})
    st.dataframe(table.dropna(axis=1, how="all").round(3), hide_index=True, placeholder="–")
    caption(f"Published figures: {SOURCE}. The protocols differ:")
    bullets(PUBLISHED[dataset].differences)
