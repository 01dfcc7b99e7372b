import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from sdne_core import SDNE, load_dataset, project
from sdne_core.numerics.vectors import normalise
from sdne_core.projection import clusters
from sdne_core.projection.neighbours import find_neighbours


def clusters_of(embedding):
    points = normalise(embedding)
    return clusters.find_clusters(points, find_neighbours(points, 10).indices)


@pytest.mark.parametrize(("size", "groups"), [(1000, 6), (600, 3), (1000, 20), (300, 6)])
def test_planted_groups_are_recovered(size, groups):
    graph = load_dataset("planted", size=size, communities=groups, mixing=0.2, seed=7)
    found = clusters_of(SDNE().fit_transform(graph))
    assert adjusted_rand_score(graph.labels.primary, found.coarse) >= 0.9
    assert len(set(zip(found.coarse, found.fine, strict=True))) == found.fine.max() + 1 > groups
    assert (np.diff(np.bincount(found.coarse)) <= 0).all()


def test_a_large_embedding_is_clustered_from_a_sample(monkeypatch):
    monkeypatch.setattr(clusters, "_SAMPLE", 400)
    points, truth = make_blobs(3000, 16, centers=9, random_state=0)
    assert adjusted_rand_score(truth, clusters_of(points).coarse) == 1


def test_clusters_do_not_depend_on_the_projection():
    points = np.random.default_rng(0).normal(size=(200, 5))
    first, second = (project(points, method).clusters for method in ("pca", "tsne"))
    assert np.array_equal(first.fine, second.fine) and first.coarse.max() > 3
    assert not project(np.ones((30, 3))).clusters.fine.any()
