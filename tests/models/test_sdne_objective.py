"""SDNE's loss terms and gradients against a dense transcription of the paper's formulas."""

import numpy as np
import pytest
import scipy.sparse as sp
import torch

from sdne_core import SDNE, Run
from sdne_core.models import dense, optimiser, sparse
from sdne_core.models.decoding import OutputLayer
from sdne_core.models.sdne import objective, thinning

CPU = torch.device("cpu")
DEVICES = ["cpu", *["cuda"] * torch.cuda.is_available()]
UNITS = {"tanh": torch.tanh, "sigmoid": torch.sigmoid, "relu": torch.relu}


def awkward_graph(n=40):
    """Weighted, with two components and two isolated nodes."""
    parts = [sp.random(size, size, 0.2, rng=size) for size in (n - 14, 12)]
    upper = sp.triu(sp.block_diag([*parts, sp.csr_matrix((2, 2))]), 1) * 7
    return (upper + upper.T).tocsr()


def dense_terms(adjacency, weights, settings, beta, arcs=None, features=None):
    raw = torch.tensor(adjacency.toarray() / adjacency.max())
    root = np.log(0.6) / np.log(np.median(raw[raw > 0]))
    links = decoded = raw**root
    if arcs is not None:
        decoded = torch.tensor(arcs.toarray() / adjacency.max()) ** root
    identity = torch.eye(len(links)) * settings["self_loops"]
    own = settings["self_weight"] or settings["self_loops"]
    target, rows = decoded + identity, raw + torch.eye(len(links)) * own
    if settings["normalise_rows"]:
        degrees = (links > 0).sum(1)
        loops = torch.where(degrees > 0, raw.sum(1) / degrees.clamp(min=1), 1)
        rows = torch.nn.functional.normalize(raw + torch.diag(loops) * own)
    unit = UNITS[settings["activation"]]
    centre = 0.5 * (settings["activation"] == "sigmoid")
    depth = len(settings["layers"])
    sums = rows @ weights["matrix0"]
    if features is not None:
        own_part = features.values.double() @ weights["matrix_features"]
        sums = (1 - features.share) * sums + features.share * own_part
    outputs = [unit(sums - sums.mean(0) + weights["bias0"])]
    for layer in range(1, 2 * depth - 1):
        sums = (outputs[-1] - centre) @ weights[f"matrix{layer}"]
        outputs.append(unit(sums + weights[f"bias{layer}"]))
    last, y = 2 * depth - 1, outputs[depth - 1]
    decoded = torch.sigmoid(
        (outputs[-1] - centre) @ weights[f"matrix{last}"].T + weights[f"bias{last}"]
    )
    terms = {
        "L2nd": (((decoded - target) * torch.where(target > 0, beta, 1)) ** 2).sum(),
        "L1st": (links * ((y[:, None] - y[None]) ** 2).sum(2)).sum(),
        "Lreg": sum((w**2).sum() for name, w in weights.items() if "matrix" in name) / 2,
    }
    return terms, y, decoded


