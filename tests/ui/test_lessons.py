"""Every claim of every lesson, run with that lesson's own graph and settings."""

from dataclasses import replace

import numpy as np
from scipy.stats import spearmanr

from sdne_core import load_dataset, project
from sdne_core.datasets import DATASETS
from sdne_core.evaluation.quick import quick_scores
from sdne_core.models.training import train
from sdne_core.settings.sdne import SDNESettings
from sdne_ui.learn.lessons import LESSONS


class Outcome:
    def __init__(self, number, projection=None, **changes):
        lesson = LESSONS[number - 1]
        stops = {control.name: control.stops for control in lesson.controls}
        assert all(not stops[name] or value in stops[name] for name, value in changes.items())
        self.graph = load_dataset(
            lesson.dataset, **(lesson.generator.values() if lesson.generator else {})
        )
        settings = replace(lesson.settings, **changes)
        self.model = train(self.graph, settings)
        projection = projection or lesson.map_settings.projection
        self.layout = project(self.model.embedding_, projection, labels=self.graph.labels)
        self.scores = (
            quick_scores(self.model, self.graph)
            | self.layout.scores()
            | self.model.history_[-1].measures
        )

    def __getitem__(self, name):
        return self.scores[name]


def test_lessons_work_offline_and_start_from_random_weights():
    for lesson in LESSONS:
        assert not DATASETS[lesson.dataset].files
        assert not isinstance(lesson.settings, SDNESettings) or lesson.settings.init == "random"


def test_two_kinds_of_nearness():
    def link_length(outcome):
        start, end = (outcome.layout.coords[rows] for rows in outcome.graph.adjacency.nonzero())
        return np.linalg.norm(start - end, axis=1).mean() / outcome.layout.coords.std()

    apart, mixed = Outcome(1), Outcome(1, alpha=3)
    kinds = apart.graph.labels.primary
    assert all(kinds[a] != kinds[b] for a, b in zip(*apart.graph.adjacency.nonzero(), strict=True))
    assert apart["accuracy"] == 1 and mixed["accuracy"] < 0.7
    assert link_length(mixed) < 0.6 * link_length(apart)


def test_what_beta_is_for():
    def strengths(outcome):
        output, links = outcome.model.reconstruct(range(34)), outcome.model.target_.toarray() > 0
        return output[links].mean(), output[~links].mean()

    low, good, high = Outcome(2), Outcome(2, beta=3), Outcome(2, beta=30)
    assert low.graph.adjacency.nnz < 34**2 / 2 and strengths(low)[0] < 0.5
    assert strengths(good)[0] > max(0.75, 2.5 * strengths(good)[1])
    assert strengths(high)[1] > 0.5 and high["decoder_map"] < good["decoder_map"] - 0.1


def test_alpha_from_none_to_collapse():
    none, some, much, collapsed = (Outcome(3, alpha=alpha) for alpha in (0, 3, 30, 300))
    assert none["decoder_map"] > 0.98 and much["decoder_map"] < 0.7
    assert much["accuracy"] > 0.9 and some["accuracy"] > none["accuracy"]
    assert none["spread"] > some["spread"] > much["spread"]
    assert "collapsed" in collapsed.model.stop_reason_


def test_nu_and_depth():
    free, charged, deep = Outcome(4), Outcome(4, nu=120), Outcome(4, depth=3)
    assert free["decoder_map"] > 0.8 and charged["decoder_map"] < 0.3 and charged["f1"] > 0.9
    assert charged.model.history_[-1].losses["Lreg"] < free.model.history_[-1].losses["Lreg"] / 10
    assert (
        abs(deep["decoder_map"] - free["decoder_map"]) < 0.06
        and abs(deep["f1"] - free["f1"]) < 0.04
    )


def test_how_maps_and_kl_mislead():
    flat, *middle, full = (Outcome(5, dimension=d) for d in LESSONS[4].controls[0].stops)
    assert flat["accuracy"] < 0.25 and full["accuracy"] < 0.25
    assert flat["kl"] < min(outcome["kl"] for outcome in middle) and full["kl"] > 5 * flat["kl"]
    assert flat["decoder_map"] < 0.1 and full["decoder_map"] > 0.95
    assert full["preservation"] < 0.5 and Outcome(5, "umap", dimension=128)["preservation"] < 0.5


def test_why_hyperedges_need_a_non_linear_score():
    linear, bent = Outcome(6), Outcome(6, similarity="non-linear")
    assert abs(linear["hyperedge_auc"] - 0.5) < 0.05 and bent["hyperedge_auc"] > 0.85
    graph = linear.graph
    thirds = np.arange(*graph.offsets[2:])
    rankings = [
        linear.model.row_scores(np.column_stack([np.tile(pair, (len(thirds), 1)), thirds]))
        for pair in graph.hyperedges[[0, 500], :2]
    ]
    assert spearmanr(*rankings).statistic > 0.999
