"""The worker pool, with real worker processes."""

import os
import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import psutil
import pytest

from sdne_core import DHNE, SDNE, InputError, Run, load_dataset, project, save_run
from sdne_core.errors import JobError
from sdne_core.jobs import pool as pool_module
from sdne_core.jobs import schedule, store
from sdne_core.jobs.job import Lane
from sdne_core.jobs.pool import Pool
from sdne_core.jobs.requests import Changes, Draw, Inspect, Load, NodeErrors, Train
from sdne_core.pipeline.sources import GraphSource, locate
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings
from tests.waiting import until

PLANTED = Load(locate("planted"))
GRAPH = load_dataset("planted")
ADA, BO = ("ada", "run"), ("bo", "run")


def train(**settings):
    return Train(PLANTED, SDNESettings(**settings))


def endless(seed):
    return train(epochs=10_000, batch_size=50, random_state=seed)


def held(pool, *arguments, **options):
    return list(pool.hold(*arguments, **options).values())


@pytest.fixture(scope="module")
def shared_pool():
    with Pool(2) as pool:
        yield pool


@pytest.fixture
def pool(shared_pool, monkeypatch):
    monkeypatch.setattr(schedule, "OVERRUN_SECONDS", 1000)
    yield shared_pool
    shared_pool.release([ADA, BO])
    until(lambda: not shared_pool.running())


def test_a_job_gives_what_the_library_gives(pool):
    layout = pool.answer("ada", Draw(train(alpha=2), MapSettings()))
    expected = project(SDNE(alpha=2).fit_transform(GRAPH), graph=GRAPH)
    np.testing.assert_array_equal(layout.coords, expected.coords)


def test_equal_requests_share_a_run_until_the_last_visitor_lets_go(pool):
    (job,) = held(pool, ADA, {endless(0): Lane.LIVE})
    assert held(pool, BO, {endless(0): Lane.LIVE}) == [job]
    until(lambda: job.events)
    pool.release([ADA])
    assert job.state == "running"
    pool.release([BO])
    assert job.state == "stopped"


def test_going_back_is_cached_and_the_cache_is_bounded(pool, monkeypatch):
    pool.answer("ada", train(nu=1))
    assert held(pool, ADA, {train(nu=1): Lane.LIVE})[0].done
    monkeypatch.setattr(pool_module, "_CACHE_BYTES", 1000)
    held(pool, ADA, {train(nu=2): Lane.LIVE})
    assert not held(pool, ADA, {train(nu=1): Lane.LIVE})[0].done


def test_long_jobs_leave_a_worker_for_a_slider(pool):
    long_jobs = held(pool, ADA, {endless(seed): Lane.LONG for seed in range(4)})
    until(lambda: long_jobs[0].events)
    assert pool.answer("bo", train(beta=3), Lane.LIVE).stop_reason is None
    assert [job.state for job in long_jobs] == ["running", "queued", "queued", "queued"]


def test_short_extras_get_past_long_jobs_and_wait_for_all_that_they_need(pool):
    (long_job, *_) = held(pool, ADA, {endless(seed): Lane.LONG for seed in range(3)})
    until(lambda: long_job.events)
    changes = Changes(*(Draw(train(alpha=alpha), MapSettings()) for alpha in (6, 7)))
    (job,) = held(pool, BO, {changes: Lane.EXTRA})
    needs = job.needs
    until(lambda: job.state != "queued")
    assert [need.done for need in needs] == [True, True]
    until(lambda: job.done)


def test_jobs_that_overrun_give_a_worker_back_and_lose_no_work(pool, monkeypatch):
    monkeypatch.setattr(schedule, "OVERRUN_SECONDS", 0.3)
    first, second = held(pool, ADA, {endless(seed): Lane.LIVE for seed in (20, 21)})
    until(lambda: first.events and second.events)
    assert pool.answer("bo", train(beta=13), Lane.LIVE).stop_reason is None
    assert (first.lane, second.lane) == (Lane.LONG, Lane.LONG)
    assert (first.state, second.state) == ("running", "queued")
    assert store.Store(pool.folder / "store").get(second.request.key).moments


def test_optional_jobs_give_way_to_a_slider(pool):
    extras = held(pool, ADA, {endless(seed): Lane.EXTRA for seed in (22, 23)})
    until(lambda: any(job.events for job in extras))
    urgent = held(pool, BO, {endless(seed): Lane.LIVE for seed in (24, 25)})
    until(lambda: all(job.events for job in urgent))
    pool.release([BO])
    until(lambda: any(job.state == "running" for job in extras))


