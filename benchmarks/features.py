"""Every feature through Python, the command line and the page, on graphs nothing was tuned to."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import networkx as nx
import numpy as np
import pandas as pd
import scipy.sparse as sp

from benchmarks.driving import Server, Visit, chromium
from benchmarks.tables import DATA, graph, in_own_process, markdown, peak_gigabytes, timed

if TYPE_CHECKING:
    from sdne_core import SDNE

SIZES = (100, 3_000, 30_000)
# What would take many minutes is left out: repeated fits above this size, and slow baselines.
_REPEATED_UP_TO, _BASELINE_SECONDS = 30_000, 60
_SWEPT_ON_THE_PAGE_UP_TO = 3_000
_MOST_TRIPLES = 300_000


@dataclass(frozen=True)
class Case:
    """A graph's file, and a folder with its nodes.csv, triples.csv, words.npz and parts.csv."""

    title: str
    n: int
    edges: Path
    folder: Path

    @classmethod
    def of(cls, title: str, edges: Path, pairs: np.ndarray, folder: Path) -> "Case":
        """Nodes are labelled by when they joined the graph, and triples run along its links."""
        n = int(pairs.max()) + 1
        nodes = pd.DataFrame({"id": range(n), "label": np.arange(n) * 5 // n})
        nodes.to_csv(folder / "nodes.csv", index=False)
        some = pairs[:_MOST_TRIPLES]
        triples = pd.DataFrame({"first": some[:, 0], "second": some[:, 1], "kind": some.sum(1) % 7})
        triples.to_csv(folder / "triples.csv", index=False)
        # Ten words for each node, out of 200 that go with its label.
        words = np.random.default_rng(0).integers(200, size=(n, 10)) + 100 * nodes[["label"]].values
        ends = np.repeat(np.arange(n), 10), words.ravel()
        sp.save_npz(folder / "words.npz", sp.csr_matrix((np.ones(10 * n, np.float32), ends)))
        links = pd.DataFrame(pairs, columns=["source", "target"])
        years = [
            links.sample(frac=0.7, random_state=year).assign(year=year) for year in (2020, 2021)
        ]
        pd.concat(years).to_csv(folder / "parts.csv", index=False)
        return cls(title, n, edges, folder)


def _power_law(n: int, folder: Path) -> Case:
    pairs = np.array(nx.powerlaw_cluster_graph(n, 4, 0.4, seed=n).edges)
    pd.DataFrame(pairs, columns=["source", "target"]).to_csv(folder / "edges.csv", index=False)
    return Case.of(f"{n:,}", folder / "edges.csv", pairs, folder)


def _web(folder: Path) -> Case:
    web = graph("notredame")
    pairs = np.array(web.node_ids, int)[np.column_stack(sp.triu(web.adjacency).coords)]
    return Case.of("web-NotreDame", DATA / "web-NotreDame.txt.gz", pairs, folder)


class Times(dict[str, str]):
    def measure(self, title: str, function: Callable[..., Any], *arguments: Any) -> Any:
        seconds, result = timed(function, *arguments)
        self[title] = f"{seconds:.{2 if seconds < 10 else 0}f}"
        print(title, self[title], file=sys.stderr)
        return result

    def measure_wait(self, title: str, act: Callable[[], Any], wait: Callable[[], Any]) -> Any:
        return self.measure(title, lambda: (act(), wait())[1])


def _python(case: Case) -> Times:
    from sdne_core import DHNE, SDNE, export, load_dataset, project, read_graph, read_hypergraph
    from sdne_core.evaluation.quick import quick_scores
    from sdne_core.evaluation.suite import evaluate
    from sdne_core.models.training import train
    from sdne_core.settings.evaluation import TASKS, EvaluationSettings
    from sdne_core.settings.exports import EXPORTS
    from sdne_core.settings.maps import PROJECTIONS
    from sdne_core.settings.methods import BASELINES, METHODS

    warm = SDNE().fit(load_dataset("planted"))
    quick_scores(warm, warm.graph_), project(warm.embedding_), project(warm.embedding_, "umap")
    times = Times()
    data = times.measure("read", read_graph, case.edges, case.folder / "nodes.csv")
    model = times.measure("train", SDNE().fit, data)
    times.measure("quick MAP and F1", quick_scores, model, data)
    for name, title in PROJECTIONS.items():
        layout = times.measure(f"{title}, scored", project, model.embedding_, name)
    for task in TASKS if case.n <= _REPEATED_UP_TO else [t for t in TASKS if t != "removal"]:
        records = evaluate(data, model.settings, EvaluationSettings(tasks=(task,)), fitted=model)
        times.measure(f"evaluate {task}", list, records)
    for name in EXPORTS:
        times.measure(f"export {name}", export, model, case.folder / name, layout)
    times.measure("DHNE", DHNE().fit, read_hypergraph(case.folder / "triples.csv"))
    for method in map(METHODS.__getitem__, BASELINES):
        settings, size = method.settings_type(), (data.n_nodes, data.n_edges)
        quick = settings.cost(*size).seconds < _BASELINE_SECONDS
        if quick and not settings.refusal(*size):
            times.measure(method.title, train, data, settings)
    _research_in_python(times, case, model)
    times["peak GB, over all of these"] = f"{peak_gigabytes():.1f}"
    return times


def _research_in_python(times: Times, case: Case, model: "SDNE") -> None:
    from sdne_core import SDNE, Run, read_graph, read_vectors
    from sdne_core.evaluation.suite import evaluate
    from sdne_core.pipeline.movement import neighbour_changes

    data, folder = model.graph_, case.folder
    worded = times.measure("read with features", read_graph, case.edges, None, folder / "words.npz")
    times.measure("train with features", SDNE().fit, worded)
    times.measure("train directed", SDNE(directed=True).fit, data)
    times.measure("to_frame", model.to_frame)
    times.measure("most_similar", model.most_similar, "7")
    times.measure("suggest_links", model.suggest_links)
    times.measure("plot", model.plot)
    given = times.measure("read_vectors", read_vectors, folder / "embedding.npz", data)
    times.measure("evaluate given vectors", list, evaluate(data, given))

    def part(year: int) -> Run:
        return Run.of(
            SDNE().fit(read_graph(folder / "parts.csv", split_column="year", split_value=year))
        )

    times.measure("two parts, and who moved", lambda: neighbour_changes(part(2020), part(2021)))


def _sdne(case: Case, *words: Any) -> float:
    """The command's peak memory in GB."""
    command = [Path(sys.executable).with_name("sdne"), *words]
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(command, cwd=case.folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return usage.ru_maxrss / 1e6


def _command_line(case: Case) -> Times:
    times, run, source = Times(), partial(_sdne, case), (case.edges, "--nodes", "nodes.csv")
    times.measure("--help", run, "--help")
    peak = times.measure("embed, with t-SNE", run, "embed", *source, "--out", "embedded")
    times["embed, peak GB"] = f"{peak:.1f}"
    if case.n <= _REPEATED_UP_TO:
        times.measure("embed DHNE", run, "embed", "triples.csv", "--method=dhne", "--out=dhne")
        times.measure("evaluate", run, "evaluate", *source, "--method=sdne")
        times.measure("sweep, 2 × 2", run, "sweep", *source, "--alpha=0,1", "--nu=1,3", "--out=s")
    _research_on_the_command_line(times, case)
    return times


def _research_on_the_command_line(times: Times, case: Case) -> None:
    embed = partial(_sdne, case, "embed", "--files=embedding.npz", "--out=more", "--overwrite")
    source, vectors = (case.edges, "--nodes=nodes.csv"), "--vectors=embedding.npz"
    for option in ("--features=words.npz", "--directed", vectors):
        times.measure(f"embed {option.partition('=')[0]}, no map", embed, *source, option)
    part = ("parts.csv", "--split-column=year", "--split-value=2020")
    times.measure("embed one part, no map", embed, *part)
    times.measure(
        "evaluate --vectors", _sdne, case, "evaluate", *source, vectors, "--method=vectors"
    )


def _page(visit: Visit, case: Case) -> Times:
    page, times = visit.open("data").page, Times()
    measure = times.measure_wait

    def download() -> None:
        with page.expect_download() as started:
            visit.button("Download embedding.csv").click()
        started.value.path()

    def search() -> None:
        page.get_by_placeholder("Search in every column").fill("7")
        page.keyboard.press("Enter")

    def sweep() -> None:
        visit.go_to("Sweep")
        waiting = page.get_by_text("Choose what to vary on the left")
        waiting.or_(page.get_by_text(" of 32 runs")).first.wait_for()
        if waiting.is_visible():  # A quick sweep starts by itself.
            visit.button("Run sweep").click()

    explore = visit.button("Explore it")
    visit.upload(case.folder / "nodes.csv", nodes=True)
    measure("upload to report", lambda: visit.upload(case.edges), explore.wait_for)
    measure("open to first frame", explore.click, page.locator(".node-map[data-frames]").wait_for)
    kl = times.measure("from there to scored t-SNE", visit.finished)
    visit.server.wait_until_idle()
    visit.segment("Find").click()
    measure("a node's panel", search, page.get_by_text("Nearest vectors").wait_for)
    visit.button("Download").click()
    times.measure("download embedding.csv", download)
    page.keyboard.press("Escape")
    if case.n <= _REPEATED_UP_TO:
        for title in ("UMAP", "PCA"):
            kl = measure(f"to {title}", visit.segment(title).click, partial(visit.finished, kl))
        measure("Compare", lambda: visit.go_to("Compare"), page.get_by_text("on average").wait_for)
    if case.n <= _SWEPT_ON_THE_PAGE_UP_TO:
        evaluated = page.locator("button:disabled", has_text="Evaluate")
        measure("Evaluate, 4 methods", lambda: visit.go_to("Evaluate"), evaluated.wait_for)
        measure("Sweep, 32 runs", sweep, page.get_by_text("32 of 32").wait_for)
    if case.n <= _REPEATED_UP_TO:
        visit.open("data").segment("Hypergraph: a column per type").click()
        visit.upload(case.folder / "triples.csv")
        explore.wait_for()
        measure("DHNE to scored t-SNE", explore.click, visit.finished)
    _research_on_the_page(times, visit, case)
    times["peak GB of the largest process"] = f"{visit.server.peak_gigabytes():.1f}"
    page.close()
    return times


def _research_on_the_page(times: Times, visit: Visit, case: Case) -> None:
    page, explore = visit.page, visit.button("Explore it")

    def join(name: str, slot: str, report: str) -> str:
        visit.upload(case.folder / name, slot=slot)
        page.get_by_text(report).wait_for()
        explore.click()
        return visit.finished()

    visit.open("data").upload(case.edges)
    explore.wait_for()
    page.get_by_text("Node features, or your own vectors").click()
    title = "upload features to scored t-SNE"
    kl = times.measure(title, join, "words.npz", "feature_file", "features for each node")
    switch = page.get_by_text("Directed", exact=True)
    times.measure_wait("Directed to scored t-SNE", switch.click, partial(visit.finished, kl))
    # A known file comes back with its features, so the uploaders are on show.
    visit.open("data").upload(case.edges)
    title = "upload vectors to scored t-SNE"
    times.measure(title, join, "embedding.npz", "vector_files", "Vectors 'embedding'")
    visit.open("data").upload(case.folder / "parts.csv")
    visit.choose("Split into graphs by", "year")
    (compare := visit.button("Compare the parts")).wait_for()
    moved = page.get_by_text("Moved most")
    times.measure_wait("two parts to their trails", compare.click, moved.wait_for)


def table() -> str:
    with tempfile.TemporaryDirectory() as temporary:
        cases = [_power_law(n, Path(tempfile.mkdtemp(dir=temporary))) for n in SIZES]
        cases.append(in_own_process(_web, Path(tempfile.mkdtemp(dir=temporary))))
        results = {
            "Python": [in_own_process(_python, case) for case in cases],
            "`sdne`": [_command_line(case) for case in cases],
        }
        with chromium() as browser, Server() as server:
            Visit(browser, server, 900).open("?projection=umap").finished()
            server.wait_until_idle()
            results["The page"] = [_page(Visit(browser, server, 900), case) for case in cases]
    return "\n\n".join(
        markdown(
            [f"{interface}: seconds, by nodes", *(case.title for case in cases)],
            ([title, *(times.get(title, "") for times in columns)] for title in columns[0]),
        )
        for interface, columns in results.items()
    )
