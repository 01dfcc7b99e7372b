"""Runs of different graphs, compared on the nodes that they share."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd

from sdne_core import Run, read_vectors
from sdne_core.graph import as_graph
from sdne_core.graph.overlap import rows_in, union
from sdne_core.jobs.requests import Loaded
from sdne_core.pipeline.movement import neighbour_changes
from sdne_core.projection.project import project
from sdne_ui.compare.graphs import Member, aligned_maps
from sdne_ui.data.parts import parts_view


def clusters(seed=0):
    """Three tight clusters of 11, so that a node's 10 nearest are its own cluster."""
    noise = np.random.default_rng(seed).normal(scale=0.01, size=(33, 3))
    return pd.DataFrame(np.repeat(np.eye(3), 11, axis=0) + noise).add_prefix("n", axis=0)


def test_the_union_keeps_the_first_graphs_rows_and_everybodys_links_and_classes():
    first, second = nx.Graph([("a", "b"), ("b", "c")]), nx.Graph([("d", "c"), ("c", "a")])
    nx.set_node_attributes(first, {"a": "x", "b": "y", "c": "y"}, "kind")
    nx.set_node_attributes(second, {"a": "z", "c": "z", "d": "z"}, "kind")
    whole = union([as_graph(first), as_graph(second)])
    assert whole.node_ids == list("abcd") and list(whole.nodes["kind"]) == list("xyyz")
    expected = nx.to_numpy_array(nx.compose(first, second), list("abcd"))
    np.testing.assert_array_equal(whole.adjacency.toarray(), expected)


def test_only_a_change_among_the_shared_nodes_is_movement():
    before, after = clusters(), clusters(1)
    after.loc[["n0", "n11"]] = after.loc[["n11", "n0"]].to_numpy()
    newcomers = clusters(2).add_prefix("new", axis=0)
    after = pd.concat([newcomers, after]).iloc[::-1]
    runs = [Run.of(read_vectors(frame)) for frame in (before, after)]
    changes = pd.Series(neighbour_changes(*runs), after.index).round(1)
    assert changes[newcomers.index].isna().all()
    assert list(changes[["n0", "n11", "n1", "n30"]]) == list(np.float32([1, 1, 0.1, 0]))


def test_a_turned_and_shrunken_part_of_a_map_is_laid_back_on_it():
    whole = read_vectors(clusters())
    part = read_vectors(clusters().iloc[:3:-1])
    rows, layout = rows_in(part.graph_, whole.graph_), project(whole.embedding_, "pca")
    turned = replace(layout, coords=layout.coords[rows] @ [[0.3, 0.4], [0.4, -0.3]] + 7)
    members = (
        Member(Loaded(whole.graph_, None), np.arange(33)),
        Member(Loaded(part.graph_, None), rows),
    )
    first, second = aligned_maps(*zip(members, (layout, turned), strict=True))
    np.testing.assert_allclose(second, first[rows], atol=1e-5)


def test_the_parts_of_a_file_stay_compared_in_the_address_and_in_explore(new_tab):
    tab = new_tab()
    tab.take_file("file", "years.csv", b"source,target,year\na,b,1\nb,c,1\nb,c,2\nc,d,2\n")
    tab.edit("reading", split_column="year")
    view = parts_view(tab, ["1", "2"])
    second = view.with_run(view.compared[1])
    assert second.compared == view.compared
    reopened = new_tab(**tab.usual_address().write(second))
    assert reopened.view == second and reopened.loaded.graph.node_ids == list("bcd")
    reopened.choose_graph("karate")
    assert not reopened.view.compared


def test_vectors_wait_for_their_links_and_never_pass_to_the_next_file(new_tab):
    links, vectors = b"a b\nb c\nc a\n", b"id,x,y,z\nc,0.5,1,2\nb,1.5,0,1\na,2,2.5,0\n"
    (earlier := new_tab()).take_file("file", "links.txt", links)
    earlier.visitor.add_graph(earlier.view.data, earlier.view.reading)
    (tab := new_tab()).join_file("vector_files", "mine.csv", vectors)
    tab.take_file("file", "links.txt", links)
    graph = tab.visitor.draft(tab.view.data, tab.view.reading).load()
    assert graph.n_edges == 3 and list(graph.vectors["mine"][:, 0]) == [2, 1.5, 0.5]
    tab.take_file("file", "others.txt", b"x y\ny z\n")
    assert not tab.view.data.has_joined
