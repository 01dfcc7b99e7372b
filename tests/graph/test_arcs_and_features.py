from dataclasses import replace

import networkx as nx
import numpy as np
import scipy.sparse as sp

from sdne_core.graph import as_graph

ARCS = np.array([[5, 2, 0, 0], [1, 0, 3, 0], [0, 0, 0, 0], [0, 0, 0, 0]])


def test_direction_is_kept_where_there_is_one():
    for source in (ARCS, nx.DiGraph(ARCS)):
        graph = as_graph(source)
        assert np.array_equal(graph.arcs.toarray(), ARCS - np.diag(ARCS.diagonal()))
        assert graph.adjacency[1, 0] == 2
        assert graph.n_one_way == 1
    assert as_graph(ARCS + ARCS.T).arcs is None
    assert as_graph(nx.path_graph(3)).arcs is None


def test_a_part_of_a_graph_keeps_its_arcs_and_features():
    graph = replace(as_graph(ARCS), features=sp.csr_matrix(np.diag([1.0, 2, 3, 4])))
    part = graph.subgraph(np.array([2, 1]))
    assert part.arcs.toarray().tolist() == [[0, 0], [3, 0]]
    assert part.features.sum(axis=1).A1.tolist() == [3, 2]
    assert graph.largest_component().features.shape == (3, 4)
