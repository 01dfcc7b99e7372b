"""Anybody's vectors, in Python and on the command line."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest

from sdne_core import (
    SDNE,
    InputError,
    export,
    load_dataset,
    load_run,
    project,
    read_vectors,
    save_run,
)
from sdne_core.cli.main import main
from sdne_core.evaluation.records import Score, Skipped
from sdne_core.evaluation.suite import evaluate
from sdne_core.pipeline.reproduce import command, python_lines
from sdne_core.pipeline.sources import GraphSource
from sdne_core.settings.evaluation import EvaluationSettings
from sdne_core.settings.exports import EXPORTS
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.vectors import VectorSettings

PROTOCOL = EvaluationSettings(training_shares=(0.5,), splits=1, removed_shares=(0.4,))
QUICK = ["--training-shares=0.5", "--splits=1", "--removed-shares=0.4"]


@pytest.fixture(scope="module")
def model():
    return SDNE().fit(load_dataset("karate"))


@pytest.fixture
def shuffled(model, tmp_path, monkeypatch):
    """The model's vectors in mine.csv, in another order, and the nodes' clubs in clubs.csv."""
    monkeypatch.chdir(tmp_path)
    model.to_frame().sample(frac=1, random_state=0).to_csv("mine.csv")
    clubs = {"id": model.graph_.node_ids, "label": model.graph_.labels.primary}
    pd.DataFrame(clubs).to_csv("clubs.csv", index=False)
    return tmp_path / "mine.csv"


@pytest.mark.parametrize("name", ["embedding.csv", "embedding.npz", "embedding.w2v", "vectors.tsv"])
def test_each_export_is_read_back_by_id(name, tmp_path):
    model = SDNE(epochs=1).fit(load_dataset("lesmis"))
    for kind in (name, "metadata.tsv"):
        export(model, tmp_path / kind)
    for graph in (None, model.graph_):
        read = read_vectors(tmp_path / name, graph)
        pd.testing.assert_frame_equal(read.to_frame(), model.to_frame(), atol=1e-5)


def test_the_join_is_reported_and_nothing_is_made_up(model):
    frame = model.to_frame().rename(index={"3": "stranger"}).drop("7")
    joined = read_vectors(frame, model.graph_)
    assert joined.graph_.n_nodes == 32 and not {"3", "7"} & set(joined.graph_.node_ids)
    pd.testing.assert_frame_equal(joined.to_frame(), frame.drop("stranger"))
    assert joined.graph_.notes[-1].endswith(
        "32 matched. Nodes without a vector, left out: 2 ('3', '7'). "
        "Vectors of no node, left out: 1 ('stranger')."
    )
    with pytest.raises(InputError, match="Spell the ids alike"):
        read_vectors(frame.add_prefix("n", axis=0), model.graph_)


def test_they_score_as_the_model_does_but_not_on_hidden_links(model, shuffled):
    def scores(records):
        kept = (r for r in records if isinstance(r, Score) and r.scorer != "decoder")
        return {
            (r.task, r.metric, r.k): r.value for r in kept if r.task not in ("links", "removal")
        }

    graph, alone = model.graph_, read_vectors(shuffled)
    records = list(evaluate(graph, alone, PROTOCOL))
    assert scores(records) == pytest.approx(scores(evaluate(graph, model, PROTOCOL)), abs=1e-6)
    assert {record.method for record in records} == {"mine"}
    assert not any(isinstance(r, Score) and r.task in ("links", "removal") for r in records)
    skipped = [record for record in records if isinstance(record, Skipped)]
    assert {record.task for record in skipped} == {"links", "removal"}
    assert "may have seen the hidden links" in skipped[0].reason
    assert not alone.graph_.n_edges


@pytest.mark.parametrize("with_graph", [False, True])
def test_they_are_exported_and_saved(model, shuffled, with_graph):
    given = read_vectors(shuffled, model.graph_ if with_graph else None)
    layout = project(given.embedding_, "pca", graph=given.graph_)
    for name in EXPORTS:
        export(given, name, layout)
    save_run(given, "mine.sdne", layout)
    shuffled.unlink()
    run = load_run("mine.sdne")
    pd.testing.assert_frame_equal(run.model.to_frame(), given.to_frame())
    assert run.settings.title == "mine" and run.graph.n_edges == given.graph_.n_edges
    main(["embed", "mine.sdne", "--seed=1", "--out=again", "--files=embedding.npz"])
    np.testing.assert_array_equal(np.load("again/embedding.npz")["embedding"], given.embedding_)


def test_the_command_line_names_each_row_by_its_file(shuffled, capsys):
    shuffled.with_name("cleora.csv").write_bytes(shuffled.read_bytes())
    files = ["--vectors=mine.csv", "--vectors=cleora.csv"]
    main(["evaluate", "karate", *files, "--method=cleora", "--json", *QUICK])
    rows = json.loads(capsys.readouterr().out)["summary"]
    assert list(rows) == ["cleora", "mine", "cleora (file)"]
    assert rows["mine"] == rows["cleora (file)"] != rows["cleora"]
    assert rows["mine"]["link_map"] is None and rows["cleora"]["link_map"] > 0

    main(["evaluate", "--vectors=mine.csv", "--nodes=clubs.csv", "--json", *QUICK])
    alone = json.loads(capsys.readouterr().out)["summary"]
    assert list(alone) == ["mine"] and alone["mine"]["micro_f1"] > 0.7
    assert alone["mine"]["cosine_map"] is None


@pytest.mark.parametrize("dataset", [None, "karate"])
def test_the_reproduce_lines_give_the_same_map(shuffled, dataset):
    nodes = None if dataset else shuffled.with_name("clubs.csv")
    source = GraphSource(dataset=dataset, nodes=nodes, vectors=(shuffled,))
    arguments = (source, VectorSettings(vectors="mine"), MapSettings(projection="pca"))
    main(shlex.split(command(*arguments))[1:])
    exec(python_lines(*arguments), names := {})
    np.testing.assert_allclose(
        pd.read_csv("results/map.csv")[["x", "y"]], names["layout"].coords, atol=1e-6
    )
    scores = json.loads((shuffled.parent / "results/scores.json").read_text())["scores"]
    assert "hidden_link_map" not in scores and "f1" in scores
