"""The wheel, installed read-only for a user who has no home, holds all that `sdne` needs."""

import os
import subprocess
import sys
import zipfile
from hashlib import sha256

import networkx as nx
import pytest
from playwright.sync_api import expect

from benchmarks.driving import ROOT, Server
from tests.downloads import file_server

# Root writes to read-only folders, unless it gives that power up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)


@pytest.fixture(scope="module")
def downloads():
    games = nx.cycle_graph(12)
    nx.set_node_attributes(games, "East", "conference")
    with file_server() as server:
        server.bodies["football.gml"] = "\n".join(nx.generate_gml(games)).encode()
        yield server


@pytest.fixture(scope="module")
def installed(browser, downloads, tmp_path_factory):
    """Its one download comes from `downloads`."""
    folder = tmp_path_factory.mktemp("install")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(site := folder / "site")
    body = downloads.bodies["football.gml"]
    (site / "sdne_core/datasets/data/downloads.csv").write_text(
        "dataset,name,size,sha256,url\n"
        f"football,football.gml,{len(body)},{sha256(body).hexdigest()},{downloads.url}football.gml"
    )
    (site / "mine.txt").write_text("a b\nb c\nc d\nd a\nd e\n")
    subprocess.run(["chmod", "-R", "a-w", site], check=True)
    environment = {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(site),
        "HOME": str(site / "nobody"),
        "TMPDIR": str(folder),
    }
    command = [sys.executable, "-m", "sdne_core.cli.main", "mine.txt", "--headless", "--port"]
    with Server([*AS_A_USER, *command], site, environment) as server:
        assert str(site / "sdne_dashboard/app.py") in server.process.cmdline()
        yield server
        assert "Traceback" not in server.log, server.log
    subprocess.run(["chmod", "-R", "u+w", site], check=True)
    assert not (site / "nobody").exists() and not list(site.rglob("__pycache__"))


def test_the_wheel_opens_the_dashboard(installed, visitors):
    visit = visitors(installed).open()
    visit.finished()
    assert visit.page.get_by_text("5 nodes · 5 links").first.is_visible()
    assert installed.addresses == ["127.0.0.1"]


def test_a_first_download_says_why_it_failed_and_works_at_the_next_try(
    installed, downloads, visitors
):
    downloads.faults += [503, 503, 503, "cut"]
    visit = visitors(installed).open("?dataset=football")
    expect(visit.page.get_by_role("alert")).to_contain_text("the server answered 503")
    visit.button("Try again").click()
    visit.finished()
    assert visit.page.get_by_text("12 nodes · 12 links").first.is_visible()
    assert len(downloads.requests) == 5
