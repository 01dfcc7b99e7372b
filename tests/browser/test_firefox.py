"""The main walk, in Firefox."""

import os

import pytest

from sdne_core import SDNE, load_dataset, project
from tests.browser.firefox import END, FIREFOX, firefox_tab

MAP = "$('.node-map').map"
COLOURS_DRAWN = """((pen) => {
  pen.drawImage($('.node-map canvas'), 0, 0, 300, 300);
  return new Set(new Uint32Array(pen.getImageData(0, 0, 300, 300).data.buffer)).size;
})(new OffscreenCanvas(300, 300).getContext('2d'))"""


@pytest.fixture
def tab(tmp_path):
    if FIREFOX is None and not os.environ.get("CI"):
        pytest.skip("there is no Firefox on PATH")
    with firefox_tab(tmp_path / "profile") as opened:
        yield opened


def finished(tab, other_than=""):
    """Waits for a map with all of its scores, and gives its KL."""
    kl = "$('[data-score=kl] .score-value').textContent"
    done = "$('.transport[data-finished=true]') && !$('.score.pending')"
    return tab.wait_for(f"{done} && {kl} !== '{other_than}' && {kl}")


def first_node(tab):
    x, y = tab.wait_for(f"{MAP}.isAtRest && [...{MAP}.points.at(0)]")
    box = tab.wait_for(f"{MAP}.canvas.getBoundingClientRect()")
    return box["x"] + x, box["y"] + y


def test_the_main_walk(server, tab, tmp_path):
    tab.do("browsingContext.navigate", url=f"http://127.0.0.1:{server.port}/", wait="complete")
    kl = finished(tab)
    for selector in (".scores", ".node-map", ".chart", ".transport", ".formula"):
        box = tab.wait_for(f"$('{selector}')?.getBoundingClientRect()")
        assert 0 <= box["top"] < box["bottom"] <= 721 and 0 <= box["left"] < box["right"] <= 1281
    tab.point_at(*first_node(tab))
    tab.wait_for("$('.map-tip')?.innerText.includes('Degree')")
    assert tab.wait_for(COLOURS_DRAWN) > 100

    tab.press("input[type=range][aria-label^=α]", END)
    expected = project(SDNE(alpha=200).fit_transform(load_dataset("airports"))).kl
    kl = finished(tab, kl)
    assert kl == f"{expected:.3f}"
    tab.wait_for("location.search.includes('alpha=200') && !!$('.chart .scatterlayer .trace')")
    tab.point_at(*first_node(tab), click=True)
    tab.wait_for("location.search.includes('node=')")
    tab.do("browsingContext.reload", wait="complete")
    assert finished(tab) == kl

    (tmp_path / "mine.txt").write_text("".join(f"n{a} n{(a + 1) % 30}\n" for a in range(30)))
    tab.click("a[data-testid=stTopNavLink]", "Data")
    tab.upload("[class*=st-key-upload-file] input[type=file]", tmp_path / "mine.txt")
    tab.click("button:enabled", "Explore it")
    finished(tab, kl)
    tab.wait_for("document.body.innerText.includes('30 nodes · 30 links')")
    assert tab.wait_for("!$('[data-testid=stException]')") and not tab.errors
