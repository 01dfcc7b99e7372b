"""The lessons of the Learn page. tests/ui/test_lessons.py holds each claim at every stop."""

from dataclasses import dataclass, field

from sdne_core.settings.base import ModelSettings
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
        title="What α gives and takes",
        text="<p>These are the world's airports, linked by flights. At α = 0 the network remembers "
        "each airport's own routes almost perfectly.</p><p>A larger α gives up those details for "
        "the region that an airport is in. But the cheapest way to bring linked nodes together is "
        "to put <i>all</i> nodes in one place, so the raw spread shrinks with each step of α.</p>",
        formula=f'L = {_SECOND} + <b class="first">α</b>·{_FIRST} + ν·L<sub>reg</sub>',
        question="Go up stop by stop. Decoder MAP only falls, but micro-F1 for the continent rises "
        "before it falls. The map hides the shrinking. Where would you stop?",
        dataset="airports",
        settings=SDNESettings(alpha=0, dimension=32, epochs=40, init="random"),
        controls=(Control("settings", "alpha", (0, 1, 3, 10, 30, 100, 300), "first"),),
        scores=("decoder_map", "f1", "spread"),
    ),
    Lesson(
        title="ν and depth",
        text="<p>ν charges for large weights. Remembering single routes takes larger weights than "
        "knowing the continents does, so each step of ν forgets more routes.</p><p>Depth is no "
        "cure here: at every ν, three layers reconstruct and classify about as well as one.</p>",
        formula='<span class="decay">L<sub>reg</sub></span> = ½ Σ ‖W<sup>(k)</sup>‖²',
        question="Raise ν to 100. Decoder MAP falls below 0.7, while micro-F1 is higher than at "
        "ν = 0. Which of the two would your own task need?",
        dataset="airports",
        settings=SDNESettings(nu=0, dimension=32, depth=1, epochs=40, init="random"),
        controls=(
            Control("settings", "nu", (0, 10, 30, 100), "decay"),
            Control("settings", "depth", (1, 2, 3)),
        ),
        scores=("decoder_map", "f1"),
    ),
    Lesson(
        title="How maps and KL mislead",
        text="<p>KL only says how well a map copies its embedding. It does not say whether the "
        "embedding is any good.</p><p>Two dimensions are easy to copy, so they get the best KL, "
        "although they remember almost none of the routes. The ring that you see then is the "
        "shape of the embedding, and not of the world.</p>",
        formula="KL = Σ p<sub>ij</sub> log(p<sub>ij</sub> / q<sub>ij</sub>)",
        question="Go to 128 dimensions. Decoder MAP rises with each step, and KL ends worse. "
        "Every projection now loses over a third of a node's true neighbours. Would you have seen "
        "that?",
        dataset="airports",
        settings=SDNESettings(dimension=2, init="random"),
        controls=(
            Control("settings", "dimension", (2, 8, 32, 128)),
            Control("map_settings", "projection"),
        ),
        scores=("kl", "decoder_map", "preservation"),
    ),
    Lesson(
        title="Why hyperedges need a non-linear score",
        text="<p>Each fact here joins three nodes, such as <i>owl</i>, <i>has part</i> and "
        "<i>feather</i>. What matters is which three go <i>together</i>.</p><p>A linear score adds "
        "one number per node, so it ranks the third nodes the same way whatever the other two are. "
        "On held-out facts its AUC stays below 0.75.</p>",
        formula="S = σ(w·f(W<sub>a</sub>x<sub>i</sub> + W<sub>b</sub>x<sub>j</sub> + "
        "W<sub>c</sub>x<sub>k</sub>))",
        question="Make the score non-linear, which puts a bend f into it. The held-out AUC passes "
        "0.95. What can it now express?",
        dataset="word-triples",
        settings=DHNESettings(similarity="linear"),
        controls=(Control("settings", "similarity"),),
        scores=("hyperedge_auc",),
    ),
    Lesson(
        title="Inside the network",
        text="<p>SDNE is an <b>autoencoder</b>. It takes one node's row of links, squeezes it into "
        "a few numbers, and tries to give the row back. Those few numbers are the embedding.</p>"
        "<p>Follow a character of Les Misérables. Replay the training, or click another.</p>",
        formula="x<sub>i</sub> → y<sub>i</sub> → x̂<sub>i</sub>",
        question="Two numbers cannot hold a row, so the network claims links that are not there. "
        "Widen the code. Over all characters, the false links get fewer with each step.",
        dataset="lesmis",
        settings=SDNESettings(alpha=0.1, beta=5, nu=0.3, dimension=2, epochs=80, init="random"),
        map_settings=_PCA,
        controls=(Control("settings", "dimension", (2, 4, 8, 16)),),
        scores=("decoder_map",),
        panel="inside",
        map_share=0.48,
    ),
    Lesson(
        title="Overfitting",
        text="<p>A second run never sees 15% of the links. Ranking those <b>hidden links</b> takes "
        "some knowledge of the story, while the training links only take memory.</p><p>At ν = 0 "
        "the decoder's score on the training links climbs to 1. The hidden links' score peaks "
        "before epoch 50, and then loses more than 0.1.</p>",
        formula=f'L = {_SECOND} + <b class="decay">ν</b>·L<sub>reg</sub>',
        question="Raise ν. Each step ends higher on the hidden links, up to ν = 1, where little "
        "is lost after the peak. Which curve would you trust?",
        dataset="lesmis",
        settings=SDNESettings(alpha=0, beta=5, nu=0, dimension=32, epochs=200, init="random"),
        controls=(Control("settings", "nu", (0, 0.1, 0.3, 1), "decay"),),
        scores=("hidden_link_map", "decoder_map"),
        panel="learning",
        map_share=0.5,
    ),
)
