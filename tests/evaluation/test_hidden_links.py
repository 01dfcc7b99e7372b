"""The score of hidden links, alone and along the epochs."""

import pytest

from sdne_core import SDNE, load_dataset
from sdne_core.evaluation.learning import learning_curves
from sdne_core.evaluation.quick import HiddenLinks, hidden_link_scores, quick_scores
from sdne_core.evaluation.records import summary_table
from sdne_core.evaluation.suite import evaluate
from sdne_core.settings.evaluation import EvaluationSettings
from sdne_core.settings.sdne import SDNESettings

GRAPH, SETTINGS = load_dataset("lesmis"), SDNESettings(epochs=8)


def test_the_second_run_never_sees_the_links_and_agrees_with_the_evaluation():
    assert HiddenLinks(GRAPH).training.n_edges == round(0.85 * GRAPH.n_edges)
    full = summary_table(evaluate(GRAPH, SETTINGS, EvaluationSettings(tasks="links")))
    assert hidden_link_scores(GRAPH, SETTINGS) == {
        "hidden_link_map": pytest.approx(full["link_map"].item())
    }


def test_each_curve_runs_from_the_starts_score_to_the_cards():
    curves = learning_curves(GRAPH, SETTINGS, lambda step: None)
    for epoch, settings in ((0, SETTINGS.untrained()), (8, SETTINGS)):
        model = SDNE(**settings.values()).fit(GRAPH)
        cards = quick_scores(model, GRAPH) | hidden_link_scores(GRAPH, settings)
        assert {key: curve[epoch] for key, curve in curves.items()} == {
            key: pytest.approx(cards[key]) for key in ("decoder_map", "hidden_link_map")
        }
