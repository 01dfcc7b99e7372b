"""Vectors that were made elsewhere, declared as a method that nothing here can fit."""

from dataclasses import dataclass, replace
from typing import Self

from sdne_core.settings.base import ModelSettings, any_text, setting
from sdne_core.settings.cost import Cost
from sdne_core.settings.declaration import Method

NOT_REFITTED = (
    "These vectors were made elsewhere and may have seen the hidden links, so link prediction is "
    "left out."
)


@dataclass(frozen=True, kw_only=True)
class VectorSettings(ModelSettings):
    """`vectors` is a name in the graph's `vectors`. The seed is only the map's."""

    method = Method(
        name="vectors",
        title="Your vectors",
        estimator="GivenVectors",
        refits=False,
        is_baseline=False,
    )

    vectors: str = setting("", "Vectors", "The stem of their file's name.", kind=any_text)

    @property
    def title(self) -> str:
        return self.vectors or self.method.title

    @property
    def fixed_dimension(self) -> None:
        return None

    def like(self, other: ModelSettings) -> Self:
        return replace(self, random_state=other.random_state)

    def cost(self, n_nodes: int, n_edges: int) -> Cost:
        return Cost(0, 1000 * n_nodes)
