"""The methods that SDNE is compared with: their declarations, settings and limits."""

from dataclasses import dataclass
from typing import Any, ClassVar

from sdne_core.settings.base import ModelSettings, setting
from sdne_core.settings.cost import BASE_BYTES, Cost
from sdne_core.settings.declaration import Method, Slider, Term
from sdne_core.settings.sdne import SDNESettings

_DIMENSION = Slider("dimension")


def _negatives() -> Any:
    return setting(5, "Negatives", "Random nodes pushed away for each pair.", low=1, high=50)


@dataclass(frozen=True, kw_only=True)
class BaselineSettings(ModelSettings):
    """Every subclass is a method that the pages and the commands offer."""

    # Nodes × dimensions at which a method's arrays reach about 2 GB.
    _MAX_CELLS: ClassVar[int] = 128_000_000
    _BYTES_PER_CELL: ClassVar[int] = 24

    dimension: int | None = setting(
        None,
        "Dimension",
        "Numbers per node. auto is what SDNE takes on this graph.",
        kind=int,
        low=2,
        high=4096,
        stops=(2, 4, 8, 16, 32, 64, 128, 256),
        unset="auto",
    )

    def width(self, n_nodes: int) -> int:
        return self.dimension or SDNESettings().widths(n_nodes)[-1]

    def cost(self, n_nodes: int, n_edges: int) -> Cost:
        scale = self.width(n_nodes) / 128
        seconds = self._seconds_per_node() * n_nodes * max(scale, 0.5)
        memory = self._BYTES_PER_CELL * n_nodes * max(self.width(n_nodes), 32) + 200 * n_edges
        return Cost(seconds, BASE_BYTES + memory)

    def _seconds_per_node(self) -> float:
        """At 128 dimensions."""
        return 2e-5

    def refusal(self, n_nodes: int, n_edges: int) -> str | None:
        if not n_edges:
            return "This graph has no links, so there is nothing to embed. Add some links."
        if n_nodes * (width := self.width(n_nodes)) > self._MAX_CELLS:
            return (
                f"At {width} dimensions this method fits up to {self._MAX_CELLS // width:,} nodes, "
                f"and this graph has {n_nodes:,}. Lower the dimension or use a smaller graph."
            )
        return None


@dataclass(frozen=True, kw_only=True)
class CleoraSettings(BaselineSettings):
    method = Method(
        name="cleora",
        title="Cleora",
        estimator="Cleora",
        sliders=(Slider("rounds", "how far to average"), _DIMENSION),
    )

    rounds: int = setting(
        40,
        "Rounds",
        "How often each vector is averaged with its neighbours'.",
        low=1,
        high=1000,
        stops=(1, 2, 4, 8, 16, 25, 40, 80),
    )

    def _seconds_per_node(self) -> float:
        return 1e-6 * self.rounds


@dataclass(frozen=True, kw_only=True)
class DeepWalkSettings(BaselineSettings):
    method = Method(
        name="deepwalk",
        title="DeepWalk",
        estimator="DeepWalk",
        sliders=(Slider("window", "how far apart nodes may be"), Slider("walks"), _DIMENSION),
    )

    walks: int = setting(
        10,
        "Walks",
        "Random walks that start at each node.",
        low=1,
        high=1000,
        stops=(1, 2, 5, 10, 20, 40),
    )
    walk_length: int = setting(80, "Walk length", "Nodes in each walk.", low=2, high=1000)
    window: int = setting(
        10,
        "Window",
        "Nodes up to this far apart in a walk are drawn together.",
        low=1,
        high=100,
        stops=(1, 2, 3, 5, 10, 20),
    )
    negatives: int = _negatives()

    def _seconds_per_node(self) -> float:
        return 4e-8 * self.walks * self.walk_length * self.window * (1 + self.negatives)


@dataclass(frozen=True, kw_only=True)
class LINESettings(BaselineSettings):
    method = Method(
        name="line",
        title="LINE",
        estimator="LINE",
        sliders=(Slider("samples", "how long to train"), _DIMENSION),
        terms=(
            Term("first order", "L<sub>1st</sub>", "first"),
            Term("second order", "L<sub>2nd</sub>", "second"),
        ),
    )

    samples: int = setting(
        3000,
        "Samples",
        "Links drawn per node, for each of the two orders.",
        low=1,
        high=1_000_000,
        stops=(30, 100, 300, 1000, 3000, 10_000),
    )
    negatives: int = _negatives()

    def _seconds_per_node(self) -> float:
        return 5e-8 * self.samples * (1 + self.negatives)


@dataclass(frozen=True, kw_only=True)
class GraRepSettings(BaselineSettings):
    method = Method(
        name="grarep",
        title="GraRep",
        estimator="GraRep",
        sliders=(Slider("order", "the longest walk"), _DIMENSION),
    )
    _MAX_NODES: ClassVar[int] = 15_000

    order: int = setting(
        5,
        "Order",
        "Walks of 1 step up to this many share the dimensions.",
        low=1,
        high=10,
        stops=(1, 2, 3, 5, 8),
    )

    def cost(self, n_nodes: int, n_edges: int) -> Cost:
        usual = super().cost(n_nodes, n_edges)
        return Cost(2.5e-8 * self.order * n_nodes**2, usual.bytes + 8 * n_nodes**2)

    def refusal(self, n_nodes: int, n_edges: int) -> str | None:
        if n_nodes > self._MAX_NODES:
            return (
                f"GraRep holds two dense n × n matrices, so it fits up to {self._MAX_NODES:,} "
                f"nodes, and this graph has {n_nodes:,}. Use another method or a smaller graph."
            )
        return super().refusal(n_nodes, n_edges)


@dataclass(frozen=True, kw_only=True)
class EigenmapsSettings(BaselineSettings):
    method = Method(
        name="eigenmaps", title="Laplacian Eigenmaps", estimator="Eigenmaps", sliders=(_DIMENSION,)
    )
    _MAX_CELLS: ClassVar[int] = 32_000_000
    _BYTES_PER_CELL: ClassVar[int] = 80

    def _seconds_per_node(self) -> float:
        return 1.7e-4


@dataclass(frozen=True, kw_only=True)
class NeighboursSettings(BaselineSettings):
    method = Method(
        name="neighbours",
        title="Common neighbours",
        estimator="CommonNeighbours",
        sliders=(_DIMENSION,),
        scorers=("cosine", "counts"),
    )
    _MAX_CELLS: ClassVar[int] = 64_000_000
    _BYTES_PER_CELL: ClassVar[int] = 40
