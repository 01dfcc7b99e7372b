import os

import pytest
from playwright.sync_api import expect

from benchmarks.driving import CHROMIUM, Server, Visit, chromium

expect.set_options(timeout=90_000)


@pytest.fixture(scope="package")
def browser():
    if CHROMIUM is None and not os.environ.get("CI"):
        pytest.skip("there is no Chromium on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """Its data folder holds a corrupt copy of one dataset, and nothing else."""
    data = tmp_path_factory.mktemp("data")
    (data / "football.gml").write_text("graph [")
    with Server(environment=os.environ | {"SDNE_DATA_DIR": str(data)}) as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture
def visitors(browser):
    """Makes visitors. None may meet an exception, or send a request beyond the server."""
    made, faults = [], []

    def new(server, in_front=False, **options):
        made.append(visit := Visit(browser, server, in_front=in_front, **options))
        own = (server.url, "data:", "blob:")
        visit.page.on("pageerror", lambda error: faults.append(error))
        visit.page.on(
            "request", lambda request: request.url.startswith(own) or faults.append(request.url)
        )
        return visit

    yield new
    for visit in made:
        if not visit.page.is_closed():
            faults += visit.page.get_by_test_id("stException").all_inner_texts()
        visit.page.context.close()
    assert not faults


@pytest.fixture
def visit(visitors, server):
    return visitors(server)
