"""The map by itself, as the HTML export has it, and its tools on the Explore page."""

import re
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from playwright.sync_api import expect

from sdne_core import SDNE, Run, export, load_dataset, project
from sdne_core.figures.page import map_page
from sdne_core.figures.scene import build_scene
from sdne_core.figures.style import MapStyle
from sdne_core.graph import as_graph

MAP = "document.querySelector('.node-map')?.map"
# Each text with the box of its ink, as the browser measures it.
LETTERING = f"""{MAP}.lettering.map(({{ lines, box }}) => {{
  const width = Math.max(...lines.map((line) => {MAP}.overlay.widthOf(line)));
  return [lines[0].text, box.x, box.y, width, lines.reduce((sum, line) => sum + line.size, 0)];
}})"""


@cache
def run_of(name):
    model = SDNE().fit(graph := load_dataset(name))
    return Run.of(model, project(model.embedding_, graph=graph))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a run's map.html, or a page's text. It may make no request and meet no error."""
    context, faults = (
        browser.new_context(viewport={"width": 800, "height": 640}, has_touch=True),
        [],
    )
    page, path = context.new_page(), tmp_path / "map.html"
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda each: each.url.startswith(("file:", "data:")) or faults.append(each))

    def opened(run):
        path.write_text(run, "utf-8") if isinstance(run, str) else export(run, path)
        page.goto(path.as_uri())
        return at_rest(page)

    yield opened
    context.close()
    assert not faults


def at_rest(page):
    page.wait_for_function(f"{MAP}?.isAtRest")
    return page


def place(page, row):
    box = at_rest(page).locator(".map-stage").bounding_box()
    return np.add(page.evaluate(f"{MAP}.points.at({row})"), [box["x"], box["y"]]).tolist()


def names_on(page):
    drawn = at_rest(page).evaluate(LETTERING)
    for (a, *one), (b, *other) in combinations(drawn, 2):
        gaps = np.abs(np.subtract(one[:2], other[:2])) - np.add(one[2:], other[2:]) / 2
        assert gaps.max() >= 0, (a, b)
    return {text for text, *_ in drawn}


def test_names_never_overlap_and_more_come_with_each_zoom(show):
    run = run_of("airports")
    page = show(run)
    seen = names_on(page)
    assert len(seen & {*run.graph.nodes["country"], *run.graph.nodes["continent"]}) >= 5
    page.mouse.move(*place(page, run.graph.node_ids.index("FRA")))
    for _ in range(3):
        page.mouse.wheel(0, -500)
        page.wait_for_timeout(100)
        now = names_on(page)
        assert now - seen
        seen |= now
    assert len(names_on(show(run_of("lesmis"))) & set(run_of("lesmis").graph.names)) >= 60


def test_the_export_hovers_searches_and_selects_offline(show):
    graph, page = run_of("airports").graph, show(run_of("airports"))
    page.get_by_label("Find a node").fill("Reykjavík")
    page.get_by_role("button", name="Keflavik").click()
    row = graph.node_ids.index("KEF")
    assert {graph.names[each] for each in [row, *graph.adjacency[row].indices]} <= names_on(page)
    page.mouse.move(*place(page, row))
    expect(page.locator(".map-tip")).to_contain_text(re.compile(r"Keflavik \(KEF\).*Europe", re.S))


def test_a_pinch_zooms_about_the_fingers_and_so_do_buttons_and_keys(show):
    page = show(run_of("lesmis"))
    (x, y), touch = place(page, 10), page.context.new_cdp_session(page)
    for kind, apart in (("Start", 20), ("Move", 30), ("Move", 60), ("End", None)):
        fingers = [{"x": x + side * apart, "y": y, "id": side + 1} for side in (-1, 1) if apart]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert place(page, 10) == pytest.approx([x, y], abs=1)

    def zoom():
        return at_rest(page).evaluate(f"{MAP}.camera.zoom")

    assert zoom() == pytest.approx(3, rel=0.02) and not page.evaluate(f"{MAP}.data.focus")
    page.locator(".map-stage canvas").last.press("0")
    page.get_by_role("button", name="Zoom in").click()
    assert zoom() == pytest.approx(1.6, rel=0.001)
    page.locator(".map-stage canvas").last.press("-")
    page.keyboard.press("ArrowLeft")
    assert zoom() == pytest.approx(1, rel=0.001)
    assert place(page, 10) == pytest.approx([x + 60, y], abs=0.1)


def test_text_stays_text_and_only_inline_pictures_show(show):
    run, picture = run_of("lesmis"), load_dataset("digits").nodes["image"][0]
    names = ["</script><b>x</b>", "北京", *run.graph.node_ids[2:]]
    nodes = pd.DataFrame({"image": [picture, "//localhost/a.png", *[None] * 75]})
    page = show(replace(run, graph=replace(run.graph, node_ids=names, nodes=nodes)))
    page.mouse.move(*place(page, 0))
    expect(page.locator(".map-tip b")).to_have_text(names[0])
    expect(page.locator(".map-tip img")).to_have_js_property("naturalWidth", 8)
    page.mouse.move(*place(page, 1))
    expect(page.locator(".map-tip b")).to_have_text("北京")
    expect(page.locator(".map-tip img")).to_have_count(0)
    assert page.evaluate(
        rf"['a', '\u{{2F8A0}}\u{{3134A}}'].map((t) => {MAP}.overlay.lacksFont(t))"
    ) == [False, True]


def test_a_large_map_shows_density_then_single_nodes_and_fetches_few_names(show):
    n = 200_000
    coords = np.random.default_rng(0).normal(size=(n, 2))
    graph = replace(as_graph(sp.eye(n, k=1)), node_ids=[f"n{row}" for row in range(n)])
    page = show(map_page(build_scene(graph, None, MapStyle(colour="degree")), coords, "Large"))
    darkness = f"""(offset) => {{
      const {{ canvas }} = {MAP}.raster;
      const [x, y] = [canvas.width / 2 + offset, canvas.height / 2];
      const {{ data }} = canvas.getContext("2d").getImageData(x, y, 10, 10);
      return data.reduce((sum, value) => sum + 255 - value, 0);
    }}"""
    centre, slope, rim = (page.evaluate(darkness, offset) for offset in (0, 110, 190))
    assert centre > 1.2 * slope > 2 * rim
    assert page.evaluate(f"{MAP}.details.batches.size") < 20
    page.mouse.move(*place(page, 123_456))
    page.mouse.wheel(0, -2500)
    page.wait_for_function(f"{MAP}.points.radius > 2")
    page.mouse.click(*place(page, 123_456))
    assert "n123456" in names_on(page)


def download(visit, button):
    with visit.page.expect_download() as file:
        visit.button(button).click()
    return file.value.path()


def figure_texts(visit):
    visit.button("Download").click()
    texts = re.findall("<!-- (.*?) -->", download(visit, "SVG").read_text("utf-8"))
    visit.page.keyboard.press("Escape")
    visit.page.mouse.move(0, 0)
    return set(texts)


def test_filters_pins_and_zoom_reach_the_address_the_questions_and_the_figure(visit):
    page, graph = visit.open().page, load_dataset("airports")
    visit.finished()
    expect(page.locator(".map-hint")).to_contain_text("A dot is an airport")
    visit.segment("Find").click()
    page.get_by_placeholder("Search in every column").fill("Reykjavik")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Keflavik (KEF)").click()
    expect(page.locator(".heading").first).to_contain_text("Keflavik (KEF)")
    visit.button("Pin").click()
    visit.segment("Filter").click()
    visit.choose("Filter by", "country")
    page.get_by_placeholder("Search these values").wait_for()
    page.get_by_role("button", name=re.compile(r"^United Kingdom \d+")).click()
    expect(page.locator(".map-note")).to_contain_text("country: United Kingdom")
    visit.choose("Filter by", "Degree")
    page.locator(".st-key-panel-body input[type=range]").first.press("ArrowRight")
    expect(page.locator(".map-note")).to_contain_text("Degree: 2 to")
    page.get_by_role("button", name="Zoom out").click()
    expect(page).to_have_url(re.compile("zoom="))

    page.reload()
    visit.finished()
    assert at_rest(page).evaluate(f"{MAP}.camera.zoom") == pytest.approx(1 / 1.6, rel=0.01)
    texts = figure_texts(visit)
    assert {"Keflavik", "London"} <= texts & names_on(page) and "Beijing" not in texts

    visit.segment("Ask").click()
    visit.choose("Leave out", "same city")
    expect(page).to_have_url(re.compile("differ_in=city"))
    page.wait_for_function(f"{MAP}.data.pairs.length === 40")
    nodes = graph.nodes.assign(degree=graph.degrees).set_axis(graph.node_ids)
    table = pd.read_csv(download(visit, "Download the top 500"), keep_default_na=False)
    ends = nodes.loc[[*table["source"], *table["target"]]]
    assert set(ends["country"]) == {"United Kingdom"} and ends["degree"].min() == 2
    assert (table["source_name"] != table["target_name"]).all()


def test_a_named_region_and_the_odd_ones_out_colour_the_map(visit):
    page = visit.open("?dataset=karate&panel=odd+ones+out").page
    visit.finished()
    table = pd.read_csv(download(visit, "Download all predictions"))
    assert table["odd"].equals(table["predicted"] != table["club"])
    expect(page.locator(".picks button")).to_have_count(int(table["odd"].sum()))
    visit.button("Colour them").click()
    expect(page.locator(".legend-title")).to_contain_text("Odd ones out")

    x, y = visit.point(0)
    page.get_by_role("button", name="Lasso").click()
    page.mouse.move(x - 7, y - 7)
    page.mouse.down()
    for corner in ((x + 7, y - 7), (x + 7, y + 7), (x - 7, y + 7)):
        page.mouse.move(*corner)
    page.mouse.up()
    page.get_by_placeholder("Name this region").fill("The <b>boss")
    visit.button("Keep").click()
    expect(page.locator(".legend-item").first).to_have_text("The <b>boss")
    visit.slider("α").press("ArrowRight")
    expect(page).to_have_url(re.compile("alpha=.*regions="))
    page.wait_for_function(
        f"{MAP}.lettering.some(({{ lines }}) => lines[0].text === 'The <b>boss')"
    )
    visit.button("Download").click()
    visit.choose("File", "map.csv")
    table = pd.read_csv(download(visit, "Download map.csv"))
    assert table["region"].dropna().to_dict() == {0: "The <b>boss"}