def weights_of(model):
    return {
        name.removeprefix("weight."): torch.tensor(array, dtype=torch.float64, requires_grad=True)
        for name, array in model.state().items()
        if name.startswith("weight.")
    }


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("alpha, nu", [(0, 0), (3, 0), (0, 2), (0.5, 0.7)])
@pytest.mark.parametrize(
    "layers, activation, own, normalise_rows",
    [
        ((6,), "tanh", "self_loops", True),
        ((9, 4), "sigmoid", None, False),
        ((10, 7, 3), "relu", "self_loops", False),
        ((5, 8), "tanh", None, True),
        ((6,), "tanh", "self_weight", True),
        ((4,), "tanh", "self_weight", False),
    ],
)
def test_terms_and_gradients(layers, activation, own, normalise_rows, alpha, nu, device):
    adjacency = awkward_graph()
    settings = {
        "layers": layers,
        "activation": activation,
        "self_loops": own == "self_loops",
        "self_weight": 2.5 * (own == "self_weight"),
        "normalise_rows": normalise_rows,
    }
    model = SDNE(alpha=alpha, beta=4, nu=nu, epochs=4, device=device, **settings).fit(adjacency)
    weights = weights_of(model)
    check_against(model, weights, *dense_terms(adjacency, weights, settings, beta=4))


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("share, layers", [(0, (6,)), (0.6, (6,)), (0.9, (9, 4))])
def test_terms_and_gradients_with_features_and_direction(share, layers, directed):
    random = np.random.default_rng(0)
    arcs = (
        awkward_graph()
        .multiply(random.uniform(0.5, 1, (40, 40)) * (random.random((40, 40)) < 0.7))
        .tocsr()
    )
    arcs.eliminate_zeros()
    model = SDNE(
        beta=4, epochs=4, layers=layers, self_weight=2, feature_share=share, directed=directed
    )
    model.fit(arcs, features=random.normal(size=(40, 5)))
    weights, features = weights_of(model), model._network.features
    assert ("matrix_features" in weights) == (share > 0)
    given = {"arcs": arcs if directed else None, "features": features}
    dense = dense_terms(arcs.maximum(arcs.T), weights, model.get_params(), 4, **given)
    check_against(model, weights, *dense)


def check_against(model, weights, terms, embedding, decoded):
    alpha, nu = model.alpha, model.nu
    step = model.history_[-1]
    assert step.losses == pytest.approx({k: v.item() for k, v in terms.items()}, rel=1e-4)
    np.testing.assert_allclose(model.embedding_, embedding.detach(), atol=1e-5)
    np.testing.assert_allclose(model.reconstruct(range(40)), decoded.detach(), atol=1e-5)

    total = terms["L2nd"] + alpha * terms["L1st"] + nu * terms["Lreg"]
    assert step.total == pytest.approx(total.item(), rel=1e-4)
    total.backward()
    # After one more update, Adam's running mean has moved by (1 − β₁) of the gradient that it used.
    before = model.state()
    next(model.resume(epochs=5))
    keep = model._optimiser._betas[0]
    for name, weight in weights.items():
        used = (model.state()[f"mean.{name}"] - keep * before[f"mean.{name}"]) / (1 - keep)
        np.testing.assert_allclose(
            used, weight.grad, atol=2e-4 * float(weight.grad.abs().max()) + 1e-5
        )


def random_layer(n, width, random):
    shapes = ((n, width), (n, width), n)
    return OutputLayer(*(torch.tensor(random.normal(size=s), dtype=torch.float32) for s in shapes))


@pytest.mark.parametrize("thinned", [False, True])
@pytest.mark.parametrize("batch", [None, 10])
def test_the_sampled_term_and_its_gradients_are_unbiased(monkeypatch, batch, thinned):
    n, random = 43, np.random.default_rng(0)
    target, layer = (awkward_graph(n) / 7).astype(np.float32), random_layer(n, 3, random)
    exact = objective.SecondOrder(target, CPU)(layer, 2.0, random)

    monkeypatch.setattr(objective, "EXACT_UP_TO", 1)
    monkeypatch.setattr(objective, "BLOCK_SIZES", (9, 9))
    monkeypatch.setattr(objective, "THINNED_ON", "cpu" if thinned else None)
    whole = objective.SecondOrder(target, CPU)

    def estimate():
        if batch is None:
            return whole(layer, 2.0, random)
        rows = random.permutation(n)[:batch]
        some = layer._replace(hidden=layer.hidden[rows])
        part = objective.SecondOrder(target[rows], CPU)(some, 2.0, random)
        return objective.for_all_rows(part, torch.tensor(rows), n)

    samples = [estimate() for _ in range(1200)]
    for parts, expected in zip(zip(*samples, strict=True), exact, strict=True):
        values = torch.stack(parts).double()
        error_of_mean = values.std(0) / len(values) ** 0.5
        assert (error_of_mean > 0).all(), "the estimate should really be sampled"
        assert ((values.mean(0) - expected).abs() < 4.5 * error_of_mean).all()


