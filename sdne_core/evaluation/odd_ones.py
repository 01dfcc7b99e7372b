"""The class that the embedding predicts for each node, and the nodes whose own class differs."""

import numpy as np
from scipy.special import log_expit, softmax

from sdne_core.evaluation.classification import MAX_NODES, shuffled_labelled, usable_labels
from sdne_core.evaluation.logistic import fit_logistic
from sdne_core.evaluation.records import Predictions
from sdne_core.graph.labels import Labels
from sdne_core.numerics.vectors import normalise

FOLDS = 5
# On vectors of unit length the usual penalty never predicts a small class. This makes C 16.
_STRETCH = 4
_ROWS_AT_ONCE = 20_000


def predict_classes(embedding: np.ndarray, labels: Labels | None, seed: int = 0) -> Predictions:
    """Logistic regression, out of fold: no node's own label has a part in its prediction.

    An unlabelled node is predicted from all the labels. A node is odd if it has classes, and the
    predicted one is not among them.
    """
    labels = usable_labels(labels)
    features, n = _STRETCH * normalise(embedding), len(embedding)
    labelled = shuffled_labelled(labels, seed)
    folds = np.full(n, FOLDS)
    folds[labelled] = np.arange(len(labelled)) % FOLDS
    classes, confidence = np.zeros(n, int), np.zeros(n, np.float32)
    for fold in np.unique(folds):
        training = labelled[folds[labelled] != fold][:MAX_NODES]
        weights = fit_logistic(features[training], labels.membership[training].toarray())
        rows = np.flatnonzero(folds == fold)
        for part in np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1):
            chances = softmax(log_expit(features[part] @ weights[:-1] + weights[-1]), axis=1)
            classes[part], confidence[part] = chances.argmax(axis=1), chances.max(axis=1)
    agrees = np.asarray(labels.membership[np.arange(n), classes]).ravel() > 0
    return Predictions(labels, classes, confidence, (labels.counts > 0) & ~agrees)
