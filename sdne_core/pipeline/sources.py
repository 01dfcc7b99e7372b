"""Where a graph comes from: a dataset, a file, a saved run, or only its nodes' vectors."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from sdne_core.datasets import DATASETS, find_dataset, load_dataset
from sdne_core.errors import InputError
from sdne_core.graph import Graph, Hypergraph
from sdne_core.io import join_nodes, read_graph, read_hypergraph
from sdne_core.io.nodes.features import with_features
from sdne_core.io.saved_runs import is_saved_run, load_run
from sdne_core.pipeline.vectors import add_vectors, vector_names
from sdne_core.settings.base import Settings
from sdne_core.settings.declaration import GraphKind
from sdne_core.settings.reading import ReadSettings


@dataclass(frozen=True, kw_only=True)
class GraphSource:
    """A `dataset` with any `generator` settings, or a `path`, and how to read it.

    `nodes`, `features` and `vectors` are joined to it by id, and `vector_ids` names the rows of
    vectors that have none. With only `vectors`, the graph is their nodes with no links.
    `kind` says what a file is read as. `hold_out` keeps a fifth of a hypergraph for testing.
    `version` tells apart the contents that the files have had, for whoever caches their graph.
    """

    dataset: str | None = None
    generator: Settings | None = None
    path: Path | None = None
    nodes: Path | None = None
    features: Path | None = None
    vectors: tuple[Path, ...] = ()
    vector_ids: Path | None = None
    reading: ReadSettings = field(default_factory=ReadSettings)
    kind: GraphKind = "graph"
    hold_out: bool = False
    version: tuple[int, ...] = ()

    @property
    def files(self) -> list[Path]:
        return [
            *filter(None, [self.path, self.nodes, self.features, *self.vectors, self.vector_ids])
        ]

    def as_it_is_now(self) -> "GraphSource":
        """For files that somebody may edit."""
        stats = [path.stat() for path in self.files if path.exists()]
        return replace(self, version=tuple(n for s in stats for n in (s.st_size, s.st_mtime_ns)))

    @property
    def name(self) -> str:
        if self.dataset:
            return find_dataset(self.dataset).title
        return (self.path or self.vectors[0]).name

    @property
    def has_links(self) -> bool:
        return bool(self.dataset or self.path)

    @property
    def vector_names(self) -> list[str]:
        return vector_names(self.vectors)

    @property
    def saved_run(self) -> Path | None:
        return self.path if self.path and is_saved_run(self.path) else None

    @property
    def changes_what_is_learnt(self) -> bool:
        """Whether it may give other nodes or features than its dataset or saved run has."""
        reading = self.reading
        return any(
            (self.features, self.vectors, reading.feature_columns, reading.largest_component)
        )

    def load(self, progress: Callable[[int, int], None] | None = None) -> Graph | Hypergraph:
        graph = self._linked(progress) if self.has_links else None
        for name, path in zip(self.vector_names, self.vectors, strict=True):
            graph = add_vectors(graph, name, path, self.vector_ids)
        assert graph
        if not self.has_links and self.nodes:
            graph = join_nodes(graph, self.nodes, **self.reading.changed_text())
        if self.hold_out and isinstance(graph, Hypergraph):
            from sdne_core.evaluation.hyperedges import with_held_out

            return with_held_out(graph)
        return graph

    def _linked(self, progress: Callable[[int, int], None] | None) -> Graph | Hypergraph:
        options = self.reading.changed_text()
        if self.features and self.kind == "hypergraph":
            raise InputError("A hypergraph takes no features. Leave them out.")
        if self.path and not self.saved_run:
            if self.kind == "hypergraph":
                return read_hypergraph(self.path, self.nodes, **options)
            return read_graph(self.path, self.nodes, self.features, **options)
        if self.path:
            graph = load_run(self.path).graph
        else:
            generator = self.generator.values() if self.generator else {}
            graph = load_dataset(self.dataset or "", progress=progress, **generator)
        if self.nodes:
            later = {"feature_columns": None, "largest_component": False}
            graph = join_nodes(graph, self.nodes, **options | later)
        if isinstance(graph, Graph) and (self.features or self.reading.feature_columns):
            graph = with_features(graph, self.features, self.reading)
        return graph.largest_component() if self.reading.largest_component else graph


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
