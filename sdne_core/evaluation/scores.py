"""The one list of scores: what each is called, what it means, and where it applies."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from sdne_core.settings.declaration import Method


@dataclass(frozen=True)
class ScoreKind:
    """`better` is the sign of a change for the better, or 0 where neither is.

    It compares across the methods that it `applies` to. It is the embedding's, unless it is
    `of_map`.
    """

    key: str
    title: str
    help: str
    better: int = 1
    applies: Callable[[Method], bool] = lambda method: True
    needs_labels: bool = False
    of_map: bool = False


def _on_graphs(method: Method) -> bool:
    return not method.scores_hyperedges


def _links_can_be_hidden(method: Method) -> bool:
    return _on_graphs(method) and method.refits


_KINDS = (
    ScoreKind(
        "hidden_link_map",
        "Hidden links",
        "A second run never sees 15% of the links, and this is how well it ranks them first "
        "(mean average precision); higher is better, up to 1.",
        applies=_links_can_be_hidden,
    ),
    ScoreKind(
        "decoder_map",
        "Decoder MAP",
        "How well the decoder ranks first the links that it was trained on, which rewards memory; "
        "higher is better, up to 1.",
        applies=lambda method: method.decodes,
    ),
    ScoreKind(
        "cosine_map",
        "Cosine MAP",
        "How well each node's nearest vectors are its own neighbours; higher is better, up to 1.",
        applies=_on_graphs,
    ),
    ScoreKind(
        "hyperedge_auc",
        "Held-out AUC",
        "How often a held-out hyperedge outscores a false one; higher is better, and 0.5 is "
        "chance.",
        applies=lambda method: method.scores_hyperedges,
    ),
    ScoreKind(
        "held-out AUC",
        "AUC on a sample",
        "The held-out AUC, estimated at each epoch from up to 1,000 hyperedges; higher is better.",
        applies=lambda method: method.scores_hyperedges,
    ),
    ScoreKind(
        "f1",
        "Micro-F1",
        "How well a classifier trained on half the labels finds the rest from the vectors; "
        "higher is better.",
        needs_labels=True,
    ),
    ScoreKind(
        "macro_f1",
        "Macro-F1",
        "Like micro-F1, but a small class counts as much as a large one; higher is better.",
        needs_labels=True,
    ),
    ScoreKind(
        "link_auc",
        "Link AUC",
        "The chance that a hidden link outranks an unlinked pair; higher is better, and 0.5 is "
        "chance.",
        applies=_links_can_be_hidden,
    ),
    *(
        ScoreKind(
            f"link_precision_{k}",
            f"Link P@{k}",
            f"The share of the {k} best-ranked pairs that are hidden links; higher is better.",
            applies=_links_can_be_hidden,
        )
        for k in (100, 500)
    ),
    ScoreKind(
        "arc_hits",
        "Directed Hits@100",
        "The share of hidden arcs that score above all but 99 of as many false ones; higher is "
        "better.",
        applies=_links_can_be_hidden,
    ),
    ScoreKind(
        "arc_direction",
        "True direction",
        "How often a hidden one-way arc scores above its reverse; higher is better, and 0.5 is "
        "chance.",
        applies=_links_can_be_hidden,
    ),
    ScoreKind(
        "kl",
        "KL",
        "How far the map distorts the embedding, not how good the embedding is; lower is better.",
        better=-1,
        of_map=True,
    ),
    ScoreKind(
        "preservation",
        "Neighbours kept",
        "The share of a node's 10 nearest in the embedding that stay so on the map; higher is "
        "better.",
        of_map=True,
    ),
    ScoreKind(
        "links_kept",
        "Links kept",
        "The share of a node's links that are among its nearest points on the map; higher is "
        "better.",
        of_map=True,
    ),
    ScoreKind(
        "accuracy",
        "10-NN accuracy",
        "How often a node's 10 nearest on the map vote for its own label; higher is better.",
        needs_labels=True,
        of_map=True,
    ),
    ScoreKind(
        "spread",
        "Spread",
        "The raw size of the embedding, which the map hides; no size is best, but near 0 it has "
        "collapsed.",
        better=0,
        applies=lambda method: method.resumes,
    ),
)
SCORES = {kind.key: kind for kind in _KINDS}


def shared_scores(keys: Iterable[str], methods: Iterable[Method], labelled: bool) -> list[str]:
    """Those of `keys` that compare across all of these methods."""
    methods = list(methods)
    return [
        key
        for key in keys
        if all(map(SCORES[key].applies, methods)) and (labelled or not SCORES[key].needs_labels)
    ]


def stored_scores(scores: Mapping[str, float], method: Method) -> dict[str, float]:
    """Scores from a file. Up to 0.2.0, "map" stood for the decoder's MAP or else the cosine's."""
    renamed = {"map": "decoder_map" if method.decodes else "cosine_map"}
    return {renamed.get(key, key): float(value) for key, value in scores.items()}
