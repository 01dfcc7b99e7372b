"""Starting and stopping a sweep or an evaluation."""

from collections.abc import Iterable
from functools import partial
from typing import Literal

import streamlit as st

from sdne_core.jobs.job import Lane
from sdne_core.jobs.requests import Request
from sdne_ui.state.plans import EvaluationPlan, SweepPlan
from sdne_ui.state.results import Jobs
from sdne_ui.state.tab import TabState


class BatchJobs:
    """While it is stopped it has only the finished jobs, whoever else is running the rest."""

    def __init__(
        self,
        tab: TabState,
        part: Literal["sweep", "evaluation"],
        plan: SweepPlan | EvaluationPlan,
        requests: Iterable[Request],
    ) -> None:
        self._tab, self._part, self._plan, self._requests = tab, part, plan, list(requests)
        self.update()

    def update(self) -> bool:
        """Whether any job is still under way."""
        lane = Lane.LONG if self._plan.running else None
        self.jobs: Jobs = self._tab.hold(self._part, dict.fromkeys(self._requests, lane))
        return any(job.active for job in self.jobs.values())

    def button(self, start: str, stop: str) -> None:
        edit, key = partial(self._tab.edit, self._part), self._plan.key
        if any(job.active for job in self.jobs.values()):
            st.button(stop, on_click=partial(edit, started="", stopped=key))
        else:
            finished = all(request in self.jobs for request in self._requests)
            go = partial(edit, started=key, stopped="")
            st.button(start, type="primary", disabled=finished, on_click=go)
