"""Classification: how well a linear model reads the nodes' classes off the embedding."""

from dataclasses import dataclass

import numpy as np

from sdne_core.errors import InputError
from sdne_core.evaluation.logistic import fit_logistic
from sdne_core.evaluation.ranking import sample_note
from sdne_core.graph.labels import Labels
from sdne_core.numerics.vectors import normalise

MAX_CLASSES = 1000
MAX_NODES = 50_000
_FEWEST_NODES = 4


@dataclass(frozen=True)
class F1:
    """Means over the splits and their standard deviations. `note` says so if nodes were sampled."""

    micro: float
    macro: float
    micro_spread: float
    macro_spread: float
    note: str = ""


def score_classification(
    embedding: np.ndarray,
    labels: Labels | None,
    share: float = 0.5,
    *,
    splits: int = 5,
    seed: int = 0,
    max_nodes: int = MAX_NODES,
) -> F1:
    """Micro- and macro-F1, training on a random `share` of the labelled nodes in each split."""
    labels = usable_labels(labels)
    if not 0 < share < 1 or splits < 1:
        raise InputError("Use a training share between 0 and 1, and at least one split.")
    if len(embedding) != len(labels.counts):
        raise InputError("The embedding and the labels differ in length. Use those of one graph.")
    features = normalise(embedding)
    scores = []
    for split in range(splits):
        nodes = shuffled_labelled(labels, seed, split)[:max_nodes]
        cut = min(max(round(share * len(nodes)), 1), len(nodes) - 1)
        scores += held_out_f1(features, labels, nodes[:cut], nodes[cut:])
    micro, macro = np.mean(scores, axis=0).tolist()
    micro_spread, macro_spread = np.std(scores, axis=0, ddof=int(splits > 1)).tolist()
    note = sample_note(len(nodes), int(np.count_nonzero(labels.counts)), "labelled nodes")
    return F1(micro, macro, micro_spread, macro_spread, note)


def usable_labels(labels: Labels | None) -> Labels:
    """The labels, or an InputError that says why they cannot be learnt."""
    if labels is None:
        raise InputError("The nodes have no classes. Add a node table with a class column.")
    if len(labels.names) < 2:
        raise InputError("All labelled nodes are in one class. Choose another class column.")
    if np.count_nonzero(labels.counts) < _FEWEST_NODES:
        raise InputError(f"Fewer than {_FEWEST_NODES} nodes have a class. Label more of them.")
    if labels.sizes.max() < 2:
        raise InputError("No two nodes share a class. Choose another class column.")
    if len(labels.names) > MAX_CLASSES:
        raise InputError(
            f"There are {len(labels.names):,} classes, and the limit is {MAX_CLASSES:,}. "
            "Choose another class column."
        )
    return labels


def shuffled_labelled(labels: Labels, *seed: int) -> np.ndarray:
    """The rows of the labelled nodes, in random order."""
    return np.random.default_rng(seed).permutation(np.flatnonzero(labels.counts))


def held_out_f1(
    features: np.ndarray, labels: Labels, training: np.ndarray, *tests: np.ndarray
) -> list[tuple[float, float]]:
    """(micro, macro) on each set of test nodes, each given as many classes as it truly has."""
    if not np.isfinite(features[training]).all():
        raise InputError("The embedding is not all numbers. Refit with a lower learning rate.")
    members = labels.membership[training].toarray()
    weights = fit_logistic(features[training], members).astype(np.float32)
    # A class that no training node has, or that all have, has nothing to be told apart from.
    weights[-1, ~members.any(axis=0)] = -np.inf
    weights[-1, members.all(axis=0)] = np.inf
    scores = []
    for nodes in tests:
        truth = labels.membership[nodes].toarray() > 0
        order = np.argsort(-(features[nodes] @ weights[:-1] + weights[-1]), axis=1)
        chosen = np.empty_like(truth)
        np.put_along_axis(chosen, order, np.arange(truth.shape[1]) < truth.sum(1)[:, None], axis=1)
        scores.append(f1_scores(truth, chosen))
    return scores


def f1_scores(truth: np.ndarray, chosen: np.ndarray) -> tuple[float, float]:
    """Micro- and macro-F1 of boolean (n, classes) arrays. Macro skips a class in neither."""
    hits = (truth & chosen).sum(axis=0)
    sizes = truth.sum(axis=0) + chosen.sum(axis=0)
    return float(2 * hits.sum() / sizes.sum()), float(
        np.mean(2 * hits[sizes > 0] / sizes[sizes > 0])
    )
