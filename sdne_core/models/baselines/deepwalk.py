"""DeepWalk: skip-gram on random walks (Perozzi, Al-Rfou and Skiena, KDD 2014)."""

import math

import numpy as np
import scipy.sparse as sp

from sdne_core.models.baselines.base import Baseline, Fitting, transitions
from sdne_core.models.baselines.negative_sampling import Noise, climb
from sdne_core.models.steps import Step
from sdne_core.settings.baselines import DeepWalkSettings

_FIRST_RATE = 0.025
# word2vec's "sample": a node with more than this share of all visits has some of them dropped.
_FREQUENT = 1e-3
_PAIRS_PER_STEP = 400_000
_FEWEST_STEPS = 20


class DeepWalk(Baseline[DeepWalkSettings]):
    """Walks follow links in proportion to their weights, and the skip-gram reads each walk once.

    As in word2vec, it drops visits to frequent nodes and narrows each window at random. It trains
    on one thread, since several would make the result depend on their timing.
    """

    settings_type = DeepWalkSettings

    def _fit(
        self, adjacency: sp.csr_matrix, settings: DeepWalkSettings, random: np.random.Generator
    ) -> Fitting:
        n, length = adjacency.shape[0], settings.walk_length
        starts = np.concatenate([random.permutation(n) for _ in range(settings.walks)])
        pairs = len(starts) * length * settings.window
        steps = min(max(math.ceil(pairs / _PAIRS_PER_STEP), _FEWEST_STEPS), len(starts))
        walker = Walker(adjacency)
        # Expected counts stand in for counted ones, so the walks are never all in memory.
        visits = walker.expected_visits(length)
        rarity = _FREQUENT * visits.sum() / visits
        kept, noise = np.sqrt(rarity) + rarity, Noise(visits, random)
        vectors = (2 * random.random((n, settings.width(n)), np.float32) - 1) / settings.width(n)
        contexts = np.zeros_like(vectors)
        for number, batch in enumerate(np.array_split(starts, steps)):
            yield Step(number, steps)
            walks = walker.walks(batch, length, random)
            used = random.random(walks.shape) < kept[walks]
            centres, others = window_pairs(walks, used, settings.window, random)
            rate = _FIRST_RATE * (1 - (number + 0.5) / steps)
            targets = noise.beside(centres, settings.negatives, but=centres)
            climb(vectors, contexts, others, targets, rate)
        return vectors


def window_pairs(
    walks: np.ndarray, used: np.ndarray, window: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Each used visit, with those of its walk that are within a random reach of 1 to `window`."""
    nodes, walk_numbers = walks[used].astype(np.int32), np.nonzero(used)[0]
    padded = np.pad(walk_numbers, window, constant_values=-1)
    same_walk = padded[np.arange(len(nodes))[:, None] + np.arange(2 * window + 1)]
    same_walk = same_walk == walk_numbers[:, None]
    distances = np.abs(np.arange(-window, window + 1))
    reach = random.integers(1, window + 1, (len(nodes), 1))
    centres, places = np.nonzero(same_walk & (distances > 0) & (distances <= reach))
    return nodes[centres], nodes[centres + places - window]


class Walker:
    """Weighted random walks, many at once, on a graph without isolated nodes."""

    def __init__(self, adjacency: sp.csr_matrix) -> None:
        self._chances = transitions(adjacency)
        # Each row sums to 1, so row r's links divide the stretch from r to r + 1 among them.
        self._bounds = np.cumsum(self._chances.data)

    def walks(self, starts: np.ndarray, length: int, random: np.random.Generator) -> np.ndarray:
        """(len(starts), length) row numbers."""
        offsets, visits = self._chances.indptr, [starts]
        for _ in range(length - 1):
            here = visits[-1]
            links = np.searchsorted(self._bounds, here + random.random(len(here)))
            visits.append(self._chances.indices[links.clip(offsets[here], offsets[here + 1] - 1)])
        return np.column_stack(visits)

    def expected_visits(self, length: int) -> np.ndarray:
        """How often each node is met, on average, by one walk from every node."""
        walkers = np.ones(self._chances.shape[0])
        visits = walkers.copy()
        for _ in range(length - 1):
            walkers = walkers @ self._chances
            visits += walkers
        return visits
