"""Maps and their scores, against the formulas and against scikit-learn."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.manifold._t_sne import _joint_probabilities_nn
from sklearn.neighbors import NearestNeighbors

from sdne_core import SDNE, InputError, load_dataset, project
from sdne_core.graph.labels import Labels
from sdne_core.numerics import threads
from sdne_core.numerics.vectors import normalise
from sdne_core.projection import divergence, neighbours, pca
from sdne_core.projection.affinities import fuzzy_graph
from sdne_core.projection.forces import Tree
from sdne_core.projection.layout import Frame
from sdne_core.projection.orientation import align
from sdne_core.projection.project import projection_steps
from sdne_core.projection.scores import neighbour_accuracy
from sdne_core.projection.umap import curve
from sdne_core.settings.maps import MapSettings

PIXELS, DIGITS = load_digits(return_X_y=True)
POINTS = (PIXELS + np.random.default_rng(0).normal(0, 0.01, PIXELS.shape))[:500]
LABELS = Labels.from_column(pd.Series(DIGITS[:500]))


def kl_by_definition(points, coords):
    distances = (
        NearestNeighbors(n_neighbors=90).fit(normalise(points)).kneighbors_graph(mode="distance")
    )
    distances.data **= 2
    p = _joint_probabilities_nn(distances, 30, 0).toarray()
    q = squareform(1 / (1 + pdist(coords, "sqeuclidean")))
    return (p[p > 0] * np.log(p[p > 0] / (q / q.sum())[p > 0])).sum()


def test_tsne_is_as_good_as_scikit_learns_and_its_kl_is_the_definition():
    layout = project(POINTS, labels=LABELS)
    assert layout.kl == pytest.approx(kl_by_definition(POINTS, layout.coords), abs=1e-3)
    theirs = TSNE(random_state=0).fit_transform(normalise(POINTS))
    assert layout.kl <= 1.02 * kl_by_definition(POINTS, theirs)
    assert layout.accuracy > 0.95


def test_kl_uses_one_p_whatever_perplexity_drew_the_map():
    layout = project(POINTS, perplexity=5)
    assert layout.kl == pytest.approx(kl_by_definition(POINTS, layout.coords), abs=1e-3)
    assert layout.kl > project(POINTS).kl


@pytest.mark.parametrize("method", ["pca", "umap"])
def test_other_maps_are_scored_at_their_best_scale(method):
    layout = project(POINTS, method)
    scaled = [kl_by_definition(POINTS, layout.coords * s) for s in np.geomspace(0.3, 100, 40)]
    assert layout.kl == pytest.approx(min(scaled), abs=0.005)


def test_pca_is_scikit_learns():
    expected = PCA(2, svd_solver="full").fit_transform(normalise(POINTS))
    np.testing.assert_allclose(project(POINTS, "pca").coords, expected, atol=1e-3)


def test_pca_of_many_points_is_summed_in_parts(monkeypatch):
    whole = pca.pca(POINTS)
    monkeypatch.setattr(pca, "_ROWS_AT_ONCE", 33)
    np.testing.assert_allclose(pca.pca(POINTS), whole, atol=1e-3)


def test_umap_follows_its_settings_and_its_seed():
    tight, again, loose = (project(POINTS, "umap", min_dist=d, labels=LABELS) for d in (0, 0, 1))
    np.testing.assert_array_equal(tight.coords, again.coords)
    gaps = [np.sort(cdist(each.coords, each.coords))[:, 1].mean() for each in (tight, loose)]
    assert 2 * gaps[0] < gaps[1] and tight.accuracy > 0.95


UMAP_LEARN = """
import numpy, umap
fit = umap.UMAP(transform_mode="graph").fit(numpy.load("points.npy"))
numpy.savez("theirs.npz", graph=fit.graph_.toarray(), curve=[fit._a, fit._b])
"""


def test_umap_is_as_good_as_umap_learns():
    # The best of seeds 0 to 2 of umap-learn 0.6.1 on these points, which takes a minute to compile.
    layout = project(POINTS, "umap")
    assert layout.preservation >= 0.663 and layout.kl <= 0.572


def test_umap_has_umap_learns_graph_and_curve(tmp_path):
    np.save(tmp_path / "points.npy", points := normalise(POINTS[:200]))
    # Compiling umap-learn would take a minute.
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    subprocess.run([sys.executable, "-c", UMAP_LEARN], cwd=tmp_path, env=plain, check=True)
    theirs = np.load(tmp_path / "theirs.npz")
    graph = fuzzy_graph(neighbours.find_neighbours(points, 14))
    np.testing.assert_allclose(graph.toarray(), theirs["graph"], atol=5e-3)
    assert curve(0.1) == pytest.approx(theirs["curve"], rel=1e-4)


def test_preservation_is_the_share_of_ten_nearest_kept():
    layout = project(POINTS, "pca")
    near = [
        NearestNeighbors(n_neighbors=10).fit(x).kneighbors()[1]
        for x in (normalise(POINTS), layout.coords)
    ]
    shares = [len(set(a) & set(b)) / 10 for a, b in zip(*near, strict=True)]
    assert layout.preservation == pytest.approx(np.mean(shares), abs=1e-3)


def test_accuracy_skips_the_unlabelled_and_accepts_any_of_several_labels():
    coords = np.array([[x, 0] for x in [*range(12), *range(100, 112), 5.5, 105.5, 106.5]], float)
    labels = Labels.from_column(pd.Series(["a"] * 12 + ["b"] * 12 + [("a", "c"), "a", None]))
    assert neighbour_accuracy(coords, labels) == pytest.approx(25 / 26)


@given(st.integers(2, 300), st.floats(0.01, 50))
def test_the_tree_gives_the_sums_over_all_pairs(n, scale):
    coords = np.random.default_rng(n).normal(0, scale, (n, 2)).astype(np.float32)
    q = 1 / (1 + cdist(coords, coords, "sqeuclidean"))
    forces = (q[:, :, None] ** 2 * (coords[:, None] - coords[None])).sum(axis=1)
    for theta, tolerance in ((0, 1e-3), (0.5, 0.1)):
        for built_on in (coords, coords[::-1]):  # The points may have moved anywhere since.
            found, normaliser = Tree(built_on).repulsion(coords, theta)
            assert normaliser == pytest.approx(q.sum() - n, rel=tolerance)
            assert np.linalg.norm(found - forces) <= tolerance * np.linalg.norm(forces)


@given(st.integers(2, 3000), st.integers(1, 1000))
def test_the_trees_leaves_hold_each_point_once_and_do_not_overlap(n, places):
    coords = np.random.default_rng(n).integers(places, size=(n, 2)).astype(np.float32)
    tree = Tree(coords)
    assert sorted(tree._members[tree._masses > 0]) == list(range(n))
    areas = np.ptp(coords[tree._members], axis=1).prod(axis=1)
    assert areas.sum() <= np.ptp(coords, axis=0).prod()


def test_neighbours_are_exact_and_nearly_so_when_searched_by_cell():
    points = normalise(PIXELS)
    distances, indices = NearestNeighbors(n_neighbors=20).fit(points).kneighbors()
    exact = neighbours.find_neighbours(points, 20)
    np.testing.assert_allclose(exact.squared_distances, distances**2, atol=1e-5)
    index = neighbours.Index(points, 20, exact=False)
    rough = index.search(20).indices
    recall = (indices[:, :10, None] == rough[:, None]).any(axis=2).mean()
    assert 0.95 < recall < 1 and index.recall == pytest.approx(recall, abs=0.02)
    some = index.search(20, rows := np.array([7, 3, 7])).squared_distances
    np.testing.assert_allclose(some, distances[rows] ** 2, atol=1e-5)


@pytest.mark.parametrize("k", [5, 300])
def test_every_point_gets_its_neighbours_among_stacks_and_outliers(k):
    points = normalise(np.vstack([PIXELS[:200], np.zeros((3000, 64))]))
    found = neighbours.Index(points, 5, exact=False).search(k)
    squares = np.square(points[found.indices[::9]] - points[::9, None]).sum(axis=2)
    np.testing.assert_allclose(found.squared_distances[::9], squares, atol=1e-5)
    assert all(len({*row} - {own}) == k for own, row in enumerate(found.indices.tolist()))


@pytest.mark.parametrize("method", ["tsne", "umap", "pca"])
def test_a_large_map_is_about_as_good_and_says_what_it_estimates(method, monkeypatch):
    usual = project(PIXELS, method)
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", 1000)
    monkeypatch.setattr(divergence, "_SAMPLED_POINTS", 800)
    large = project(PIXELS, method)
    assert usual.notes == () and "estimated from a sample" in large.notes[0]
    assert large.kl == pytest.approx(usual.kl, abs=0.15)
    assert large.preservation > usual.preservation - 0.05
    if method == "tsne":
        assert large.kl == pytest.approx(kl_by_definition(PIXELS, large.coords), abs=0.08)


@pytest.mark.parametrize(("method", "exact_up_to"), [("tsne", 5000), ("umap", 1000)])
def test_the_map_depends_neither_on_cores_nor_on_frames(method, exact_up_to, monkeypatch):
    monkeypatch.setattr(neighbours, "EXACT_UP_TO", exact_up_to)
    points = np.tile(PIXELS, (3, 1))[: 2100 if method == "tsne" else 4200]
    *frames, streamed = projection_steps(points, MapSettings(projection=method), 0)
    assert len(frames) > 10 and all(isinstance(frame, Frame) for frame in frames)
    monkeypatch.setattr(threads, "core_count", lambda: 1)
    np.testing.assert_array_equal(project(points, method).coords, streamed.coords)


@pytest.mark.parametrize("method", ["tsne", "umap", "pca"])
@pytest.mark.parametrize(
    "embedding",
    [
        np.ones((50, 4)),
        np.eye(2),
        np.eye(3),
        np.eye(4),
        np.eye(5),
        np.arange(9.0)[:, None],
        np.repeat(np.eye(2), 60, axis=0),
    ],
    ids=["identical", "two", "three", "four", "five", "one dimension", "two stacks"],
)
def test_tiny_and_degenerate_embeddings(method, embedding):
    layout = project(embedding, method)
    assert layout.coords.shape == (len(embedding), 2)
    assert np.isfinite([*layout.coords.ravel(), layout.kl, layout.preservation]).all()


def test_a_clamped_setting_is_reported():
    assert "Perplexity was lowered from 50 to 11" in project(POINTS[:34], perplexity=50).notes[0]
    assert project(POINTS[:34]).notes == ()
    assert (
        "n_neighbors was lowered from 20 to 9"
        in project(POINTS[:10], "umap", n_neighbors=20).notes[0]
    )
    assert "identical" in project(np.ones((9, 2))).notes[0]
    assert project(POINTS, "pca").notes == ()


def test_bad_input_is_named():
    with pytest.raises(InputError, match="NaN"):
        project(np.full((5, 2), np.nan))
    with pytest.raises(InputError, match="tsne, umap, pca"):
        project(POINTS, "isomap")


@given(st.floats(0, 7), st.booleans())
def test_alignment_undoes_a_turn_and_a_flip(angle, flip):
    reference = np.random.default_rng(0).normal(size=(30, 2))
    reference -= reference.mean(axis=0)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    moved = reference @ turn * [1, -1 if flip else 1] + 5
    np.testing.assert_allclose(align(moved, reference), reference, atol=1e-6)


def test_places_on_earth_turn_the_map():
    graph = load_dataset("airports")
    latitude, longitude = np.radians(graph.nodes[["latitude", "longitude"]].to_numpy().T)
    turn = np.linalg.qr(np.random.default_rng(1).normal(size=(3, 3))).Q
    vectors = np.column_stack([longitude, latitude, np.ones(len(latitude))]) @ turn
    x, y = project(vectors, "pca", graph=graph).coords.T
    assert np.corrcoef(x, longitude)[0, 1] > 0.8 and np.corrcoef(y, latitude)[0, 1] > 0.7


def test_labels_can_be_any_array():
    expected = project(POINTS, "pca", labels=LABELS).accuracy
    digits = DIGITS[:500]
    for labels in (digits, list(map(str, digits)), pd.Series(digits, digits), np.eye(10)[digits]):
        assert project(POINTS, "pca", labels=labels).accuracy == expected
    with pytest.raises(InputError, match="500 rows, but 9 labels"):
        project(POINTS, "pca", labels=digits[:9])


def test_ties_of_equal_vectors_are_said_and_not_counted_as_lost():
    layout = project(np.repeat(np.eye(4), 40, axis=0))
    assert layout.preservation == 1
    assert layout.notes == ("160 of the 160 nodes share their vector with another.",)


def test_links_kept_is_the_share_of_links_among_the_nearest_points():
    graph = load_dataset("lesmis")
    layout = project(POINTS[:77], "pca", graph=graph)
    nearest = np.argsort(cdist(layout.coords, layout.coords))[:, 1:]
    shares = [
        np.isin(links.indices, nearest[row, : max(links.nnz, 10)]).mean()
        for row, links in enumerate(graph.adjacency)
    ]
    np.testing.assert_allclose(layout.links_kept, shares, atol=1e-6)
    assert layout.scores()["links_kept"] == pytest.approx(np.mean(shares))


@pytest.mark.parametrize("name", ["karate", "lesmis", "davis"])
def test_small_graphs_are_spread_out(name):
    layout = project(SDNE().fit_transform(load_dataset(name)))
    gaps = np.sort(cdist(layout.coords, layout.coords))[:, 1]
    assert np.median(gaps) > 0.03 * np.ptp(layout.coords, axis=0).max()
    assert layout.preservation > 0.7
