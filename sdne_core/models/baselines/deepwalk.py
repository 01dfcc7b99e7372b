"""DeepWalk: skip-gram on random walks (Perozzi, Al-Rfou and Skiena, KDD 2014)."""

import math

import numpy as np
import scipy.sparse as sp
from gensim.models import Word2Vec

from sdne_core.models.baselines.base import Baseline, Fitting, transitions
from sdne_core.models.steps import Step
from sdne_core.settings.baselines import DeepWalkSettings

_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
_VISITS_PER_STEP = 40_000
_FEWEST_STEPS = 10


class DeepWalk(Baseline[DeepWalkSettings]):
    """Walks follow links in proportion to their weights, and gensim reads each walk once.

    It trains on one thread, since several would make the result depend on their timing.
    """

    settings_type = DeepWalkSettings

    def _fit(
        self, adjacency: sp.csr_matrix, settings: DeepWalkSettings, random: np.random.Generator
    ) -> Fitting:
        n, length = adjacency.shape[0], settings.walk_length
        starts = np.concatenate([random.permutation(n) for _ in range(settings.walks)])
        steps = max(math.ceil(len(starts) * length / _VISITS_PER_STEP), _FEWEST_STEPS)
        batches = np.array_split(starts, min(steps, len(starts)))
        walker = Walker(adjacency)
        skip_gram = Word2Vec(
            vector_size=settings.width(n),
            window=settings.window,
            negative=settings.negatives,
            sg=1,
            min_count=0,
            workers=1,
            seed=int(random.integers(2**31)),
        )
        skip_gram.lifecycle_events = None
        # Expected counts stand in for counted ones, so the walks are never all in memory.
        visits = np.ceil(settings.walks * walker.expected_visits(length)).astype(int)
        skip_gram.build_vocab_from_freq(dict(enumerate(visits.tolist())))
        rates = np.linspace(_FIRST_RATE, _LAST_RATE, len(batches) + 1)
        for number, batch in enumerate(batches):
            yield Step(number, len(batches))
            skip_gram.train(
                walker.walks(batch, length, random).tolist(),
                total_examples=len(batch),
                epochs=1,
                start_alpha=rates[number],
                end_alpha=rates[number + 1],
            )
        return skip_gram.wv[range(n)]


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
