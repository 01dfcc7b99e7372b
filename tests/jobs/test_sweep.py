"""Sweeps: written as they go, resumable, and the same on a cluster."""

import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client, LocalCluster

from sdne_core import InputError
from sdne_core.cli.main import main
from sdne_core.jobs.grid import best_by_validation, grid, verdict
from sdne_core.jobs.sweep import Sweep
from sdne_core.pipeline.sources import locate
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings

SOURCE = locate("planted:size=700")
CELLS = grid(SDNESettings(), {"alpha": [0, 1, 30], "beta": [3, 9]}, seeds=2)


def sweep(folder):
    return Sweep(SOURCE, CELLS, folder, "classification", MapSettings())


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    """Interrupted part-way, with a half-written line, and then resumed."""
    folder = tmp_path_factory.mktemp("local")
    runs = sweep(folder).run()
    for written in (1, 2, 3):
        next(runs)
        assert len(pd.read_csv(folder / "results.csv")) == written
    runs.close()
    with (folder / "sweep.jsonl").open("a") as journal:
        journal.write('{"settings": {"alp')
    assert len(list(sweep(folder).run())) == len(CELLS) - 3
    return folder


def test_one_row_per_run_and_nothing_left_to_do(local):
    table = pd.read_csv(local / "results.csv")
    assert len(table.drop_duplicates(["alpha", "beta", "seed"])) == len(table) == 12
    assert (
        table[["hidden_link_map", "decoder_map", "f1", "kl", "validation", "test"]]
        .notna()
        .all(axis=None)
    )
    assert list(sweep(local).run()) == []


def test_a_folder_with_other_settings_says_how_to_go_on(local):
    other = [replace(cell, epochs=7, self_loops=True) for cell in CELLS]
    remedy = f"or go on with --epochs {CELLS[0].epochs} --no-self-loops"
    with pytest.raises(InputError, match=remedy):
        Sweep(SOURCE, other, local, "classification", MapSettings())


def test_a_cluster_that_loses_a_worker_gives_the_same_table(local, tmp_path):
    options = {
        "n_workers": 0,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "processes": True,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--no-nanny", "--no-dashboard", "--nthreads=1", "--host=127.0.0.1"]
        environment = os.environ | {"OMP_NUM_THREADS": "1", "OMP_WAIT_POLICY": "PASSIVE"}
        workers = [subprocess.Popen(command, env=environment) for _ in range(2)]
        try:
            client.wait_for_workers(2, timeout=120)
            for done, _ in enumerate(sweep(tmp_path).run(cluster.scheduler_address), 1):
                if done == 3:
                    workers[0].kill()
            assert (
                workers[0].wait() == -signal.SIGKILL and client.scheduler_info()["n_workers"] == 1
            )
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert (tmp_path / "results.csv").read_text() == (local / "results.csv").read_text()


def test_an_evaluation_on_a_cluster_gives_the_same_records(capsys):
    command = ["evaluate", "lesmis", "--method", "sdne,eigenmaps", "--json"]
    main(command)
    alone = capsys.readouterr().out
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **options) as cluster:
        main([*command, "--scheduler", cluster.scheduler_address])
        # The graph, and five fits of each method.
        assert cluster.workers[0].state.executed_count == 1 + 2 * 5
    assert capsys.readouterr().out == alone


def test_one_failed_run_does_not_end_it(tmp_path):
    too_large = SDNESettings(dimension=4096, depth=8)
    mixed = Sweep(locate("planted:size=100000"), [too_large, SDNESettings(dimension=2)], tmp_path)
    errors = {cell.dimension: outcome.error for cell, outcome in mixed.run()}
    assert "would fit" in errors[4096] and errors[2] == ""


def test_another_sweeps_folder_is_left_alone(local):
    with pytest.raises(InputError, match="another graph or other settings"):
        Sweep(locate("karate"), CELLS, local, "classification", MapSettings())


def test_the_choice_never_looks_at_the_test_split():
    table = pd.DataFrame(
        {"alpha": [0, 0, 1, 1], "validation": [0.9, 0.1, 0.6, 0.6], "test": [1, 1, 0.2, 0.4]}
    )
    assert [rows["test"].tolist() for rows in best_by_validation(table, ["alpha"])] == [[0.2, 0.4]]


def test_a_tie_names_no_best():
    table = pd.DataFrame({"alpha": [0, 1, 2], "validation": [0.9, 0.9, 0.6], "test": 1})
    assert verdict(best_by_validation(table, ["alpha"]), {"alpha": "α"}).startswith(
        "2 settings tie"
    )


def test_a_second_sweep_in_the_same_folder_is_refused_and_no_row_is_lost(tmp_path):
    first, second = (Sweep(locate("karate"), cells, tmp_path) for cells in (CELLS[:2], CELLS[2:3]))
    next(runs := first.run())
    with pytest.raises(InputError, match="Another sweep is writing"):
        next(second.run())
    list(runs), list(second.run())
    assert len(pd.read_csv(tmp_path / "results.csv")) == 3


def test_a_sweep_goes_on_while_a_spreadsheet_holds_its_table(tmp_path, monkeypatch):
    def as_on_windows(draft, target, replace=Path.replace):
        if target.name == "results.csv":
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    held = Sweep(locate("karate"), CELLS[:2], tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        assert len(list(held.run())) == 2 and held.table_is_locked
    assert list(held.run()) == [] and not held.table_is_locked
    assert len(pd.read_csv(tmp_path / "results.csv")) == 2


def test_an_older_journal_keeps_its_decoder_map(local, tmp_path):
    older = (local / "sweep.jsonl").read_text().replace('"decoder_map"', '"map"')
    (tmp_path / "sweep.jsonl").write_text(older)
    pd.testing.assert_frame_equal(sweep(tmp_path).table(), sweep(local).table())
