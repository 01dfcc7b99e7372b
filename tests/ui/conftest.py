"""Tabs without a browser, whose jobs run at once in this process."""

import pytest

from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.store import Store
from sdne_core.jobs.tasks import answer
from sdne_core.jobs.workspace import Workspace
from sdne_ui.state.tab import TabState
from sdne_ui.state.visitor import Visitor


class InstantPool:
    def __init__(self, folder):
        self.space, self.jobs = Workspace(Store(folder)), {}

    def hold(self, purpose, wanted, pause=False):
        for request, lane in wanted.items():
            if lane is not None and request not in self.jobs:
                job = self.jobs[request] = Job(request, Lane.LIVE, "", ())
                job.result = answer(
                    request, self.space, lambda event, job=job: event and job.events.append(event)
                )
                job.end("done")
        return {request: self.jobs[request] for request in wanted if request in self.jobs}


class Tab(TabState):
    def open(self, **parameters):
        self.visit(self.usual_address(), {key: str(value) for key, value in parameters.items()})
        return self

    @property
    def loaded(self):
        load = self.draw.train.load
        return self.hold("graph", {load: Lane.LIVE})[load].result

    def settled(self):
        shown = self.follow(self.loaded)
        while shown.busy:
            shown = self.tracker.update()
        return shown

    def move(self, **values):
        for name, value in values.items():
            self.change_run("settings", name, value)
        return self.settled()


@pytest.fixture(scope="session")
def instant_pool(tmp_path_factory):
    return InstantPool(tmp_path_factory.mktemp("store"))


@pytest.fixture
def visitor(tmp_path):
    return Visitor("ada", tmp_path)


@pytest.fixture
def new_tab(instant_pool, visitor):
    return lambda **parameters: Tab(visitor, instant_pool.hold).open(**parameters)
