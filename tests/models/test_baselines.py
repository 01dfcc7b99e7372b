import subprocess
import sys
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from scipy.linalg import eigh
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from sdne_core import InputError, Run, load_dataset
from sdne_core.evaluation.classification import score_classification
from sdne_core.graph import as_graph
from sdne_core.models.baselines.cleora import Cleora
from sdne_core.models.baselines.deepwalk import DeepWalk, Walker, window_pairs
from sdne_core.models.baselines.eigenmaps import Eigenmaps
from sdne_core.models.baselines.grarep import GraRep
from sdne_core.models.baselines.line import LINE
from sdne_core.models.baselines.negative_sampling import climb
from sdne_core.models.baselines.neighbours import CommonNeighbours
from sdne_core.models.training import build_model
from sdne_core.settings.methods import METHODS, compared_settings
from sdne_core.settings.sdne import SDNESettings

QUICK = {
    "deepwalk": {"walk_length": 40},
    "cleora": {"rounds": 8},
    "line": {"samples": 500},
    "grarep": {},
    "eigenmaps": {},
    "neighbours": {},
}


@pytest.fixture(params=QUICK)
def model(request):
    settings = METHODS[request.param].settings_type(dimension=8, **QUICK[request.param])
    return build_model(settings, as_graph(nx.path_graph(2)))


@pytest.fixture(scope="module")
def communities():
    graph = as_graph(nx.planted_partition_graph(4, 30, 0.4, 0.02, seed=0))
    return replace(graph, class_column="block")


def test_it_finds_communities_and_reports_its_progress(model, communities):
    steps = list(model.steps(communities))
    assert len(steps) > 1
    assert [step.epoch for step in steps] == sorted({step.epoch for step in steps})
    assert (steps[0].epoch, steps[-1].epoch) == (0, steps[-1].epochs)
    assert (model.embedding_.shape, model.embedding_.dtype) == ((120, 8), np.float32)
    assert model.link_scores([3, 5]).shape == (2, 120)
    assert score_classification(model.embedding_, communities.labels).micro > 0.9


def test_it_takes_sdnes_dimension_unless_told_otherwise(model, communities):
    width = SDNESettings().widths(communities.n_nodes)[-1]
    assert model.set_params(dimension=None).fit_transform(communities).shape == (120, width)
    beside = compared_settings(model.settings.method.name, SDNESettings(layers=(50, 9)))
    assert beside.dimension == 9


def test_a_run_scores_its_own_vectors_and_is_not_fitted_again(model, communities):
    run = Run.of(model.set_params(random_state=None).fit(communities))
    assert run.model.embedding_ is run.embedding
    np.testing.assert_array_equal(run.model.link_scores([0, 1]), model.link_scores([0, 1]))


def test_cleora_is_lazy_averaging_and_whitening(communities):
    before, after = (
        Cleora(rounds=rounds, dimension=6).fit_transform(communities) for rounds in (2, 3)
    )
    walk = normalize(communities.adjacency.toarray(), norm="l1") + np.eye(120)
    expected = PCA(whiten=True).fit_transform(normalize(walk @ before)) * (120 / 119) ** 0.5
    np.testing.assert_allclose(after @ after.T, expected @ expected.T, atol=0.01)


def test_the_same_seed_gives_the_same_result(model, communities):
    assert np.array_equal(model.fit_transform(communities), clone(model).fit_transform(communities))


@pytest.mark.parametrize("dimension", [2, 128])
@pytest.mark.parametrize(
    "graph",
    [
        nx.path_graph(2),
        nx.complete_graph(5),
        nx.star_graph(30),
        nx.Graph([(0, 1), (2, 3), (4, 5)]),
        nx.disjoint_union(nx.empty_graph(2), nx.path_graph(3)),
        nx.Graph([(0, 1, {"weight": 1e-30}), (1, 2, {"weight": 1e30}), (2, 3, {"weight": 1})]),
    ],
    ids=["pair", "clique", "star", "pairs", "isolated", "weights"],
)
def test_tiny_graphs_work(model, graph, dimension):
    embedding = model.set_params(dimension=dimension).fit_transform(graph)
    assert embedding.shape == (len(graph), dimension)
    assert np.isfinite(np.square(embedding).sum())
    assert embedding.any()


def test_isolated_nodes_are_not_taken_for_twins(model):
    graph = nx.disjoint_union(nx.empty_graph(20), nx.karate_club_graph())
    cosines = model.set_params(dimension=64).fit(graph).cosine_scores(range(20))[:, :20]
    assert np.triu(cosines, k=1).max() < 0.7


def test_a_graph_that_cannot_be_fitted_is_refused_before_any_step(model):
    with pytest.raises(InputError, match="no links"):
        next(model.steps(np.zeros((3, 3))))
    large = sp.csr_matrix(([1], ([0], [1])), shape=(130_000, 130_000))
    with pytest.raises(InputError, match="this graph has 130,000"):
        next(model.set_params(dimension=1024).steps(large))


