"""SDNE at its default settings, beside its own epoch 0 and its targets."""

from statistics import fmean
from typing import Any

from benchmarks.tables import SEEDS, at_least, graph, markdown
from sdne_core import SDNE
from sdne_core.evaluation.classification import score_classification
from sdne_core.evaluation.links import hide_links, score_links
from sdne_core.evaluation.ranking import sample_rows
from sdne_core.evaluation.reconstruction import reconstruction_map

F1_TARGETS = {"cora": 0.81, "wiki": 0.655, "lastfm": 0.86, "blogcatalog": 0.415}
_MAP_TARGETS = {"cora": 0.9, "grqc": 0.95, "blogcatalog": 0.6}


def micro_f1(model: Any, name: str, seed: int) -> float:
    """Half the labels for training, over five splits."""
    return score_classification(model.embedding_, graph(name).labels, splits=5, seed=seed).micro


def decoder_map(model: Any, name: str) -> float:
    return reconstruction_map(model.decoder_logits, graph(name), sample_rows(graph(name).adjacency))


def link_precision(preset: str, seed: int, **settings: Any) -> float:
    training, hidden = hide_links(graph("grqc"), 0.15, seed)
    model = SDNE.preset(preset, random_state=seed, **settings).fit(training)
    return score_links(model.link_scores, training, hidden).precision[500]


def table() -> str:
    rows = []
    for name in ("cora", "wiki", "lastfm", "blogcatalog", "grqc", "email", "github"):
        start, trained = (
            [SDNE(random_state=seed, **epochs).fit(graph(name)) for seed in SEEDS]
            for epochs in ({"epochs": 0}, {})
        )
        scores = {"decoder MAP": (lambda model, name, _: decoder_map(model, name), _MAP_TARGETS)}
        if graph(name).labels:
            scores = {"micro-F1": (micro_f1, F1_TARGETS), **scores}
        for title, (score, targets) in scores.items():
            before, after = (
                fmean(score(model, name, model.random_state) for model in models)
                for models in (start, trained)
            )
            rows.append(
                [name, title, before, at_least(after, targets[name]) if name in targets else after]
            )
    before, after = (
        fmean(link_precision("links", seed, **e) for seed in SEEDS) for e in ({"epochs": 0}, {})
    )
    rows.append(["grqc", 'link precision@500, "links" preset', before, at_least(after, 0.91)])
    return markdown(["Graph", "Score", "Epoch 0", "Trained (target)"], rows)
