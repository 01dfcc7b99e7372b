"""Thirty visitors on one server, each speaking the browser's protocol over a websocket."""

import json
import math
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from cachetools import LRUCache
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.driving import Server
from benchmarks.tables import markdown

VISITORS, PAUSE_SECONDS, MOVES = 30, 10, 12
_OPENING_SECONDS = 300


@dataclass
class Move:
    """Seconds until the new run has a step on the page, and a scored map. Or else never."""

    started: float
    earlier_run: str
    feedback: float = math.inf
    scored: float = math.inf


class SimulatedVisitor:
    """Like a browser, it sends events, keeps large messages, and reruns fragments on timers."""

    def __init__(self, socket: ClientConnection, query: str) -> None:
        self.sliders: list[dict[str, Any]] = []
        self.moves = [Move(time.perf_counter(), "")]
        self.counts: Counter[str] = Counter()
        self._socket, self._query, self._run, self._slider_box = socket, query, "", ("", "")
        self._timers: dict[str, tuple[float, float]] = {}
        self._kept: LRUCache[str, ForwardMsg] = LRUCache(20)
        self._page = ""
        self._rerun("")

    def move(self, name: str, stop: str) -> None:
        self.moves.append(Move(time.perf_counter(), self._run))
        widget, fragment = self._slider_box
        move = {"moves": {name: stop}, "number": len(self.moves), "hidden": False}
        event = json.dumps([{"event": "event", "value": move}])
        self._rerun(
            fragment, id=f"$$STREAMLIT_INTERNAL_KEY_{widget}__events", json_trigger_value=event
        )

    def watch(self, until: float, done: Callable[[], object] = lambda: False) -> None:
        while (now := time.perf_counter()) < until and not done():
            for fragment, (due, interval) in list(self._timers.items()):
                if due <= now:
                    self._timers[fragment] = (now + interval, interval)
                    self._rerun(fragment)
            wake = min([until, *(due for due, _ in self._timers.values())])
            try:
                self._read(ForwardMsg.FromString(self._socket.recv(wake - now, decode=False)))
            except TimeoutError:
                continue

    def watch_the_opening(self) -> None:
        opened = self.moves[0]
        self.watch(
            opened.started + _OPENING_SECONDS, lambda: self.sliders and opened.scored < math.inf
        )

    def _rerun(self, fragment: str, **widget: str) -> None:
        message = BackMsg()
        state = message.rerun_script
        state.query_string, state.fragment_id = self._query, fragment
        state.page_script_hash = self._page
        state.is_auto_rerun = bool(fragment and not widget)
        state.cached_message_hashes.extend(self._kept)
        if widget:
            state.widget_states.widgets.add(**widget)
        self._socket.send(message.SerializeToString())

    def _read(self, message: ForwardMsg) -> None:
        if message.ref_hash:
            message = self._kept.get(message.ref_hash, message)
        elif message.metadata.cacheable:
            self._kept[message.hash] = message
        kind = message.WhichOneof("type")
        if kind == "new_session":
            self.counts["frames" if message.metadata.run.fragment_ids else "pages"] += 1
            if not message.metadata.run.fragment_ids:
                self._timers.clear()
        elif kind == "auto_rerun":
            interval = message.auto_rerun.interval
            if self._timers.get(fragment := message.auto_rerun.fragment_id, (0, 0))[1] != interval:
                self._timers[fragment] = (time.perf_counter() + interval, interval)
        elif kind == "stop_auto_rerun":
            for fragment in message.stop_auto_rerun.fragment_ids:
                self._timers.pop(fragment, None)
        elif kind == "navigation":
            self._page = message.navigation.page_script_hash
        elif kind == "page_info_changed":
            self._query = message.page_info_changed.query_string
        elif kind == "delta":
            self._see(message.delta.new_element, message.delta.fragment_id)

    def _see(self, element: Any, fragment: str) -> None:
        text, move = element.bidi_component.json, self.moves[-1]
        self.counts["errors"] += (
            element.HasField("exception") or "notice error" in element.html.body[:99]
        )
        if '"markup"' in text[:20] and (data := json.loads(text))["role"] == "cards":
            self._run = data["run"]
        elif '"sliders"' in text[:20]:
            self.sliders = json.loads(text)["sliders"]
            self._slider_box = (element.bidi_component.id, fragment)
        elif '"transport"' in text[:20] and self._run != move.earlier_run:
            data, elapsed = json.loads(text), time.perf_counter() - move.started
            move.feedback = min(move.feedback, elapsed if data["position"] else math.inf)
            move.scored = min(move.scored, elapsed if data["finished"] else math.inf)


