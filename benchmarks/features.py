"""Every feature through Python, the command line and the page, on graphs nothing was tuned to."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from benchmarks.driving import Server, Visit, chromium
from benchmarks.tables import DATA, in_own_process, markdown, peak_gigabytes, timed

SIZES = (100, 3_000, 30_000)
# Beyond this, only the main path is timed: the rest would take hours.
_EVERYTHING_UP_TO = 3_000
Times = dict[str, str]


def _write_inputs(folder: Path, n: int) -> None:
    """A clustered power-law graph, labelled by when a node joined, and triples along its links."""
    pairs = np.array(nx.powerlaw_cluster_graph(n, 4, 0.4, seed=n).edges)
    edges = pd.DataFrame(pairs, columns=["source", "target"])
    edges.to_csv(folder / "edges.csv", index=False)
    edges.assign(kind=pairs.sum(axis=1) % 7).to_csv(folder / "triples.csv", index=False)
    nodes = pd.DataFrame({"id": range(n), "label": np.arange(n) * 5 // n})
    nodes.to_csv(folder / "nodes.csv", index=False)


def _python(edges: Path, nodes: Path | None) -> Times:
    from sdne_core import DHNE, SDNE, export, load_dataset, project, read_graph, read_hypergraph
    from sdne_core.evaluation.quick import quick_scores
    from sdne_core.evaluation.suite import evaluate
    from sdne_core.settings.evaluation import TASKS, EvaluationSettings
    from sdne_core.settings.exports import EXPORTS
    from sdne_core.settings.methods import BASELINES, METHODS

    times: Times = {}

    def measure(title: str, function: Callable[..., Any], *arguments: Any) -> Any:
        seconds, result = timed(function, *arguments)
        times[f"Python: {title}"] = f"{seconds:.2f}"
        return result

    warm = SDNE().fit(load_dataset("karate"))
    quick_scores(warm, warm.graph_), project(warm.embedding_)
    graph = measure("read", read_graph, edges, nodes)
    model = measure("train", SDNE().fit, graph)
    measure("quick scores", quick_scores, model, graph)
    if nodes is None:
        return times | {"Python: peak GB": f"{peak_gigabytes():.1f}"}
    layout = measure("t-SNE", project, model.embedding_)
    measure("PCA", project, model.embedding_, "pca")
    project(warm.embedding_, "umap")
    measure("UMAP", project, model.embedding_, "umap")
    for task in TASKS:
        measure(
            f"evaluate {task}",
            list,
            evaluate(graph, model.settings, EvaluationSettings(tasks=(task,)), fitted=model),
        )

    def export_all() -> None:
        for name in EXPORTS:
            export(model, edges.with_name(name), layout)

    measure(f"all {len(EXPORTS)} exports", export_all)
    measure("DHNE", DHNE().fit, read_hypergraph(edges.with_name("triples.csv"), columns="1,2,3"))
    for name in BASELINES if graph.n_nodes <= _EVERYTHING_UP_TO else ():
        measure(METHODS[name].title, METHODS[name].build(METHODS[name].settings_type()).fit, graph)
    return times | {"Python: peak GB": f"{peak_gigabytes():.1f}"}


def _command_line(folder: Path, n: int) -> Times:
    lines = {
        "--help": "--help",
        "embed": "embed edges.csv --nodes nodes.csv --out embedded",
        "evaluate": "evaluate edges.csv --nodes nodes.csv --method sdne",
        "sweep, 2 × 2": "sweep edges.csv --alpha 0,1 --beta 3,8 --out swept",
    }
    times = {}
    for title, line in list(lines.items())[: None if n <= _EVERYTHING_UP_TO else 2]:
        started = time.perf_counter()
        command = [str(Path(sys.executable).with_name("sdne")), *line.split()]
        child = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise RuntimeError(f"sdne {line} failed")
        times[f"`sdne` {title}"] = f"{time.perf_counter() - started:.2f}"
        if title == "embed":
            times["`sdne` embed, peak GB"] = f"{usage.ru_maxrss / 1e6:.1f}"
    return times


def _page(visit: Visit, edges: Path, nodes: Path | None) -> Times:
    page, times = visit.open("data").page, {}

    def measure(title: str, act: Callable[[], Any], wait: Callable[[], Any]) -> None:
        times[f"Page: {title}"] = f"{timed(act)[0] + timed(wait)[0]:.2f}"

    if nodes:
        visit.upload(nodes, nodes=True)
    measure("upload to report", lambda: visit.upload(edges), visit.button("Explore it").wait_for)
    measure(
        "open to first frame",
        visit.button("Explore it").click,
        page.locator(".node-map[data-frames]").wait_for,
    )
    measure("from there to scored t-SNE", lambda: None, visit.finished)
    visit.button("Download").click()
    with page.expect_download() as download:
        measure(
            "download embedding.csv",
            visit.button("Download embedding.csv").click,
            lambda: download.value.path(),
        )
    page.keyboard.press("Escape")
    if nodes and len(pd.read_csv(nodes)) <= _EVERYTHING_UP_TO:
        measure("Compare", lambda: visit.go_to("Compare"), page.get_by_text("on average").wait_for)
        measure(
            "Evaluate, 4 methods",
            lambda: visit.go_to("Evaluate"),
            page.locator("button:disabled", has_text="Evaluate").wait_for,
        )
    visit.server.wait_until_idle()
    return times


def table() -> str:
    columns: dict[str, Times] = {}
    web = DATA / "web-NotreDame.txt.gz"
    with tempfile.TemporaryDirectory() as temporary:
        inputs: dict[str, tuple[Path, Path | None]] = {}
        for n in SIZES:
            (folder := Path(temporary) / str(n)).mkdir()
            _write_inputs(folder, n)
            inputs[f"{n:,}"] = (folder / "edges.csv", folder / "nodes.csv")
            columns[f"{n:,}"] = in_own_process(_python, *inputs[f"{n:,}"]) | _command_line(
                folder, n
            )
        inputs["web-NotreDame"], columns["web-NotreDame"] = (
            (web, None),
            in_own_process(_python, web, None),
        )
        with chromium() as browser, Server() as server:
            visit = Visit(browser, server, 900)
            visit.open().finished()
            server.wait_until_idle()
            for name, files in inputs.items():
                columns[name] |= _page(visit, *files)
    rows = [
        [title, *(times.get(title, "") for times in columns.values())]
        for title in columns[f"{SIZES[0]:,}"]
    ]
    return markdown(["Seconds, by nodes", *columns], rows)
