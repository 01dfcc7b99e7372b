"""What is known of a dataset before it is loaded."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sdne_core.datasets.download import RemoteFile, data_folder, remote_files
from sdne_core.settings.base import Settings

PUBLISHED = "published:read_published"


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """A dataset's card. `nodes`, `links` and `labels` say what those are.

    `hint` is one line for the map: what a node and a link are, and what to try. Only a `directed`
    graph has `arcs`.

    `n_links` counts edges, or hyperedges with the held-out ones; it is None where the graph is
    computed from downloaded text. A generator's counts hold at its default settings.

    `builder` names the function in this package that takes the paths of `files` and `options`,
    or a generator's settings. A `digest` in the data folder stands in for the files.
    """

    name: str
    title: str
    kind: Literal["graph", "hypergraph"] = "graph"
    nodes: str
    links: str
    labels: str | None = None
    directed: bool = False
    n_nodes: int
    n_links: int | None
    credit: str
    hint: str = ""
    settings_type: type[Settings] | None = None
    builder: str = field(default=PUBLISHED, repr=False)
    options: Mapping[str, Any] = field(default_factory=dict, repr=False)
    digest: str | None = field(default=None, repr=False)

    @property
    def files(self) -> tuple[RemoteFile, ...]:
        return remote_files(self.name)

    @property
    def download_bytes(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def size(self) -> str:
        """The counts, as people read them."""
        noun = "edges" if self.kind == "graph" else "hyperedges"
        links = "" if self.n_links is None else f", {self.n_links:,} {noun}"
        return f"{self.n_nodes:,} nodes{links}"

    def needed_files(self) -> tuple[RemoteFile, ...]:
        return () if self.digest and (data_folder() / self.digest).is_file() else self.files

    def is_available(self) -> bool:
        """Whether it loads without a download."""
        return all(file.path.is_file() for file in self.needed_files())
