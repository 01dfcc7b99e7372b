"""Where a graph comes from: a dataset, a file or a saved run."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from sdne_core.datasets import DATASETS, find_dataset, load_dataset
from sdne_core.errors import InputError
from sdne_core.graph import Graph, Hypergraph
from sdne_core.io import join_nodes, read_graph, read_hypergraph
from sdne_core.io.saved_runs import is_saved_run, load_run
from sdne_core.settings.base import Settings
from sdne_core.settings.declaration import GraphKind
from sdne_core.settings.reading import ReadSettings


@dataclass(frozen=True, kw_only=True)
class GraphSource:
    """A `dataset` with any `generator` settings, or a `path`, and how to read it.

    `kind` says what a file is read as. `hold_out` keeps a fifth of a hypergraph for testing.
    `version` tells apart the contents that the files have had, for whoever caches their graph.
    """

    dataset: str | None = None
    generator: Settings | None = None
    path: Path | None = None
    nodes: Path | None = None
    reading: ReadSettings = field(default_factory=ReadSettings)
    kind: GraphKind = "graph"
    hold_out: bool = False
    version: tuple[int, ...] = ()

    def as_it_is_now(self) -> "GraphSource":
        """For files that somebody may edit."""
        stats = [path.stat() for path in (self.path, self.nodes) if path and path.exists()]
        return replace(self, version=tuple(n for s in stats for n in (s.st_size, s.st_mtime_ns)))

    @property
    def name(self) -> str:
        return self.path.name if self.path else find_dataset(self.dataset or "").title

    @property
    def saved_run(self) -> Path | None:
        return self.path if self.path and is_saved_run(self.path) else None

    def load(self, progress: Callable[[int, int], None] | None = None) -> Graph | Hypergraph:
        options = self.reading.changed_text()
        if self.path and not self.saved_run:
            reader = read_hypergraph if self.kind == "hypergraph" else read_graph
            graph = reader(self.path, self.nodes, **options)
        else:
            generator = self.generator.values() if self.generator else {}
            if self.path:
                graph = load_run(self.path).graph
            else:
                graph = load_dataset(self.dataset or "", progress=progress, **generator)
            if self.nodes:
                graph = join_nodes(graph, self.nodes, **options)
            if self.reading.largest_component and isinstance(graph, Graph):
                graph = graph.largest_component()
        if self.hold_out and isinstance(graph, Hypergraph):
            from sdne_core.evaluation.hyperedges import with_held_out

            return with_held_out(graph)
        return graph


def locate(text: str) -> GraphSource:
    """A file, or a dataset's name with any settings, as in planted:size=500,mixing=0.3."""
    if Path(text).is_file():
        return GraphSource(path=Path(text))
    name, _, options = text.partition(":")
    if name.lower() not in DATASETS:
        raise InputError(
            f"{text} is neither a file nor a dataset. Datasets: {', '.join(DATASETS)}."
        )
    card = find_dataset(name)
    values = dict(option.partition("=")[::2] for option in options.split(",") if option)
    if values and card.settings_type is None:
        raise InputError(f"The dataset {card.name} has no settings. Drop {options}.")
    generator = card.settings_type.from_values(values) if card.settings_type else None
    return GraphSource(dataset=card.name, generator=generator, kind=card.kind)
