"""The command line."""

import json
import shlex
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from sdne_core import load_run
from sdne_core.cli.main import main
from sdne_core.pipeline.reproduce import command, python_lines
from sdne_core.pipeline.sources import locate
from sdne_core.settings.baselines import EigenmapsSettings
from sdne_core.settings.dhne import DHNESettings
from sdne_core.settings.exports import EXPORTS
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.reading import ReadSettings
from sdne_core.settings.sdne import SDNESettings


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"n{a:02},n{(a + step) % 20:02},{step}" for a in range(20) for step in (1, 2)]
    (tmp_path / "my edges.csv").write_text("\n".join(["from,to,weight", *rows, "x,y,1"]))
    (tmp_path / "nodes.csv").write_text(
        "id,group\n" + "".join(f"n{a:02},{a // 10}\n" for a in range(20))
    )
    return tmp_path


def test_help_imports_nothing_heavy():
    code = (
        "import sys; from sdne_core.cli.main import main; main(['embed', '--help']); "
        "print(*sys.modules)"
    )
    output = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout
    assert "--alpha" in output
    assert not {"numpy", "pandas", "torch", "streamlit", "rich"} & set(output.split())


def test_embed_writes_everything_and_overwrites_nothing_unasked(folder, capsys):
    arguments = ["embed", "my edges.csv", "--nodes", "nodes.csv", "--out", "out", "--files", "all"]
    main(arguments)
    assert {path.name for path in (folder / "out").iterdir()} == set(EXPORTS)
    table = pd.read_csv("out/embedding.csv")
    assert table.columns[0] == "id" and set(table["id"]) == {f"n{a:02}" for a in range(20)} | {
        "x",
        "y",
    }
    assert {"hidden_link_map", "decoder_map", "f1", "kl"} <= json.loads(
        (folder / "out/scores.json").read_text()
    )["scores"].keys()
    with pytest.raises(SystemExit):
        main([*arguments, "--alpha", "9"])
    assert "--overwrite" in capsys.readouterr().err
    assert pd.read_csv("out/embedding.csv").equals(table)
    main([*arguments[:-2], "--alpha", "9", "--overwrite"])
    assert not pd.read_csv("out/embedding.csv").equals(table)


@pytest.mark.parametrize(
    "source, changes, settings",
    [
        (
            "my edges.csv",
            {"nodes": "nodes.csv", "reading": ReadSettings(weight="none", largest_component=True)},
            SDNESettings(alpha=0, layers=(9, 4), normalise_rows=False, random_state=5).changed_at(
                3, 8, nu=1
            ),
        ),
        (
            "planted:size=120,mixing=0.1",
            {"reading": ReadSettings(largest_component=True)},
            SDNESettings(),
        ),
        ("karate", {}, EigenmapsSettings(dimension=4)),
        ("planted-triples", {"hold_out": True}, DHNESettings(epochs=3, similarity="linear")),
    ],
)
def test_the_command_and_the_python_lines_reproduce_a_run(source, changes, settings):
    arguments = (replace(locate(source), **changes), settings, MapSettings(perplexity=5))
    main([*shlex.split(command(*arguments))[1:], "--files", "run.sdne,map.csv"])
    run, variables = load_run("results/run.sdne"), {}
    exec(python_lines(*arguments), variables)
    assert run.settings == settings
    np.testing.assert_array_equal(variables["model"].embedding_, run.embedding)
    np.testing.assert_array_equal(variables["layout"].coords, run.layout.coords)


@pytest.mark.parametrize(
    "line, cause",
    [
        ("embed nowhere.csv --out o", "neither a file nor a dataset"),
        ("embed karate --out o --alpha -1", "alpha must be a number from 0"),
        ("embed karate --out o --walks 3", "--walks is no setting of sdne"),
        ("embed karate --out o --files x.gif", "no export"),
        ("embed karate --out o --method dhne", "DHNE takes hyperedges"),
        ("embed word-triples --out o --method sdne", "ypergraph"),
        ("embed karate --out nodes.csv/o", "nodes.csv"),
        ("embed karate", "--out"),
        ("evaluate karate --method pagerank", "no method"),
        ("sweep karate --out o --beta 2,x", "beta must be"),
        ("sweep word-triples --out o", "ypergraph"),
        ("fetch atlantis", "no dataset"),
        ("missing.csv", "does not exist"),
    ],
)
def test_errors_take_one_line(line, cause, capsys):
    with pytest.raises(SystemExit) as stopped:
        main(line.split())
    last = capsys.readouterr().err.splitlines()[-1]
    assert stopped.value.code and last.startswith("sdne: ") and cause in last


def test_evaluate_prints_json(capsys):
    main(["evaluate", "karate", "--json", "--method", "sdne,untrained,neighbours", "--splits", "2"])
    summary = json.loads(capsys.readouterr().out)["summary"]
    assert summary["sdne"]["decoder_map"] > summary["untrained"]["decoder_map"]
    assert summary["neighbours"]["decoder_map"] is None


def test_evaluate_sets_dhne_beside_its_contrasts(capsys):
    main(["evaluate", "planted-triples", "--json"])
    summary = json.loads(capsys.readouterr().out)["summary"]
    assert summary["dhne"]["link_auc"] > summary["linear"]["link_auc"] + 0.2


def test_sweep_finds_settings(capsys):
    main(
        [
            "sweep",
            "karate",
            "--alpha",
            "0,30",
            "--beta",
            "2,10",
            "--out",
            "o",
            "--task",
            "reconstruction",
        ]
    )
    assert len(pd.read_csv("o/results.csv")) == 4
    assert "Best on validation: alpha 0" in capsys.readouterr().out
