"""What can be asked of a worker, and what comes back.

A request is a value, and its answer is a function of that value alone. So equal requests share one
job, answers can be cached, and a worker can always recompute what a cache has dropped.
"""

from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

import numpy as np
import pandas as pd

from sdne_core.figures.style import MapStyle, Marks, RowSet
from sdne_core.graph import Graph, Hypergraph
from sdne_core.models.steps import Step
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.base import ModelSettings, NetworkSettings
from sdne_core.settings.evaluation import EvaluationSettings, Part
from sdne_core.settings.maps import MapSettings


@dataclass(frozen=True)
class Request:
    @cached_property
    def key(self) -> str:
        return sha256(repr(self).encode(errors="replace")).hexdigest()[:24]

    @property
    def needs(self) -> "list[Request]":
        """The requests to finish first, so that two workers do not both do their work."""
        return [value for value in vars(self).values() if isinstance(value, Request)]


@dataclass(frozen=True)
class Load(Request):
    """Reports `Downloading`, and gives `Loaded`."""

    source: GraphSource


@dataclass(frozen=True)
class Downloading:
    done: int
    total: int


@dataclass(frozen=True, eq=False)
class Loaded:
    """`sample` is the rows that unfinished frames show, or None for all."""

    graph: Graph | Hypergraph
    sample: np.ndarray | None


@dataclass(frozen=True)
class PreviewFile(Request):
    """Gives a `Preview` of the file's first rows."""

    source: GraphSource


@dataclass(frozen=True)
class Communities(Request):
    """Gives each node's community. With `others`, that is in the union of the graphs."""

    load: Load
    others: tuple[Load, ...] = ()


@dataclass(frozen=True)
class Train(Request):
    """Reports a `Moment` for each step, and gives `Trained`."""

    load: Load
    settings: ModelSettings

    @property
    def replays(self) -> bool:
        """Whether training again gives this very run. Saved weights may come from anywhere."""
        return self.settings.random_state is not None and not self.load.source.saved_run


@dataclass(frozen=True, eq=False)
class Moment:
    """A step, and for most steps the PCA of the embedding at that step."""

    step: Step
    coords: np.ndarray | None


@dataclass(frozen=True)
class Trained:
    stop_reason: str | None
    dimension: int


@dataclass(frozen=True)
class Draw(Request):
    """Reports each `Frame`, and gives the `Layout`."""

    train: Train
    settings: MapSettings


@dataclass(frozen=True)
class QuickScores(Request):
    """Gives the model's quick scores by name."""

    train: Train


@dataclass(frozen=True)
class HiddenLinkScores(Request):
    """Gives the score of a second run, from which some links are hidden, by its name."""

    load: Load
    settings: ModelSettings


@dataclass(frozen=True)
class ScoreEpochs(Request):
    """Gives the `LearningCurves` of a network that decodes."""

    load: Load
    settings: NetworkSettings


@dataclass(frozen=True)
class FollowNode(Request):
    """Gives a `NodePass` for each epoch, or only the last where training cannot be replayed."""

    train: Train
    row: int


@dataclass(frozen=True)
class Inspect(Request):
    """Gives the `NodeView` of one node."""

    train: Train
    row: int


@dataclass(frozen=True, eq=False)
class NodeView:
    """Both tables have a column `row`.

    `nearest` has the `cosine` and whether it is `linked`. `decoded` has the `true` and the
    `reconstructed` entry, for the node's links and the highest entries that are none.
    """

    nearest: pd.DataFrame
    decoded: pd.DataFrame | None


@dataclass(frozen=True)
class NodeErrors(Request):
    """Gives each node's share of L2nd."""

    train: Train


@dataclass(frozen=True)
class Predict(Request):
    """Gives the `Predictions` of every node's class."""

    train: Train


@dataclass(frozen=True)
class MissingLinks(Request):
    """Gives the table of `missing_links`."""

    train: Train
    count: int
    node: int | None
    among: RowSet | None
    differ_in: str | None


@dataclass(frozen=True)
class Reconstruction(Request):
    """Gives a small graph's (n, n) target and its reconstruction."""

    train: Train


@dataclass(frozen=True)
class NodeLink(Request):
    """Gives the coordinates of a small graph's node-link drawing."""

    load: Load


@dataclass(frozen=True)
class Complete(Request):
    """Gives the likeliest nodes to complete a hyperedge that holds these rows."""

    train: Train
    known: tuple[int, ...]


@dataclass(frozen=True)
class Contrast(Request):
    """Gives the hyperedge scores of one of CONTRASTS, or for None those of the run itself."""

    train: Train
    name: str | None


@dataclass(frozen=True)
class Place(Request):
    """Gives the rows nearest to a new node that is linked to these rows, and their cosines.

    It has these columns of the graph's `features`, and those of the row that it is `like`.
    """

    train: Train
    neighbours: tuple[int, ...]
    features: tuple[int, ...] = ()
    like: int | None = None


@dataclass(frozen=True)
class Changes(Request):
    """Gives, for each node, the share of its 10 nearest that differ between two runs.

    For two maps of one run those are its nearest on the map, and otherwise in the embedding.
    For two graphs the nodes are the second's, and one that the first lacks has NaN.
    """

    first: Draw
    second: Draw


@dataclass(frozen=True)
class Export(Request):
    """Gives the bytes of one of EXPORTS."""

    draw: Draw
    kind: str
    scores: tuple[tuple[str, float], ...] = ()
    style: MapStyle = field(default_factory=MapStyle)
    marks: Marks = field(default_factory=Marks)


@dataclass(frozen=True)
class Evaluate(Request):
    """Reports the `Progress` of one part of an evaluation, and gives its other records.

    A part on the whole graph has the run that it scores as `fitted`.
    """

    load: Load
    model: ModelSettings
    fitted: Train | None
    settings: EvaluationSettings
    part: Part
    label: str


@dataclass(frozen=True)
class SweepCell(Request):
    """Gives the `Outcome` of one run of a sweep."""

    load: Load
    settings: ModelSettings
    task: str | None
    map_settings: MapSettings | None
