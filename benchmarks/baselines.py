"""Micro-F1 of SDNE and each baseline."""

from benchmarks.quality import micro_f1
from benchmarks.tables import graph, markdown
from sdne_core.models.training import train
from sdne_core.settings.methods import BASELINES, METHODS

_GRAPHS = ("cora", "wiki", "email", "lastfm", "blogcatalog", "github")


def table() -> str:
    rows = []
    for method in ("sdne", *BASELINES):
        row, settings = [METHODS[method].title], METHODS[method].settings_type()
        for name in _GRAPHS:
            if settings.refusal(graph(name).n_nodes, graph(name).n_edges):
                row.append("too large")
                continue
            model = train(graph(name), settings)
            row.append(f"{micro_f1(model, name, 0):.3f}")
        rows.append(row)
    return markdown(["Micro-F1", *_GRAPHS], rows)
