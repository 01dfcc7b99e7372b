"""The Explore page, in Chromium."""

import re

import pandas as pd
from playwright.sync_api import expect

from sdne_core import SDNE, load_dataset, project

MAP = "document.querySelector('.node-map').map"
CURVES = "document.querySelector('.chart').data?.filter(({ name }) => name.startsWith('L2nd'))"


def kl_of(dataset="airports", **settings):
    return f"{project(SDNE(**settings).fit_transform(load_dataset(dataset))).kl:.3f}"


def status(visit):
    return expect(visit.page.locator(".transport-status"))


def test_a_slider_changes_curves_map_and_kl_and_the_view_survives(visit):
    page, kl = visit.open().page, visit.finished()
    assert kl == kl_of()
    for selector in (".scores", ".node-map", ".chart", ".transport", ".formula"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-score=f1] .score-start")).to_have_text(
        re.compile(r"random 0\.\d+ · start 0\.\d+")
    )
    page.mouse.move(*visit.point(0))
    expect(page.locator(".map-tip")).to_contain_text(
        re.compile(r"continent: \w+.*Degree: \d+", re.S)
    )
    page.mouse.wheel(0, -300)
    page.locator(".legend-item").nth(2).click()
    expect(page).to_have_url(re.compile("classes=.*Europe"))
    page.wait_for_function(f"{CURVES}?.[1].x.length === 26")
    old_map, old_curve = page.evaluate(f"[{MAP}.data.coords.join(), {CURVES}[1].y]")
    page.evaluate(f"window.firstMap = {MAP}")

    visit.slider("α").press("End")
    assert visit.finished(kl) == kl_of(alpha=200)
    page.wait_for_function(
        f"old => {CURVES}[1].y.at(-1) !== old.at(-1) && String({CURVES}[0].y) === String(old)",
        arg=old_curve,
    )
    assert page.evaluate(f"{MAP}.data.coords.join()") != old_map
    assert page.evaluate(
        f"{MAP} === window.firstMap && {MAP}.camera.zoom > 1 && {MAP}.legend.chosen.has('Europe')"
    )
    expect(page.locator("[data-score=decoder_map] .score-change.worse")).to_be_visible()
    expect(page).to_have_url(re.compile("alpha=200"))
    expect(page.locator(".formula")).to_contain_text("200·L")

    new_kl = visit.score("kl")
    visit.go_to("Data")
    expect(page.get_by_text("Or pick a dataset")).to_be_visible()
    visit.go_to("Explore")
    assert visit.finished() == new_kl
    page.reload()
    assert visit.finished() == new_kl


def test_twenty_quick_moves_end_on_the_last(visit):
    visit.open("?dataset=planted").finished()
    for key in ["ArrowLeft"] * 6 + ["ArrowRight"] * 11 + ["ArrowLeft"] * 3:
        visit.slider("α").press(key)
        visit.page.wait_for_timeout(100)
    expect(visit.page).to_have_url(re.compile("alpha=5"))
    expect(visit.page.locator("[data-score=kl]:not(.pending) .score-value")).to_have_text(
        kl_of("planted", alpha=5)
    )


def test_pause_step_resume_and_keep_training(visit):
    page, kl = visit.open("?dataset=lesmis&init=random").page, visit.finished()
    visit.button("Playback").click()
    page.get_by_text("Start paused").click()
    page.keyboard.press("Escape")
    visit.slider("β").press("Home")
    status(visit).to_contain_text("Paused · Epoch 0 of 25")
    for epoch in (1, 2):
        visit.button("Step").click()
        status(visit).to_contain_text(f"Paused · Epoch {epoch} of 25")
    visit.button("Playback").click()
    page.get_by_text("Keep training").click()
    page.keyboard.press("Escape")
    visit.slider("β").press("End")
    expect(page).to_have_url(re.compile("changes=2%3A27%3A0.5%3A100%3A3"))
    expect(page.locator(".chart")).to_contain_text("β 100")
    visit.button("Resume").click()
    assert visit.finished(kl) == kl_of("lesmis", init="random", beta=1, changes="2:27:0.5:100:3")
    page.get_by_label("Timeline").fill("7")
    status(visit).to_contain_text("Paused · Epoch 7 of 27")