@pytest.mark.parametrize("poison", [np.nan, np.inf, 1e30])
def test_thinning_survives_a_diverged_layer_and_very_long_blocks(poison):
    target = sp.random(3, 100_000, 1e-3, "csr", np.float32, rng=0)
    layer = random_layer(100_000, 4, np.random.default_rng(0))
    layer = layer._replace(hidden=layer.hidden[:3] * torch.tensor([[0.01], [0.01], [poison]]))
    thinned = objective.SecondOrder(target, CPU)(layer, 1.0, np.random.default_rng(0))
    assert thinned.hidden[:2].isfinite().all()
    # Each sound row takes a quarter of its third of the columns.
    assert (thinned.weights[:, 0].abs() > 0).sum() > 0.9 * 2 * 100_000 / 3 / 4


@pytest.mark.parametrize("width", [1, 7, 130])
def test_thinning_keeps_the_loss_and_ignores_the_number_of_threads(monkeypatch, width):
    n = 601
    target = sp.random(n, n, 0.05, "csr", np.float32, rng=0)
    layer = random_layer(n, width, np.random.default_rng(0))

    def estimate(threads):
        before = torch.get_num_threads()
        torch.set_num_threads(threads)
        try:
            return objective.SecondOrder(target, CPU)(layer, 1.0, np.random.default_rng(1))
        finally:
            torch.set_num_threads(before)

    monkeypatch.delenv("OMP_WAIT_POLICY", raising=False)
    alone, shared = estimate(1), estimate(3)
    monkeypatch.setattr(thinning.sys, "platform", "darwin")
    for other in (shared, estimate(3)):
        assert torch.equal(alone.hidden, other.hidden) and torch.equal(alone.weights, other.weights)
    monkeypatch.setattr(objective, "THINNED_ON", None)
    dense = estimate(1)
    torch.testing.assert_close(alone.loss, dense.loss, rtol=1e-5, atol=0)
    torch.testing.assert_close(alone.biases, dense.biases, rtol=1e-4, atol=1e-3)
    assert not torch.allclose(alone.hidden, dense.hidden, rtol=1e-2)


@pytest.mark.parametrize("settings", [{}, {"depth": 2}, {"batch_size": 16}])
def test_large_products_in_pieces_and_in_reused_memory_train_the_same(settings, monkeypatch):
    whole = SDNE(epochs=4, device="cpu", **settings).fit(awkward_graph())
    for module in (dense, sparse):
        monkeypatch.setattr(module, "LARGE_BYTES", 1)
    monkeypatch.setattr(sparse, "_PIECE_BYTES", 500)
    pieces = SDNE(epochs=4, device="cpu", **settings)
    embeddings = [pieces.embedding_ for step in pieces.steps(awkward_graph()) if step.losses]
    np.testing.assert_allclose(embeddings[-1], whole.embedding_, atol=1e-6)
    assert pieces.history_[-1].losses == pytest.approx(whole.history_[-1].losses, rel=1e-5)
    assert not np.shares_memory(*embeddings[-2:])


def test_a_large_restored_model_shares_its_runs_weights_until_it_trains(monkeypatch):
    monkeypatch.setattr(optimiser, "LARGE_BYTES", 1)
    model = SDNE(epochs=3, device="cpu").fit(awkward_graph())
    run = Run.of(model)
    before = run.state["weight.matrix0"].copy()
    assert np.shares_memory(run.model.state()["weight.matrix0"], run.state["weight.matrix0"])
    assert list(run.model.resume(epochs=6)) == list(model.resume(epochs=6))
    np.testing.assert_array_equal(run.state["weight.matrix0"], before)
