from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError

from sdne_core import DHNE, Hypergraph, InputError, load_dataset
from sdne_core.models.dhne.objective import Objective
from sdne_core.models.expansions import clique_expansion, star_expansion

DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]
MEALS = pd.DataFrame(
    [("ann", "tea", 1), ("bob", "tea", 2), ("ann", "soup", 1), ("cy", "soup", 3)],
    columns=["who", "what", "when"],
)


@pytest.fixture(scope="module")
def planted():
    return load_dataset("planted-triples", size=40)


@pytest.fixture(scope="module")
def meals():
    return DHNE(epochs=10, hiding=0).fit(MEALS)


def dense_losses(graph, weights, tuples, truth, hidden, linear):
    """The paper's formulas, with dense matrices and one autoencoder per type."""
    n = graph.n_nodes

    def adjacency(hyperedges):
        incidence = torch.zeros(n, len(hyperedges), dtype=torch.float64)
        incidence[hyperedges.T, np.arange(len(hyperedges))] = 1
        return incidence @ incidence.T - incidence.sum(1).diag()

    full = adjacency(graph.hyperedges)
    inputs = (full - adjacency(hidden)).log1p()
    inputs = inputs / inputs.sum(1, keepdim=True).clamp(min=1e-12)
    vectors, second, used = [], 0, 0
    for t, (start, end) in enumerate(pairwise(graph.offsets)):
        others = np.r_[:start, end:n]
        own = slice(used, used := used + len(others))
        x = inputs[start:end][:, others] @ weights["encoder"][own] + weights["encoder_bias"][t]
        vectors.append(x.tanh())
        output = (vectors[t] @ weights["decoder"][own].T + weights["decoder_bias"][own]).sigmoid()
        target = full[start:end][:, others]
        target = target / target.amax(0).clamp(min=1)
        second = second + (target.sign() * (target - output)).square().sum()
    members = torch.cat(vectors)[tuples]
    joint = torch.einsum("mkd,kdw->mw", members, weights["joint"]) + weights["joint_bias"]
    joint = joint if linear else joint.relu()
    score = (joint @ weights["output"] + weights["output_bias"]).sigmoid()
    first = -(truth * score.log() + (1 - truth) * (1 - score).log()).mean()
    return first, second / full.count_nonzero(), score


@pytest.mark.parametrize("device", DEVICES)
@given(
    k=st.integers(2, 5),
    linear=st.booleans(),
    alpha=st.sampled_from([None, 0.0, 0.3, 20.0]),
    n_hidden=st.integers(0, 5),
    seed=st.integers(0, 99),
)
def test_losses_and_gradients_match_the_formulas(device, k, linear, alpha, n_hidden, seed):
    random = np.random.default_rng(seed)
    graph = Hypergraph.from_table(random.integers(6, size=(25, k)), held_out=[[9] * k])
    objective = Objective(graph, 3, linear, torch.device(device))
    for weight in objective.weights.values():
        weight.copy_(torch.as_tensor(random.normal(0, 0.3, weight.shape)))
    false = random.integers(graph.offsets[:-1], graph.offsets[1:], (12, k))
    tuples, hidden = np.concatenate([graph.hyperedges[:8], false]), graph.hyperedges[:n_hidden]
    losses, gradients = objective.evaluate(tuples, 8, objective.entries(hidden), alpha)

    weights = {name: w.cpu().double().requires_grad_() for name, w in objective.weights.items()}
    truth = (torch.arange(20) < 8).double()
    first, second, score = dense_losses(graph, weights, tuples, truth, hidden, linear)
    (first if alpha is None else first + alpha * second).backward()
    expected = {"L1": first.item()} | ({} if alpha is None else {"L2": second.item()})
    assert losses == pytest.approx(expected, rel=1e-4)
    assert gradients.keys() == {name for name, w in weights.items() if w.grad is not None}
    for name, gradient in gradients.items():
        np.testing.assert_allclose(gradient.cpu(), weights[name].grad, rtol=1e-3, atol=2e-6)
    if not n_hidden:
        logits = objective.logits(objective.embed()[tuples])
        np.testing.assert_allclose(logits.sigmoid().cpu(), score.detach(), atol=1e-5)


@pytest.mark.parametrize("device", DEVICES)
def test_training_lowers_both_losses_and_raises_the_held_out_auc(planted, device):
    model = DHNE(device=device).fit(planted)
    start, end = model.history_[0], model.history_[-1]
    assert [step.epoch for step in model.history_] == list(range(61))
    assert end.weights == {"L1": 1, "L2": model.alpha}
    assert end.losses["L1"] < 0.6 * start.losses["L1"] and end.losses["L2"] < start.losses["L2"] / 2
    assert end.measures["held-out AUC"] > max(0.9, start.measures["held-out AUC"] + 0.1)
    embedding = model.embedding_
    assert embedding.shape == (planted.n_nodes, 32) and embedding.dtype == np.float32
    assert end.measures["spread"] == pytest.approx(embedding.var(axis=0).sum() ** 0.5, rel=1e-4)


@pytest.mark.parametrize("device", DEVICES)
def test_resuming_and_restoring_are_exact(planted, device):
    whole = DHNE(epochs=6, device=device).fit(planted)
    paused = DHNE(epochs=4, device=device)
    list(islice(paused.steps(planted), 3))
    state = {name: array.copy() for name, array in paused.state().items()}
    restored = DHNE(device=device).restore(planted, state, paused.history_)
    for model in (paused, restored):
        list(model.resume(epochs=6))
        np.testing.assert_array_equal(model.embedding_, whole.embedding_)
        assert model.history_[-1] == whole.history_[-1]
    assert not np.allclose(DHNE(epochs=6, random_state=1).fit_transform(planted), whole.embedding_)
    with pytest.raises(InputError, match="Only epochs"):
        whole.resume(dimension=4)


