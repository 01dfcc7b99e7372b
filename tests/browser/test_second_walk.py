"""Going back, reloading, changing one's mind, a second tab and a narrow window."""

import re
import time

import pytest
from playwright.sync_api import expect

from benchmarks.classroom import visiting

MAP = "document.querySelector('.node-map').map"
SMALL = "?dataset=planted&graph_size=300"


def test_a_late_request_in_the_name_of_another_page_is_ignored(server):
    with visiting(server, "dataset=karate&epochs=3") as visitor:
        own, visitor._page = visitor._page, "the page that was left"
        visitor.move("alpha", "2")
        visitor.watch(time.perf_counter() + 1)
        assert "alpha" not in visitor._query
        visitor._page = own
        visitor.move("alpha", "2")
        visitor.watch(time.perf_counter() + 60, lambda: "alpha=2" in visitor._query)
        assert "alpha=2" in visitor._query and not visitor.counts["errors"]


def test_back_forward_and_a_link_keep_the_whole_view(visit, visitors, server):
    page, first = visit.open("?dataset=lesmis").page, visit.finished()
    visit.slider("α").press("ArrowRight")
    second = visit.finished(first)
    page.mouse.click(*visit.point(10))
    expect(page).to_have_url(re.compile("node=Valjean"))
    place, arrows = visit.point(10), page.locator(".score-change").all_inner_texts()

    other = visitors(server)
    other.page.goto(page.url)
    assert other.finished() == second
    expect(other.page.locator(".heading").first).to_have_text("Valjean degree 36")
    expect(other.page.locator(".score-change")).to_have_text(arrows)
    assert other.point(10) == pytest.approx(place, abs=1)

    visit.go_to("Compare")
    visit.button("Restore").first.click()
    assert visit.finished() == first
    for _ in range(2):
        page.go_back()
    assert visit.finished(first) == second
    visit.choose("Graph", "Karate club")
    expect(page).to_have_url(re.compile("dataset=karate"))
    for _ in range(3):
        page.go_back()
    expect(page).to_have_url(re.compile(r"\?dataset=lesmis$"))
    expect(page.locator("[data-score=kl] .score-value")).to_have_text(first)
    expect(page.locator(".formula")).to_contain_text("0.5·L")


def test_a_pause_shows_nothing_of_the_finished_run(visit):
    page = visit.open("?dataset=karate&colour=error&epochs=300").page
    visit.finished()
    expect(page.locator(".legend-title")).to_have_text("Reconstruction error")
    visit.button("Replay").click()
    visit.button("Pause").click()
    expect(page.locator(".transport-status")).to_contain_text("Paused")
    expect(page.locator("[data-score=kl] .score-value")).to_have_text("–")
    expect(page.locator(".legend-title")).to_have_count(0)
    visit.button("Download").click()
    expect(page.get_by_text("These files hold the finished run")).to_be_visible()


def test_any_method_has_its_own_sliders_and_a_network_trains_further(visit):
    page, kl = visit.open("?dataset=karate").page, visit.finished()
    visit.choose("Method", "Cleora")
    kl = visit.finished(kl)
    expect(page.locator("[data-score=decoder_map]")).to_have_count(0)
    visit.slider("Rounds").press("Home")
    visit.finished(kl)
    expect(page).to_have_url(re.compile("method=cleora&rounds=1"))
    visit.open("hypergraphs?dataset=planted-triples&epochs=2").finished()
    visit.button("Train further").click()
    expect(page).to_have_url(re.compile("epochs=62"))
    expect(page.locator(".map-hint")).to_contain_text("Epochs 2 → 62: held-out AUC rose")
    visit.finished()
    visit.segment("Predict").click()
    visit.segment("Contrast").click()
    expect(page.locator(".listing div").first).to_have_text(f"DHNE{visit.score('hyperedge_auc')}")


