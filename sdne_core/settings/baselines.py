"""Settings of the methods that SDNE is compared with, and the sizes that each can fit."""

from dataclasses import dataclass
from typing import Any, ClassVar

from sdne_core.settings.base import ModelSettings, setting


def _negatives() -> Any:
    return setting(5, "Negatives", "Random nodes pushed away for each pair.", low=1, high=50)


@dataclass(frozen=True, kw_only=True)
class BaselineSettings(ModelSettings):
    # Nodes × dimensions at which a method's arrays reach about 2 GB.
    _MAX_CELLS: ClassVar[int] = 128_000_000

    dimension: int = setting(128, "Dimension", "Numbers per node.", low=2, high=1024)

    def refusal(self, n_nodes: int, n_edges: int) -> str | None:
        """Why the method cannot fit a graph of this size, or None if it can."""
        if not n_edges:
            return "This graph has no links, so there is nothing to embed. Add some links."
        if n_nodes * self.dimension > self._MAX_CELLS:
            return (
                f"At {self.dimension} dimensions this method fits up to "
                f"{self._MAX_CELLS // self.dimension:,} nodes, and this graph has {n_nodes:,}. "
                "Lower the dimension or use a smaller graph."
            )
        return None


@dataclass(frozen=True, kw_only=True)
class DeepWalkSettings(BaselineSettings):
    walks: int = setting(10, "Walks", "Random walks that start at each node.", low=1, high=1000)
    walk_length: int = setting(80, "Walk length", "Nodes in each walk.", low=2, high=1000)
    window: int = setting(
        10, "Window", "Nodes up to this far apart in a walk are drawn together.", low=1, high=100
    )
    negatives: int = _negatives()


@dataclass(frozen=True, kw_only=True)
class LINESettings(BaselineSettings):
    samples: int = setting(
        3000, "Samples", "Links drawn per node, for each of the two orders.", low=1, high=1_000_000
    )
    negatives: int = _negatives()


@dataclass(frozen=True, kw_only=True)
class GraRepSettings(BaselineSettings):
    _MAX_NODES: ClassVar[int] = 15_000

    order: int = setting(
        5, "Order", "Walks of 1 step up to this many share the dimensions.", low=1, high=10
    )

    def refusal(self, n_nodes: int, n_edges: int) -> str | None:
        if n_nodes > self._MAX_NODES:
            return (
                f"GraRep holds two dense n × n matrices, so it fits up to {self._MAX_NODES:,} "
                f"nodes, and this graph has {n_nodes:,}. Use another method or a smaller graph."
            )
        return super().refusal(n_nodes, n_edges)


@dataclass(frozen=True, kw_only=True)
class EigenmapsSettings(BaselineSettings):
    _MAX_CELLS: ClassVar[int] = 32_000_000


@dataclass(frozen=True, kw_only=True)
class NeighboursSettings(BaselineSettings):
    _MAX_CELLS: ClassVar[int] = 64_000_000
