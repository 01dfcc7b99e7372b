"""Every claim of every lesson, run with that lesson's own graph and settings."""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import spearmanr

from sdne_core import load_dataset, project
from sdne_core.datasets import DATASETS
from sdne_core.evaluation.learning import learning_curves
from sdne_core.evaluation.quick import quick_scores
from sdne_core.models.training import train
from sdne_core.settings.maps import PROJECTIONS
from sdne_core.settings.sdne import SDNESettings
from sdne_ui.learn.lessons import LESSONS


class Outcome:
    def __init__(self, number, projection=None, **changes):
        lesson = LESSONS[number - 1]
        stops = {control.name: control.stops for control in lesson.controls}
        assert all(not stops[name] or value in stops[name] for name, value in changes.items())
        self.graph = load_dataset(lesson.dataset)
        self.model = train(self.graph, replace(lesson.settings, **changes))
        self.projection = projection or lesson.map_settings.projection
        self.scores = quick_scores(self.model, self.graph) | self.model.history_[-1].measures

    @cached_property
    def layout(self):
        return project(self.model.embedding_, self.projection, labels=self.graph.labels)

    def __getitem__(self, name):
        return self.scores[name] if name in self.scores else self.layout.scores()[name]


def along(number, **others):
    """The lesson at each stop of its first slider."""
    control = LESSONS[number - 1].controls[0]
    return [Outcome(number, **{control.name: stop}, **others) for stop in control.stops]


def falls(values):
    return all(later < earlier for earlier, later in pairwise(values))


def test_lessons_work_offline_on_named_graphs_and_start_from_random_weights():
    for lesson in LESSONS:
        assert not DATASETS[lesson.dataset].files and not DATASETS[lesson.dataset].settings_type
        assert not isinstance(lesson.settings, SDNESettings) or lesson.settings.init == "random"


def test_two_kinds_of_nearness():
    def link_length(outcome):
        start, end = (outcome.layout.coords[rows] for rows in outcome.graph.adjacency.nonzero())
        return np.linalg.norm(start - end, axis=1).mean() / outcome.layout.coords.std()

    apart, mixed = Outcome(1), Outcome(1, alpha=3)
    kinds = apart.graph.labels.primary
    assert all(kinds[a] != kinds[b] for a, b in zip(*apart.graph.adjacency.nonzero(), strict=True))
    assert apart["accuracy"] == 1 and mixed["accuracy"] < 0.7
    assert link_length(mixed) < 0.7 * link_length(apart)


def test_what_beta_is_for():
    def strengths(outcome):
        output, links = outcome.model.reconstruct(range(34)), outcome.model.target_.toarray() > 0
        return output[links].mean(), output[~links].mean()

    low, good, high = Outcome(2), Outcome(2, beta=3), Outcome(2, beta=30)
    assert low.graph.adjacency.nnz < 34**2 / 2 and strengths(low)[0] < 0.5
    assert strengths(good)[0] > max(0.75, 2.5 * strengths(good)[1])
    assert strengths(high)[1] > 0.5 and high["decoder_map"] < good["decoder_map"] - 0.1


def test_what_alpha_gives_and_takes():
    outcomes = along(3)
    assert outcomes[0]["decoder_map"] > 0.93
    assert falls(each["spread"] for each in outcomes)
    assert falls(each["decoder_map"] for each in outcomes)
    first, *middle, last = (each["f1"] for each in outcomes)
    assert max(middle) > max(first, last) + 0.02


def test_nu_and_depth():
    shallow, *deeper = (along(4, depth=depth) for depth in (1, 2, 3))
    for outcomes in (shallow, *deeper):
        assert falls(each["decoder_map"] for each in outcomes)
        assert outcomes[-1]["decoder_map"] < 0.7 and outcomes[-1]["f1"] > outcomes[0]["f1"]
    for one, three in zip(shallow, deeper[-1], strict=True):
        assert abs(three["decoder_map"] - one["decoder_map"]) < 0.06
        assert abs(three["f1"] - one["f1"]) < 0.04


@pytest.mark.parametrize("projection", PROJECTIONS)
def test_how_maps_and_kl_mislead(projection):
    flat, *others = outcomes = along(5, projection=projection)
    assert flat["kl"] < min(each["kl"] for each in others)
    assert flat["decoder_map"] < 0.2 and falls(-each["decoder_map"] for each in outcomes)
    assert others[-1]["preservation"] < 2 / 3


def test_inside_the_network():
    false = [sum(each.model.follow(row).counts[2] for row in range(77)) for each in along(7)]
    assert falls(false) and false[0] > 77


def test_overfitting():
    lesson = LESSONS[7]
    curves = [
        learning_curves(
            load_dataset(lesson.dataset), replace(lesson.settings, nu=nu), lambda _: None
        )
        for nu in lesson.controls[0].stops
    ]
    free, *_, charged = hidden = [each["hidden_link_map"] for each in curves]
    assert curves[0]["decoder_map"][200] > 0.995
    assert max(free, key=free.get) < 50 and max(free.values()) - free[200] > 0.1
    assert falls(-each[200] for each in hidden) and max(charged.values()) - charged[200] < 0.05


def test_why_hyperedges_need_a_non_linear_score():
    linear, bent = Outcome(6), Outcome(6, similarity="non-linear")
    assert linear["hyperedge_auc"] < 0.75 and bent["hyperedge_auc"] > 0.95
    graph = linear.graph
    assert linear.model.complete({"word": "owl", "relation": "has part"})["id"].eq("feather").any()
    thirds = np.arange(*graph.offsets[2:])
    rankings = [
        linear.model.row_scores(np.column_stack([np.tile(pair, (len(thirds), 1)), thirds]))
        for pair in graph.hyperedges[[0, 500], :2]
    ]
    assert spearmanr(*rankings).statistic > 0.999
