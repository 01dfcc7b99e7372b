"""DHNE's held-out AUC along α, from sparse data to plentiful."""

from statistics import fmean, stdev

from benchmarks.tables import markdown
from sdne_core import DHNE, load_dataset
from sdne_core.evaluation.hyperedges import held_out_auc

_ALPHAS = (0, 0.3, 3, 30, 1000)
_SEEDS = range(5)


def table() -> str:
    cases = {
        f"planted-triples, {degree} a node": load_dataset("planted-triples", mean_degree=degree)
        for degree in (8, 10, 20)
    } | {"gps": load_dataset("gps")}
    rows = []
    for title, hypergraph in cases.items():
        row = [title]
        for alpha in _ALPHAS:
            models = (DHNE(alpha=alpha, random_state=seed).fit(hypergraph) for seed in _SEEDS)
            aucs = [held_out_auc(model) or 0.0 for model in models]
            row.append(f"{fmean(aucs):.3f} ± {stdev(aucs):.3f}")
        rows.append(row)
    return markdown(["Link AUC", *(f"α = {alpha}" for alpha in _ALPHAS)], rows)
