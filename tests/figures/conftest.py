from functools import cache

import pytest

from sdne_core import SDNE, Run, load_dataset, project


@cache
def _run(name):
    model = SDNE().fit(graph := load_dataset(name))
    return Run.of(model, project(model.embedding_, graph=graph))


@pytest.fixture(scope="session")
def run_of():
    """A dataset's run at the default settings, with its map."""
    return _run
