"""A finished run as plain data: what is saved, exported and reopened."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from sdne_core.figures.column import Column
from sdne_core.figures.style import MapStyle, Marks
from sdne_core.graph import Graph, Hypergraph
from sdne_core.models.steps import Step
from sdne_core.projection.layout import Layout
from sdne_core.settings.base import ModelSettings

if TYPE_CHECKING:
    from sdne_core.models.base import Embedder


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Run:
    """`state` holds a network's weights and optimiser moments; a baseline has none.

    `style`, `marks` and the `columns` that were computed for them are for exported maps, and are
    not saved.
    """

    graph: Graph | Hypergraph
    settings: ModelSettings
    embedding: np.ndarray
    state: dict[str, np.ndarray] = field(default_factory=dict)
    history: list[Step] = field(default_factory=list)
    stop_reason: str | None = None
    layout: Layout | None = None
    scores: dict[str, float] = field(default_factory=dict)
    style: MapStyle = field(default_factory=MapStyle)
    marks: Marks = field(default_factory=Marks)
    columns: dict[str, Column] = field(default_factory=dict)

    @classmethod
    def of(cls, model: "Embedder | Run", layout: Layout | None = None, **parts: Any) -> "Run":
        """The run of a fitted model. A Run stays as it is, but for a new layout."""
        if isinstance(model, Run):
            return replace(model, layout=layout) if layout else model
        return cls(
            graph=model.graph_,
            settings=model.settings,
            embedding=model.embedding_,
            state=model.state(),
            history=list(model.history_),
            stop_reason=model.stop_reason_,
            layout=layout,
            **parts,
        )

    @cached_property
    def model(self) -> "Embedder":
        """The fitted estimator, with no training. A network can resume and embed new nodes."""
        from sdne_core.models.training import build_model

        model = build_model(self.settings, self.graph)
        model.restore(self.graph, {"embedding": self.embedding} | self.state, self.history)
        model.stop_reason_ = self.stop_reason
        return model

    @property
    def is_directed(self) -> bool:
        return self.settings.uses("direction", self.graph.extras)

    def all_scores(self) -> dict[str, float]:
        """The model's scores, the map's, and the last step's losses and measures."""
        last = self.history[-1].losses | self.history[-1].measures if self.history else {}
        return self.scores | (self.layout.scores() if self.layout else {}) | last

    def __repr__(self) -> str:
        return f"Run({self.settings.method.name}, {self.graph!r})"
