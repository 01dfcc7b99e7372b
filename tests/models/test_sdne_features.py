"""SDNE with node features."""

from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

from sdne_core import SDNE, InputError, load_dataset, load_run, save_run
from sdne_core.evaluation.classification import score_classification
from sdne_core.numerics.vectors import normalise

N = 400
GRAPH = load_dataset("planted", size=N, mixing=0.45, mean_degree=8)
CLASSES = GRAPH.labels.primary
RANDOM = np.random.default_rng(0)
# Each class has words of its own, among many that all use.
_TOPICAL = np.arange(200) % 20 == CLASSES[:, None]
WORDS = sp.csr_matrix(RANDOM.random((N, 200)) < np.where(_TOPICAL, 0.25, 0.04), dtype=np.float32)
MEASURES = RANDOM.normal(size=(CLASSES.max() + 1, 6))[CLASSES] + RANDOM.normal(size=(N, 6))


def embed(features, **settings):
    return SDNE(**settings).fit_transform(GRAPH, features=features)


def f1(features, **settings):
    return score_classification(embed(features, **settings), GRAPH.labels, splits=3).micro


@pytest.mark.parametrize("features", [WORDS, MEASURES], ids=["words", "measures"])
def test_links_and_features_together_beat_either(features):
    links, both, alone = (f1(features, feature_share=share) for share in (0, 0.5, 1))
    assert both > max(links, alone) + 0.02


def test_links_only_is_exactly_sdne_without_features():
    plain = SDNE().fit_transform(GRAPH)
    np.testing.assert_array_equal(embed(WORDS, feature_share=0), plain)
    np.testing.assert_array_equal(embed(np.ones((N, 3))), plain)
    np.testing.assert_array_equal(
        SDNE().fit_transform(replace(GRAPH, features=WORDS)), embed(WORDS)
    )


@pytest.mark.parametrize("settings", [{}, {"depth": 2}, {"init": "random"}])
def test_features_only_knows_nothing_of_the_links(settings):
    other = sp.random(N, N, 0.01, rng=0)
    model = SDNE(feature_share=1, **settings)
    first, second = (
        model.fit(each, features=WORDS).cosine_scores(range(N)) for each in (GRAPH, other)
    )
    np.testing.assert_allclose(first, second, atol=2e-3)


def test_noise_costs_little():
    assert f1(RANDOM.normal(size=(N, 50))) > f1(None) - 0.02


def test_neither_the_kind_of_matrix_nor_a_columns_unit_matters():
    mixed = np.hstack([WORDS.toarray(), MEASURES])
    forms = (mixed, sp.coo_array(mixed), mixed * np.geomspace(1e-4, 1e6, mixed.shape[1]))
    first, *others = (normalise(embed(form, epochs=0)) for form in forms)
    for other in others:
        np.testing.assert_allclose(other @ other.T, first @ first.T, atol=0.02)


def test_features_may_be_missing_for_some_nodes_or_cells():
    gappy = MEASURES + 1000
    gappy[::3] = np.nan
    gappy[1::9, 0] = np.nan
    assert f1(gappy) > f1(None) + 0.02


@pytest.mark.parametrize(
    "settings",
    [{}, {"feature_share": 1}, {"init": "dbn"}, {"optimiser": "sgd"}, {"batch_size": 100}],
)
@pytest.mark.parametrize("features", [CLASSES[:, None] % 2, np.eye(N)[:, :2]], ids=["flag", "rare"])
def test_very_few_features_train(features, settings):
    embedding = embed(features, epochs=2, **settings)
    assert np.isfinite(embedding).all() and embedding.std(axis=0).max() > 0.01


@pytest.mark.parametrize(
    "features, cause",
    [
        (np.ones((3, 2)), rf"\({N}, f\).*shape \(3, 2\)"),
        (np.ones(N), "shape"),
        ([["a"]] * N, "read_graph"),
        (np.full((N, 1), np.inf), "infinite"),
        (np.ones((N, 2)), "same features"),
    ],
)
def test_unusable_features_are_named(features, cause):
    with pytest.raises(InputError, match=cause):
        embed(features, feature_share=1)


@pytest.mark.parametrize("features", [WORDS, MEASURES], ids=["words", "measures"])
def test_a_new_node_is_placed_by_features_or_links_and_best_by_both(features, tmp_path):
    new, old = np.arange(0, N, 4), np.flatnonzero(np.arange(N) % 4)
    model = SDNE().fit(GRAPH.subgraph(old), features=features[old])
    save_run(model, tmp_path / "run.sdne")
    reopened = load_run(tmp_path / "run.sdne").model
    unit = normalise(model.embedding_)
    centres = np.array([unit[CLASSES[old] == c].mean(0) for c in range(CLASSES.max() + 1)])

    def accuracy(**given):
        vectors = model.transform(**given)
        np.testing.assert_array_equal(reopened.transform(**given), vectors)
        return ((vectors @ centres.T).argmax(axis=1) == CLASSES[new]).mean()

    links = GRAPH.adjacency[new][:, old]
    each = accuracy(features=features[new]), accuracy(links=links)
    assert min(each) > 0.5 and accuracy(links=links, features=features[new]) > min(each)
    with pytest.raises(InputError, match="shape"):
        model.transform(features=np.ones((1, 3)))
    with pytest.raises(InputError, match="without features"):
        SDNE(epochs=0).fit(GRAPH).transform(features=features[new])
