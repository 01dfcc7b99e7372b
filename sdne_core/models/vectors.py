"""An embedding that was made elsewhere, in the place of a fitted model."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np

from sdne_core.errors import InputError
from sdne_core.graph import Graph, as_graph
from sdne_core.graph.vectors import with_vectors
from sdne_core.models.base import Embedder
from sdne_core.models.steps import Step
from sdne_core.settings.vectors import VectorSettings


class GivenVectors(Embedder[VectorSettings]):
    """What `read_vectors` gives. It learns nothing: `fit` joins its vectors to a graph by id."""

    settings_type = VectorSettings
    graph_: Graph

    def steps(self, graph: Any) -> Iterator[Step]:
        graph, name = as_graph(graph), self.settings.vectors
        if "graph_" in vars(self) and graph is not self.graph_:
            graph = with_vectors(graph, name, self.graph_.node_ids, self.embedding_)
        if name not in graph.vectors:
            raise InputError(
                f"This graph came with no vectors called {name!r:.60}. Read their file with it."
            )
        self.restore(graph, {"embedding": graph.vectors[name]}, [Step(0, 0)])
        yield self.history_[0]

    def restore(self, graph: Any, state: Mapping[str, np.ndarray], history: Sequence[Step]) -> Self:
        self.graph_, self.embedding_ = graph, state["embedding"]
        self.history_, self.stop_reason_ = list(history), None
        return self
