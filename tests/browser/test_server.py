"""The server's life: first requests, closed tabs, killed workers and Ctrl-C."""

import os
import signal
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.driving import Server
from sdne_core import SDNE, load_dataset, project, save_run
from tests.waiting import until

ENDLESS = "?dataset=planted&epochs=10000&batch_size=20"


@pytest.mark.parametrize(
    "name, landmark",
    [
        ("explore", "Start from random weights"),
        ("compare", "t-SNE against UMAP"),
        ("sweep", "Find good settings"),
        ("evaluate", "Protocol"),
        ("hypergraphs", "Negatives"),
        ("data", "Or pick a dataset"),
        ("learn", "Try it."),
    ],
)
def test_every_page_works_as_the_first_request(visitors, name, landmark):
    with Server(environment=os.environ | {"SDNE_WORKERS": "1"}) as server:
        page = visitors(server).open(name).page
        expect(page.get_by_text(landmark, exact=True).first).to_be_visible()
        expect(page.get_by_test_id("stTopNavLink")).to_have_count(7)
        expect(page.get_by_test_id("stDialog")).to_have_count(0)
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert "Traceback" not in server.log
        page.close()  # It is still loading scripts, which would fail once the server has gone.


def test_it_listens_on_loopback_only_and_never_loads_torch(visit, server):
    visit.open("?dataset=karate").finished()
    assert server.addresses == ["127.0.0.1"]
    assert not [part.path for part in server.process.memory_maps() if "libtorch" in part.path]


def epoch_shown(visit):
    status = visit.page.locator(".transport-status")
    expect(status).to_contain_text("Epoch")
    return int(status.inner_text().split("Epoch ")[1].split()[0])


def test_a_dropped_connection_finds_its_run_again(visit, server):
    """Even once the server has let go of the run."""
    online, sockets = [True], []

    def connect(socket):
        if online:
            sockets.append((socket, socket.connect_to_server()))
        else:
            socket.close()

    def drop():
        for end in sockets[-1]:
            end.close()

    visit.page.route_web_socket("**/_stcore/stream", connect)
    visit.open(f"{ENDLESS}&seed=5")
    until(lambda: epoch_shown(visit) >= 15)
    online.clear()
    drop()
    until(lambda: visit.page.wait_for_timeout(1) or server.busy_cores() < 0.2)
    reached = epoch_shown(visit)
    online.append(True)
    assert until(lambda: (epoch := epoch_shown(visit)) != reached and epoch) > reached
    assert len(sockets) > 1


def test_a_pause_and_a_closed_tab_free_the_worker_and_a_reload_does_not(visit, server):
    visit.open(ENDLESS)
    reached = until(lambda: (epoch := epoch_shown(visit)) >= 15 and epoch)
    visit.page.reload()
    assert epoch_shown(visit) >= reached
    visit.button("Pause").click()
    until(lambda: server.busy_cores() < 0.1)
    visit.button("Resume").click()
    until(lambda: server.busy_cores() > 0.4)
    visit.page.close()
    until(lambda: server.busy_cores() < 0.1)


def test_killed_workers_a_saved_run_on_the_command_line_and_ctrl_c(visitors, tmp_path):
    model = SDNE(alpha=7, epochs=4).fit(load_dataset("lesmis"))
    save_run(model, tmp_path / "mine.sdne", layout := project(model.embedding_, "pca"))
    command = [str(Path(sys.executable).with_name("sdne")), "mine.sdne", "--headless", "--port"]
    with Server(command, tmp_path, os.environ | {"TMPDIR": str(tmp_path)}) as server:
        visit = visitors(server).open()
        assert visit.finished() == f"{layout.kl:.3f}"

        visit.open(ENDLESS)
        expect(visit.page.locator(".transport-status")).to_contain_text("Epoch")
        for worker in server.family[1:]:
            worker.kill()
        expect(visit.page.get_by_role("alert")).to_contain_text("worker process ended")
        visit.button("Try again").click()
        expect(visit.page.locator(".transport-status")).to_contain_text("Epoch")

        visit.page.close()
        family = server.family
        os.killpg(server.process.pid, signal.SIGINT)
        assert psutil.wait_procs(family, timeout=60)[1] == []
        assert not list(tmp_path.glob("sdne-*"))
