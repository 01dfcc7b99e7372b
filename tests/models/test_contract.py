"""What SDNE and DHNE both promise."""

from itertools import islice

import numpy as np
import pytest
import torch
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from sdne_core import DHNE, SDNE, Run, export, load_dataset, load_run, project, save_run
from sdne_core.settings.exports import EXPORTS


@pytest.fixture(
    scope="module", params=[(SDNE, "planted"), (DHNE, "word-triples")], ids=["SDNE", "DHNE"]
)
def case(request):
    estimator, dataset = request.param
    graph = load_dataset(dataset)
    return estimator(epochs=10, random_state=3).fit(graph), graph


def halfway(model, graph):
    stopped = clone(model)
    list(islice((step for step in stopped.steps(graph) if step.phase == "training"), 5))
    return stopped


def test_follows_scikit_learn(case):
    model, graph = case
    fresh = clone(model)
    assert fresh.get_params() == model.get_params()
    assert repr(fresh).endswith("(epochs=10, random_state=3)")
    with pytest.raises(NotFittedError):
        _ = fresh.embedding_
    embedding = fresh.fit_transform(graph)
    assert embedding.dtype == np.float32 and len(embedding) == graph.n_nodes
    np.testing.assert_array_equal(embedding, model.embedding_)
    assert not np.array_equal(fresh.set_params(random_state=4).fit_transform(graph), embedding)


def test_steps_carry_falling_losses(case):
    model, graph = case
    steps = list(clone(model).steps(graph))
    assert steps == model.history_
    training = [step for step in steps if step.phase == "training"]
    assert [step.epoch for step in training] == list(range(11))
    assert training[-1].total < training[0].total


def test_a_stopped_run_resumes_exactly_even_from_a_file(case, tmp_path):
    model, graph = case
    stopped = halfway(model, graph)
    save_run(stopped, tmp_path / "half.sdne")
    for resumed in (stopped, load_run(tmp_path / "half.sdne").model):
        list(resumed.resume())
        np.testing.assert_array_equal(resumed.embedding_, model.embedding_)
        assert resumed.history_ == model.history_


def test_a_run_never_changes_after_it_is_made(case):
    model, graph = case
    training, runs = clone(model), []

    def keep(run):
        arrays = run.state | {"embedding": run.embedding}
        runs.append((arrays, {name: array.copy() for name, array in arrays.items()}))

    for _ in training.steps(graph):
        keep(Run.of(training))
    list(training.resume(epochs=12))
    last = Run.of(training)
    keep(last)
    list(last.model.resume(epochs=14))
    assert len(last.history) == len(last.model.history_) - 2
    for arrays, copies in runs:
        np.testing.assert_equal(arrays, copies)
    assert not np.array_equal(runs[0][0]["embedding"], last.embedding)


def test_a_reopened_run_embeds_new_nodes_as_before(case, tmp_path):
    model, graph = case
    save_run(model, tmp_path / "run.sdne")
    links = graph.adjacency[:3]
    np.testing.assert_array_equal(
        load_run(tmp_path / "run.sdne").model.transform(links), model.transform(links)
    )


def test_every_export_works(case, tmp_path):
    model, graph = case
    layout = project(model.embedding_, "pca", labels=graph.labels)
    for name in EXPORTS:
        export(model, tmp_path / name, layout)
    assert {path.name for path in tmp_path.iterdir() if path.stat().st_size > 100} == set(EXPORTS)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
def test_cuda_agrees_with_the_cpu(case):
    model, graph = case
    cpu, cuda = (clone(model).set_params(device=name).fit(graph) for name in ("cpu", "cuda"))
    assert cuda.history_[-1].total == pytest.approx(cpu.history_[-1].total, rel=0.05)


def test_a_run_saved_on_cuda_opens_and_resumes_without_one(case, tmp_path, monkeypatch):
    stopped = halfway(*case).set_params(device="cuda")
    save_run(stopped, tmp_path / "run.sdne")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    reopened = load_run(tmp_path / "run.sdne").model
    np.testing.assert_allclose(reopened.embedding_, stopped.embedding_, atol=1e-5)
    assert list(reopened.resume())[-1].epoch == 10
