"""The paper's experiments on the page, filling in as each part finishes."""

from html import escape

import pandas as pd
import streamlit as st

from sdne_core.evaluation import records
from sdne_core.evaluation.published import PUBLISHED, SOURCE, beside_published
from sdne_core.evaluation.records import ALL_HEADLINES, Record
from sdne_core.io.writers.tables import table_bytes
from sdne_core.jobs.requests import Draw, Train
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import COMPARED, CONTROLS, method_title
from sdne_ui.components.controls import choice, segments
from sdne_ui.components.mount import chart
from sdne_ui.components.plots import Line, line_chart
from sdne_ui.components.text import bullets, caption
from sdne_ui.shell.batch import BatchJobs
from sdne_ui.shell.live import live, show_failure, waiting_text
from sdne_ui.state.plans import EvaluationPlan
from sdne_ui.state.results import result
from sdne_ui.state.tab import TabState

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


class EvaluationResults:
    def __init__(self, tab: TabState, plan: EvaluationPlan) -> None:
        self._tab, self._plan, self._dataset = tab, plan, tab.view.run.graph
        published = PUBLISHED[self._dataset].scores if self._dataset in PUBLISHED else ()
        self._maps = {
            name: Draw(Train(plan.load, plan.settings_of(name)), MapSettings())
            for name in plan.requests
            if any(score.metric == "kl" and score.method == name for score in published)
        }
        parts = [request for requests in plan.requests.values() for request in requests]
        self.batch = BatchJobs(tab, "evaluation", plan, [*parts, *self._maps.values()])

    def show(self) -> None:
        live(self._draw, self.batch.update, 0.5)

    def _draw(self) -> None:
        tab, jobs, requests = self._tab, self.batch.jobs, self._plan.requests
        found: list[Record] = [
            record
            for parts in requests.values()
            for ask in parts
            for record in result(jobs, ask) or ()
        ]
        for name, draw in self._maps.items():
            if layout := result(jobs, draw):
                found.append(records.Score(name, "projection", "kl", layout.kl))
        self._summary(found)
        titles = [*_CHARTS, "Missing links", *["Published"] * (self._dataset in PUBLISHED)]
        views = {title.split()[0].lower(): title for title in titles}
        key = tab.view.evaluation.show if tab.view.evaluation.show in views else next(iter(views))
        with st.container(horizontal=True):
            segments("Show", "show", views, key, lambda key: tab.edit("evaluation", show=key))
            st.space("stretch")
            make = lambda: table_bytes(records.score_table(found))  # noqa: E731
            st.download_button("scores.csv", make, "scores.csv", on_click="ignore")
        if views[key] in _CHARTS:
            _charts(records.score_table(found), views[key], list(requests))
        elif key == "published":
            _published(self._dataset, found)
        else:
            _missing_links(tab, found)
        skipped = [
            f"{method_title(r.method)}: {r.reason}" for r in found if isinstance(r, records.Skipped)
        ]
        notes = [r.note for r in found if isinstance(r, records.Score) and r.note]
        bullets(dict.fromkeys([*skipped, *notes]))
        if failed := next((job for job in jobs.values() if job.error), None):
            show_failure(failed, "evaluation")

    def _summary(self, found: list[Record]) -> None:
        table = records.summary_table(found).set_index("method").reindex(list(self._plan.requests))
        head = "".join(
            f'<th title="{kind.help}">{kind.title}</th>'
            for kind, _ in map(ALL_HEADLINES.__getitem__, table)
        )
        rows = []
        for name, values in table.iterrows():
            cells = "".join(
                _cell(value, value == table[key].max()) for key, value in values.items()
            )
            state, done = self._state(str(name))
            rows.append(
                f'<tr><th style="--bar:{done:.0%}">{escape(method_title(str(name)))} '
                f"<small>{state}</small></th>{cells}</tr>"
            )
        st.html(
            '<div class="wide"><table class="results">'
            f"<tr><th>Higher is better</th>{head}</tr>{''.join(rows)}</table></div>"
        )

    def _state(self, name: str) -> tuple[str, float]:
        """What a method's parts are doing, and the share of them that is done meanwhile."""
        parts = self._plan.requests[name]
        jobs = [self.batch.jobs[part] for part in parts if part in self.batch.jobs]
        done = sum(job.done for job in jobs) / len(parts)
        if active := sorted((job for job in jobs if job.active), key=lambda job: not job.events):
            doing = active[0].events[-1].text if active[0].events else "Fitting the whole graph"
            return waiting_text(active[0], f"{done:.0%} · {doing}"), done
        if done == 1:
            return "", 0
        cancelled = self._tab.view.evaluation.stopped == self._plan.key
        return "Failed" if len(jobs) == len(parts) else "Cancelled" if cancelled else "Not run", 0


def _cell(value: float, best: bool) -> str:
    return "<td>–</td>" if pd.isna(value) else f'<td class="{"best" * bool(best)}">{value:.3f}</td>'


def _charts(scores: pd.DataFrame, view: str, methods: list[str]) -> None:
    order = list(dict.fromkeys([*COMPARED, *methods]))
    for column, (x, x_title, title, where) in zip(st.columns(2), _CHARTS[view], strict=True):
        chosen = scores[(scores[list(where)] == pd.Series(where)).all(axis=1)]
        lines = [
            Line(
                method_title(str(method)),
                rows[x].tolist(),
                rows["value"].tolist(),
                order.index(str(method)),
                rows["spread"].tolist(),
                dashed=method in CONTROLS,
            )
            for method, rows in chosen.groupby("method", sort=False)
        ]
        with column:
            figure = line_chart(lines, x_title, title, "log" if x == "k" else "linear")
            chart(f"evaluation {title}", figure, f"max(280px, 100vh - {190 + 32 * len(methods)}px)")


def _missing_links(tab: TabState, found: list[Record]) -> None:
    tables = {r.method: r for r in found if isinstance(r, records.MissingLinks)}
    if not tables:
        caption("The likeliest missing links appear here once a method has been fitted.")
        return
    with st.container(horizontal=True):
        chosen = tab.view.evaluation.ranked_by
        method = chosen if chosen in tables else next(iter(tables))
        choice(
            st.selectbox,
            "Ranked by",
            "ranked-by",
            {name: method_title(name) for name in tables},
            method,
            lambda name: tab.edit("evaluation", ranked_by=name),
            label_visibility="collapsed",
            width=240,
        )
        table = pd.DataFrame(tables[method].links)
        st.download_button(
            "missing-links.csv", lambda: table_bytes(table), "missing-links.csv", on_click="ignore"
        )
    ends = ("From", "To") if tables[method].directed else ("Node", "Other node")
    names = {"source_name": ends[0], "target_name": ends[1], "score": "Score"}
    st.dataframe(table[list(names)].rename(columns=names), hide_index=True, height=340)
    caption(tables[method].note or "Pairs that are not linked in the graph, likeliest first.")


def _published(dataset: str, found: list[Record]) -> None:
    table = beside_published(dataset, found)
    table["method"] = table["method"].map(method_title)
    table = table.rename(columns={"published": "published, not measured here", "measured": "ours"})
    st.dataframe(table.dropna(axis=1, how="all").round(3), hide_index=True, placeholder="–")
    caption(f"Published figures: {SOURCE}. The protocols differ:")
    bullets(PUBLISHED[dataset].differences)
