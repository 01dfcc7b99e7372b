"""How well scores rank a set of links above the other pairs: MAP, precision@k and AUC.

Scores arrive a block of rows at a time. Ties never fall back on node order: AP and AUC treat them
as scikit-learn does, and precision@k is its mean over all orders of the tied pairs.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.evaluation.counting import tally, tally_rows

Scorer = Callable[[np.ndarray], np.ndarray]

KS = (1, 2, 5, *(step * 10**power for power in range(1, 6) for step in (1, 2, 5)))
MAX_PAIRS = 200_000_000
_BLOCK_PAIRS = 2**20
_FEWEST_BLOCK_ROWS = 32
_FEWEST_SAMPLED_ROWS = 100
_FEWEST_SAMPLED_PAIRS = 50


@dataclass(frozen=True)
class Ranking:
    """`precision` is by k, in unordered pairs. `note` says so if the rows were a sample."""

    map: float
    precision: dict[int, float]
    auc: float | None
    note: str = ""


def rank_links(
    scorer: Scorer,
    links: sp.csr_matrix,
    known: sp.csr_matrix | None = None,
    *,
    ks: Sequence[int] = KS,
    seed: int = 0,
    max_pairs: int = MAX_PAIRS,
) -> Ranking:
    """Score the ranking of `links` among all pairs but self-pairs and those in `known`.

    Each direction of a pair counts as half of it, so a scorer need not be symmetric. A k beyond
    the number of pairs, or too small to estimate from a sample of rows, is left out.
    """
    n = links.shape[0]
    rows = sample_rows(links, max_pairs, seed)
    precisions, link_scores = _score_links(scorer, links, known, rows)
    levels, hits = np.unique(link_scores, return_counts=True)
    reached, tied = np.zeros((2, len(levels)), np.int64)
    for _, block in score_blocks(scorer, rows, n, known):
        tally(block.ravel(), levels, reached, tied)
    pairs = len(rows) * (n - 1) - (0 if known is None else known[rows].nnz)

    # From the best level down: the pairs and the hits ranked by the end of each run of ties.
    hits, tied = hits[::-1], tied[::-1]
    ranked, found = np.cumsum(reached[::-1]), np.cumsum(hits)
    ranks = np.column_stack([ranked - tied, ranked]).ravel()
    founds = np.column_stack([found - hits, found]).ravel()
    fewest = 0 if len(rows) == n else _FEWEST_SAMPLED_PAIRS
    depths = {k: 2 * k * len(rows) / n for k in ks}
    precision = {
        k: float(np.interp(depth, ranks, founds) / depth)
        for k, depth in depths.items()
        if fewest < depth <= pairs
    }
    beaten_by = ranked - found - (tied - hits) / 2
    others = pairs - int(found[-1])
    auc = float(1 - np.average(beaten_by, weights=hits) / others) if others else None
    return Ranking(float(precisions.mean()), precision, auc, sample_note(len(rows), n, "nodes"))


def mean_average_precision(
    scorer: Scorer, links: sp.csr_matrix, rows: np.ndarray, known: sp.csr_matrix | None = None
) -> float:
    """MAP over those of `rows` that have one of `links`."""
    return float(_score_links(scorer, links, known, rows)[0].mean())


def sample_rows(links: sp.csr_matrix, max_pairs: int = MAX_PAIRS, seed: int = 0) -> np.ndarray:
    """All rows, or as many as `max_pairs` allows, with the true share of rows that have a link."""
    n = links.shape[0]
    size = max(max_pairs // max(n, 1), _FEWEST_SAMPLED_ROWS)
    if size >= n:
        return np.arange(n)
    order = np.random.default_rng(seed).permutation(n)
    linked = np.diff(links.indptr)[order] > 0
    count = math.ceil(size * linked.mean())
    return np.sort(np.concatenate([order[linked][:count], order[~linked][: size - count]]))


def sample_note(used: int, total: int, noun: str) -> str:
    return f"From a random sample of {used:,} of the {total:,} {noun}." if used < total else ""


def score_blocks(
    scorer: Scorer, rows: np.ndarray, n: int, known: sp.csr_matrix | None
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Some rows at a time and their scores, with NaN for self-pairs and `known` pairs."""
    height = max(_BLOCK_PAIRS // n, _FEWEST_BLOCK_ROWS)
    for start in range(0, len(rows), height):
        part = rows[start : start + height]
        scores = np.asarray(scorer(part))
        if scores.shape != (len(part), n):
            raise InputError(
                f"The scores are {scores.shape}, not {(len(part), n)}. Fit the model on this graph."
            )
        block = np.array(scores, np.result_type(scores.dtype, np.float32), order="C")
        block[np.arange(len(part)), part] = 0
        if np.isnan(block.max()):
            raise InputError("Some scores are not numbers. Refit with a lower learning rate.")
        block[np.arange(len(part)), part] = np.nan
        if known is not None:
            block[known[part].nonzero()] = np.nan
        yield part, block


def _score_links(
    scorer: Scorer, links: sp.csr_matrix, known: sp.csr_matrix | None, rows: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The average precision of each of `rows` that has a link, and the scores of their links."""
    if not links[rows].nnz:
        raise InputError("There are no links to rank. Use a graph with links.")
    precisions, link_scores = [], []
    # Rows without links stay in their blocks: a product may round otherwise in another shape,
    # and rank_links must meet exactly these scores again.
    for part, block in score_blocks(scorer, rows, links.shape[0], known):
        targets = links[part]
        degrees = np.diff(targets.indptr)
        owners = np.repeat(np.arange(len(part)), degrees)
        levels = block[owners, targets.indices]
        levels = levels[np.lexsort((levels, owners))]
        offsets = targets.indptr.astype(np.int64)
        reached = np.zeros(len(levels), np.int64)
        tally_rows(block, offsets, levels, reached)
        fresh = np.ones(len(levels), bool)
        fresh[1:] = (levels[1:] != levels[:-1]) | (owners[1:] != owners[:-1])
        first_of_tie = np.maximum.accumulate(np.where(fresh, np.arange(len(levels)), 0))
        hits = offsets[owners + 1] - first_of_tie
        sums = np.bincount(owners, hits / reached, len(part))
        precisions.append(sums[degrees > 0] / degrees[degrees > 0])
        link_scores.append(levels)
    return np.concatenate(precisions), np.concatenate(link_scores)
