import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.multiclass import OneVsRestClassifier

from sdne_core import InputError
from sdne_core.evaluation.classification import held_out_f1, score_classification
from sdne_core.evaluation.logistic import fit_logistic
from sdne_core.graph.labels import Labels
from sdne_core.numerics.vectors import normalise


def labels_of(cells):
    return Labels.from_column(pd.Series(cells, dtype=object))


def noisy_classes(seed, n=400, most=1):
    """An embedding that tells five unequal classes apart only in part."""
    random = np.random.default_rng(seed)
    chances = [0.4, 0.3, 0.15, 0.1, 0.05]
    labels = labels_of(
        [tuple(random.choice(5, random.integers(1, most + 1), p=chances)) for _ in range(n)]
    )
    embedding = labels.membership @ random.normal(size=(5, 16)) + 2 * random.normal(size=(n, 16))
    return embedding, labels


def liblinear(features, members):
    return OneVsRestClassifier(LogisticRegression(solver="liblinear", tol=1e-8)).fit(
        features, members
    )


@given(st.integers(0, 999))
def test_the_solver_finds_liblinears_weights(seed):
    embedding, labels = noisy_classes(seed, most=3)
    features, members = normalise(embedding), labels.membership.toarray()
    expected = [
        [*each.coef_[0], *each.intercept_] for each in liblinear(features, members).estimators_
    ]
    np.testing.assert_allclose(fit_logistic(features, members).T, expected, atol=0.01)


@pytest.mark.parametrize("most", [1, 3])
def test_f1_agrees_with_the_protocol_run_in_scikit_learn(most):
    embedding, labels = noisy_classes(0, most=most)
    features, truth = normalise(embedding), labels.membership.toarray()
    chances = liblinear(features[:200], truth[:200]).predict_proba(features[200:])
    chosen = np.argsort(np.argsort(-chances)) < labels.counts[200:, None]
    expected = [f1_score(truth[200:], chosen, average=mean) for mean in ("micro", "macro")]
    [scores] = held_out_f1(features, labels, np.arange(200), np.arange(200, 400))
    assert 0.5 < expected[0] < 0.9
    assert scores == pytest.approx(expected)


def test_splits_are_seeded_and_give_a_spread():
    embedding, labels = noisy_classes(0)
    first, both = (score_classification(embedding, labels, splits=splits) for splits in (1, 2))
    assert first.micro_spread == 0
    assert both.micro_spread == pytest.approx(abs(both.micro - first.micro) * 2**0.5)
    assert both == score_classification(embedding * 4, labels, splits=2)
    assert both != score_classification(embedding, labels, splits=2, seed=1)
    assert "100 of the 400" in score_classification(embedding, labels, max_nodes=100).note


def test_the_classifier_never_sees_the_test_nodes():
    # With a dimension per node it could recall every label that it had seen.
    assert score_classification(np.eye(100), labels_of(list("ab") * 50)).micro <= 0.55


def test_unlabelled_nodes_are_left_out():
    embedding = np.tile([[1, 0], [-1, 0], [1, 0], [-1, 0]], (20, 1))
    f1 = score_classification(embedding, labels_of(["a", "b", None, None] * 20))
    assert (f1.micro, f1.macro) == (1, 1)


def test_a_class_unseen_in_training_is_a_miss_and_an_absent_one_is_skipped():
    features = np.array([[1.0], [-1], [1], [-1], [-1], [0]])
    [scores] = held_out_f1(features, labels_of(list("ababcd")), np.arange(2), np.arange(2, 5))
    assert scores == pytest.approx((2 / 3, (1 + 2 / 3 + 0) / 3))


@pytest.mark.parametrize("share", [0.01, 0.5, 0.99])
@pytest.mark.parametrize("embedding", [np.eye(4), np.zeros((4, 2))])
def test_four_nodes_are_enough(embedding, share):
    assert 0 <= score_classification(embedding, labels_of(list("aabc")), share).micro < 1


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (list("aaaa"), "one class"),
        (["a", "b", "a", None], "Fewer than 4"),
        (list("abcd"), "No two nodes"),
        (list(range(1001)) * 2, "1,001 classes"),
    ],
)
def test_unusable_classes_are_refused(cells, message):
    with pytest.raises(InputError, match=message):
        score_classification(np.ones((len(cells), 2)), labels_of(cells))
