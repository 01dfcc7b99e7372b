"""DHNE's settings."""

from dataclasses import dataclass

from sdne_core.settings.base import NetworkSettings, setting
from sdne_core.settings.cost import BASE_BYTES, Cost
from sdne_core.settings.declaration import Method, Slider, Term


@dataclass(frozen=True, kw_only=True)
class DHNESettings(NetworkSettings):
    method = Method(
        name="dhne",
        title="DHNE",
        estimator="DHNE",
        graph_kind="hypergraph",
        sliders=(
            Slider("alpha", "reconstruct the neighbours", "second"),
            Slider("negatives"),
            Slider("dimension"),
        ),
        terms=(
            Term("L1", "L<sub>1</sub>", "first"),
            Term("L2", "L<sub>2</sub>", "second", "alpha"),
        ),
        scorers=(),
        resumes=True,
        is_baseline=False,
    )

    alpha: float = setting(
        0.3,
        "α",
        "The weight of L2, which asks each node's vector to reconstruct its neighbours.",
        low=0,
        high=1e6,
        stops=(0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000),
    )
    negatives: int = setting(
        5,
        "Negatives",
        "How many false hyperedges are drawn for each true one.",
        low=1,
        high=50,
        stops=(1, 2, 3, 5, 10, 20),
    )
    dimension: int = setting(
        32,
        "Dimension",
        "How many numbers describe a node.",
        low=1,
        high=512,
        stops=(2, 4, 8, 16, 32, 64, 128),
    )
    similarity: str = setting(
        "non-linear",
        "Score",
        "A linear score adds up its nodes' parts, so it cannot tell which nodes go together.",
        choices=("non-linear", "linear"),
    )
    hiding: float = setting(
        0.75,
        "Hiding",
        "The chance that a hyperedge is left out of the input while the network learns to score "
        "it. Higher favours prediction, lower reconstruction.",
        low=0,
        high=1,
    )
    epochs: int = setting(
        60, "Epochs", "How long to train. An epoch is three batches.", low=0, high=10_000
    )
    learning_rate: float = setting(
        0.02,
        "Learning rate",
        "The size of Adam's steps at the start. It falls from epoch 30 to epoch 60.",
        low=1e-6,
        high=1,
    )

    def cost(self, n_nodes: int, n_edges: int) -> Cost:
        step = 2.6e-8 * self.dimension * (n_nodes + n_edges / 2) + 1e-3 * self.negatives
        memory = 64 * self.dimension * n_nodes + (600 + 60 * self.negatives) * n_edges
        return Cost(step * self.epochs, BASE_BYTES + memory)
