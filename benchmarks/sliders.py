"""How soon the sliders show what they will do, on the opening graph."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks.dashboard import move_slider
from benchmarks.driving import Server, Visit, chromium
from benchmarks.tables import markdown, timed
from sdne_core.cli.main import main

# From a key press to the screen refresh that has the new cards and the new map's first frame.
_WATCH = """() => {
  const look = () => [
    document.querySelector(".scores").innerText,
    document.querySelector(".node-map").dataset.frames,
  ];
  const before = look();
  window.took = null;
  addEventListener("keydown", ({ timeStamp }) => {
    const wait = () => look().every((part, i) => part !== before[i])
      ? requestAnimationFrame(() => (window.took = (performance.now() - timeStamp) / 1000))
      : requestAnimationFrame(wait);
    wait();
  }, { once: true, capture: true });
}"""
_SEEDS = range(1, 6)


def _curves_and_prepared_stop(visit: Visit, seed: int) -> tuple[float, float]:
    visit.server.wait_until_idle()
    visit.open(f"?seed={2 * seed}").finished()
    curves, _ = timed(visit.page.locator(".sliders[data-complete=true]").wait_for)
    visit.server.wait_until_idle()
    visit.page.evaluate(_WATCH)
    visit.slider("αβν"[seed % 3]).press("ArrowRight")
    return curves, visit.page.wait_for_function("window.took", polling=250).json_value()


def _unprepared(visit: Visit, seed: int) -> dict[str, float]:
    """In a tab that is in front, the move comes while the curves are being filled in."""
    visit.server.wait_until_idle()
    visit.open(f"?seed={seed}").finished()
    time.sleep(2)
    return move_slider(visit, "ν", "Home", from_idle=False)


def _typical(moves: Sequence[dict[str, float]]) -> str:
    return "; ".join(f"{median(move[key] for move in moves):.2f} s" for key in ("drawn", "scored"))


def table() -> str:
    with chromium() as browser, Server() as server:
        front, behind = Visit(browser, server), Visit(browser, server, in_front=False)
        behind.open().finished()
        waits = [_curves_and_prepared_stop(front, seed) for seed in _SEEDS]
        pairs = []
        for seed in _SEEDS:
            move = _unprepared(front, 100 * seed)
            front.open("data")
            pairs.append((move, _unprepared(behind, 100 * seed + 50)))
    curves, prepared = map(median, zip(*waits, strict=True))
    preparing, alone = map(_typical, zip(*pairs, strict=True))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "class.html"
        seconds, _ = timed(main, ["class-page", "airports", "--out", str(path)])
        size = path.stat().st_size / 1e6
    rows = [
        ["From the scored map to all three curves", f"{curves:.1f} s"],
        ["From the handle to a prepared stop on screen", f"{prepared:.3f} s"],
        ["To the scored map of an unprepared stop; and to its hidden links", alone],
        ["The same while other stops are being prepared", preparing],
        ["`sdne class-page airports`", f"{seconds:.0f} s, {size:.1f} MB"],
    ]
    return markdown(["Airports, medians of five", "Measured"], rows)
