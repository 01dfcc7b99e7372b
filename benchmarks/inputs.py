"""What SDNE gains from node features and from direction."""

from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.quality import micro_f1
from benchmarks.tables import SEEDS, graph, markdown, timed
from sdne_core import SDNE
from sdne_core.evaluation.classification import held_out_f1, shuffled_labelled
from sdne_core.evaluation.directed import degree_scorer, score_arcs, split_arcs
from sdne_core.numerics.vectors import normalise

_GRAPHS = ("cora-words", "cora-ml")
_FEW = 20
_SPLITS = range(10)


def _few_labels_f1(model: SDNE, seed: int) -> float:
    labels, points, scores = model.graph_.labels, normalise(model.embedding_), []
    assert labels is not None
    for split in _SPLITS:
        nodes = shuffled_labelled(labels, seed, split)
        classes = labels.primary[nodes]
        training = np.concatenate([nodes[classes == each][:_FEW] for each in np.unique(classes)])
        scores.append(held_out_f1(points, labels, training, np.setdiff1d(nodes, training))[0][0])
    return fmean(scores)


def _features_row(name: str, features: Any, share: float) -> list[Any]:
    source = replace(graph(name), features=features, feature_names=None)
    fits = [timed(SDNE(feature_share=share, random_state=seed).fit, source) for seed in SEEDS]
    return [
        fmean(micro_f1(model, name, seed) for seed, (_, model) in zip(SEEDS, fits, strict=True)),
        fmean(_few_labels_f1(model, seed) for seed, (_, model) in zip(SEEDS, fits, strict=True)),
        f"{min(seconds for seconds, _ in fits):.2f}",
    ]


def _features() -> str:
    rows, usual, random = [], SDNE().settings.feature_share, np.random.default_rng(0)
    for name in _GRAPHS:
        words, n = graph(name).features, graph(name).n_nodes
        cases = {
            "Links only": (words, 0),
            "Words only": (words, 1),
            "**Both (the default)**": (words, usual),
            "Links and shuffled words": (words[random.permutation(n)], usual),
            "Links and 50 columns of noise": (random.normal(size=(n, 50)).astype("f4"), usual),
        }
        rows += [[name, title, *_features_row(name, *case)] for title, case in cases.items()]
    scores = ["Micro-F1, half the labels", f"With {_FEW} labels a class", "Seconds"]
    return markdown(["Graph", "Input", *scores], rows)


def _direction() -> str:
    def fitted(**settings: Any) -> Any:
        return lambda training, seed: SDNE(random_state=seed, **settings).fit(training).link_scores

    def decoder(training: Any, seed: int) -> Any:
        return SDNE(directed=True, feature_share=0, random_state=seed).fit(training).decoder_logits

    scorers = {
        "Degrees only (the control)": lambda training, _: degree_scorer(training),
        "Undirected SDNE": fitted(feature_share=0),
        "Directed SDNE, its decoder alone": decoder,
        "**Directed SDNE**": fitted(directed=True, feature_share=0),
        "**Directed SDNE with the words**": fitted(directed=True),
    }
    # The score's weights were chosen on the validation arcs of seeds 0 to 4.
    splits = {seed: split_arcs(graph("cora-ml"), seed) for seed in range(10, 20)}
    rows = []
    for title, scorer in scorers.items():
        scores = [score_arcs(scorer(seen, s), seen, test) for s, (seen, _, test) in splits.items()]
        hits, direction = zip(*((each.hits, each.direction) for each in scores), strict=True)
        rows.append([title, fmean(hits), fmean(direction)])
    return markdown(["cora-ml", "Hits@100", "True direction wins"], rows)


def table() -> str:
    return f"{_features()}\n\n{_direction()}"
