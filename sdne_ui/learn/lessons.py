"""The lessons of the Learn page. tests/test_lessons.py runs every claim that they make."""

from dataclasses import dataclass, field

from sdne_core.settings.base import ModelSettings, Settings
from sdne_core.settings.datasets import PlantedSettings
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings
from sdne_ui.state.view import RunChoice


@dataclass(frozen=True)
class Control:
    group: str
    name: str
    stops: tuple[float, ...] = ()
    term: str | None = None


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """`text`, `formula` and `question` are HTML.

    A `panel` of learn/panels.py stands under the map, which keeps `map_share` of the height.
    """

    title: str
    text: str
    formula: str
    question: str
    dataset: str
    generator: Settings | None = None
    settings: ModelSettings
    map_settings: MapSettings = field(default_factory=MapSettings)
    controls: tuple[Control, ...]
    scores: tuple[str, ...]
    links: bool = False
    panel: str = ""
    map_share: float = 1

    @property
    def run(self) -> RunChoice:
        return RunChoice(
            graph=self.dataset,
            generator=self.generator,
            settings=self.settings,
            map_settings=self.map_settings,
        )


_FIRST = '<span class="first">L<sub>1st</sub></span>'
_SECOND = '<span class="second">L<sub>2nd</sub></span>'
_PCA = MapSettings(projection="pca")

LESSONS = (
    Lesson(
        title="Two kinds of nearness",
        text="<p>Each link joins a woman to an event she went to, so no two women are linked."
        '</p><p><b class="second">Second-order</b> proximity calls two nodes alike if they have '
        "the "
        "same neighbours. At α = 0 it acts alone: women lie with women, and events with events."
        '</p><p><b class="first">First-order</b> proximity pulls linked nodes together.</p>',
        formula=f"{_FIRST} = Σ s<sub>ij</sub> ‖y<sub>i</sub> − y<sub>j</sub>‖²",
        question="Raise α to 3. The links shorten, and the two colours mix. Which map would you "
        "use to tell women from events, and which to find a woman's circle?",
        dataset="davis",
        settings=SDNESettings(alpha=0, beta=5, nu=1, epochs=80, init="random"),
        map_settings=_PCA,
        controls=(Control("settings", "alpha", (0, 0.1, 0.3, 1, 3, 10), "first"),),
        scores=("accuracy", "decoder_map"),
        links=True,
    ),
    Lesson(
        title="What β is for",
        text="<p>Most of an adjacency matrix is zeros, so a network can do well by answering "
        "“no link” everywhere. β makes a missed link cost β² times as much as an invented one.</p>"
        "<p>At β = 1 the karate club's links come back at less than half their strength.</p>",
        formula=f"{_SECOND} = Σ ‖(x̂<sub>i</sub> − x<sub>i</sub>) ⊙ b<sub>i</sub>‖², "
        "&nbsp;b = β on links",
        question="At β = 3 the links stand out. At β = 30 the zeros fill in too, and MAP falls "
        "again. Why does the network now invent links?",
        dataset="karate",
        settings=SDNESettings(alpha=0.1, beta=1, nu=1, dimension=4, epochs=80, init="random"),
        map_settings=_PCA,
        controls=(Control("settings", "beta", (1, 2, 3, 5, 10, 30), "second"),),
        scores=("decoder_map",),
        links=True,
        panel="matrices",
        map_share=0.58,
    ),
    Lesson(
        title="α, from none to collapse",
        text="<p>This graph has planted communities. At α = 0 the network remembers each node's "
        "own links almost perfectly.</p><p>A larger α gives up those details for the community "
        "that a node is in. But the cheapest way to bring linked nodes together is to put "
        "<i>all</i> nodes in one place, so the raw spread shrinks as α grows.</p>",
        formula=f'L = {_SECOND} + <b class="first">α</b>·{_FIRST} + ν·L<sub>reg</sub>',
        question="At α = 30 the map still sorts the communities. What has become of MAP? Then "
        "try 300, where the embedding collapses.",
        dataset="planted",
        generator=PlantedSettings(size=600, mixing=0.4),
        settings=SDNESettings(alpha=0, init="random", learning_rate=0.04),
        controls=(Control("settings", "alpha", (0, 0.3, 1, 3, 10, 30, 100, 300), "first"),),
        scores=("decoder_map", "accuracy", "spread"),
    ),
    Lesson(
        title="ν and depth",
        text="<p>ν charges for large weights. Remembering single links takes larger weights than "
        "knowing the communities does, so the links are forgotten first.</p><p>Depth is no cure "
        "here: three layers reconstruct and classify this graph about as well as one.</p>",
        formula='<span class="decay">L<sub>reg</sub></span> = ½ Σ ‖W<sup>(k)</sup>‖²',
        question="Raise ν to 120. MAP falls below 0.3 while F1 stays above 0.9. Which of the two "
        "would your own task need?",
        dataset="planted",
        generator=PlantedSettings(size=600, mixing=0.4),
        settings=SDNESettings(
            nu=0, dimension=32, depth=1, epochs=36, init="random", learning_rate=0.04
        ),
        controls=(
            Control("settings", "nu", (0, 2, 8, 30, 120, 500), "decay"),
            Control("settings", "depth", (1, 2, 3)),
        ),
        scores=("decoder_map", "f1", "spread"),
    ),
    Lesson(
        title="How maps and KL mislead",
        text="<p>This graph's links are all but random, so its colours mean nothing. Any islands "
        "or strands that you see are not communities.</p><p>KL only says how well a map copies "
        "its embedding. Two dimensions are easy to copy, so they get the best KL, although they "
        "remember almost nothing of the graph.</p>",
        formula="KL = Σ p<sub>ij</sub> log(p<sub>ij</sub> / q<sub>ij</sub>)",
        question="Go to 128 dimensions. MAP nears 1 and KL gets far worse. t-SNE and UMAP both "
        "lose over half of a node's true neighbours. Would you have seen that?",
        dataset="planted",
        generator=PlantedSettings(size=600, mixing=0.87),
        settings=SDNESettings(dimension=2, init="random"),
        controls=(
            Control("settings", "dimension", (2, 4, 8, 32, 128)),
            Control("map_settings", "projection"),
        ),
        scores=("kl", "decoder_map", "preservation"),
    ),
    Lesson(
        title="Why hyperedges need a non-linear score",
        text="<p>In these triples, what matters is which three nodes go <i>together</i>. No node "
        "is a good or a bad member on its own.</p><p>A linear score adds one number per node, so "
        "it ranks the third nodes the same way whatever the other two are. On held-out triples "
        "it does no better than a coin.</p>",
        formula="S = σ(w·f(W<sub>a</sub>x<sub>i</sub> + W<sub>b</sub>x<sub>j</sub> + "
        "W<sub>c</sub>x<sub>k</sub>))",
        question="Make the score non-linear, which puts a bend f into it. The held-out AUC passes "
        "0.85. What can it now express?",
        dataset="planted-triples",
        settings=DHNESettings(similarity="linear"),
        controls=(Control("settings", "similarity"),),
        scores=("hyperedge_auc",),
    ),
)
