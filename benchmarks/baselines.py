"""Micro-F1 of SDNE and each baseline."""

from benchmarks.quality import micro_f1
from benchmarks.tables import at_least, graph, markdown
from sdne_core.models.training import train
from sdne_core.settings.methods import BASELINES, METHODS

_GRAPHS = ("cora", "wiki", "email", "lastfm", "blogcatalog", "github")
# gensim's DeepWalk under the same protocol, less 0.02: below this, ours would not be a fair one.
_FAIR = {"cora": 0.786, "wiki": 0.607, "email": 0.669, "lastfm": 0.842, "blogcatalog": 0.349}


def table() -> str:
    rows = []
    for method in ("sdne", *BASELINES):
        row, settings = [METHODS[method].title], METHODS[method].settings_type()
        for name in _GRAPHS:
            if settings.refusal(graph(name).n_nodes, graph(name).n_edges):
                row.append("too large")
                continue
            model = train(graph(name), settings)
            f1 = micro_f1(model, name, 0)
            text = (
                at_least(f1, _FAIR[name]) if method == "deepwalk" and name in _FAIR else f"{f1:.3f}"
            )
            row.append(text)
        rows.append(row)
    return markdown(["Micro-F1", *_GRAPHS], rows)
