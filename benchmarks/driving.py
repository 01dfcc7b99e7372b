"""Starting the dashboard and driving it in Chromium, for the benchmarks and the browser tests."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).parents[1]
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_STREAMLIT = (
    sys.executable,
    "-m",
    "streamlit",
    "run",
    "app.py",
    "--server.headless=true",
    "--server.port",
)
_FINISHED = ".transport[data-finished=true]"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """The dashboard on a free port of this machine. `command` ends with its option for the port."""

    def __init__(
        self,
        command: Sequence[str] = _STREAMLIT,
        folder: Path = ROOT,
        environment: Mapping[str, str] = os.environ,
    ) -> None:
        self.port = free_port()
        self.url = f"http://localhost:{self.port}/"
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self.started = time.perf_counter()
        self.process = psutil.Popen(
            [*command, str(self.port)],
            cwd=folder,
            env=environment,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        while not is_listening(self.port):
            if self.process.poll() is not None:
                raise RuntimeError(self.log)
            time.sleep(0.02)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        family = self.family
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGINT)
        for survivor in psutil.wait_procs(family, timeout=20)[1]:
            survivor.kill()
        self._log.close()

    @property
    def log(self) -> str:
        return os.pread(self._log.fileno(), 10**7, 0).decode()

    @property
    def family(self) -> list[psutil.Process]:
        """The server and its workers."""
        with suppress(psutil.NoSuchProcess):
            return [self.process, *self.process.children(recursive=True)]
        return []

    @property
    def addresses(self) -> list[str]:
        """Those that the server and its workers listen on."""
        links = [link for member in self.family for link in member.net_connections()]
        return [link.laddr.ip for link in links if link.status == "LISTEN"]

    def busy_cores(self, seconds: float = 0.5) -> float:
        def used() -> float:
            with suppress(psutil.NoSuchProcess):
                return sum(sum(process.cpu_times()[:2]) for process in self.family)
            return 0.0

        before = used()
        time.sleep(seconds)
        return abs(used() - before) / seconds

    def peak_gigabytes(self) -> float:
        """Of the server or one of its workers, since it started. Linux only."""
        reports = (Path(f"/proc/{process.pid}/status").read_text() for process in self.family)
        return max(int(report.split("VmHWM:")[1].split()[0]) for report in reports) / 1e6

    def wait_until_idle(self) -> None:
        while self.busy_cores() > 0.1:
            pass


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


class Visit:
    """One visitor's tab. Unless it is `in_front`, the page prepares nothing for it."""

    def __init__(
        self,
        browser: Browser,
        server: Server,
        patience: float = 120,
        in_front: bool = True,
        **options: Any,
    ) -> None:
        self.server = server
        context = browser.new_context(viewport={"width": 1280, "height": 720}, **options)
        self.page: Page = context.new_page()
        self.page.set_default_timeout(patience * 1000)
        if not in_front:
            self.page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")

    def open(self, path: str = "") -> Self:
        self.page.goto(self.server.url + path)
        return self

    def go_to(self, title: str) -> None:
        self.page.get_by_role("link", name=title, exact=True).click()

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def segment(self, name: str) -> Locator:
        return self.page.locator("[data-testid=stButtonGroup]").get_by_text(name, exact=True)

    def slider(self, symbol: str) -> Locator:
        return self.page.locator(f'input[type=range][aria-label^="{symbol}"]')

    def choose(self, label: str, option: str) -> None:
        box = self.page.get_by_role("combobox", name=label).first
        box.click()
        box.fill(option)
        self.page.get_by_role("option", name=option).first.click()

    def upload(self, path: Path, nodes: bool = False, slot: str = "file") -> None:
        slot = "nodes" if nodes else slot
        field = self.page.locator(f"[class*=st-key-upload-{slot}] input[type=file]")
        field.nth(1).wait_for(state="detached")  # The last upload's field goes with its page.
        field.set_input_files(path)
        self.page.locator(".heading").get_by_text(path.name, exact=True).first.wait_for()

    def score(self, name: str) -> str:
        return self.page.locator(f'[data-score="{name}"] .score-value').inner_text()

    def finished(self, kl_other_than: str = "") -> str:
        """Waits for a finished map with all of its scores, and gives its KL."""
        return self.page.wait_for_function(
            f"""old => {{
              const card = document.querySelector("[data-score=kl] .score-value");
              const kl = card?.textContent ?? "none";
              const pending = document.querySelector(".score.pending");
              return document.querySelector("{_FINISHED}") && !pending && kl !== old && kl;
            }}""",
            arg=kl_other_than,
        ).json_value()

    def point(self, row: int, map_number: int = 0) -> tuple[float, float]:
        """Where a node is on the screen, once the map has come to rest."""
        return self.page.wait_for_function(
            """([row, number]) => {
              const map = document.querySelectorAll(".node-map")[number]?.map;
              if (!map?.isAtRest) return false;
              const box = map.canvas.getBoundingClientRect();
              const [x, y] = map.points.at(row);
              return [box.left + x, box.top + y];
            }""",
            arg=[row, map_number],
        ).json_value()
