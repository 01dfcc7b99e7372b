"""Ten visitors on one server, each speaking the browser's protocol over a websocket."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from benchmarks.driving import Server
from benchmarks.tables import at_most, markdown

VISITORS, PAUSE_SECONDS, MOVES = 10, 10, 30
_MORE_MOVES = 21
# The seed differs by visitor, and each walks over α and ν, so no setting is ever used twice.
_POSITIONS = [
    (symbol, value)
    for nu in ("1", "10", "0.3", "30", "0.1", "100")
    for symbol, value in [("ν", nu)]
    + [("α", a) for a in ("0.05", "0.1", "0.2", "0.5", "2", "5", "10", "20")]
]


@dataclass
class SimulatedVisitor:
    """Like a browser, it sends its widgets' values and reruns the live fragment on a timer."""

    socket: ClientConnection
    query: str
    sliders: dict[str, str] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)
    errors: int = 0

    def move(self, symbol: str | None = None, value: str = "") -> tuple[float, float]:
        """Seconds to the new run's first step on the page, and to its scored map."""
        if symbol:
            self.values[self.sliders[symbol]] = value
        started, first, finished = time.perf_counter(), None, None
        timer, due = None, 0.0
        self._rerun()
        while time.perf_counter() - started < 60:
            try:
                message = ForwardMsg.FromString(self.socket.recv(0.02, decode=False))
            except TimeoutError:
                if timer and time.perf_counter() >= due:
                    self._rerun(timer.fragment_id)
                    due = time.perf_counter() + timer.interval
                continue
            kind = message.WhichOneof("type")
            if kind == "new_session" and not message.metadata.run.fragment_ids:
                timer = None
            elif kind == "auto_rerun":
                timer, due = message.auto_rerun, time.perf_counter() + message.auto_rerun.interval
            elif kind == "delta" and (transport := self._read(message.delta.new_element)):
                elapsed = time.perf_counter() - started
                first = first or (elapsed if transport["position"] > 0 else None)
                finished = finished or (elapsed if transport["finished"] else None)
            elif kind == "script_finished" and finished and not timer:
                return first or finished, finished
        raise TimeoutError("The run never finished.")

    def _rerun(self, fragment: str = "") -> None:
        message = BackMsg()
        state = message.rerun_script
        state.query_string, state.fragment_id, state.is_auto_rerun = (
            self.query,
            fragment,
            bool(fragment),
        )
        for widget, value in self.values.items():
            state.widget_states.widgets.add(id=widget).string_array_value.data.append(value)
        self.socket.send(message.SerializeToString())

    def _read(self, element: Any) -> dict[str, Any] | None:
        kind = element.WhichOneof("type")
        self.errors += kind == "exception" or (
            kind == "html" and "notice error" in element.html.body
        )
        if kind == "slider":
            self.sliders[element.slider.label[0]] = element.slider.id
        if kind == "bidi_component" and '"transport"' in element.bidi_component.json[:40]:
            return json.loads(element.bidi_component.json)
        return None


def table() -> str:
    runs = count(1)
    memory: dict[int, float] = {}

    def visit(number: int) -> tuple[list[tuple[float, float]], int]:
        address = f"ws://localhost:{server.port}/_stcore/stream"
        with connect(address, max_size=None, proxy=None) as socket:
            visitor, waits = SimulatedVisitor(socket, f"seed={number}"), []
            visitor.move()
            times = begin + PAUSE_SECONDS * (
                np.arange(MOVES) + np.random.default_rng(number).random()
            )
            for due, position in zip([*times, *[0] * _MORE_MOVES], _POSITIONS, strict=False):
                time.sleep(max(0, due - time.perf_counter()))
                waits.append(visitor.move(*position))
                if (run := next(runs)) % 100 == 0:
                    memory[run] = sum(member.memory_info().rss for member in server.family) / 1e9
            return waits[:MOVES], visitor.errors

    with Server() as server, ThreadPoolExecutor(VISITORS) as threads:
        with connect(
            f"ws://localhost:{server.port}/_stcore/stream", max_size=None, proxy=None
        ) as socket:
            SimulatedVisitor(socket, "").move()
        server.wait_until_idle()
        begin = time.perf_counter() + PAUSE_SECONDS
        results = list(threads.map(visit, range(1, VISITORS + 1)))
        errors = sum(errors for _, errors in results) + server.log.count("Traceback")
    first, scored = np.concatenate([waits for waits, _ in results]).T
    rows = [
        ["Errors", at_most(errors, 0, "d")],
        ["Seconds to first feedback, median", f"{np.median(first):.2f}"],
        ["Seconds to first feedback, 95th percentile", at_most(np.percentile(first, 95), 2)],
        [
            "Seconds to the scored map, median and 95th percentile",
            f"{np.median(scored):.1f}, {np.percentile(scored, 95):.1f}",
        ],
        [
            f"GB of server and workers after {', '.join(map(str, memory))} runs",
            ", ".join(f"{gb:.2f}" for gb in memory.values()),
        ],
    ]
    return markdown([f"{len(first)} moves by {VISITORS} visitors", "Measured (target)"], rows)