def test_searches_are_counted_and_link_nothing_unasked(visit):
    page = visit.open("?dataset=planted&panel=node&search=9").page
    expect(page.get_by_text("271 nodes found; the best 50 are listed")).to_be_visible()
    visit.open("?dataset=lesmis&panel=add").finished()

    def search(text):
        page.get_by_placeholder("Search in every column").fill(text)
        page.keyboard.press("Enter")

    search("avert")
    expect(page.get_by_text("1 node found")).to_be_visible()
    assert "new_links" not in page.url
    for _ in range(2):
        search("javert")
        expect(page.get_by_placeholder("Search in every column")).to_have_value("")
        page.wait_for_function(f"{MAP}.data.newNode?.links.length === 1")
    visit.open("?dataset=lesmis&panel=node&search=nobody").finished()
    expect(page.get_by_text("No node has that")).to_be_visible()
    page.mouse.click(*visit.point(10))
    page.get_by_text("List all of its links").click()
    expect(page.get_by_test_id("stDataFrame")).to_be_visible()
    expect(page.get_by_text("No node has that")).to_have_count(0)


def test_an_evaluation_survives_cancel_a_second_tab_and_a_reload(visit, visitors, server):
    address = f"evaluate{SMALL}&evaluate_methods=sdne,line&line.samples=100000"
    page, row = visit.open(address).page, re.compile(r"^SDNE (\d\.\d{3}){8}$")
    visit.button("Evaluate").click()
    expect(page.locator(".results tr").nth(1)).to_have_text(row)
    other = visitors(server)
    other.page.goto(page.url)
    expect(other.button("Cancel")).to_be_visible()
    visit.button("Cancel").click()
    expect(page.locator(".results")).to_contain_text("LINE Cancelled")
    other.button("Cancel").click()
    page.reload()
    expect(page.locator(".results")).to_contain_text("LINE Cancelled")
    visit.button("Evaluate").click()
    visit.button("Cancel").wait_for()
    assert row.match(page.locator(".results tr").nth(1).text_content())
    visit.button("Cancel").click()
    visit.button("map").nth(1).click()
    expect(page.locator(".heading").nth(1)).to_contain_text("epochs 0")
    assert not re.search(r"[?&]epochs=", page.url)


@pytest.mark.parametrize("page_name", ["compare", "evaluate"])
def test_try_again_tries_again(visit, server, page_name):
    slow = "method=line&samples=20000&evaluate_methods=line&tasks=missing&run1=same"
    page = visit.open(f"{page_name}?dataset=planted&graph_size=1500&{slow}").page
    working = page.get_by_text(re.compile("Fitting"))
    expect(working).to_be_visible()
    for worker in server.family[1:]:
        worker.kill()
    visit.button("Try again").click()
    expect(working).to_be_visible()
    visit.choose("Graph", "Karate club")


@pytest.mark.parametrize("width, height", [(1024, 768), (820, 1180), (390, 844)])
def test_nothing_overprints_or_is_cut_off_in_a_narrow_window(visit, width, height):
    page = visit.page
    page.set_viewport_size({"width": width, "height": height})
    overflowing = """selector => [...document.querySelectorAll(selector)]
        .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.innerText)"""
    visit.open(f"{SMALL}&before=alpha:20").finished()
    expect(page.locator(".score-change").first).to_be_visible()
    assert page.evaluate(overflowing, ".score") == []
    if width > 1000:
        expect(page.locator(".transport")).to_be_in_viewport(ratio=1)
    visit.open("evaluate?dataset=karate")
    expect(page.locator(".results")).to_contain_text("Laplacian Eigenmaps")
    assert page.evaluate(overflowing, ".results th") == []
    visit.open("sweep?dataset=karate&sweep_across_values=0,1,2,3,4,5,6,7&sweep_down=nothing")
    expect(page.locator(".sheet-cell[data-drawn=true]")).to_have_count(8)
    assert page.evaluate(overflowing, ".sheet, .sheet-cell") == []
