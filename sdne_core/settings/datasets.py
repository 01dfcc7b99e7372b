"""The controls of the generated datasets."""

from dataclasses import dataclass

from sdne_core.errors import InputError
from sdne_core.settings.base import Settings, setting


@dataclass(frozen=True, kw_only=True)
class GeneratorSettings(Settings):
    seed: int = setting(
        0, "Graph seed", "Another seed draws another graph of this kind.", low=0, high=2**32 - 1
    )


@dataclass(frozen=True, kw_only=True)
class PlantedSettings(GeneratorSettings):
    size: int = setting(
        1000,
        "Nodes",
        "How many nodes the graph has.",
        low=10,
        high=300_000,
        stops=(100, 200, 500, 1000, 2000, 5000, 10_000, 30_000, 100_000, 300_000),
    )
    communities: int = setting(
        6,
        "Communities",
        "How many equal groups the nodes fall into.",
        low=2,
        high=1000,
        stops=(2, 3, 4, 6, 8, 10, 15, 20, 40),
    )
    mean_degree: float = setting(
        12.0,
        "Mean degree",
        "Links per node. Communities too small to hold that many get fewer.",
        low=2,
        high=50,
        stops=(2, 4, 6, 8, 12, 16, 24, 32, 50),
    )
    mixing: float = setting(
        0.2,
        "Mixing",
        "The share of links that join different communities. Higher is harder.",
        low=0,
        high=1,
        stops=(0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size < 2 * self.communities:
            raise InputError("Each community needs two nodes. Raise size or lower communities.")


@dataclass(frozen=True, kw_only=True)
class PlantedTriplesSettings(GeneratorSettings):
    size: int = setting(
        120,
        "Nodes per type",
        "How many nodes each of the three types has.",
        low=24,
        high=10_000,
        stops=(30, 60, 90, 120, 180, 300, 600),
    )
    groups: int = setting(
        6,
        "Groups",
        "Groups stand in a ring. Two nodes of a triple share a group, and one is in the next.",
        low=3,
        high=24,
        stops=(3, 4, 5, 6, 8, 12),
    )
    mean_degree: float = setting(
        20.0,
        "Triples per node",
        "How densely the pattern is sampled, the held-out fifth included. Lower is harder.",
        low=2,
        high=100,
        stops=(5, 10, 15, 20, 30, 50, 100),
    )
    noise: float = setting(
        0.02,
        "Noise",
        "The share of triples drawn at random, whatever the pattern.",
        low=0,
        high=1,
        stops=(0, 0.02, 0.05, 0.1, 0.2, 0.4),
    )
