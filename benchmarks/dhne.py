"""DHNE at its default settings, against its targets, its paper and the contrasts.

python -m benchmarks.dhne
"""

import resource
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import fmean

from sdne_core import DHNE, Hypergraph, load_dataset
from sdne_core.evaluation.contrasts import CONTRASTS, PUBLISHED
from sdne_core.evaluation.hyperedges import score_contrast, score_hyperedges

DATASETS = ("gps", "movielens", "drug", "wordnet", "planted-triples", "word-triples")
SEEDS = (0, 1, 2)
TARGETS = {
    "gps": {"link_auc": 0.93, "seconds": 2},
    "movielens": {"link_auc": 0.92, "seconds": 20, "gigabytes": 1.5},
    "drug": {"link_auc": 0.95, "unseen_auc": 0.87, "seconds": 20, "gigabytes": 1.5},
    "wordnet": {"link_auc": 0.86, "seconds": 20, "gigabytes": 1.5},
}
FIGURES = {
    "link_auc": ("Link AUC", ".3f"),
    "link_aupr": ("Link AUPR", ".3f"),
    "unseen_auc": ("AUC on distinct unseen triples", ".3f"),
    "reconstruction_auc": ("Reconstruction AUC", ".3f"),
    "seconds": ("Training, seconds", ".1f"),
    "gigabytes": ("Peak memory of the process, GB", ".2f"),
}


def measure(name: str) -> dict[str, float]:
    """One dataset's figures. It needs a process of its own, for the peak memory."""
    hypergraph = load_dataset(name)
    assert isinstance(hypergraph, Hypergraph)
    runs = []
    for seed in SEEDS:
        start = time.perf_counter()
        model = DHNE(random_state=seed, device="cpu").fit(hypergraph)
        seconds = time.perf_counter() - start
        scores = score_hyperedges(model, hypergraph, seed)
        del model, scores["roc"]
        runs.append(scores | {"seconds": seconds})
    figures = {key: fmean(run[key] for run in runs) for key in runs[0]}
    unit = 1 if sys.platform == "darwin" else 1024
    figures["gigabytes"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9
    figures["first_seed"] = runs[0]["link_auc"]
    return figures | {key: score_contrast(key, hypergraph)["link_auc"] for key in CONTRASTS}


def table() -> str:
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        measured = list(pool.map(measure, DATASETS))

    means = _heading(f"Mean of {len(SEEDS)} seeds")
    for key, (title, style) in FIGURES.items():
        means.append(_row(f"**{title}**", (format(each[key], style) for each in measured)))
        for label, source in (("target", TARGETS), ("published", PUBLISHED)):
            cells = [str(source.get(name, {}).get(key, "")) for name in DATASETS]
            if any(cells):
                means.append(_row(label, cells))

    contrasts = _heading("Link AUC at seed 0, on the same triples")
    titles = {"first_seed": "**DHNE**"} | {key: each.title for key, each in CONTRASTS.items()}
    for key, title in titles.items():
        contrasts.append(_row(title, (f"{each[key]:.3f}" for each in measured)))
    return "\n".join([*means, "", *contrasts])


def _heading(title: str) -> list[str]:
    return [_row(title, DATASETS), _row("---", ["---:"] * len(DATASETS))]


def _row(title: str, cells: Iterable[str]) -> str:
    return f"| {' | '.join([title, *cells])} |"


if __name__ == "__main__":
    print(table())