def test_jobs_that_each_fit_in_memory_but_not_together_take_turns(pool, monkeypatch):
    monkeypatch.setattr(pool_module, "memory_needed", lambda request, size: 3e9 * bool(size))
    monkeypatch.setattr(schedule.machine, "free_memory", lambda: 5e9)
    first, second = held(pool, ADA, {endless(seed): Lane.LIVE for seed in (26, 27)})
    until(lambda: len(first.events) > 2)
    assert second.state == "queued" and second.short_of_memory
    monkeypatch.setattr(schedule.machine, "free_memory", lambda: 7e9)
    until(lambda: second.events)


def test_a_run_that_would_take_days_is_refused(pool):
    slow = Train(Load(locate("planted:size=20000")), SDNESettings(epochs=10_000, batch_size=8))
    with pytest.raises(InputError, match=r"about [\d,]+ days.*`sdne embed`"):
        pool.answer("ada", Draw(slow, MapSettings()))


def test_idle_jobs_give_way_and_go_on_afterwards(pool):
    (idle,) = held(pool, ADA, {endless(0): Lane.IDLE})
    until(lambda: idle.events)
    held(pool, BO, {endless(1): Lane.LIVE})
    until(lambda: idle.state == "queued")
    pool.release([BO])
    until(lambda: idle.state == "running")


def test_a_request_without_a_lane_is_never_started(pool):
    assert pool.hold(ADA, {train(nu=17): None}) == {}
    pool.answer("bo", train(nu=17))
    assert pool.hold(ADA, {train(nu=17): None})[train(nu=17)].done


def test_a_bug_is_not_blamed_on_the_user(pool):
    with pytest.raises(JobError, match=r"a fault in SDNE Explorer.*IndexError"):
        pool.answer("ada", Inspect(train(), 10**6))


@pytest.mark.parametrize("model, dataset", [(SDNE, "karate"), (DHNE, "planted-triples")])
def test_a_saved_run_trains_further_from_its_own_weights(pool, tmp_path, model, dataset):
    # No seed, so that only the stored weights can lead to the same result.
    fitted = model(epochs=3, random_state=None).fit(load_dataset(dataset))
    save_run(fitted, tmp_path / "run.sdne")
    further = Train(Load(GraphSource(path=tmp_path / "run.sdne")), fitted.settings.further(3))
    (job,) = held(pool, ADA, {further: Lane.LIVE})
    until(lambda: not job.active)
    list(fitted.resume(epochs=further.settings.last_epoch))
    assert [moment.step.losses for moment in job.events] == [s.losses for s in fitted.history_]


def test_a_newcomer_goes_before_one_who_has_a_worker(pool):
    first, second, third = held(pool, ADA, {endless(seed): Lane.QUICK for seed in range(3)})
    until(lambda: first.events and second.events)
    (newcomer,) = held(pool, BO, {endless(9): Lane.QUICK})
    held(pool, ADA, {endless(0): Lane.QUICK, endless(2): Lane.QUICK})
    until(lambda: newcomer.events)
    assert third.state == "queued"


def test_a_paused_run_frees_its_worker_and_goes_on_from_there(pool):
    request = train(epochs=300, dimension=8)
    (job,) = held(pool, ADA, {request: Lane.LIVE})
    until(lambda: len(job.events) > 20)
    held(pool, ADA, {}, pause=True)
    until(lambda: not pool.running())
    kept = store.Store(pool.folder / "store").get(request.key)
    assert not kept.finished and len(kept.moments) == len(job.events)
    (job,) = held(pool, ADA, {request: Lane.LIVE})
    until(lambda: job.done)
    expected = SDNE(epochs=300, dimension=8).fit(load_dataset("planted")).history_
    assert [moment.step for moment in job.events] == expected


@pytest.mark.parametrize("at", [4, 10])
def test_a_change_gives_the_same_whether_continued_or_replayed(pool, at):
    first = train(epochs=10)
    pool.answer("ada", first)
    changed = first.settings.changed_at(at, at + 10, alpha=9)
    layout = pool.answer(
        "ada", Draw(replace(first, settings=changed), MapSettings(projection="pca"))
    )
    embedding = SDNE(**changed.values()).fit_transform(load_dataset("planted"))
    np.testing.assert_array_equal(layout.coords, project(embedding, "pca", graph=GRAPH).coords)


