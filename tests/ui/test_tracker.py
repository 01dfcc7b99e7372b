"""What is on show describes one run at one step."""

import numpy as np
import pytest

from sdne_core import SDNE, load_dataset, project


def test_the_map_lies_as_the_library_draws_it_whatever_came_before(new_tab):
    tab, graph = new_tab(dataset="lesmis"), load_dataset("lesmis")
    for alpha in (50, 0, 2):
        shown = tab.move(alpha=alpha)
    expected = project(SDNE(alpha=2).fit_transform(graph), graph=graph)
    np.testing.assert_array_equal(shown.coords, expected.coords)


def test_a_paused_step_has_none_of_the_finished_runs_figures(new_tab):
    tab = new_tab(dataset="karate")
    finished = tab.move(alpha=2)
    tab.tracker.command({"do": "seek", "to": len(finished.steps) - 5})
    paused = tab.settled()
    assert paused.scores == paused.steps[-1].measures != finished.steps[-1].measures
    assert (paused.layout, paused.previous_scores, paused.at_end) == (None, {}, False)


def test_a_step_with_no_map_of_its_own_says_whose_is_on_show(new_tab):
    tab = new_tab(dataset="karate")
    before = tab.settled()
    tab.tracker.start_paused = True
    shown = tab.move(init="dbn")
    assert shown.coords is before.coords and "previous run's map" in shown.note
    assert "RBM 1" in shown.status and "PCA" not in shown.status


def test_the_arrow_is_from_the_last_setting_wherever_the_playhead_was(new_tab):
    tab = new_tab(dataset="lesmis")
    tab.settled()
    at_ten = tab.move(alpha=10)
    tab.tracker.command({"do": "seek", "to": 15})
    tab.settled()
    assert tab.move(alpha=2).previous_scores == at_ten.scores


def test_keep_training_takes_a_lowered_nu_after_a_collapse(new_tab):
    tab = new_tab(dataset="lesmis", nu=400)
    assert "Lower ν" in tab.settled().stop_reason
    tab.keep_training = True
    shown = tab.move(nu=3)
    assert shown.stop_reason is None and shown.scores["decoder_map"] > 0.8


@pytest.mark.parametrize("dataset", ["karate", "planted-triples"])
def test_train_further_goes_on_from_the_last_epoch(new_tab, dataset):
    tab = new_tab(dataset=dataset, epochs=3)
    first = tab.settled().steps
    tab.train_further()
    steps = tab.settled().steps
    assert steps[: len(first)] == first and steps[-1].epoch > 3
