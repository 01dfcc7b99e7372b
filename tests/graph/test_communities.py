import networkx as nx
import numpy as np
import pytest

from sdne_core import load_dataset
from sdne_core.graph import as_graph
from sdne_core.graph.communities import detect_communities


@pytest.mark.parametrize("name", ["karate", "lesmis", "digits"])
def test_the_modularity_is_that_of_networkx(name):
    found = detect_communities(graph := load_dataset(name))
    network = nx.from_scipy_sparse_array(graph.adjacency)
    groups = [np.flatnonzero(found == number) for number in range(found.max() + 1)]
    peer = nx.community.modularity(network, nx.community.louvain_communities(network, seed=0))
    assert nx.community.modularity(network, groups) > peer - 0.01
    assert list(map(len, groups)) == sorted(map(len, groups), reverse=True)
    np.testing.assert_array_equal(found, detect_communities(graph))


@pytest.mark.parametrize("weight", [1e-30, 1, 1e30])
def test_cliques_and_a_lone_node_are_told_apart_at_any_weight(weight):
    network = nx.disjoint_union_all([nx.complete_graph(size) for size in (1, 3, 4)])
    nx.set_edge_attributes(network, weight, "weight")
    assert detect_communities(as_graph(network)).tolist() == [2, 1, 1, 1, 0, 0, 0, 0]