def test_search_click_and_lasso(visit):
    page = visit.open("?dataset=lesmis").page
    visit.finished()
    graph = load_dataset("lesmis")
    page.mouse.click(*visit.point(graph.node_ids.index("Valjean")))
    expect(page.locator(".heading").first).to_have_text("Valjean degree 36")
    for title in ("Linked (10 of 36)", "Nearest vectors", "Its links (10 of 36)", "Not linked"):
        expect(page.get_by_text(title, exact=True)).to_be_attached()
    page.wait_for_function(f"{MAP}.data.focus?.links.length === 36")

    page.get_by_placeholder("Search in every column").fill("javer")
    page.keyboard.press("Enter")
    expect(page.locator(".heading").first).to_have_text("Javert degree 17")

    box = page.locator(".map-stage").bounding_box()
    left, top, middle, bottom = (
        box["x"] + 2,
        box["y"] + 2,
        box["x"] + box["width"] / 2,
        box["y"] + box["height"] - 2,
    )
    inside = {name for row, name in enumerate(graph.node_ids) if visit.point(row)[0] < middle}
    page.keyboard.down("Shift")
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in ((middle, top), (middle, bottom), (left, bottom)):
        page.mouse.move(*corner)
    page.mouse.up()
    page.keyboard.up("Shift")
    with page.expect_download() as download:
        visit.button(f"Download these {len(inside)} nodes").click()
    assert set(pd.read_csv(download.value.path())["id"]) == inside != set()


def test_the_graph_panel_a_new_node_and_every_colouring(visit):
    page = visit.open("?dataset=karate&perplexity=50").page
    visit.finished()
    expect(page.get_by_text("Perplexity was lowered from 50 to 11")).to_be_visible()
    visit.segment("Network").click()
    visit.segment("Graph").click()
    expect(page.locator(".chart")).to_contain_text("Reconstructed")
    page.mouse.click(*visit.point(33, map_number=1))
    page.wait_for_function(f"{MAP}.data.focus?.row === 33")

    visit.segment("Ask").click()
    visit.segment("Add").click()
    page.get_by_placeholder("Search in every column").wait_for()
    page.mouse.click(*visit.point(33))
    expect(page.get_by_text("Its nearest vectors")).to_be_visible()
    page.wait_for_function(f"{MAP}.data.newNode?.near.length === 3")
    for colouring in ("Degree", "Reconstruction error", "Neighbours kept", "ommunity"):
        visit.choose("Colour by", colouring)
        expect(page.locator(".legend-title")).to_contain_text(colouring)


def test_umap_and_the_presets(visit):
    kl = visit.open("?dataset=planted&graph_size=300").finished()
    visit.segment("UMAP").click()
    kl = visit.finished(kl)
    status(visit).to_have_text("UMAP of the trained embedding")
    visit.segment("Paper (2016)").click()
    visit.finished(kl)
    expect(visit.page.locator(".chart")).to_contain_text("RBM 2")


def test_nonsense_in_a_link_and_a_corrupt_download_get_a_message(visit):
    page = visit.open("?dataset=atlantis&alpha=banana&beta=3&colour=x&layers=9999999").page
    for text in ("'atlantis', that is not here", "alpha must be a number", "layers must be"):
        expect(page.get_by_text(text)).to_be_visible()
    assert visit.finished() == kl_of(beta=3)
    visit.choose("Graph", "College football")
    expect(page.locator(".notice.error")).to_contain_text("football.gml")
    visit.choose("Graph", "Karate club")
    expect(page.locator(".legend-title")).to_have_text("club")


def test_a_large_graph_says_what_is_sampled_and_what_it_will_take(visit):
    page = visit.open("?dataset=planted&graph_size=21000&epochs=2000").page
    expect(page.locator(".map-note")).to_contain_text("10,000 of 21,000 nodes, sampled")
    status(visit).to_contain_text(re.compile(r"takes about \d+ (s|min) and [\d.]+ GB"))
    visit.button("Pause").click()


def test_collapse_says_which_slider_to_move(visit):
    visit.open("?dataset=planted&nu=5000")
    expect(visit.page.get_by_role("alert")).to_contain_text("collapsed towards a point. Lower ν")


def test_older_data_never_replaces_newer(visit):
    visit.open("?dataset=karate&perplexity=50").finished()
    visit.point(0)
    visit.page.evaluate(
        f"""async () => {{
          const {{ data, root }} = {MAP};
          const {{ mount }} = await import(new URL(data.base + "mount.js", document.baseURI));
          const older = {{ ...data, stamp: data.stamp - 1, note: "stale", coords: null }};
          mount({{ data: older, parentElement: root.parentElement }});
          await new Promise((done) => setTimeout(done, 300));
        }}"""
    )
    assert "Perplexity" in visit.page.locator(".map-note").inner_text()
