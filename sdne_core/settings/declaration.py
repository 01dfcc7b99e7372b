"""What a method states about itself. Pages, commands and jobs read this, and never its name."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from sdne_core.settings.base import ModelSettings

GraphKind = Literal["graph", "hypergraph"]
# The scorers that can rank a method's own links.
Scorer = Literal["decoder", "cosine", "counts"]


@dataclass(frozen=True)
class Term:
    """One term of a loss. `colour` is its role, and `weight` the setting that multiplies it.

    `symbol` is HTML, and may name a setting in braces.
    """

    name: str
    symbol: str
    colour: Literal["first", "second", "decay"]
    weight: str | None = None


@dataclass(frozen=True)
class Slider:
    """A setting that is always on show, in the colour of the term that it acts on."""

    setting: str
    purpose: str = ""
    colour: str | None = None


@dataclass(frozen=True)
class Switch:
    """Beside the sliders. It gives a setting the value `on`, or else its default."""

    setting: str
    on: object
    label: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Method:
    """Declared as `method` in the class of its settings, which also gives its cost.

    Its estimator is the class `estimator`, in the module of sdne_core.models that has its `name`.
    One that `refits` can be fitted here, on any graph, and so also on one with links hidden.
    """

    name: str
    title: str
    estimator: str
    graph_kind: GraphKind = "graph"
    sliders: tuple[Slider, ...] = ()
    switches: tuple[Switch, ...] = ()
    terms: tuple[Term, ...] = ()
    scorers: tuple[Scorer, ...] = ("cosine",)
    refits: bool = True
    resumes: bool = False
    embeds_new_nodes: bool = False
    is_baseline: bool = True
    settings_type: "type[ModelSettings]" = field(init=False, repr=False)

    def __set_name__(self, owner: "type[ModelSettings]", name: str) -> None:
        object.__setattr__(self, "settings_type", owner)

    @property
    def decodes(self) -> bool:
        """Whether it gives back a node's row of links from its vector."""
        return "decoder" in self.scorers

    @property
    def scores_hyperedges(self) -> bool:
        return self.graph_kind == "hypergraph"
