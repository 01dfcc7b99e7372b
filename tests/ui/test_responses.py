"""Curves along the sliders, and the stops that are prepared."""

import pytest

from sdne_core.evaluation.scores import SCORES
from sdne_core.figures.cards import change_sentence
from sdne_core.figures.sliders import response_curve
from sdne_core.jobs.job import Lane
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings
from sdne_core.settings.vectors import VectorSettings
from sdne_ui.state.responses import Responses


def responses(tab, score="hidden_link_map"):
    run = tab.results(tab.view.run, tab.loaded)
    return Responses(run, tab.view.run.settings.sliders(tab.loaded.graph.extras), score)


@pytest.mark.parametrize("score", ["hidden_link_map", "f1"])
def test_a_curves_value_is_the_cards_once_the_slider_is_there(new_tab, score):
    tab = new_tab(dataset="karate", epochs=4)
    plan = responses(tab, score)
    curve = plan.curve("nu", tab.hold("", plan.wanted(Lane.IDLE, maps=False)))
    stops = SDNESettings.specs()["nu"].stops
    for place in (0, 7):
        assert tab.move(nu=stops[place]).scores[score] == curve["values"][place]


def test_preparing_is_bounded_starts_nearest_and_is_off_for_a_long_run(new_tab):
    plan = responses(new_tab(dataset="karate"))
    assert [stop.distance for stop in plan.prepared_stops] == [1] * 6 + [2] * 6 + [3] * 6
    assert plan.curve_requests[0] == plan.run.hidden[0]
    slow = responses(new_tab(dataset="planted", epochs=10_000))
    assert slow.wanted(Lane.IDLE, maps=True) == {} and slow.curve("alpha", {}) is None


def test_the_best_stops_are_those_within_the_seeds_spread():
    values, kind = [0.1, 0.47, 0.5, 0.4], SCORES["hidden_link_map"]
    curve = response_curve(kind, values, [0.16, None, 0.44, None])
    assert (curve["spread"], curve["best"]) == (pytest.approx(0.06 / 2**0.5), [1, 2])
    assert response_curve(kind, [*values, None])["best"] == []
    assert response_curve(SCORES["spread"], values)["best"] == []


def test_the_sentence_is_made_of_the_measured_numbers():
    keys = ["hidden_link_map", "decoder_map", "kl", "spread"]
    changed = [(SDNESettings(nu=3), SDNESettings(nu=30))]
    before = dict(zip(keys, [0.4, 0.9, 0.5, 9], strict=True))
    now = dict(zip(keys, [0.401, 0.85, 0.9, 1], strict=True))
    assert change_sentence(keys, changed, before, now) == (
        "ν 3 → 30: hidden links stayed near 0.40, and decoder MAP fell from 0.900 to 0.850."
    )
    assert change_sentence(keys, changed, before, {}) == ""
    redrawn = [(MapSettings(), MapSettings(projection="umap"))]
    assert change_sentence(keys, redrawn, before, now).startswith("Projection t-SNE → UMAP: ")
    given = [(VectorSettings(vectors="tsne"), VectorSettings(vectors="umap"))]
    assert "tsne → umap: " in change_sentence(keys, given, before, now)


def test_cards_tell_random_weights_the_start_and_training_apart(new_tab):
    tab = new_tab(dataset="planted", graph_size=200)
    shown = tab.settled()
    random, start = (shown.control_scores[name] for name in ("random", "start"))
    assert (
        random["f1"] + 0.1 < start["f1"]
        and start["decoder_map"] + 0.2 < shown.scores["decoder_map"]
    )
    assert list(tab.move(init="random").control_scores) == ["random"]


def test_a_long_run_hides_links_only_on_request(new_tab):
    tab = new_tab(dataset="planted", epochs=10_000)
    for asked, lane in ((False, None), (True, Lane.LONG)):
        tab.edit("display", second_fit=asked)
        run = tab.results(tab.view.run, tab.loaded)
        assert run.lanes()[run.hidden[0]] == lane