def test_a_saved_run_is_shown_as_saved_and_not_trained_again(pool, tmp_path):
    model = SDNE(epochs=3).fit(load_dataset("karate"))
    layout = replace(project(model.embedding_), kl=12.5)
    save_run(Run.of(model, layout=layout), tmp_path / "run.sdne")
    load = Load(GraphSource(path=tmp_path / "run.sdne"))
    assert pool.answer("ada", Draw(Train(load, model.settings), MapSettings())).kl == 12.5


def test_inspection_agrees_with_the_model(pool):
    request = Train(Load(locate("karate")), SDNESettings())
    model = SDNE().fit(load_dataset("karate"))
    view = pool.answer("ada", Inspect(request, 33))
    cosines = model.cosine_scores([33])[0]
    np.testing.assert_allclose(view.nearest["cosine"], np.sort(cosines)[-2:-12:-1], atol=1e-5)
    assert (view.decoded["true"] > 0).sum() == 17
    np.testing.assert_allclose(
        view.decoded["reconstructed"], model.reconstruct([33])[0, view.decoded["row"]]
    )
    errors = pool.answer("ada", NodeErrors(request))
    assert errors.sum() == pytest.approx(model.history_[-1].losses["L2nd"], rel=1e-4)


def test_a_job_that_cannot_fit_is_refused_with_what_would(pool):
    huge = Train(Load(locate("planted:size=300000")), SDNESettings(layers=(4096,) * 8))
    with pytest.raises(InputError, match=r"needs about .* GB.* would fit"):
        pool.answer("ada", Draw(huge, MapSettings()))


def test_a_killed_worker_costs_one_job_and_is_replaced(pool):
    (victim,), (bystander,) = (
        held(pool, who, {endless(n): Lane.LIVE}) for n, who in enumerate((ADA, BO))
    )
    until(lambda: victim.events and bystander.events)
    os.kill(next(pid for pid, job in pool.running().items() if job is victim), signal.SIGKILL)
    until(lambda: victim.error)
    assert "worker process ended" in str(victim.error) and bystander.state == "running"
    assert pool.answer("ada", train(beta=4)).stop_reason is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits another process's memory")
def test_running_out_of_memory_costs_one_job():
    large = Train(Load(locate("planted:size=30000")), SDNESettings(dimension=1024))
    before = set(psutil.Process().children())
    with Pool(1) as pool:
        pool.answer("ada", large.load)
        (worker,) = set(psutil.Process().children()) - before
        worker.rlimit(psutil.RLIMIT_AS, (worker.memory_info().vms + 300_000_000, -1))
        with pytest.raises(InputError, match=r"ran out of memory\. Try a smaller"):
            pool.answer("ada", large)
        assert pool.answer("ada", train(beta=4)).stop_reason is None


def test_work_goes_on_when_nothing_can_be_stored(pool):
    folder = pool.folder / "store"
    folder.rename(pool.folder / "aside")
    folder.touch()
    try:
        assert pool.answer("ada", Draw(train(beta=5), MapSettings())).kl > 0
    finally:
        folder.unlink()
        (pool.folder / "aside").rename(folder)


def test_the_store_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_MOST_BYTES", 2500)
    kept = store.Store(tmp_path)
    for age, name in enumerate("ab"):
        kept.put(name, bytes(1000))
        os.utime(tmp_path / name, (age, age))
    kept.get("a")
    kept.put("c", bytes(1000))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]


def test_a_killed_pools_folder_goes_at_the_next_start_and_a_live_ones_stays(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    code = "from sdne_core.jobs.folder import *; f = PoolFolder(); input(f'{f.path}\\n')"
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", code], env=environment, **options) as server:
        folder = server.stdout.readline().strip()
        Pool(1).close()
        assert list(map(str, tmp_path.iterdir())) == [folder]
        server.kill()
    Pool(1).close()
    assert not list(tmp_path.iterdir())


def test_closing_leaves_no_process_and_no_file():
    before = set(psutil.Process().children())
    with Pool(1) as pool:
        (worker,) = set(psutil.Process().children()) - before
    assert not worker.is_running() and not pool.folder.exists()
