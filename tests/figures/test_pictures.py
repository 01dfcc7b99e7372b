"""The exported figure."""

import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.image import imread

from sdne_core.figures import fonts
from sdne_core.figures.picture import draw_figure, frame_points
from sdne_core.figures.style import Filter, MapStyle
from sdne_core.io.exports import write_export
from sdne_core.io.writers.pictures import scene_of


def exported(run, kind, **style):
    write_export(replace(run, style=MapStyle(**style)), kind, buffer := BytesIO())
    return buffer.getvalue()


def texts_in(run, **style):
    return set(re.findall("<!-- (.*?) -->", exported(run, "map.svg", **style).decode()))


def lettering_of(run, **style):
    """Each text on the map, and the box in which Matplotlib really draws it."""
    scene = scene_of(replace(run, style=MapStyle(**style)))
    figure = draw_figure(scene, frame_points(scene, run.layout.coords), "")
    renderer = FigureCanvasAgg(figure).get_renderer()
    texts = [text for text in figure.axes[0].texts if text.get_text() and text.zorder == 6]
    return [(text.get_text(), text.get_window_extent(renderer).padded(-1)) for text in texts]


def about(run, node, zoom):
    coords = run.layout.coords
    low, high = coords.min(axis=0), coords.max(axis=0)
    x, y = (coords[run.graph.node_ids.index(node)] - (low + high) / 2) / (high - low).max() * 2
    return tuple(map(float, (x - 1.4 / zoom, y - 1 / zoom, x + 1.4 / zoom, y + 1 / zoom)))


def test_les_miserables_has_its_names_and_captions(run_of):
    run = run_of("lesmis")
    texts = texts_in(run)
    assert len(texts & set(run.graph.names)) >= 60
    assert "Community, from the links" in texts
    assert any(re.fullmatch(r"Myriel, \w+", text) for text in texts)
    assert not texts_in(run, names=False, captions=False) & set(run.graph.names)


@pytest.mark.parametrize(("name", "node"), [("lesmis", "Valjean"), ("airports", "FRA")])
def test_no_two_names_overlap_at_any_zoom(run_of, name, node):
    run, seen = run_of(name), []
    for zoom, selected in ((1, None), (1, node), (3, None), (12, None)):
        drawn = lettering_of(run, viewport=about(run, node, zoom), node=selected)
        assert len(drawn) >= (15 if zoom == 1 else 1)
        assert not [
            (a, b) for (a, one), (b, other) in combinations(drawn, 2) if one.overlaps(other)
        ]
        seen.append({text for text, _ in drawn})
    assert name == "lesmis" or seen[2] - seen[0]


def test_the_selected_node_its_neighbours_and_pins_are_always_named(run_of):
    run = run_of("airports")
    row = run.graph.node_ids.index("KEF")
    wanted = {run.graph.names[each] for each in [row, *run.graph.adjacency[row].indices]}
    drawn = {text for text, _ in lettering_of(run, node="KEF", pins=("GKA",), names=False)}
    assert wanted | {"Goroka"} <= drawn


def test_the_figure_follows_filters_theme_and_links(run_of):
    run = run_of("airports")
    texts = texts_in(run, filters=(Filter("country", ("Peru",)),))
    assert "Lima" in texts and "Beijing" not in texts
    assert any(text.endswith("country: Peru") for text in texts)
    plain, linked, dark = (
        imread(BytesIO(exported(run_of("lesmis"), "map.png", **style)))[..., :3].mean()
        for style in ({}, {"links": True}, {"dark": True})
    )
    assert dark < 0.2 < linked < plain


def test_the_map_table_has_the_clusters(run_of):
    run = run_of("airports")
    table = pd.read_csv(BytesIO(exported(run, "map.csv")), keep_default_na=False)
    assert list(table)[:5] == ["id", "x", "y", "degree", "city"]
    assert np.array_equal(table["cluster"], run.layout.clusters.coarse + 1)
    assert table.groupby("fine_cluster")["cluster"].nunique().max() == 1
    assert table.set_index("id")["caption"]["PEK"].startswith(("China", "Asia"))


def with_east_asian_names(run):
    names = ["北京", "とうきょう", "서울", *run.graph.node_ids[3:]]
    return replace(run, graph=replace(run.graph, node_ids=names))


def test_east_asian_names_get_a_font_that_has_them(run_of):
    if fonts.fonts_for("北")[1]:
        pytest.skip("there is no Chinese font here")
    drawing = exported(with_east_asian_names(run_of("karate")), "map.svg").decode()
    assert all(f"<!-- {name} -->" in drawing for name in ("北京", "とうきょう", "서울"))
    assert "LastResort" not in drawing and "No font here" not in drawing


def test_a_missing_font_is_said(run_of, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.warns(UserWarning, match="No font here has 8 of the characters"):
        drawing = exported(with_east_asian_names(run_of("karate")), "map.svg")
    assert b"No font here" in drawing
