"""SDNE and DHNE network embeddings: read a graph, train, project and score."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sdne_core.errors import InputError

if TYPE_CHECKING:
    from sdne_core.datasets import load_dataset
    from sdne_core.graph import Graph, Hypergraph
    from sdne_core.io import read_graph, read_hypergraph
    from sdne_core.io.exports import export
    from sdne_core.io.run import Run
    from sdne_core.io.saved_runs import load_run, save_run
    from sdne_core.models.dhne import DHNE
    from sdne_core.models.sdne import SDNE
    from sdne_core.pipeline.vectors import read_vectors
    from sdne_core.projection.project import project

# Imported on first use, so that `sdne --help` and the dashboard's server never load torch.
_HOMES = {
    "DHNE": "models.dhne",
    "SDNE": "models.sdne",
    "Graph": "graph",
    "Hypergraph": "graph",
    "Run": "io.run",
    "export": "io.exports",
    "load_dataset": "datasets",
    "load_run": "io.saved_runs",
    "save_run": "io.saved_runs",
    "project": "projection.project",
    "read_graph": "io",
    "read_hypergraph": "io",
    "read_vectors": "pipeline.vectors",
}
__all__ = [
    "DHNE",
    "SDNE",
    "Graph",
    "Hypergraph",
    "InputError",
    "Run",
    "export",
    "load_dataset",
    "load_run",
    "project",
    "read_graph",
    "read_hypergraph",
    "read_vectors",
    "save_run",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sdne_core' has no attribute {name!r}")
    return getattr(import_module(f"sdne_core.{_HOMES[name]}"), name)
