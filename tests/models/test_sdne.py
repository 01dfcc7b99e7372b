"""SDNE as its users meet it."""

import tracemalloc
from itertools import islice

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
import torch
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.spatial import procrustes
from sklearn.base import clone
from torch.utils._python_dispatch import TorchDispatchMode

from sdne_core import SDNE, InputError, Run, load_dataset, project
from sdne_core.evaluation.links import hide_links, score_links
from sdne_core.evaluation.quick import quick_scores
from sdne_core.numerics.vectors import normalise
from sdne_core.projection.scores import map_neighbours, shared_neighbours
from sdne_core.settings.sdne import SLIDERS, SDNESettings


@pytest.fixture(scope="module")
def planted():
    return load_dataset("planted", size=600, mixing=0.3)


def scores(graph, **settings):
    return quick_scores(SDNE(**settings).fit(graph), graph)


def test_takes_graphs_matrices_and_networkx_alike():
    graph = load_dataset("lesmis")
    expected = SDNE().fit_transform(graph)
    for source in (graph.adjacency, graph.adjacency.toarray(), nx.les_miserables_graph()):
        np.testing.assert_array_equal(SDNE().fit_transform(source), expected)
    np.testing.assert_allclose(
        SDNE(epochs=2).fit_transform(graph.adjacency * 1024.0),
        SDNE(epochs=2).fit_transform(graph),
        atol=1e-5,
    )
    assert expected.shape[1] < graph.n_nodes / 3


@given(
    st.integers(2, 12),
    st.floats(0.1, 1),
    st.sampled_from(["diffusion", "random", "dbn"]),
    st.sampled_from([None, (3,), (20, 5)]),
    st.booleans(),
)
def test_any_tiny_graph_trains(n, density, init, layers, self_loops):
    graph = nx.gnp_random_graph(n, density, seed=n)
    graph.add_edge(0, 1)
    model = SDNE(init=init, layers=layers, self_loops=self_loops, epochs=5).fit(graph)
    assert np.isfinite(model.embedding_).all() and np.isfinite(model.link_scores(range(n))).all()
    assert np.isfinite(project(model.embedding_).coords).all()


