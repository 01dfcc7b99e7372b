"""SDNE and DHNE network embeddings: read a graph, train, project and score."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sdne_core.errors import InputError

if TYPE_CHECKING:
    from sdne_core.datasets import load_dataset
    from sdne_core.graph import Graph, Hypergraph
    from sdne_core.io import read_graph, read_hypergraph
    from sdne_core.models.dhne import DHNE
    from sdne_core.models.sdne import SDNE
    from sdne_core.projection import project

# Imported on first use, so that `sdne --help` and the dashboard's server never load torch.
_HOMES = {
    "DHNE": "models.dhne",
    "SDNE": "models.sdne",
    "Graph": "graph",
    "Hypergraph": "graph",
    "load_dataset": "datasets",
    "project": "projection",
    "read_graph": "io",
    "read_hypergraph": "io",
}
__all__ = [
    "DHNE",
    "SDNE",
    "Graph",
    "Hypergraph",
    "InputError",
    "load_dataset",
    "project",
    "read_graph",
    "read_hypergraph",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sdne_core' has no attribute {name!r}")
    return getattr(import_module(f"sdne_core.{_HOMES[name]}"), name)
