"""What the baselines share: the size check, isolated nodes, and a little linear algebra."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self, TypeVar

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from sdne_core.errors import InputError
from sdne_core.graph import Graph, as_graph
from sdne_core.models.base import Embedder
from sdne_core.models.steps import Step
from sdne_core.settings.baselines import BaselineSettings

S = TypeVar("S", bound=BaselineSettings)
Fitting = Generator[Step, None, np.ndarray]

_ISOLATED_SPREAD = 0.01


class Baseline(Embedder[S]):
    """A method whose `embedding_`, (n, dimension) float32, is there from its last step on."""

    graph_: Graph

    def _fit(self, adjacency: sp.csr_matrix, settings: S, random: np.random.Generator) -> Fitting:
        """Yield steps 0 to epochs − 1, and return up to `dimension` numbers for each node.

        `adjacency` is float64 and has no isolated nodes.
        """
        raise NotImplementedError

    def steps(self, graph: Any) -> Iterator[Step]:
        graph, settings = as_graph(graph), self.settings
        if refusal := settings.refusal(graph.n_nodes, graph.n_edges):
            raise InputError(refusal)
        self.__dict__.pop("embedding_", None)
        self.graph_, self.history_, self.stop_reason_ = graph, [], None
        # Fixed here, since `_fit` does not see the isolated nodes that count towards it.
        settings = replace(settings, dimension=(width := settings.width(graph.n_nodes)))
        random = np.random.default_rng(settings.random_state)
        linked = graph.degrees > 0
        fitting = self._fit(graph.adjacency[linked][:, linked].astype(np.float64), settings, random)
        try:
            while True:
                self.history_.append(step := next(fitting))
                yield step
        except StopIteration as finished:
            vectors = finished.value
        embedding = np.zeros((graph.n_nodes, width), np.float32)
        embedding[linked, : vectors.shape[1]] = vectors
        # Nothing is known of an isolated node. Equal vectors would make every two of them the
        # likeliest link of all, so they are scattered closely around the centre.
        noise = random.standard_normal((np.count_nonzero(~linked), width))
        centre = embedding[linked].mean(axis=0)
        embedding[~linked] = centre + noise * _ISOLATED_SPREAD * vectors.std()
        self.embedding_ = embedding
        self.history_.append(replace(step, epoch=step.epochs))
        yield self.history_[-1]

    def restore(self, graph: Any, state: Mapping[str, np.ndarray], history: Sequence[Step]) -> Self:
        self.graph_, self.embedding_ = graph, state["embedding"]
        self.history_, self.stop_reason_ = list(history), None
        return self


def transitions(adjacency: sp.csr_matrix) -> sp.csr_matrix:
    """The chance that a random walk steps from the row's node to the column's."""
    return normalize(adjacency, norm="l1")


def leading_factors(
    matrix: Any, rank: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The first left singular vectors and values: `rank` of them, or all that there are."""
    seed = int(random.integers(2**32))
    return randomized_svd(matrix, min(rank, *matrix.shape), n_iter=5, random_state=seed)[:2]
