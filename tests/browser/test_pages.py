"""Compare, Sweep, Evaluate and Learn, in Chromium."""

import re

import pandas as pd
from playwright.sync_api import expect

SMALL = "?dataset=planted&graph_size=300"


def test_a_comparison_links_its_maps_and_restores_a_run(visit):
    page, first = visit.open(SMALL).page, visit.finished()
    visit.slider("ν").press("Home")
    second = visit.finished(first)
    visit.go_to("Compare")
    for kl in (first, second):
        expect(page.get_by_text(f"KL {kl}")).to_be_visible()
    visit.button("Laplacian Eigenmaps").click()
    expect(page.get_by_text(re.compile(r"Run 3: \d+% on average"))).to_be_attached()
    page.mouse.click(*visit.point(5, map_number=2))
    page.wait_for_function(
        """() => {
          const maps = [...document.querySelectorAll(".node-map")];
          const rows = maps.map((each) => each.map.data.focus?.row);
          return rows.length === 3 && rows[0] !== undefined && new Set(rows).size === 1;
        }"""
    )
    expect(page.get_by_text("Decoder MAP 0")).to_have_count(0)
    expect(page.get_by_text("Cosine MAP 0")).to_have_count(3)
    page.reload()
    expect(page.locator(".node-map")).to_have_count(3)
    expect(page.locator(".chart").first.locator(".legendtext")).to_have_text(["Run 1", "Run 2"])
    visit.button("Restore").first.click()
    assert visit.finished() == first


def test_a_sweep_fills_in_and_a_cell_opens_in_explore(visit):
    page = visit.open(f"sweep{SMALL}").page
    expect(page.get_by_text("32 of 32 runs")).to_be_visible()
    expect(page.locator(".sheet-cell[data-drawn=true]")).to_have_count(16)
    page.reload()
    expect(page.get_by_text("32 of 32 runs")).to_be_visible()
    with page.expect_download() as download:
        visit.button("results.csv").click()
    row = pd.read_csv(download.value.path()).query("alpha == 10 and beta == 5 and seed == 0")
    printed = page.locator(".sheet-cell").nth(6).inner_text()
    page.locator(".sheet-cell").nth(6).click()
    assert visit.finished() == f"{row['kl'].item():.3f}"
    assert visit.score("hidden_link_map") == printed
    expect(page).to_have_url(re.compile("alpha=10&beta=5"))
    visit.go_to("Sweep")
    visit.button("Find good settings").click()
    expect(page.get_by_text(re.compile("On the test split|settings tie"))).to_be_visible()


def test_an_evaluation_fills_in(visit):
    page = visit.open(f"evaluate{SMALL}").page
    expect(page.locator(".results tr").nth(1)).to_have_text(re.compile(r"^SDNE (\d\.\d{3}){8}$"))
    expect(visit.button("Evaluate")).to_be_disabled()
    for view, title in (
        ("Link prediction", "Share of links removed"),
        ("Classification", "Macro-F1"),
    ):
        visit.segment(view).click()
        expect(page.locator(".chart").last).to_contain_text(title)
    visit.segment("Missing links").click()
    with page.expect_download() as download:
        visit.button("missing-links.csv").click()
    assert len(pd.read_csv(download.value.path())) == 100


def test_a_link_restores_a_lesson_and_each_fits_a_projector(visit):
    page = visit.open("learn?lesson=3&alpha=300").page
    expect(page.locator(".slider-value")).to_have_text("300")
    visit.open("learn?lesson=5&dimension=auto").finished()
    for number in range(1, 9):
        page.get_by_test_id("stSidebar").get_by_text(str(number), exact=True).click()
        expect(page).to_have_url(re.compile(f"lesson={number}"))
        expect(page.locator(".transport[data-finished=true]")).to_be_in_viewport(ratio=1)
        expect(page.locator(".question")).to_be_in_viewport(ratio=1)
    page.go_back()
    expect(page.locator(".lesson h2")).to_have_text("Inside the network")
