"""What SDNE reaches with settings chosen on a validation split. Each seed has its own splits."""

from collections.abc import Callable, Iterable
from functools import cache
from statistics import fmean, mode
from typing import Any

import numpy as np
import scipy.sparse as sp

from benchmarks.quality import link_precision
from benchmarks.tables import SEEDS, graph, markdown
from sdne_core import SDNE, project
from sdne_core.evaluation.classification import held_out_f1, shuffled_labelled
from sdne_core.evaluation.links import hide_links, score_links
from sdne_core.evaluation.reconstruction import reconstruction_map
from sdne_core.graph.labels import Labels
from sdne_core.numerics.vectors import normalise
from sdne_core.projection.scores import neighbour_accuracy

# A candidate is written as on the command line. A trial gives its (validation, test) scores.
Trial = Callable[[str, int], tuple[float, float]]
# Reconstruction rewards memory, which the default rates hold back.
_FULL_RATE = "encoder_rate=1 decoder_rate=1 self_weight=1 hops=16"


def _values(candidate: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in candidate.split())


@cache
def _fit(name: str, candidate: str, seed: int) -> SDNE:
    return SDNE(random_state=seed, **_values(candidate)).fit(graph(name))


def _blog_f1(share: float) -> Trial:
    def trial(candidate: str, seed: int) -> tuple[float, float]:
        labels = graph("blogcatalog").labels
        points = normalise(_fit("blogcatalog", candidate, seed).embedding_)
        nodes = shuffled_labelled(labels, seed)
        training, test = np.split(nodes, [round(share * len(nodes))])
        inner = np.split(training, [round(0.7 * len(training))])
        return held_out_f1(points, labels, *inner)[0][0], held_out_f1(
            points, labels, training, test
        )[0][0]

    return trial


def _reconstruction(name: str, scorer: str) -> Trial:
    def trial(candidate: str, seed: int) -> tuple[float, float]:
        rows = np.random.default_rng(seed).permutation(np.flatnonzero(graph(name).degrees))
        scores = getattr(_fit(name, candidate, seed), scorer)
        validation, test = (
            reconstruction_map(scores, graph(name), half) for half in np.array_split(rows, 2)
        )
        return validation, test

    return trial


def _links(candidate: str, seed: int) -> tuple[float, float]:
    training, validation = hide_links(hide_links(graph("grqc"), 0.15, seed)[0], 0.15, seed)
    model = SDNE.preset("links", random_state=seed, **_values(candidate)).fit(training)
    # The test links count as misses here, so this precision is about half of the test's.
    precision = score_links(model.link_scores, training, validation).precision
    return (precision[500] + precision[1000]) / 2, link_precision(
        "links", seed, **_values(candidate)
    )


@cache
def _news_map(candidate: str, seed: int) -> Any:
    return project(_fit("newsgroups", candidate, seed).embedding_, random_state=seed)


def _news(candidate: str, seed: int) -> tuple[float, float]:
    labels = graph("newsgroups").labels
    first = np.random.default_rng(seed).random(len(labels.counts)) < 0.5
    halves = (
        Labels(labels.names, sp.diags(half * 1.0) @ labels.membership) for half in (first, ~first)
    )
    validation, test = (
        neighbour_accuracy(_news_map(candidate, seed).coords, half) or 0 for half in halves
    )
    return validation, test


def _choose(trial: Trial, candidates: Iterable[str]) -> tuple[list[str], float]:
    """The candidate that each seed's validation split chose, and the mean of their test scores."""
    chosen, scores = [], []
    for seed in SEEDS:
        results = {candidate: trial(candidate, seed) for candidate in candidates}
        chosen.append(max(results, key=lambda candidate: results[candidate][0]))
        scores.append(results[chosen[-1]][1])
    return chosen, fmean(scores)


def table() -> str:
    blog = ("alpha=0.5", "alpha=0.1 nu=20", "alpha=0.3 nu=40 dimension=256", "nu=20 dimension=384")
    sharp = ("alpha=0.5", f"alpha=0.02 beta=4 nu=0.5 epochs=100 learning_rate=0.04 {_FULL_RATE}")
    near = (
        "alpha=0.5",
        f"alpha=3 nu=0.5 self_loops=true {_FULL_RATE}",
        f"alpha=0.2 nu=0.5 epochs=60 self_loops=true {_FULL_RATE}",
        f"alpha=0.2 nu=0.5 epochs=60 self_loops=true dimension=256 {_FULL_RATE}",
    )
    links = (
        "beta=3",
        "beta=2 epochs=36",
        "beta=2 epochs=60 activation=relu",
        "alpha=0.05 beta=2 epochs=60",
        "beta=2 dimension=256 epochs=36",
    )
    news = ("alpha=0.5", "alpha=10", "alpha=1 nu=100", "alpha=100", f"alpha=100 {_FULL_RATE}")
    experiments = [
        ("BlogCatalog micro-F1, 50% for training", _blog_f1(0.5), blog),
        ("BlogCatalog micro-F1, 90% for training", _blog_f1(0.9), blog),
        ("BlogCatalog decoder MAP", _reconstruction("blogcatalog", "decoder_logits"), sharp),
        ("GrQc cosine MAP", _reconstruction("grqc", "cosine_scores"), near),
        ('GrQc link precision@500, from the "links" preset', _links, links),
        ("20 Newsgroups 10-NN accuracy on the map", _news, news),
    ]
    rows: list[list[Any]] = []
    for title, trial, candidates in experiments:
        chosen, score = _choose(trial, candidates)
        rows.append([title, score, f"`{mode(chosen)}`", len(candidates)])
    kl = fmean(_news_map(candidate, seed).kl for seed, candidate in zip(SEEDS, chosen, strict=True))
    rows.append(["KL of those maps", f"{kl:.3f} (published: 0.68)", "", ""])
    return markdown(["Score", "Test", "Chosen most often", "Candidates"], rows)
