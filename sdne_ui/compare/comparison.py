"""Runs side by side: aligned maps with one selection, their curves, and what changed most."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np
import streamlit as st

from sdne_core.evaluation.scores import SCORES, shared_scores
from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Changes, Request
from sdne_core.models.steps import TRAINING
from sdne_ui.compare.graphs import ComparedGraphs, aligned_maps
from sdne_ui.compare.history import describe, graph_title, side_by_side
from sdne_ui.compare.movement import Movement, show_movement, trails, trails_caption
from sdne_ui.components.mount import chart, node_map
from sdne_ui.components.plots import Line, line_chart
from sdne_ui.components.text import caption, heading, listing
from sdne_ui.explore import picking
from sdne_ui.explore.downloads import exporter
from sdne_ui.explore.map_choices import MapChoices
from sdne_ui.explore.panels import show_region
from sdne_ui.shell.live import live, show_failure, waiting_text
from sdne_ui.shell.navigation import explore
from sdne_ui.state.tab import TabState
from sdne_ui.state.view import RunChoice

_SCORES = ("hidden_link_map", "hyperedge_auc", "decoder_map", "cosine_map", "f1", "kl", "accuracy")
_MOST_CHANGED = 10


class Comparison:
    """Runs of one graph are held against the first, and runs of several against the one before."""

    def __init__(
        self,
        tab: TabState,
        choices: tuple[RunChoice, ...],
        graphs: ComparedGraphs,
        looks: MapChoices,
    ) -> None:
        self._tab, self._choices, self._looks = tab, choices, looks
        self._loaded, self._members = graphs.whole, graphs.members
        self._several = len(set(graphs.members)) > 1
        pairs = zip(choices, graphs.members, strict=True)
        self._runs = [tab.results(choice, member.loaded) for choice, member in pairs]
        self._titles = [self._title(number) for number in range(len(choices))]
        methods = [choice.method for choice in choices]
        self._scores = shared_scores(_SCORES, methods, bool(graphs.whole.graph.labels))
        self._changes = [
            Changes(self._runs[number if self._several else 0].draw, run.draw)
            for number, run in enumerate(self._runs[1:])
        ]

    def _title(self, number: int) -> str:
        choice, visitor = self._choices[number], self._tab.visitor
        if (past := visitor.history.get(choice)) and past.name:
            return past.name
        for titles in side_by_side(choice, self._members[number].loaded.graph.extras).values():
            if titles.keys() >= set(self._choices):
                return titles[choice]
        graph = graph_title(visitor, choice, short=True)
        only_one = self._several and self._members.count(self._members[number]) == 1
        return graph if only_one else f"Run {number + 1}" + f", {graph}" * self._several

    def show(self) -> None:
        live(self._draw, self._poll, 0.25)

    def _poll(self) -> Hashable:
        wanted: dict[Request, Lane | None] = {}
        for run in self._runs:
            wanted |= run.lanes()
        # Its lane passes to the maps that it needs, so it must be no more urgent than any of them.
        slowest = max(filter(None, wanted.values()))
        wanted |= dict.fromkeys(self._changes, max(slowest, Lane.EXTRA))
        self._jobs = jobs = self._tab.hold("comparison", wanted)
        for choice, run in zip(self._choices, self._runs, strict=True):
            if run.layout(jobs):
                self._tab.visitor.remember(choice, run.scores(jobs))
        return self._looks.pending or any(job.active for job in jobs.values())

    def _draw(self) -> None:
        layouts = [run.layout(self._jobs) for run in self._runs]
        self._coords = aligned_maps(*zip(self._members, layouts, strict=True))
        for number, column in enumerate(st.container(key="compared").columns(len(self._runs))):
            with column:
                self._one(number)
        if len(rows := picking.region_rows(self._tab.view.selection, self._loaded)):
            with st.expander("The nodes in the lasso"):
                show_region(self._loaded, rows)
        if self._several:
            self._movements()
        self._curves()
        if not self._several:
            self._most_changed()

    def _one(self, number: int) -> None:
        tab, run, choice = self._tab, self._runs[number], self._choices[number]
        job, member, coords = self._jobs[run.draw], self._members[number], self._coords[number]
        layout = run.layout(self._jobs)
        if member.loaded is self._loaded:
            scene = self._looks.scene(layout)
        else:
            scene = member.scene(self._looks.scene(), layout)
        arrows = choice.settings.uses("direction", member.loaded.graph.extras)
        scene = replace(scene, style=replace(scene.style, arrows=arrows))
        if job.active and (frames := job.events[-1:]):
            coords = frames[0].coords
        heading(self._titles[number], describe(choice), one_line=True)
        node_map(
            f"compared {number}",
            f"min(100vh - 330px, {'30vw + 60px' if len(self._runs) > 2 else '100vw'})",
            lambda event: picking.pick(tab, self._loaded, member.event_of_all(event)),
            scene,
            coords,
            member.loaded.sample,
        )
        if job.error:
            show_failure(job, f"compared {number}")
        elif job.done:
            scores = run.scores(self._jobs)
            texts = {key: f"{scores[key]:.3f}" if key in scores else "–" for key in self._scores}
            caption(" · ".join(f"{SCORES[key].title} {text}" for key, text in texts.items()))
        else:
            trained = self._jobs[run.train]
            step = trained.events[-1].step if trained.events and trained.active else None
            doing = f"Fitting: {step.epoch} of {step.epochs}" if step else "Drawing the map…"
            caption(waiting_text(job, doing))
        with st.container(horizontal=True):
            if st.button("Restore", key=f"restore {number}", help="Open this run in Explore."):
                explore(tab.view.comparing(*self._choices).with_run(choice))
            save, name = exporter(tab, run, "run.sdne"), f"run-{number + 1}.sdne"
            st.download_button("Save", save, name, key=f"save {number}", on_click="ignore")

    def _curves(self) -> None:
        """Of the first method that has a loss. Other methods' terms measure other things."""
        method = next((choice.method for choice in self._choices if choice.method.terms), None)
        if method is None:
            return
        for column, term in zip(st.columns(len(method.terms)), method.terms, strict=True):
            lines = []
            for number, run in enumerate(self._runs):
                steps = [moment.step for moment in self._jobs[run.train].events]
                steps = [s for s in steps if s.phase == TRAINING and term.name in s.losses]
                if run.train.settings.method is method:
                    x, y = [s.epoch for s in steps], [s.losses[term.name] for s in steps]
                    lines.append(Line(self._titles[number], x, y, number))
            with column:
                figure = line_chart(lines, "Epoch", f"{term.name}, unweighted")
                chart(f"overlaid {term.name}", figure, "250px")

    def _movements(self) -> None:
        tab, whole, titles, movements = self._tab, self._loaded, self._titles, {}
        for number, request in enumerate(self._changes):
            if (job := self._jobs[request]).done:
                before, after = self._members[number : number + 2]
                movements[number] = Movement(before, after, job.result)
        maps = [
            (title, member, coords)
            for title, member, coords in zip(titles, self._members, self._coords, strict=True)
            if coords is not None
        ]
        if any(len(movement.moved) for movement in movements.values()):
            heading("Trails", " → ".join(title for title, _, _ in maps))
            figure = trails(tab, whole, maps, list(movements.values()))
            chart(
                "trails",
                figure,
                "440px",
                lambda e: picking.pick(tab, whole, {"click": [e["point"]]}),
            )
            trails_caption()
        for number, request in enumerate(self._changes):
            title, job = f"{titles[number]} → {titles[number + 1]}", self._jobs[request]
            if number in movements:
                show_movement(tab, whole, title, f"movement {number}", movements[number])
            else:
                heading(title, str(job.error or waiting_text(job, "Waiting for both maps…")))

    def _most_changed(self) -> None:
        if not self._changes:
            return
        heading(
            "Whose neighbourhood changed most",
            f"the share of a node's 10 nearest that differ from {self._titles[0]}",
        )
        for number, column in enumerate(st.columns(len(self._changes)), 1):
            job = self._jobs[self._changes[number - 1]]
            with column:
                if job.done:
                    self._changed(number, job.result)
                else:
                    caption(str(job.error or waiting_text(job, "Waiting for both maps…")))

    def _changed(self, number: int, changed: np.ndarray) -> None:
        member = self._members[number]
        rows = np.lexsort((-member.loaded.graph.degrees, -changed))
        top = rows[:_MOST_CHANGED]
        names = [picking.label_of(member.loaded, row) for row in top]
        title = f"{self._titles[number]}: {changed.mean():.0%} on average"
        st.html(
            listing(title, names, [f"{share:.0%}" for share in changed[top]], bars=changed[top])
        )
        marked = {"lasso": member.rows[rows[: max(_MOST_CHANGED, len(rows) // 20)]]}
        st.button(
            "Mark the most changed on the maps",
            key=f"mark {number}",
            on_click=picking.pick,
            args=[self._tab, self._loaded, marked],
        )