def test_held_out_hyperedges_never_steer_training(planted):
    watched, blind = (DHNE(epochs=4).fit(g) for g in (planted, replace(planted, held_out=None)))
    np.testing.assert_array_equal(watched.embedding_, blind.embedding_)
    assert blind.history_[-1].measures.keys() == {"spread"}


@pytest.mark.parametrize(
    "table",
    [[["a", "b"]], list(np.ndindex(2, 2, 2)), [[1, 1, 1]] * 9, np.arange(60).reshape(4, 15)],
    ids=["one pair", "complete", "one repeated", "fifteen types"],
)
@pytest.mark.parametrize("settings", [{}, {"dimension": 1, "learning_rate": 1, "hiding": 1}])
def test_tiny_and_dense_inputs_train(table, settings):
    model = DHNE(epochs=5, **settings).fit(table)
    assert model.stop_reason_ is None and np.isfinite(model.embedding_).all()
    assert np.isfinite(model.hyperedge_scores(table)).all()


def test_ids_rows_and_column_names_give_the_same_scores(meals):
    scores = meals.row_scores(meals.graph_.hyperedges)
    assert scores.min() > meals.hyperedge_scores(("cy", "tea", 1))[0]
    for table in (MEALS, MEALS.to_numpy(), MEALS.iloc[:, ::-1], MEALS.astype({"when": float})):
        np.testing.assert_array_equal(meals.hyperedge_scores(table), scores)
    assert meals.hyperedge_scores([]).shape == (0,)


def test_an_unseen_id_is_a_node_with_no_links():
    graph = Hypergraph.from_table(MEALS, held_out=[("dee", "tea", 1)])
    model = DHNE(epochs=5).fit(graph)
    unlinked, unseen, seen = model.hyperedge_scores([(w, "tea", 1) for w in ("dee", "?", "ann")])
    assert unlinked == pytest.approx(unseen, abs=1e-6) and abs(seen - unseen) > 1e-3
    empty = model.transform(np.zeros((1, graph.n_nodes)), "who")
    np.testing.assert_allclose(empty[0], model.embedding_[graph.node_ids.index("dee")], atol=1e-6)


def test_an_old_nodes_links_give_its_vector(meals):
    links = meals.graph_.adjacency
    np.testing.assert_allclose(meals.transform(links[::-1]), meals.embedding_[::-1], atol=1e-6)


def test_completion_ranks_one_type_and_marks_what_is_known():
    graph = load_dataset("word-triples")
    model = DHNE().fit(graph)
    table = model.complete({"word": "owl", "relation": "is a"})
    assert len(table) == np.diff(graph.offsets)[2] and table["score"].is_monotonic_decreasing
    assert set(table["id"][table["known"]]) == {"bird of prey", "chordate", "vertebrate"}
    assert list(table["id"][table["held_out"]]) == ["bird"]
    assert "bird" in set(table["name"][:8])
    direct = model.hyperedge_scores([("owl", "is a", target) for target in table["id"]])
    np.testing.assert_allclose(table["score"], direct, atol=1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.hyperedge_scores([("ann", "tea")]), "needs 3 ids"),
        (lambda m: m.hyperedge_scores([("ann", None, 1)]), "empty cell"),
        (lambda m: m.row_scores([[0, 0, 0]]), "within its column's type"),
        (lambda m: m.complete({"who": "ann"}), "all but one"),
        (lambda m: m.complete({"who": "anne", "what": "tea"}), "No who has the id 'anne'"),
        (lambda m: m.complete({"who": "ann", "where": "tea"}), "Types: who, what, when"),
        (lambda m: m.transform(np.ones((1, 3))), "8 columns"),
        (lambda m: m.transform(-np.eye(8)), "matrix of counts"),
        (lambda m: m.transform(np.ones((1, 8))), "its own type"),
        (lambda m: m.transform(np.eye(8)), "Give node_type"),
        (lambda _: DHNE().fit("triples.csv"), "read_hypergraph"),
        (lambda _: DHNE().fit(load_dataset("karate")), "Use SDNE"),
        (lambda _: DHNE().fit(np.zeros((6, 3000), int)), "fewer columns"),
        (lambda _: DHNE(dimension=512).fit(np.arange(2500).reshape(25, 100)), "Lower the dim"),
    ],
)
def test_unusable_input_is_explained(meals, call, message):
    with pytest.raises(InputError, match=message):
        call(meals)


def test_scoring_needs_a_fit():
    with pytest.raises(NotFittedError):
        DHNE().hyperedge_scores(MEALS)


def test_expansions_follow_the_incidence_matrix():
    graph = Hypergraph.from_table([(1, 1, 1), (1, 2, 2), (1, 1, 1)])
    star, clique = star_expansion(graph), clique_expansion(graph)
    assert star.node_ids == ["0:1", "1:1", "1:2", "2:1", "2:2", "#1", "#2"]
    assert star.adjacency[5:].toarray().tolist() == [[2, 2, 0, 2, 0, 0, 0], [1, 0, 1, 0, 1, 0, 0]]
    assert star.n_edges == 6 and (star.adjacency != star.adjacency.T).nnz == 0
    assert clique.adjacency[0].toarray().tolist() == [[0, 2, 1, 2, 1]] and clique.n_edges == 6
    assert clique_expansion(Hypergraph.from_table(MEALS)).node_ids[0] == "ann"
