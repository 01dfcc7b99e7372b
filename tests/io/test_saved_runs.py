"""Saved runs: whole, atomic, free of pickles, and open in every later version."""

import errno
import json
import os
import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from sdne_core import SDNE, InputError, Run, load_dataset, load_run, project, save_run
from sdne_core.models.baselines.eigenmaps import Eigenmaps

FIXTURES = Path(__file__).parent / "fixtures"
ROUNDS = int(os.environ.get("SDNE_FUZZ_ROUNDS", 150))


@pytest.fixture(scope="module")
def run():
    graph = load_dataset("karate")
    nodes = graph.nodes.assign(
        tags=[("a", "b"), None] * 17,
        age=np.linspace(1, 2, 34),
        rank=pd.array([1, None] * 17, "Int64"),
    )
    graph = replace(
        graph, arcs=sp.triu(graph.adjacency, format="csr"), features=graph.adjacency[:, :5]
    )
    graph = replace(
        graph, nodes=nodes, node_ids=[f"=é {n:03}" for n in range(34)], notes=["A note."]
    )
    model = SDNE(layers=(6, 3), epochs=5).fit(graph)
    return Run.of(model, layout=project(model.embedding_, graph=graph), scores={"decoder_map": 0.5})


@pytest.fixture
def path(run, tmp_path):
    save_run(run, tmp_path / "run.sdne")
    return tmp_path / "run.sdne"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, data)


def test_everything_comes_back(run, path):
    again = load_run(path)
    assert (again.settings, again.history, again.all_scores()) == (
        run.settings,
        run.history,
        run.all_scores(),
    )
    assert (again.graph.node_ids, again.graph.notes) == (run.graph.node_ids, ["A note."])
    pd.testing.assert_frame_equal(again.graph.nodes, run.graph.nodes)
    for name in ("adjacency", "arcs", "features"):
        assert (getattr(again.graph, name) != getattr(run.graph, name)).nnz == 0
    np.testing.assert_array_equal(again.layout.coords, run.layout.coords)
    np.testing.assert_array_equal(again.model.embedding_, run.embedding)


@pytest.mark.parametrize("method", ["sdne", "dhne"])
def test_version_1_files_open_resume_and_embed(method):
    old = load_run(FIXTURES / f"version-1-{method}.sdne")
    assert old.layout.coords.shape == (old.graph.n_nodes, 2) and old.history[-1].epoch == 8
    assert np.array_equal(
        old.layout.coords, np.load(FIXTURES / f"version-1-{method}.sdne")["coords"]
    )
    assert old.layout.clusters.coarse.max() > 0 and 0 < old.layout.scores()["links_kept"] <= 1
    np.testing.assert_allclose(old.model.embedding_, old.embedding, atol=1e-4)
    assert old.model.transform(old.graph.adjacency[:2]).shape == (2, 4)
    assert [step.epoch for step in old.model.resume(epochs=10)] == [9, 10]


def test_a_version_2_file_keeps_its_arcs_and_features():
    old = load_run(FIXTURES / "version-2-sdne.sdne")
    assert (old.graph.arcs.nnz, old.graph.n_one_way, old.graph.features.shape) == (78, 78, (34, 3))
    assert old.graph.feature_names == ["officer", "friends", "even"]
    np.testing.assert_allclose(old.model.embedding_, old.embedding, atol=1e-4)
    assert old.model.transform(features=[[1, 3, 0]]).shape == (1, 4)
    assert [step.epoch for step in old.model.resume(epochs=10)] == [9, 10]


def test_a_full_disk_leaves_the_old_file(run, path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_run(replace(run, scores={}), path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_a_pickle_is_never_loaded(path, tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "sprung",)

    np.save(buffer := BytesIO(), np.array([Trap()]), allow_pickle=True)
    rewrite(path, "embedding.npy", lambda _: buffer.getvalue())
    with pytest.raises(InputError, match="damaged"):
        load_run(path)
    assert not (tmp_path / "sprung").exists()


def test_newer_files_and_bombs_are_refused(path):
    rewrite(path, "run.json", lambda data: data.replace(b'"version": 2', b'"version": 3'))
    with pytest.raises(InputError, match="newer"):
        load_run(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("run.json", b" " * 10**7)
    with pytest.raises(InputError, match="compressed"):
        load_run(path)


def test_damaged_bytes_give_the_same_run_or_an_error(run, path):
    whole, random = path.read_bytes(), np.random.default_rng(0)
    for _ in range(ROUNDS):
        data = bytearray(whole[: random.integers(len(whole))] if random.random() < 0.2 else whole)
        for place in random.integers(len(whole), size=2):
            data[place : place + 1] = random.bytes(1)
        path.write_bytes(data)
        try:
            again = load_run(path)
        except InputError:
            continue
        np.testing.assert_array_equal(again.embedding, run.embedding)


def test_an_edited_manifest_gives_a_usable_run_or_an_error(path):
    whole, random, opened = path.read_bytes(), np.random.default_rng(1), 0
    junk = [None, -1, 10**30, 1.5, "", "x", "4096,4096", [], [[]], {}, {"a": 1}, True, float("nan")]

    def mutate(data):
        holder = manifest = json.loads(data)
        while True:
            keys = list(holder) if isinstance(holder, dict) else range(len(holder))
            key = keys[random.integers(len(keys))]
            if not (isinstance(holder[key], dict | list) and holder[key]) or random.random() < 0.2:
                holder[key] = junk[random.integers(len(junk))]
                return json.dumps(manifest)
            holder = holder[key]

    for _ in range(ROUNDS):
        path.write_bytes(whole)
        rewrite(path, "run.json", mutate)
        try:
            again = load_run(path)
            assert len(again.graph.names) == 34 and again.all_scores()
            _ = again.graph.labels
            assert np.isfinite(again.model.reconstruct([0])).all()
            list(again.model.resume(epochs=again.model.epoch_ + 1))
            opened += 1
        except InputError:
            continue
    assert 0 < opened < ROUNDS


def test_the_older_name_of_a_score_says_what_ranked_it(run, tmp_path):
    baseline = Run.of(Eigenmaps().fit(run.graph))
    for saved, name in ((run, "decoder_map"), (baseline, "cosine_map")):
        save_run(replace(saved, scores={"map": 0.5}), tmp_path / "old.sdne")
        assert load_run(tmp_path / "old.sdne").scores == {name: 0.5}