SHAPES = {
    "complete": lambda n: 1 - np.eye(n),
    "bipartite": lambda n: np.add.outer(np.arange(n), np.arange(n)) % 2,
    "star": lambda n: nx.star_graph(n - 1),
    "ring": lambda n: nx.cycle_graph(n + 1),
    "path": nx.path_graph,
    "matching": lambda n: sp.block_diag([np.ones((2, 2))] * (n // 2)),
    "one link": lambda n: sp.csr_matrix(([1], ([0], [1])), (n, n)),
    "disjoint cliques": lambda n: sp.block_diag([np.ones((n // 3 + 2,) * 2)] * 3),
    "a clique and isolated nodes": lambda n: sp.block_diag([np.ones((n, n)), np.zeros((9, 9))]),
}


@pytest.mark.parametrize("shape", SHAPES)
@settings(max_examples=4)
@given(n=st.integers(2, 130), seed=st.integers(0, 99))
@example(n=100, seed=0)
@example(n=600, seed=0)
def test_regular_and_degenerate_shapes_train_at_the_defaults(shape, n, seed):
    model = SDNE(random_state=seed).fit(SHAPES[shape](n))
    assert np.isfinite(model.embedding_).all() and np.isfinite(model.link_scores([0, 1])).all()
    assert np.isfinite(project(model.embedding_, "pca").coords).all()
    assert "diverged" not in (model.stop_reason_ or "")


@pytest.mark.parametrize(
    "source, cause",
    [
        (np.zeros((4, 4)), "no links"),
        (np.ones((3, 4)), "square"),
        (-np.ones((3, 3)), "negative"),
        (np.full((3, 3), np.nan), "finite"),
        ("edges.csv", "read_graph"),
    ],
)
def test_unusable_graphs_are_named(source, cause):
    with pytest.raises(InputError, match=cause):
        SDNE().fit(source)


@pytest.mark.parametrize(
    "bad",
    [
        {"alpha": -1},
        {"beta": 0.5},
        {"nu": np.nan},
        {"layers": (5, 0)},
        {"epochs": 1.5},
        {"init": "x"},
    ],
)
def test_bad_settings_are_named(planted, bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        SDNE(**bad).fit(planted)


def test_no_square_array_on_a_large_graph():
    graph, largest = load_dataset("planted", size=20_000), [0]

    class Watch(TorchDispatchMode):
        def __torch_dispatch__(self, function, types, args=(), kwargs=None):
            result = function(*args, **(kwargs or {}))
            if isinstance(result, torch.Tensor) and result.layout == torch.strided:
                largest[0] = max(largest[0], result.numel())
            return result

    tracemalloc.start()
    with Watch():
        SDNE(epochs=1, dimension=16).fit(graph)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 20_000 * 16 <= largest[0] < 20_000**2 / 100
    assert peak < 20_000**2 / 2


def test_a_change_during_training_is_recorded_and_reproducible(planted):
    model = SDNE(epochs=12)
    list(islice((step for step in model.steps(planted) if step.phase == "training"), 6))
    later = list(model.resume(alpha=20, epochs=15))
    assert [step.epoch for step in later] == list(range(6, 16))
    assert {step.weights["L1st"] for step in later} == {20}
    again = SDNE(**model.get_params()).fit(planted)
    np.testing.assert_array_equal(again.embedding_, model.embedding_)
    assert [step.losses for step in again.history_] == [step.losses for step in model.history_]
    assert SDNESettings(**model.settings.changed_text()) == model.settings
    with pytest.raises(InputError, match="layers cannot change"):
        model.resume(layers=(3,))


@pytest.mark.parametrize(
    "settings, advice",
    [
        ({"learning_rate": 500}, "diverged. Lower the learning rate"),
        (
            {"learning_rate": 1000, "optimiser": "sgd", "nu": 1e4},
            "diverged. Lower the learning rate",
        ),
        ({"alpha": 1e5}, "collapsed towards a point. Lower α"),
        ({"nu": 1e5}, "collapsed towards a point. Lower ν"),
        ({"alpha": 50, "nu": 2000}, "collapsed towards a point. Lower ν"),
    ],
)
def test_trouble_ends_on_the_last_good_state(planted, settings, advice):
    model = SDNE(**settings)
    for _ in model.steps(planted):
        last_good = model.embedding_.copy()
    assert advice in model.stop_reason_
    assert model.history_[-1].epoch == model.epoch_ < model.epochs
    np.testing.assert_array_equal(model.embedding_, last_good)
    assert np.isfinite(last_good).all() and last_good.std() > 0


@pytest.mark.parametrize(
    "fault, remedy, mended",
    [
        ({"nu": 400}, "Lower ν", {"nu": 3}),
        ({"alpha": 1e5}, "Lower α", {"alpha": 1}),
        ({"beta": 1, "nu": 10}, "Raise β", {"beta": 8}),
    ],
)
def test_the_remedy_for_a_collapse_works_from_the_last_good_epoch(fault, remedy, mended):
    graph = load_dataset("lesmis")
    model = SDNE(**fault).fit(graph)
    assert remedy in model.stop_reason_
    last_good = model.history_[-1]
    unmended = Run.of(model).model
    assert not list(unmended.resume()) and remedy in unmended.stop_reason_

    steps = list(model.resume(**mended))
    assert model.stop_reason_ is None and steps[0].epoch == last_good.epoch + 1
    assert steps[-1].total < 0.8 * steps[0].total
    np.testing.assert_array_equal(clone(model).fit_transform(graph), model.embedding_)


@pytest.mark.parametrize(
    "settings",
    [
        {"init": "random"},
        {"init": "dbn"},
        {"activation": "sigmoid"},
        {"activation": "relu"},
        {"optimiser": "sgd"},
        {"batch_size": 200},
        {"self_loops": True},
        {"self_weight": 0},
        {"hops": 1, "whitening": 1},
        {"hops": 128, "whitening": 0},
        {"normalise_rows": False},
    ],
)
def test_every_option_trains(planted, settings):
    result = scores(planted, **settings)
    assert result["decoder_map"] > 0.75 and result["f1"] > 0.9


def test_the_paper_preset_pretrains_and_then_trains(planted):
    model = SDNE.preset("paper").fit(planted)
    for phase in ("RBM 1", "RBM 2"):
        errors = [step.losses["RBM error"] for step in model.history_ if step.phase == phase]
        assert errors[-1] < 0.97 * errors[0]
    before = quick_scores(SDNE.preset("paper", epochs=0).fit(planted), planted)
    assert quick_scores(model, planted)["decoder_map"] > max(before["decoder_map"] + 0.2, 0.95)


@pytest.mark.parametrize(
    "settings", [{}, {"activation": "sigmoid"}, {"activation": "relu"}, {"init": "dbn"}]
)
def test_deep_stacks_are_no_worse(planted, settings):
    shallow = scores(planted, **settings)
    for depth in (2, 4):
        deep = scores(planted, depth=depth, **settings)
        assert (
            deep["decoder_map"] > shallow["decoder_map"] - 0.03
            and deep["f1"] > shallow["f1"] - 0.02
        )


def test_link_scores_are_symmetric_and_find_hidden_links():
    training, hidden = hide_links(load_dataset("digits"), 0.15, 0)
    model = SDNE.preset("links").fit(training)
    block = model.link_scores(range(50))[:, :50]
    np.testing.assert_allclose(block, block.T, atol=1e-3)
    assert score_links(model.link_scores, training, hidden).auc > 0.97


@pytest.mark.parametrize("self_loops", [False, True])
def test_new_nodes_land_in_their_community(planted, self_loops):
    old, new = np.arange(600)[np.arange(600) % 10 > 0], np.arange(0, 600, 10)
    model = SDNE(self_loops=self_loops).fit(planted.subgraph(old))
    vectors = model.transform(planted.adjacency[new][:, old])
    nearest = (vectors @ normalise(model.embedding_).T).argmax(axis=1)
    classes = planted.labels.primary
    assert (classes[old][nearest] == classes[new]).mean() > 0.8
    assert np.isfinite(model.transform(sp.csr_matrix((1, len(old))))).all()
    with pytest.raises(InputError, match="shape"):
        model.transform(sp.csr_matrix((1, 5)))


def test_without_itself_in_the_input_a_node_is_transformed_to_its_embedding(planted):
    model = SDNE(epochs=5, self_weight=0).fit(planted)
    np.testing.assert_allclose(
        model.transform(planted.adjacency[:9]), model.embedding_[:9], atol=1e-5
    )


class TestTheSlidersMatter:
    """On the opening graph, at default settings."""

    graph = load_dataset("digits")

    def run(self, **settings):
        model = SDNE(**settings).fit(self.graph)
        return quick_scores(model, self.graph), project(model.embedding_).coords

    @pytest.mark.parametrize("slider", SLIDERS)
    def test_each_moves_a_score_and_the_map(self, slider):
        stops = SDNESettings.specs()[slider].stops
        (low, low_map), (high, high_map) = (self.run(**{slider: stops[end]}) for end in (0, -1))
        assert abs(low["decoder_map"] - high["decoder_map"]) >= 0.1
        assert shared_neighbours(map_neighbours(low_map), map_neighbours(high_map)).mean() < 0.65
        assert procrustes(low_map, high_map)[2] > 0.02

    def test_training_beats_epoch_zero(self):
        assert scores(self.graph)["decoder_map"] > scores(self.graph, epochs=0)["decoder_map"] + 0.5


def test_light_links_count_beside_one_heavy_link():
    graph = load_dataset("planted", size=400)
    adjacency = graph.adjacency.tolil()
    first, second = 0, adjacency.rows[0][0]
    adjacency[first, second] = adjacency[second, first] = 1e4
    assert quick_scores(SDNE().fit(adjacency), graph)["decoder_map"] > 0.85


def test_communities_that_only_the_weights_show_are_found():
    groups = np.arange(90) % 3
    noise = np.random.default_rng(0).uniform(0.5, 1.5, (90, 90))
    embedding = SDNE().fit_transform(noise * np.where(groups[:, None] == groups, 5, 1))
    assert (groups[project(embedding).neighbours] == groups[:, None]).mean() > 0.95
