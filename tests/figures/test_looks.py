"""Colours, sizes, filters and captions."""

import weakref
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st

from sdne_core import InputError, load_dataset, project
from sdne_core.figures.captions import cluster_captions, describe_groups
from sdne_core.figures.colouring import Classes, Scale
from sdne_core.figures.palette import PALETTE
from sdne_core.figures.scene import build_scene
from sdne_core.figures.style import Filter, MapStyle, Region, RowSet
from sdne_core.figures.text import told_apart
from sdne_core.graph import as_graph


def path_with(**columns):
    n = len(next(iter(columns.values())))
    graph = as_graph(sp.eye(n, k=1))
    return replace(graph, nodes=pd.DataFrame(columns), node_ids=[f"n{row}" for row in range(n)])


def colouring(cells, **style):
    return build_scene(path_with(c=cells), None, MapStyle(colour="c", **style)).colouring


def test_any_column_is_classes_or_a_scale():
    numbers = [*np.arange(60) / 2, np.nan]
    assert isinstance(scale := colouring(numbers), Scale)
    assert (scale.ends, scale.codes[[0, 59, 60]].tolist()) == (["0", "29.5"], [0, 63, -1])
    ranges = colouring(numbers, colour_as="classes").labels
    assert ranges.names[0] == "0 to 4.5" and ranges.sizes.tolist() == [10] * 6
    assert isinstance(colouring([2001, 2003, 2001]), Classes)
    assert colouring([2001, 2003, 2002], colour_as="scale").codes.tolist() == [0, 63, 32]
    dates = colouring(["2020-03", "2020-01", None, "2020-02"], colour_as="scale")
    assert (dates.ends, dates.codes.tolist()) == (["2020-01", "2020-03"], [63, 0, -1, 32])


@pytest.mark.parametrize("kind", ["auto", "classes", "scale"])
@pytest.mark.parametrize(
    "cells",
    [[None] * 3, [np.nan] * 3, [np.inf, 1.5, 1.5], [True, False, True], [("a", "b"), ("a",), None]],
)
def test_odd_columns_still_draw(cells, kind):
    style = MapStyle(colour="c", colour_as=kind, size="c")
    scene = build_scene(path_with(c=cells), None, style)
    assert len(scene.colouring.codes) == 3 and np.isfinite(scene.sizes.factors).all()


def test_hierarchical_classes_roll_up():
    cells = [f"{top}.{middle}.{leaf}" for top in "ab" for middle in "xyz" for leaf in range(9)]
    assert colouring(cells).labels.names == ["a.x", "a.y", "a.z", "b.x", "b.y", "b.z"]
    assert colouring(cells, depth=1).labels.sizes.tolist() == [27, 27]
    assert colouring(cells, depth=3).grey_name == "other"
    assert colouring(["1.5", "1.25", "1.75"], depth=1).labels.names == ["1.25", "1.5", "1.75"]


def test_no_two_classes_share_a_colour_and_the_largest_get_the_safe_ones():
    sizes = np.random.default_rng(0).permutation(45) + 1
    found = colouring(np.repeat([f"c{code:02}" for code in range(45)], sizes))
    colours = [colour for colour, _ in found.looks]
    assert len(set(colours)) == 40 and (found.codes < 0).sum() == 1 + 2 + 3 + 4 + 5
    assert {colours[code] for code in np.argsort(-found.labels.sizes)[:10]} == set(PALETTE)


@given(st.lists(st.tuples(st.integers(0, 90), st.text("ab ", max_size=60)), max_size=8))
def test_the_legend_tells_long_names_apart(parts):
    names = list({"x" * shared + rest for shared, rest in parts})
    assert len(set(told_apart(names))) == len(names)


def test_a_long_name_keeps_the_part_that_differs():
    short = told_apart(
        [f"Department of Molecular and Cellular {end}" for end in ("Biology", "Physiology")]
    )
    assert short[0].endswith("Biology") and short[1].endswith("Physiology")
    assert max(map(len, short)) <= 33


def test_filters_combine_and_sizes_follow_their_column():
    graph = path_with(kind=["a", "b", ("a", "b"), "a", None], mass=[0.5, 9, 3, 7, 4])
    filters = (Filter("kind", ("a",)), Filter("mass", low=3))
    scene = build_scene(graph, None, MapStyle(colour="kind", size="mass", filters=filters))
    assert scene.chosen_rows().tolist() == [2, 3]
    assert scene.filter_text == "kind: a; mass: 3 to 9"
    assert (
        scene.sizes.order.tolist() == np.argsort(-scene.sizes.factors).tolist() == [1, 3, 4, 2, 0]
    )
    with pytest.raises(InputError, match="Choose from: kind, mass"):
        build_scene(graph, None, MapStyle(colour="weight"))


def test_a_caption_is_what_sets_a_group_apart_or_else_its_leading_members():
    graph = path_with(
        planet=["Earth"] * 18,
        land=["Peru"] * 5 + ["Chad"] + ["Chad"] * 2 + ["Mali"] * 3 + ["Fiji"] + list("uvwxyz"),
    )
    graph = replace(
        graph, nodes=graph.nodes.assign(land=graph.nodes["land"].where(np.arange(18) < 12))
    )
    assert describe_groups(graph, np.repeat(range(3), 6)) == ["Peru", "Mali & Chad", "n12, n13"]


def test_a_second_line_speaks_only_of_those_that_the_title_does():
    lands = [*["Chad", "Mali"] * 3, *["Norway"] * 4, *["Togo", "Benin"] * 5, *["Norway"] * 30]
    graph = path_with(
        part=["Europe" if land == "Norway" else "Africa" for land in lands], land=lands
    )
    found = describe_groups(graph, np.repeat([1, 2, 0], [10, 10, 30]))
    assert found[1:] == ["Africa · Chad, Mali", "Africa · Benin, Togo"]


def test_airports_captions_name_where_most_members_are(run_of):
    run = run_of("airports")
    captions, nodes = cluster_captions(run.graph, run.layout, "coarse"), run.graph.nodes
    true = [
        (nodes[run.layout.clusters.coarse == number][["country", "continent"]] == each.title)
        .mean()
        .max()
        > 0.5
        for number, each in enumerate(captions)
    ]
    assert np.mean(true) >= 0.8 and len({each.title for each in captions}) >= 5
    assert [run.layout.clusters.coarse[each.row] for each in captions] == list(range(len(captions)))


def test_a_named_region_is_a_class_and_a_caption(run_of):
    run = run_of("lesmis")
    rows = np.flatnonzero(run.layout.clusters.coarse == 0)
    style = MapStyle(colour="region", regions=(Region("Rebels", RowSet.of(rows)),))
    scene = build_scene(run.graph, run.layout, style)
    assert np.flatnonzero(scene.colouring.codes == 0).tolist() == rows.tolist()
    assert [each.title for each in scene.captions[0] if each.row in rows] == ["Rebels"]


def test_captions_are_made_once_for_any_number_of_maps_and_go_with_their_map():
    graph = load_dataset("karate")
    layout = project(graph.adjacency.toarray(), "pca")
    layouts = [replace(layout) for _ in range(100)]
    first = [cluster_captions(graph, each, "coarse") for each in layouts]
    assert all(cluster_captions(graph, layouts[at], "coarse") is first[at] for at in range(100))
    gone = weakref.ref(layouts.pop())
    assert gone() is None
