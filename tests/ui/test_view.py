"""The view and its address."""

import random
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest

from sdne_core.settings.methods import METHODS
from sdne_core.settings.sdne import PRESETS
from sdne_ui.compare.history import compared_runs
from sdne_ui.learn.lesson import LessonAddress
from sdne_ui.state.choices import DataChoice, pack_rows, unpack_rows
from sdne_ui.state.plans import EvaluationPlan, SweepPlan

AWKWARD = ["Valjean", "a&b=c", "~:", " x ", "红松", "1.0", "True", ""]


def some_action(tab, dice):
    pick = dice.choice

    def slider():
        name = pick(tab.view.run.method.sliders).setting
        tab.change_run("settings", name, pick(tab.view.run.settings.specs()[name].stops[1:4]))

    def keep_training():
        tab.keep_training = not tab.keep_training

    def own_graph():
        tab.take_file("file", "mine.txt", b"a b\nb c\nc a\nc d\nd e\ne a\n")
        tab.choose_graph(tab.visitor.add_graph(tab.view.data, tab.view.reading).graph)

    def pause_and_go_on():
        tab.tracker.command({"do": "seek", "to": dice.randrange(20)})
        tab.settled()
        slider()

    return pick(
        [
            slider,
            slider,
            keep_training,
            own_graph,
            pause_and_go_on,
            lambda: tab.view.run.method.resumes and tab.train_further(),
            lambda: tab.choose_graph(pick(["karate", "davis"])),
            lambda: tab.do(lambda view: view.with_method(METHODS[pick(["sdne", "cleora"])])),
            lambda: tab.do(lambda view: view.with_settings(PRESETS[pick(["default", "links"])])),
            lambda: tab.do(lambda view: view.comparing(*compared_runs(view), view.run)),
            lambda: tab.change_run("settings", "random_state", pick([0, 1, "x"])),
            lambda: tab.change_run("map_settings", "projection", pick(["pca", "tsne"])),
            lambda: tab.edit("selection", node=pick(AWKWARD), search=pick(AWKWARD)),
            lambda: tab.edit("selection", region=pack_rows(dice.sample(range(30), 5))),
            lambda: tab.edit("display", colour=pick(AWKWARD), links=pick([True, False])),
            lambda: tab.edit("sweep", across="nu", seeds=pick([1, 3]), task=pick([None, "links"])),
            lambda: tab.edit("evaluation", methods=pick([(), ("line", "sdne")])),
            lambda: tab.edit("reading", weight=pick([None, "none"])),
        ]
    )


def screen(tab):
    tab.tracker.command({"do": "play"})
    shown = tab.settled()
    figures = (shown.scores, shown.previous_scores, shown.control_scores, shown.stop_reason)
    curves = [[step.losses for step in steps] for steps in (shown.steps, shown.previous_steps)]
    return tab.view, shown.coords.tolist(), figures, curves, shown.note


@pytest.mark.parametrize("seed", range(8))
def test_any_actions_show_what_a_fresh_visit_to_their_address_shows(new_tab, seed):
    tab, dice = new_tab(dataset="karate", epochs=6), random.Random(seed)
    for _ in range(15):
        tab.settled()
        some_action(tab, dice)()
        address = urlencode(tab.address.write(tab.view))
        fresh = new_tab(**dict(parse_qsl(address, keep_blank_values=True)))
        assert (fresh.view, fresh.problems) == (tab.view, []), address
    assert screen(fresh) == screen(tab)


def test_nonsense_is_left_out_and_named(new_tab):
    tab = new_tab(dataset="KARATE", alpha="x", beta=3, method="dhne", run1="dataset:nowhere")
    assert (tab.view.run.graph, tab.view.run.settings.changed_text()) == ("karate", {"beta": "3"})
    assert len(tab.problems) == 3


def test_another_method_and_back_keeps_the_settings_and_shares_the_dimension(new_tab):
    tab = new_tab(dataset="karate", alpha=10, dimension=6)
    first = tab.view.run
    tab.do(lambda view: view.with_method(METHODS["cleora"]))
    assert tab.view.run.settings.dimension == 6
    tab.do(lambda view: view.with_method(METHODS["sdne"]))
    assert tab.view.run == first


@pytest.mark.parametrize("count", [0, 3, 40_000])
def test_a_set_of_nodes_of_any_size_fits_an_address(count):
    rows = np.sort(np.random.default_rng(0).permutation(100_000)[:count])
    text = pack_rows(rows)
    assert len(text) <= 1500
    np.testing.assert_array_equal(unpack_rows(text, 100_000), rows)
    assert not len(unpack_rows("no such set", 100))


def test_a_lesson_link_moves_only_its_controls(new_tab):
    tab = new_tab()
    tab.visit(LessonAddress.of(tab), {"lesson": "5", "dimension": "auto", "dataset": "karate"})
    assert (tab.view.run.graph, tab.view.run.settings.dimension) == ("airports", None)
    assert tab.address.write(tab.view) == {"lesson": "5", "dimension": "auto", "projection": "tsne"}


def test_a_sweep_always_has_explores_settings_and_a_press_holds_for_one_plan(new_tab):
    tab = new_tab(dataset="karate", epochs=10_000)
    plan = SweepPlan(tab.view, tab.draw.train.load, tab.loaded)
    tab.edit("sweep", started=plan.key)
    assert not plan.running and replace(plan, view=tab.view).running
    tab.change_run("settings", "nu", 30)
    plan = replace(plan, view=tab.view)
    assert not plan.running and {cell.settings.nu for cell in plan.requests} == {30}


def test_every_evaluated_method_has_one_dimension_and_the_view_keeps_its_settings(new_tab):
    tab = new_tab(dataset="karate", alpha=5, layers="20,6", evaluate_methods="sdne,untrained,line")
    plan = EvaluationPlan(tab.view, tab.draw.train.load, tab.loaded)
    assert {parts[0].model.fixed_dimension for parts in plan.requests.values()} == {6}
    assert plan.settings_of("sdne") == tab.view.run.settings
    assert new_tab().view.data == DataChoice()
