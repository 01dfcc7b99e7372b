"""The wheel holds everything that `sdne` needs outside the checkout."""

import os
import subprocess
import sys
import zipfile

from benchmarks.driving import ROOT, Server


def test_the_wheel_opens_the_dashboard(tmp_path, visitors):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site := tmp_path / "site")
    (tmp_path / "mine.txt").write_text("a b\nb c\nc d\nd a\nd e\n")
    command = [sys.executable, "-m", "sdne_core.cli.main", "mine.txt", "--headless", "--port"]
    with Server(command, tmp_path, os.environ | {"PYTHONPATH": str(site)}) as server:
        visit = visitors(server).open()
        visit.finished()
        assert visit.page.get_by_text("5 nodes · 5 links").first.is_visible()
        visit.page.close()
        assert str(site / "sdne_dashboard/app.py") in server.process.cmdline()
        assert [
            link.laddr.ip for link in server.process.net_connections() if link.status == "LISTEN"
        ] == ["127.0.0.1"]
