from dataclasses import replace

import networkx as nx
import pytest

from sdne_core.graph import as_graph


@pytest.fixture(scope="session")
def blocks():
    """Three planted communities, mixed enough that no score is perfect."""
    graph = as_graph(nx.planted_partition_graph(3, 40, 0.2, 0.05, seed=0))
    return replace(graph, class_column="block")
