"""Sliders that show what they will do, with a server and without one."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.driving import Visit
from sdne_core import SDNE, load_dataset, project
from sdne_core.cli.main import main

SLIDERS = "document.querySelector('.sliders').sliders"


def kl_at(**settings):
    return f"{project(SDNE(**settings).fit_transform(load_dataset('lesmis'))).kl:.3f}"


def test_curves_fill_in_and_the_page_follows_the_drag_with_no_server(visitors, server):
    visit, online = visitors(server, in_front=True), [True]

    def connect(socket):
        upstream = socket.connect_to_server()
        socket.on_message(lambda message: online and upstream.send(message))

    page = visit.page
    page.route_web_socket("**/_stcore/stream", connect)
    visit.open("?dataset=lesmis&alpha=1").finished()
    expect(page.locator(".sliders[data-complete=true]")).to_be_visible()
    page.wait_for_function(f"Object.keys({SLIDERS}.data.previews).length === 18")
    expect(page.locator(".response rect").first).to_be_visible()
    expect(page.locator(".chart")).to_contain_text(
        f"Hidden links {float(visit.score('hidden_link_map')):.3g}"
    )

    online.clear()
    slider, before = visit.slider("α"), visit.point(0)
    box, last = slider.bounding_box(), int(slider.get_attribute("max"))
    x, y = (lambda stop: box["x"] + 8 + (box["width"] - 16) * stop / last), box["y"] + 9
    here = int(slider.input_value())
    page.mouse.move(x(here), y)
    page.mouse.down()
    page.mouse.move(x(here + 2), y)
    expect(page.locator("[data-score=kl] .score-value")).to_have_text(kl_at(alpha=5))
    expect(page.locator(".map-hint")).to_contain_text("α 1 → 5: hidden links")
    expect(page.locator(".formula")).to_contain_text("5·L")
    hidden = visit.score("hidden_link_map")
    expect(slider).to_have_attribute("aria-valuetext", f"5, Hidden links {hidden}")
    assert visit.point(0) != pytest.approx(before, abs=0.5) and "alpha=5" not in page.url

    online.append(True)
    page.mouse.up()
    expect(page).to_have_url(re.compile("alpha=5"))
    assert visit.finished() == kl_at(alpha=5) and visit.score("hidden_link_map") == hidden
    page.go_back()
    expect(page.locator(".slider-value").first).to_have_text("1")
    expect(page.locator("[data-score=kl] .score-value")).to_have_text(kl_at(alpha=1))


def test_a_hidden_tab_prepares_nothing(visit, server):
    visit.open("?dataset=davis&seed=9").finished()
    server.wait_until_idle()
    expect(visit.page.locator(".sliders[data-complete=false]")).to_be_visible()


def test_the_switch_and_the_inside_of_the_network_follow_the_epochs(visit):
    page, kl = visit.open("?dataset=lesmis&panel=inside&node=Javert").page, visit.finished()
    page.get_by_text("Start from random weights").click()
    assert visit.finished(kl) == kl_at(init="random")
    expect(page.locator(".heading").first).to_contain_text("Javert at epoch 25")
    trained = page.locator(".network").inner_text()
    assert "17 of 77 nodes" in trained
    page.get_by_label("Timeline").fill("0")
    expect(page.locator(".heading").first).to_contain_text("at epoch 0")
    assert page.locator(".network").inner_text() != trained


def test_the_class_page_moves_its_sliders_with_no_server_and_no_network(browser, tmp_path):
    main(["class-page", "lesmis", "--epochs", "5", "--out", str(path := tmp_path / "class.html")])
    visit, faults = Visit(browser, None), []
    page = visit.page
    page.context.set_offline(True)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda ask: ask.url.startswith(("file:", "data:")) or faults.append(ask.url))
    page.goto(path.as_uri())
    kl = page.locator("[data-score=kl] .score-value")
    expect(kl).to_have_text(kl_at(epochs=5))
    expect(page.locator(".chart")).to_contain_text("L2nd")
    before = visit.point(0)
    for symbol, key in (("α", "Home"), ("β", "End"), ("ν", "Home")):
        visit.slider(symbol).press(key)
    expect(kl).to_have_text(kl_at(epochs=5, alpha=0, beta=100, nu=0))
    expect(page.locator(".response polyline")).to_have_count(3)
    assert visit.point(0) != pytest.approx(before, abs=0.5)
    assert page.evaluate("document.querySelector('.node-map').map.lettering.length") > 15
    page.context.close()
    assert not faults