@contextmanager
def visiting(server: Server, query: str = "") -> Iterator[SimulatedVisitor]:
    address = f"ws://localhost:{server.port}/_stcore/stream"
    with connect(address, max_size=None, proxy=None, open_timeout=60) as socket:
        visitor = SimulatedVisitor(socket, query)
        visitor.watch_the_opening()
        yield visitor


def lesson(server: Server, new: bool, visitors: int, moves: int) -> dict[str, str]:
    """Each visitor has one of the sliders. With `new`, each has a seed of their own too."""
    opened: list[float] = []
    logs: list[str] = []

    def visit(number: int) -> SimulatedVisitor:
        random = np.random.default_rng(number)
        with visiting(server, f"seed={number + 1}" * new) as visitor:
            opened.append(time.perf_counter())
            while len(opened) < visitors and time.perf_counter() < opened[0] + _OPENING_SECONDS:
                visitor.watch(time.perf_counter() + 0.2)
            due = max(opened) + PAUSE_SECONDS * random.random()
            used = {(each["name"], each["stops"][each["position"]]) for each in visitor.sliders}
            turn = number
            while len(visitor.moves) <= moves:
                visitor.watch(due)
                slider = visitor.sliders[turn % len(visitor.sliders)]
                name, now = slider["name"], slider["stops"][slider["position"]]
                stops = [s for s in slider["stops"] if s != now and not (new and (name, s) in used)]
                if not stops:
                    turn += 1
                    continue
                used.add((name, stop := stops[random.integers(len(stops))]))
                visitor.move(name, stop)
                due += PAUSE_SECONDS
            visitor.watch(due)
            visitor.moves.append(Move(due, ""))  # Nothing later counts for the last move.
            visitor.watch(max(opened) + PAUSE_SECONDS * (moves + 1))
            # Streamlit may log a connection that closes in the middle of a frame.
            logs.append(server.log)
        return visitor

    with ThreadPoolExecutor(visitors) as threads:
        ended = list(threads.map(visit, range(visitors)))
        memory = sum(member.memory_info().rss for member in server.family)
    made = [move for visitor in ended for move in visitor.moves[1:-1]]
    errors = sum(each.counts["errors"] for each in ended) + logs[0].count("Traceback")
    return {
        "First feedback, s": _percentiles([move.feedback for move in made]),
        "Scored map, s": _percentiles([move.scored for move in made]),
        "Scored before the next move": f"{np.isfinite([move.scored for move in made]).mean():.0%}",
        "Errors": str(errors),
        "GB at the end": f"{memory / 1e9:.1f}",
    }


def _percentiles(seconds: list[float]) -> str:
    both = np.percentile(seconds, [50, 95], method="higher")
    return ", ".join(f"{each:.1f}" if each < math.inf else f"over {PAUSE_SECONDS}" for each in both)


def table(moves: int = MOVES) -> str:
    rows = {}
    for visitors, new in ((10, True), (VISITORS, True), (VISITORS, False)):
        with Server() as server:
            with visiting(server) as teacher:  # The look before the class that the manual asks for.
                while server.busy_cores() > 0.1:
                    teacher.watch(time.perf_counter() + 2)
            title = f"{visitors} visitors, {'every setting new' if new else 'the same stops'}"
            rows[title] = lesson(server, new, visitors, moves)
    headings = ["Median, 95th percentile", *rows[title]]
    return markdown(headings, ([title, *row.values()] for title, row in rows.items()))
