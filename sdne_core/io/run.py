"""A finished run as plain data: what is saved, exported and reopened."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from sdne_core.figures.colouring import Colouring
from sdne_core.graph import Graph, Hypergraph
from sdne_core.models.steps import Step
from sdne_core.projection.layout import Layout
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import require_room
from sdne_core.settings.methods import METHODS, method_name


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run:
    """`state` holds a network's weights and optimiser moments; a baseline has none.

    `colouring` is for exported pictures and is not saved. By default it is the class or community.
    """

    graph: Graph | Hypergraph
    settings: ModelSettings
    embedding: np.ndarray
    state: dict[str, np.ndarray] = field(default_factory=dict)
    history: list[Step] = field(default_factory=list)
    stop_reason: str | None = None
    layout: Layout | None = None
    scores: dict[str, float] = field(default_factory=dict)
    colouring: Colouring | None = None

    @classmethod
    def of(cls, model: Any, graph: Graph | Hypergraph | None = None, **parts: Any) -> "Run":
        """The run of a fitted model. A baseline does not keep its graph, so pass that too."""
        if hasattr(model, "state"):
            parts |= {
                "state": model.state(),
                "history": list(model.history_),
                "stop_reason": model.stop_reason_,
            }
        return cls(
            graph=graph or model.graph_,
            settings=model.settings,
            embedding=model.embedding_,
            **parts,
        )

    @cached_property
    def model(self) -> Any:
        """The fitted estimator. A network can resume training and embed new nodes."""
        require_room(self.settings, self.graph.n_nodes, self.graph.n_edges)
        model = METHODS[method_name(self.settings)].build(self.settings)
        if not self.state:
            return model.fit(self.graph)
        model.restore(self.graph, self.state, self.history).stop_reason_ = self.stop_reason
        return model

    def all_scores(self) -> dict[str, float]:
        """The model's scores, the map's, and the last step's losses and measures."""
        last = self.history[-1].losses | self.history[-1].measures if self.history else {}
        return self.scores | (self.layout.scores() if self.layout else {}) | last

    def __repr__(self) -> str:
        return f"Run({method_name(self.settings)}, {self.graph!r})"
