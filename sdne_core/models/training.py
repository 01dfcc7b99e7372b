"""Checking the memory, building an estimator and training it. Every fit in the product is here."""

from collections.abc import Callable, Iterator
from importlib import import_module

from sdne_core.graph import Graph, Hypergraph
from sdne_core.models.base import Embedder
from sdne_core.models.steps import Step
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.cost import check_memory


def build_model(settings: ModelSettings, graph: Graph | Hypergraph) -> Embedder:
    """An unfitted estimator, if this machine can hold it. Only its own module is imported."""
    check_memory(settings, graph.n_nodes, graph.n_edges)
    method = settings.method
    module = import_module(f"..{'baselines.' * method.is_baseline}{method.name}", __name__)
    return getattr(module, method.estimator)(**settings.values())


def training_steps(
    graph: Graph | Hypergraph, settings: ModelSettings
) -> Iterator[tuple[Embedder, Step]]:
    """The model after each step."""
    model = build_model(settings, graph)
    return ((model, step) for step in model.steps(graph))


def train(
    graph: Graph | Hypergraph,
    settings: ModelSettings,
    report: Callable[[Step], object] | None = None,
) -> Embedder:
    for model, step in training_steps(graph, settings):  # noqa: B007
        if report:
            report(step)
    return model
