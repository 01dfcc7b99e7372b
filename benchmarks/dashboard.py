"""What a visitor waits for, measured in the browser."""

import os
import tempfile
import time
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from benchmarks.driving import Server, Visit, chromium
from benchmarks.tables import markdown, timed

# Watches every screen refresh from a key press until the new run's map and scores are complete.
_WATCH = """() => {
  const seen = (window.seen = {});
  const curve = () => JSON.stringify(
    document.querySelector(".chart").data?.find(({ name }) => name === "L2nd")?.y ?? []);
  const frames = () => Number(document.querySelector(".node-map").dataset.frames);
  const kl = () => document.querySelector("[data-score=kl] .score-value").textContent;
  const before = { curve: curve(), frames: frames(), kl: kl() };
  addEventListener("keydown", ({ timeStamp }) => {
    const look = () => {
      const now = (performance.now() - timeStamp) / 1000;
      if (![before.curve, "[]"].includes(curve())) seen.curve ??= now;
      if (frames() > before.frames) seen.map ??= now;
      const isNew = seen.curve && kl() !== before.kl;
      const lacks = (cards) => document.querySelector(`${cards}, .transport[data-finished=false]`);
      if (isNew && !lacks(".score.pending:not([data-score=hidden_link_map])")) seen.drawn ??= now;
      if (!isNew || lacks(".score.pending")) return requestAnimationFrame(look);
      Object.assign(seen, { scored: now, rate: (frames() - before.frames) / now });
    };
    look();
  }, { once: true, capture: true });
}"""


def move_slider(
    visit: Visit, symbol: str, key: str = "ArrowRight", from_idle: bool = True
) -> dict[str, float]:
    if from_idle:
        visit.server.wait_until_idle()
    visit.page.evaluate(_WATCH)
    visit.slider(symbol).press(key)
    return visit.page.wait_for_function(
        "window.seen.scored && window.seen", polling=250
    ).json_value()


def _first_map(browser: Browser, server: Server) -> tuple[Visit, float, float]:
    visit = Visit(browser, server, 300, in_front=False).open()
    visit.slider("α").wait_for(state="attached")
    shown = time.perf_counter() - server.started
    visit.finished()
    return visit, shown, time.perf_counter() - server.started


def _cold_start(browser: Browser) -> list[list[Any]]:
    with (
        tempfile.TemporaryDirectory() as cache,
        Server(environment=os.environ | {"NUMBA_CACHE_DIR": cache}) as server,
    ):
        visit, _, scored = _first_map(browser, server)
        kl = visit.score("kl")
        visit.segment("UMAP").click()
        compiled, _ = timed(visit.finished, kl)
        visit.page.close()
    return [
        ["First scored map, with an empty numba cache", f"{scored:.1f}"],
        ["UMAP chosen right then, until it is scored", f"{compiled:.1f}"],
    ]


def _sliders(visit: Visit) -> list[list[Any]]:
    visit.open("?dataset=cora").finished()
    moves = [move_slider(visit, symbol) for symbol in "ανβαν"]
    typical = {name: median(move[name] for move in moves) for name in moves[0]}
    clicks = []
    for row in (0, 100, 200, 300, 400):
        visit.server.wait_until_idle()
        point = visit.point(row)
        visit.page.evaluate(
            """() => {
              const text = () => document.querySelector(".pair")?.textContent;
              const before = text();
              window.took = null;
              addEventListener("pointerup", ({ timeStamp }) => {
                const look = () => text() && text() !== before
                  ? (window.took = (performance.now() - timeStamp) / 1000)
                  : requestAnimationFrame(look);
                look();
              }, { once: true, capture: true });
            }"""
        )
        visit.page.mouse.click(*point)
        clicks.append(visit.page.wait_for_function("window.took", polling=250).json_value())
    return [
        ["Cora, slider to first new curve point", f"{typical['curve']:.2f}"],
        ["Cora, slider to first new map", f"{typical['map']:.2f}"],
        ["Cora, slider to scored t-SNE", f"{typical['drawn']:.2f}"],
        ["and until a second fit has scored hidden links", f"{typical['scored']:.2f}"],
        ["Cora, new frames a second meanwhile", f"{typical['rate']:.1f}"],
        ["Cora, click to the node's panel", f"{median(clicks):.2f}"],
    ]


def _sweep(visit: Visit) -> list[list[Any]]:
    page = visit.open("sweep?dataset=cora&seed=7&sweep_seeds=1").page
    page.get_by_text("16 of 16 runs").wait_for()
    visit.server.wait_until_idle()
    page.get_by_label("Values").first.fill("0.01, 0.7, 7, 40")
    page.keyboard.press("Enter")
    started = time.perf_counter()
    page.get_by_text("α 0.7", exact=True).wait_for()
    page.locator(".sheet-cell[data-drawn=true]").first.wait_for()
    first = time.perf_counter() - started
    page.get_by_text("16 of 16 runs").wait_for()
    return [
        ["Cora, 4 × 4 sweep, first cell", f"{first:.1f}"],
        ["Cora, 4 × 4 sweep with all its maps", f"{time.perf_counter() - started:.1f}"],
    ]


def _other_graphs(visit: Visit) -> list[list[Any]]:
    rows = []
    for name in ("digits", "cora", "wiki", "grqc", "blogcatalog"):
        visit.open(f"?dataset={name}&seed=1").finished()
        moved = move_slider(visit, "α", "ArrowLeft")
        kl = visit.score("kl")
        visit.segment("UMAP").click()
        umap, _ = timed(visit.finished, kl)
        title = f"{name}, slider to scored t-SNE; to hidden links; then to scored UMAP"
        rows.append([title, f"{moved['drawn']:.2f}; {moved['scored']:.2f}; {umap:.1f}"])
    return rows


def table() -> str:
    with chromium() as browser:
        cold = _cold_start(browser)
        with Server() as server:
            visit, shown, scored = _first_map(browser, server)
            rows = [
                ["`streamlit run` to the controls", f"{shown:.1f}"],
                ["`streamlit run` to the first scored map", f"{scored:.1f}"],
                *cold,
                *_sliders(visit),
                *_sweep(visit),
                *_other_graphs(visit),
            ]
    return markdown(["", "Seconds"], rows)
