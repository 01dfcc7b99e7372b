"""A tab of an installed Firefox, driven over WebDriver BiDi. Playwright needs its own build."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from benchmarks.driving import free_port, is_listening
from tests.waiting import until

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
END = "\ue010"


class Tab:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]
        self.do("browsingContext.setViewport", viewport={"width": 1280, "height": 720})

    def do(self, command, **parameters):
        return self._send(command, context=self._context, **parameters)

    def wait_for(self, expression):
        """The expression's value, once that is true. It may use `$(selector)`."""
        return until(
            lambda: json.loads(self._evaluate(f"JSON.stringify({expression} || 0)")["value"])
        )

    def point_at(self, x, y, click=False):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp") if click]
        self.do("input.performActions", actions=[{"type": "pointer", "id": "m", "actions": moves}])

    def click(self, selector, text=""):
        """The first such element that has this text."""
        elements = f"[...document.querySelectorAll({selector!r})]"
        found = f"{elements}.find((each) => each.innerText.includes({text!r}))"
        box = self.wait_for(f"{found}?.getBoundingClientRect()")
        self.point_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, click=True)

    def press(self, selector, key):
        self._evaluate(f"$({selector!r}).focus()")
        keys = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.do("input.performActions", actions=[{"type": "key", "id": "k", "actions": keys}])

    def upload(self, selector, path):
        self.wait_for(f"!!$({selector!r})")
        field = {"sharedId": self._evaluate(f"$({selector!r})")["sharedId"]}
        self.do("input.setFiles", element=field, files=[str(path)])

    def _evaluate(self, expression):
        script = f"(($) => {expression})((selector) => document.querySelector(selector))"
        target = {"context": self._context}
        answer = self._send("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return answer["result"]

    def _send(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (answer := json.loads(self._socket.recv(120))).get("id") != number:
            if answer["params"]["type"] == "javascript" and answer["params"]["level"] == "error":
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]


@contextmanager
def firefox_tab(profile):
    profile.mkdir()
    # With no names to look up, it cannot call home.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    port = free_port()
    options = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
    with subprocess.Popen([FIREFOX, *options]) as process:
        try:
            until(lambda: (profile / "WebDriverBiDiServer.json").exists() and is_listening(port))
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
