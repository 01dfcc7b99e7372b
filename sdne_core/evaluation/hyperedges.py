"""Hyperedge prediction and reconstruction, for DHNE and for what it is contrasted with."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, roc_curve

from sdne_core.errors import InputError
from sdne_core.evaluation.contrasts import CONTRASTS
from sdne_core.graph import Hypergraph
from sdne_core.models.base import HyperedgeScoring
from sdne_core.models.expansions import clique_expansion, star_expansion
from sdne_core.models.hyperedges import HyperedgeSet, area_under_roc
from sdne_core.models.steps import Step
from sdne_core.models.training import train
from sdne_core.numerics.vectors import normalise
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.sdne import SDNESettings

Scorer = Callable[[np.ndarray], np.ndarray]
Progress = Callable[[float], object]

HELD_OUT_SHARE = 0.2
NEGATIVES = 5
MAX_SCORED = 50_000
ROC_POINTS = 200


def with_held_out(hypergraph: Hypergraph, seed: int = 0) -> Hypergraph:
    """The hypergraph with its own split, or else with a fifth of its hyperedges held out.

    A hyperedge takes its repeats with it, and every node keeps one hyperedge to learn from. Where
    that spares none, `held_out` stays None.
    """
    if hypergraph.held_out is not None:
        return hypergraph
    found = HyperedgeSet.of(hypergraph)
    m, k = found.distinct.shape
    random = np.random.default_rng(seed)
    order = random.permutation(m)
    needed = order[np.unique(found.distinct[order], return_index=True)[1] // k]
    spare = random.permutation(np.setdiff1d(order, needed))[: round(HELD_OUT_SHARE * m)]
    if not len(spare):
        note = "Held nothing out: there are too few hyperedges per node to spare any."
        return replace(hypergraph, notes=[*hypergraph.notes, note])
    held = np.isin(found.places, spare)
    note = f"Held out {held.sum():,} of the {len(held):,} hyperedges for testing."
    return replace(
        hypergraph,
        hyperedges=hypergraph.hyperedges[~held],
        held_out=hypergraph.hyperedges[held],
        notes=[*hypergraph.notes, note],
    )


def protocol_negatives(hypergraph: Hypergraph, positives: np.ndarray, seed: int = 0) -> np.ndarray:
    """Five false hyperedges for each positive, or fewer where nearly every tuple is true."""
    return HyperedgeSet.of(hypergraph).negatives(positives, NEGATIVES, np.random.default_rng(seed))


def held_out_auc(model: HyperedgeScoring) -> float | None:
    """The link_auc of `score_hyperedges` alone."""
    graph = model.graph_
    if graph.held_out is None:
        return None
    return area_under_roc(*_true_and_false(model.row_scores, graph, graph.held_out, 0))


def score_hyperedges(
    model: HyperedgeScoring, hypergraph: Hypergraph, seed: int = 0
) -> dict[str, Any]:
    """The scores of a DHNE fitted on this hypergraph, with None for any that is undefined.

    link_auc, link_aupr and roc are on the held-out hyperedges, unseen_auc on the distinct ones that
    training never saw, and reconstruction_auc on the training hyperedges. roc holds the lists
    false_positive_rate and true_positive_rate. `seed` draws the negatives.
    """
    fitted = model.graph_
    if fitted.node_ids != hypergraph.node_ids or not np.array_equal(
        fitted.hyperedges, hypergraph.hyperedges
    ):
        raise InputError("The model was fitted on other hyperedges. Split first, and then fit.")
    return _score(model.row_scores, hypergraph, seed)


def score_contrast(
    name: str,
    hypergraph: Hypergraph,
    settings: DHNESettings | None = None,
    seed: int = 0,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Fit one of CONTRASTS, and score it on the tuples that `score_hyperedges` uses at this seed.

    SDNE runs at its own defaults, with the seed and device of `settings`. `progress` is told the
    share of training that is done.
    """
    if name not in CONTRASTS:
        raise InputError(f"There is no contrast {name!r:.60}. Choose from: {', '.join(CONTRASTS)}.")
    settings = settings or DHNESettings()

    def report(step: Step) -> None:
        if progress:
            progress(step.epoch / max(step.epochs, 1))

    if name == "popularity":
        popularity = np.log1p(hypergraph.degrees)
        return _score(lambda tuples: popularity[tuples].sum(axis=1), hypergraph, seed)
    if name in ("clique", "star"):
        graph = (clique_expansion if name == "clique" else star_expansion)(hypergraph)
        sdne = SDNESettings(random_state=settings.random_state, device=settings.device)
        embedding = train(graph, sdne, report).embedding_
        return _score(_mean_cosine(embedding[: hypergraph.n_nodes]), hypergraph, seed)
    change: dict[str, Any] = {"similarity": "linear"} if name == "linear" else {"alpha": 0}
    model = train(hypergraph, replace(settings, **change), report)
    return score_hyperedges(model.as_declared(HyperedgeScoring), hypergraph, seed)


def _mean_cosine(embedding: np.ndarray) -> Scorer:
    unit = normalise(embedding)

    def scorer(tuples: np.ndarray) -> np.ndarray:
        pairs = combinations(tuples.T, 2)
        return np.mean([np.einsum("ij,ij->i", unit[a], unit[b]) for a, b in pairs], axis=0)

    return scorer


def _true_and_false(
    scorer: Scorer, hypergraph: Hypergraph, true: np.ndarray, seed: int
) -> list[np.ndarray]:
    true = np.random.default_rng([seed, 1]).permutation(true)[:MAX_SCORED]
    return [scorer(true), scorer(protocol_negatives(hypergraph, true, seed))]


def _score(scorer: Scorer, hypergraph: Hypergraph, seed: int) -> dict[str, Any]:
    true_and_false = partial(_true_and_false, scorer, hypergraph, seed=seed)
    scores: dict[str, Any] = dict.fromkeys(("link_auc", "link_aupr", "unseen_auc", "roc"))
    scores["reconstruction_auc"] = area_under_roc(*true_and_false(hypergraph.hyperedges))
    if hypergraph.held_out is None:
        return scores
    true, false = true_and_false(hypergraph.held_out)
    if (auc := area_under_roc(true, false)) is None:
        return scores

    truth, ranked = np.repeat([1, 0], [len(true), len(false)]), np.concatenate([true, false])
    distinct = HyperedgeSet(hypergraph.offsets, hypergraph.held_out).distinct
    seen = HyperedgeSet(hypergraph.offsets, hypergraph.hyperedges).contains(distinct)
    leaks = (~seen).sum() < len(hypergraph.held_out)
    return scores | {
        "link_auc": auc,
        "link_aupr": float(average_precision_score(truth, ranked)),
        "unseen_auc": area_under_roc(*true_and_false(distinct[~seen])) if leaks else auc,
        "roc": _roc_points(truth, ranked),
    }


def _roc_points(truth: np.ndarray, scores: np.ndarray) -> dict[str, list[float]]:
    """At most ROC_POINTS of the curve's points, evenly spaced along it."""
    false, true, _ = roc_curve(truth, scores, drop_intermediate=False)
    kept = np.unique(np.searchsorted(false + true, np.linspace(0, 2, ROC_POINTS)))
    return {"false_positive_rate": false[kept].tolist(), "true_positive_rate": true[kept].tolist()}