def test_none_loads_torch():
    code = f"""
import sys
from sdne_core import load_dataset
from sdne_core.models.training import build_model
from sdne_core.settings.methods import METHODS
for name in {list(QUICK)}:
    build_model(METHODS[name].settings_type(), load_dataset("karate"))
assert "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_walks_follow_links_by_weight():
    weights = np.array([[0, 1, 3, 0], [1, 0, 0, 0], [3, 0, 0, 2], [0, 0, 2, 0]], float)
    walker = Walker(sp.csr_matrix(weights))
    walks = walker.walks(np.tile(np.arange(4), 10_000), 6, np.random.default_rng(0))
    moves = np.zeros((4, 4))
    np.add.at(moves, (walks[:, :-1], walks[:, 1:]), 1)
    assert not moves[weights == 0].any()
    np.testing.assert_allclose(normalize(moves, "l1"), normalize(weights, "l1"), atol=0.02)
    np.testing.assert_allclose(
        np.bincount(walks.ravel()) / 10_000, walker.expected_visits(6), rtol=0.03
    )


def test_pairs_stay_within_their_walk_and_grow_rarer_with_distance():
    walks = np.arange(40_000).reshape(-1, 8)
    # Without its odd visits, a walk's nodes are 2, 4 and 6 apart.
    centres, others = window_pairs(walks, walks % 2 == 0, 2, np.random.default_rng(0))
    assert (centres // 8 == others // 8).all()
    pairs_per_walk = np.bincount(abs(centres - others)) / len(walks)
    np.testing.assert_allclose(pairs_per_walk, [0, 0, 6, 0, 4 / 2], atol=0.05)


def test_deepwalk_is_as_good_as_a_plain_gensim_run_on_email(shared, monkeypatch):
    monkeypatch.setenv("SDNE_DATA_DIR", str(shared / "datasets"))
    graph = load_dataset("email")
    assert score_classification(DeepWalk().fit_transform(graph), graph.labels).micro > 0.689 - 0.02


def test_a_line_step_follows_the_gradient_of_its_objective():
    vectors, contexts = np.random.default_rng(0).normal(size=(2, 4, 5)).astype(np.float32)
    vector, others, signs = vectors[0].copy(), contexts[1:].copy(), np.array([1, -1, -1])
    right = 1 / (1 + np.exp(-signs * (others @ vector)))
    loss = climb(vectors, contexts, np.int32([0]), np.int32([[1, 2, 3]]), 0.1)
    assert loss == pytest.approx(-np.log(right).sum())
    pushes = 0.1 * signs * (1 - right)
    np.testing.assert_allclose(vectors[0], vector + pushes @ others, atol=1e-6)
    np.testing.assert_allclose(contexts[1:], others + np.outer(pushes, vector), atol=1e-6)


def test_lines_first_half_joins_neighbours_and_its_second_those_who_share_them():
    # Nodes 0 to 4 each link to 5 to 9, and so on: no neighbours share a neighbour.
    graph = nx.disjoint_union_all([nx.complete_bipartite_graph(5, 5)] * 10)
    model = LINE(dimension=32)
    steps = list(model.steps(graph))
    first, second = np.hsplit(model.embedding_, 2)
    assert first[0] @ first[5] > 0.7 > 0.5 > first[0] @ first[15]
    assert second[0] @ second[1] > 0.9 > 0.5 > second[0] @ second[5]
    assert all(steps[-2].losses[order] < steps[1].losses[order] for order in steps[1].losses)


def test_grarep_follows_its_formula():
    graph = as_graph(nx.karate_club_graph())
    chances = normalize(graph.adjacency.toarray().astype(float), "l1")
    for k, part in enumerate(np.hsplit(GraRep(dimension=72, order=3).fit_transform(graph), 3), 1):
        power = np.linalg.matrix_power(chances, k)
        vectors, values, _ = np.linalg.svd(np.log(np.maximum(34 * power / power.sum(axis=0), 1)))
        expected = normalize(vectors[:, :24] * values[:24] ** 0.5)
        np.testing.assert_allclose(part @ part.T, expected @ expected.T, atol=2e-3)


@pytest.mark.parametrize(
    ("graph", "zeros"),
    [
        (nx.les_miserables_graph(), 0),
        (nx.cycle_graph(400), 0),
        (nx.disjoint_union(nx.grid_2d_graph(15, 15), nx.karate_club_graph()), 1),
        (nx.disjoint_union_all([nx.les_miserables_graph(), *[nx.path_graph(2)] * 30]), 3),
    ],
    ids=["weighted", "ring", "two components", "many components"],
)
def test_eigenmaps_solves_the_generalised_problem(graph, zeros):
    weights = as_graph(graph).adjacency.toarray().astype(float)
    degrees = np.diag(weights.sum(axis=1))
    values = eigh(degrees - weights, degrees, eigvals_only=True)
    expected = [0] * zeros + list(values[values > 1e-9][: 12 - zeros])
    model = Eigenmaps(dimension=12)
    assert len(list(model.steps(graph))) < 12
    vectors = model.embedding_ / np.sqrt(np.diag(model.embedding_.T @ degrees @ model.embedding_))
    np.testing.assert_allclose(vectors.T @ degrees @ vectors, np.eye(12), atol=1e-5)
    np.testing.assert_allclose(np.diag(degrees) @ vectors, 0, atol=1e-4)
    np.testing.assert_allclose(
        np.diag(vectors.T @ (degrees - weights) @ vectors), expected, rtol=1e-3, atol=1e-7
    )


def test_common_neighbours_counts_and_its_embedding_matches_them():
    graph = nx.karate_club_graph()
    model = CommonNeighbours(dimension=34).fit(graph)
    counts = [[len(set(graph[one]) & set(graph[other])) for other in graph] for one in graph]
    assert model.link_scores(range(34)).tolist() == counts
    np.testing.assert_allclose(model.embedding_ @ model.embedding_.T, counts, atol=1e-3)
