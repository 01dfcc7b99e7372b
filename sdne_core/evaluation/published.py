"""Figures printed in the SDNE paper, by dataset. None of them was measured here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from sdne_core.evaluation.records import Record, Score, score_table

SOURCE = "Wang, Cui and Zhu, Structural Deep Network Embedding, KDD 2016"


@dataclass(frozen=True)
class Published:
    """The paper's figures in our terms, and how its protocol differs from ours."""

    scores: tuple[Score, ...]
    differences: tuple[str, ...]


def _row(task: str, metric: str, values: list[float], **where: Any) -> list[Score]:
    methods = ("sdne", "grarep", "line", "deepwalk", "eigenmaps", "neighbours")
    return [
        Score(method, task, metric, value, **where)
        for method, value in zip(methods, values, strict=False)
    ]


_SELF_PAIRS = "The authors' code counts a node paired with itself as a hit; here it never counts."
_SCORER = "Our reconstruction is shown for each scorer. Only the cosine compares across methods."
_UNREPRODUCED = (
    "The maintainer of the paper's code says that its classification and link figures do not "
    "reproduce."
)
_WALKS = "The paper's DeepWalk takes 40 walks of 40 nodes; ours takes 10 of 80 by default."

PUBLISHED = {
    "grqc": Published(
        (
            *_row("reconstruction", "map", [0.836, 0.05, 0.69, 0.58, 0.23]),
            *_row(
                "links", "precision", [0.91, 0.035, 0.79, 0.293, 0.391, 0.798], k=500, share=0.15
            ),
        ),
        (
            "The paper's SDNE has layers of 500 and 100.",
            _SELF_PAIRS,
            _SCORER,
            "The paper appears to count each pair twice, so its precision@1000 stands beside our "
            "precision@500.",
            _UNREPRODUCED,
            _WALKS,
        ),
    ),
    "blogcatalog": Published(
        (
            *_row("reconstruction", "map", [0.63, 0.42, 0.58, 0.28, 0.12]),
            *_row("classification", "micro_f1", [0.306], share=0.1),
            *_row("classification", "micro_f1", [0.418], share=0.5),
            *_row("classification", "micro_f1", [0.440], share=0.9),
        ),
        (
            "The paper's SDNE has layers of 1000 and 100.",
            _SELF_PAIRS,
            _SCORER,
            "The paper's F1 figures are read off its plot.",
            _UNREPRODUCED,
            _WALKS,
        ),
    ),
    "newsgroups": Published(
        tuple(_row("projection", "kl", [0.68, 0.73, 0.87, 2.6, 2.95])),
        (
            "The paper's SDNE has layers of 200 and 100.",
            "The paper links every two posts; ours links each post to its 15 nearest, since a "
            "complete graph has no zeros for β to act on.",
            "The paper does not give its t-SNE settings, and KL depends on them. KL says how "
            "faithful a map is to its embedding, not how good the embedding is.",
            _WALKS,
        ),
    ),
}


def beside_published(dataset: str, records: Iterable[Record]) -> pd.DataFrame:
    """Each figure of the paper for a dataset, if it has any, with ours where there is one.

    Columns: method, task, metric, k, share, published, scorer (ours) and measured.
    """
    keys = ["method", "task", "metric", "k", "share"]
    theirs = score_table(PUBLISHED[dataset].scores if dataset in PUBLISHED else ())
    ours = score_table(records)[[*keys, "scorer", "value"]].rename(columns={"value": "measured"})
    table = theirs[[*keys, "value"]].rename(columns={"value": "published"})
    return table.merge(ours, how="left", on=keys).fillna({"scorer": ""})
