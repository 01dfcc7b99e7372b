"""DHNE at its default settings, against its paper and the contrasts."""

from statistics import fmean

from benchmarks.tables import SEEDS, in_own_process, markdown, peak_gigabytes, timed
from sdne_core import DHNE, Hypergraph, load_dataset
from sdne_core.evaluation.contrasts import CONTRASTS, PUBLISHED
from sdne_core.evaluation.hyperedges import score_contrast, score_hyperedges

DATASETS = ("gps", "movielens", "drug", "wordnet", "planted-triples", "word-triples")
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
        seconds, model = timed(DHNE(random_state=seed, device="cpu").fit, hypergraph)
        scores = score_hyperedges(model, hypergraph, seed)
        del model, scores["roc"]
        runs.append(scores | {"seconds": seconds})
    figures = {key: fmean(run[key] for run in runs) for key in runs[0]}
    figures["gigabytes"] = peak_gigabytes()
    figures["first_seed"] = runs[0]["link_auc"]
    return figures | {key: score_contrast(key, hypergraph)["link_auc"] for key in CONTRASTS}


def table() -> str:
    measured = [in_own_process(measure, name) for name in DATASETS]
    means = []
    for key, (title, style) in FIGURES.items():
        means.append([f"**{title}**", *(format(each[key], style) for each in measured)])
        published = [str(PUBLISHED.get(name, {}).get(key, "")) for name in DATASETS]
        if any(published):
            means.append(["published", *published])
    titles = {"first_seed": "**DHNE**"} | {key: each.title for key, each in CONTRASTS.items()}
    contrasts = [
        [title, *(f"{each[key]:.3f}" for each in measured)] for key, title in titles.items()
    ]
    return "\n\n".join(
        [
            markdown([f"Mean of {len(SEEDS)} seeds", *DATASETS], means),
            markdown(["Link AUC at seed 0, on the same triples", *DATASETS], contrasts),
        ]
    )
