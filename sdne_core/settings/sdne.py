"""SDNE's settings and presets."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple, Self

from sdne_core.errors import InputError
from sdne_core.settings import size_rules
from sdne_core.settings.base import ModelSettings, NetworkSettings, setting
from sdne_core.settings.cost import BASE_BYTES, Cost
from sdne_core.settings.declaration import Method, Slider, Switch, Term

SLIDERS = ("alpha", "beta", "nu")
SWEPT = (*SLIDERS, "dimension", "depth")
_WIDEST = 4096
_DEEPEST = 8
# How SDNE behaved before each of these was a setting.
_BEFORE_THEY_EXISTED = {
    "hops": 16,
    "whitening": 0.15,
    "encoder_rate": 1,
    "decoder_rate": 1,
    "self_weight": 0,
    "feature_share": 0,
}


class Stage(NamedTuple):
    """From epoch `start` to epoch `end`, training uses this α, β and ν."""

    start: int
    end: int
    alpha: float
    beta: float
    nu: float

    def __str__(self) -> str:
        return ":".join(str(value).removesuffix(".0") for value in self)


class Sized(NamedTuple):
    self_weight: float
    hops: int
    whitening: float
    encoder_rate: float
    decoder_rate: float


def _widths(value: Any) -> tuple[int, ...]:
    """up to 8 whole numbers from 1 to 4096, such as 500,100."""
    if isinstance(value, str):
        value = value.strip("()[] ").replace(",", " ").split()
    widths = tuple(int(str(width)) for width in (value if hasattr(value, "__iter__") else [value]))
    if not 0 < len(widths) <= _DEEPEST or not all(0 < width <= _WIDEST for width in widths):
        raise ValueError
    return widths


def _stages(value: Any) -> tuple[Stage, ...]:
    """a list of start:end:alpha:beta:nu with rising starts, such as 50:100:2:5:1."""
    if isinstance(value, str):
        value = [stage.split(":") for stage in value.split(",") if stage]
    stages: list[Stage] = []
    for start, end, alpha, beta, nu in value:
        ends = [SDNESettings(epochs=epoch).epochs for epoch in (start, end)]
        if ends[0] > ends[1] or (stages and not stages[-1].start < ends[0] <= stages[-1].end):
            raise ValueError
        checked = SDNESettings(alpha=alpha, beta=beta, nu=nu)
        stages.append(Stage(ends[0], ends[1], checked.alpha, checked.beta, checked.nu))
    return tuple(stages)


@dataclass(frozen=True, kw_only=True)
class SDNESettings(NetworkSettings):
    method = Method(
        name="sdne",
        title="SDNE",
        estimator="SDNE",
        sliders=(
            Slider("alpha", "pull linked nodes together", "first"),
            Slider("beta", "cost of a missed link", "second"),
            Slider("nu", "weight decay", "decay"),
            Slider("feature_share", "against links"),
        ),
        terms=(
            Term("L2nd", "L<sub>2nd</sub>(β = <b>{beta:g}</b>)", "second"),
            Term("L1st", "L<sub>1st</sub>", "first", "alpha"),
            Term("Lreg", "L<sub>reg</sub>", "decay", "nu"),
        ),
        switches=(
            Switch("directed", True, "Directed"),
            Switch("init", "random", "Start from random weights"),
        ),
        scorers=("decoder", "cosine"),
        resumes=True,
        embeds_new_nodes=True,
        is_baseline=False,
    )
    adjustable = SLIDERS

    alpha: float = setting(
        0.5,
        "α",
        "Weight of first-order proximity: how hard linked nodes are pulled together.",
        low=0,
        high=1e6,
        stops=(0, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200),
    )
    beta: float = setting(
        8.0,
        "β",
        "How much more a missed link costs than an invented one: β² to 1.",
        low=1,
        high=1e3,
        stops=(1, 1.5, 2, 3, 5, 8, 12, 20, 30, 50, 100),
    )
    nu: float = setting(
        3.0,
        "ν",
        "Weight decay: how hard all weights are pulled towards zero.",
        low=0,
        high=1e6,
        stops=(0, 0.1, 0.3, 1, 3, 10, 30, 100, 200, 400),
    )
    feature_share: float = setting(
        0.5,
        "Features",
        "How much the nodes' features count, if they have any: 0 is links only, 1 features only.",
        low=0,
        high=1,
        stops=(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1),
        needs="features",
    )
    directed: bool = setting(
        False,
        "Directed",
        "Learn which way the links go, where the graph says so.",
        needs="direction",
    )
    layers: tuple[int, ...] | None = setting(
        None,
        "Layers",
        "The encoder's widths, such as 500,100; the last is the dimension. auto is one layer.",
        kind=_widths,
        unset="auto",
    )
    dimension: int | None = setting(
        None,
        "Dimension",
        "Width of the last layer. auto is a quarter of the nodes, at most 128.",
        kind=int,
        low=1,
        high=_WIDEST,
        unset="auto",
    )
    depth: int | None = setting(
        None,
        "Depth",
        "Number of encoder layers. Added layers are twice as wide as the dimension.",
        kind=int,
        low=1,
        high=_DEEPEST,
        unset="auto",
    )
    epochs: int = setting(25, "Epochs", "Passes over all nodes.", low=0, high=10_000)
    batch_size: int | None = setting(
        None,
        "Batch size",
        "Nodes reconstructed per update. all is fastest.",
        kind=int,
        low=8,
        high=10**8,
        unset="all",
    )
    optimiser: str = setting(
        "adam", "Optimiser", "Adam, or SGD with momentum as in the paper.", choices=("adam", "sgd")
    )
    learning_rate: float = setting(
        0.02,
        "Learning rate",
        "Size of a step. It falls to zero towards the end of training.",
        low=1e-6,
        high=1e3,
    )
    encoder_rate: float | None = setting(
        None,
        "Encoder's rate",
        "A factor on the first layer's steps. auto keeps more of the start in a larger graph.",
        kind=float,
        low=0,
        high=100,
        unset="auto",
    )
    decoder_rate: float | None = setting(
        None,
        "Decoder's rate",
        "A factor on the last layer's steps. auto is lower in a denser graph.",
        kind=float,
        low=0,
        high=100,
        unset="auto",
    )
    activation: str = setting(
        "tanh", "Activation", "The hidden units.", choices=("tanh", "sigmoid", "relu")
    )
    init: str = setting(
        "diffusion",
        "Starting weights",
        "diffusion spreads random vectors over the links; dbn pre-trains a deep belief network.",
        choices=("diffusion", "random", "dbn"),
    )
    hops: int | None = setting(
        None,
        "Hops",
        "How far the diffused start spreads. auto is 16 to 40, more where paths are longer.",
        kind=int,
        low=1,
        high=128,
        unset="auto",
    )
    whitening: float | None = setting(
        None,
        "Whitening",
        "How far the diffused start's directions are evened out. auto is more in a denser graph.",
        kind=float,
        low=0,
        high=1,
        unset="auto",
    )
    self_weight: float | None = setting(
        None,
        "Self weight",
        "In the input a node is its own neighbour, weighing this many links. auto is 1 to 4.",
        kind=float,
        low=0,
        high=100,
        unset="auto",
    )
    self_loops: bool = setting(
        False, "Self-loops", "Count each node among its own neighbours, in input and target."
    )
    normalise_rows: bool = setting(
        True, "Normalise rows", "Even out the input, so that hubs do not dominate it."
    )
    changes: tuple[Stage, ...] = setting(
        (),
        "Changes",
        "Changes made during training, each as start:end:alpha:beta:nu.",
        kind=_stages,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.changes and self.changes[0].start > self.epochs:
            raise InputError(f"The first change must start by the last epoch, {self.epochs}.")

    @classmethod
    def from_stored(cls, values: Mapping[str, Any]) -> Self:
        return cls.from_values({**_BEFORE_THEY_EXISTED, **values})

    def for_size(self, n_nodes: int, n_edges: int, epoch: int = 0) -> Sized:
        """The settings that follow the graph's size, for this epoch, with no `auto` left."""
        degree = max(2 * n_edges / n_nodes, 1)
        stage, usual = self.stage_leading_to(epoch), SDNESettings
        pull = max(stage.alpha / usual.alpha, stage.nu / usual.nu) * (usual.beta / stage.beta) ** 2
        # Only a diffused start has something to keep, and SGD scales its own steps.
        gentle = self.init == "diffusion" and self.optimiser == "adam"
        ruled: dict[str, Any] = {
            "self_weight": size_rules.self_weight(n_nodes),
            "hops": size_rules.hops(n_nodes, degree),
            "whitening": size_rules.whitening(degree),
            "encoder_rate": size_rules.encoder_rate(n_nodes, degree, pull) if gentle else 1,
            "decoder_rate": size_rules.decoder_rate(n_nodes, degree) if gentle else 1,
        }
        return Sized(**ruled | {k: v for k in ruled if (v := getattr(self, k)) is not None})

    @property
    def stages(self) -> tuple[Stage, ...]:
        return (Stage(0, self.epochs, self.alpha, self.beta, self.nu), *self.changes)

    @property
    def last_epoch(self) -> int:
        return self.stages[-1].end

    def stage_leading_to(self, epoch: int) -> Stage:
        """The stage whose update gives this epoch."""
        return next((s for s in reversed(self.changes) if s.start < epoch), self.stages[0])

    def changed_at(self, start: int, end: int, **sliders: float) -> "SDNESettings":
        """The same run up to epoch `start`, which then goes on to `end` with other α, β or ν."""
        values: dict[str, Any] = {"start": start, "end": end, **sliders}
        stage = self.stage_leading_to(start + 1)._replace(**values)
        earlier = [change for change in self.changes if change.start < start]
        return replace(self, changes=(*earlier, stage))

    def further(self, epoch: int, **adjusted: float) -> "SDNESettings":
        latest = {name: self.latest(name) for name in SLIDERS}
        end = epoch + (self.epochs or SDNESettings().epochs)
        return self.changed_at(epoch, end, **(latest | adjusted))

    def continues(self, earlier: ModelSettings, epoch: int) -> bool:
        if not isinstance(earlier, SDNESettings):
            return False
        own, other = (
            replace(each, changes=tuple(stage for stage in each.changes if stage.start < epoch))
            for each in (self, earlier)
        )
        return own == other and epoch <= self.last_epoch

    def controls(self) -> dict[str, "SDNESettings"]:
        random = replace(start := self.untrained(), init="random")
        return {"random": random} | ({} if start == random else {"start": start})

    def latest(self, name: str) -> Any:
        return getattr(self.stages[-1] if name in SLIDERS else self, name)

    def restarted(self, **changes: Any) -> Self:
        latest: dict[str, Any] = {"changes": ()} | {name: self.latest(name) for name in SLIDERS}
        return replace(self, **(latest | changes))

    @classmethod
    def presets(cls) -> dict[str, "SDNESettings"]:
        return {PRESET_TITLES[name]: settings for name, settings in PRESETS.items()}

    @property
    def fixed_dimension(self) -> int | None:
        return self.dimension or (self.layers[-1] if self.layers else None)

    def cost(self, n_nodes: int, n_edges: int) -> Cost:
        widths = self.widths(n_nodes)
        inner = sum(a * b for a, b in pairwise(widths))
        # A layer of any width has the cost of a few dozen units.
        step = (widths[0] + 24) * (1.15e-8 * n_nodes + 5e-10 * n_edges)
        step += 8e-11 * inner * n_nodes + 5e-4
        steps = self.last_epoch * ceil(n_nodes / (self.batch_size or n_nodes))
        steps += {"random": 2, "diffusion": 6, "dbn": 60}[self.init]
        # The diffused start is whitened, through the eigenvectors of a square matrix.
        square = min(widths) ** 2 * (self.init == "diffusion")
        whitening = square * (3e-10 * n_nodes + 9e-10 * min(widths))
        per_unit = 56 + 20 * (self.directed or self.init == "dbn")
        per_node = 800 + per_unit * widths[0] + 16 * sum(widths[1:])
        memory = n_nodes * per_node + 48 * (inner + square) + 300 * n_edges
        return Cost(step * steps + whitening, BASE_BYTES + memory)

    def untrained(self) -> "SDNESettings":
        """The start of this run, which scores the same whatever α, β and ν are."""
        rates = ("learning_rate", "encoder_rate", "decoder_rate")
        defaults = {name: self.specs()[name].default for name in (*SLIDERS, *rates)}
        return replace(self, epochs=0, changes=(), **defaults)

    def widths(self, n_nodes: int) -> tuple[int, ...]:
        """The encoder's widths: `layers`, as reshaped by `dimension` and `depth`."""
        *hidden, last = self.layers or (min(128, max(2, n_nodes // 4)),)
        last = self.dimension or last
        if self.depth:
            hidden = [*hidden, *[2 * last] * self.depth][: self.depth - 1]
        return (*hidden, last)


PRESETS: dict[str, SDNESettings] = {
    "default": SDNESettings(),
    "links": SDNESettings(
        alpha=0.02,
        beta=3,
        nu=0.5,
        learning_rate=0.015,
        encoder_rate=1,
        hops=16,
        self_weight=1,
        self_loops=True,
    ),
    "paper": SDNESettings(
        alpha=0.3,
        beta=15,
        nu=0.2,
        layers=(500, 100),
        epochs=150,
        optimiser="sgd",
        activation="sigmoid",
        init="dbn",
        self_weight=0,
        normalise_rows=False,
    ),
}
PRESET_TITLES = {"default": "Default", "links": "Links", "paper": "Paper (2016)"}


def find_preset(name: str) -> SDNESettings:
    if name.lower() not in PRESETS:
        raise InputError(f"There is no preset {name!r:.60}. Choose from: {', '.join(PRESETS)}.")
    return PRESETS[name.lower()]
