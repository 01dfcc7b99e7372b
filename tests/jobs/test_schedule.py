"""Who gets a worker in a crowd, with stand-ins for the workers."""

from unittest.mock import Mock

import pytest

from sdne_core.jobs.job import Job, Lane
from sdne_core.jobs.requests import Request
from sdne_core.jobs.schedule import Schedule


def started_lanes(lanes, visitors):
    workers = {Mock(ready=True): None for _ in range(3)}
    jobs = [
        Job(Request(), lane, f"visitor {number % visitors}", (), ready=True)
        for number, lane in enumerate(lanes)
    ]
    return [job.lane for job in Schedule(workers, jobs, 3, shared=True).starts().values()]


@pytest.mark.parametrize("visitors, maps", [(1, 3), (3, 3), (4, 1)])
def test_only_a_crowd_keeps_workers_free_for_training(visitors, maps):
    assert started_lanes([Lane.QUICK] * 8 + [Lane.EXTRA], visitors) == [Lane.QUICK] * maps


def test_training_may_take_every_worker():
    assert started_lanes([Lane.QUICK, Lane.LIVE] * 4, visitors=8) == [Lane.LIVE] * 3
