"""Serving through a real nginx, with the manual's own configuration and a login."""

import os
import re
import shutil
import subprocess
import sys
from socket import create_connection

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from benchmarks.driving import ROOT, Server, free_port, is_listening
from tests.waiting import until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
# Browsers take every name under .localhost for this machine. The server does not know it.
NAME = "school.localhost"


@pytest.fixture
def proxied(browser, tmp_path):
    if NGINX is None and not os.environ.get("CI"):
        pytest.skip("there is no nginx")
    port = free_port()
    url = f"http://{NAME}:{port}/class/sdne/"
    command = [sys.executable, "-m", "sdne_core.cli.main", "--behind-proxy", url, "--workers=2"]
    with Server([*command, "--port"]) as server:
        location = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/serving.md").read_text(), re.S)[1]
        location = location.replace("8501", str(server.port)).replace("/sdne/", "/class/sdne/")
        (tmp_path / "passwords").write_text("ada:{PLAIN}secret\n")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
            + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
            + f"server {{ listen 127.0.0.1:{port}; {location} }} }}"
        )
        with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                until(lambda: is_listening(port))
                server.url = url
                yield server
            finally:
                nginx.terminate()
        assert "Traceback" not in server.log, server.log


def test_an_upload_and_a_reload_under_a_sub_path(proxied, visitors, tmp_path):
    # Past nginx's usual limit of 1 MB.
    links = "".join(f"n{a} n{(a + 1) % 30}\n" for a in range(30))
    (tmp_path / "mine.txt").write_text(f"# {'padding ' * 10}\n" * 15_000 + links)
    visit = visitors(proxied, http_credentials={"username": "ada", "password": "secret"})
    page = visit.open("data").page
    visit.upload(tmp_path / "mine.txt")
    visit.button("Explore it").click()
    kl = visit.finished()
    page.wait_for_function("document.querySelector('.chart').data")
    page.reload()
    assert visit.finished() == kl
    visit.go_to("Compare")
    expect(page).to_have_url(re.compile("^" + re.escape(f"{proxied.url}compare?")))
    visit.go_to("Explore")
    assert visit.finished() == kl and page.url.startswith(f"{proxied.url}?")
    paths = {cookie["name"]: cookie["path"] for cookie in page.context.cookies()}
    assert paths["sdne_visitor"] == "/class/sdne/"

    assert proxied.addresses == ["127.0.0.1"]
    socket = f"ws://other.localhost:{proxied.port}/class/sdne/_stcore/stream"
    with pytest.raises(InvalidStatus, match="403"):
        connect(socket, sock=create_connection(("127.0.0.1", proxied.port)))
