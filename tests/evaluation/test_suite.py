import json
import pickle
import subprocess
import sys
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from sdne_core import SDNE, InputError
from sdne_core.evaluation.classification import score_classification
from sdne_core.evaluation.links import hide_links, score_links
from sdne_core.evaluation.published import beside_published
from sdne_core.evaluation.quick import quick_scores
from sdne_core.evaluation.reconstruction import reconstruction_map
from sdne_core.evaluation.records import (
    MissingLinks,
    Progress,
    Score,
    Skipped,
    from_json,
    score_table,
    summary_table,
    to_json,
)
from sdne_core.evaluation.suite import evaluate
from sdne_core.evaluation.validation import score_split
from sdne_core.graph import as_graph
from sdne_core.models.baselines.eigenmaps import Eigenmaps
from sdne_core.settings.baselines import EigenmapsSettings, GraRepSettings, NeighboursSettings
from sdne_core.settings.evaluation import TASKS, VALIDATION_TASKS, EvaluationSettings

SPECTRAL = EigenmapsSettings(dimension=4)


@pytest.fixture(scope="module")
def network(blocks):
    return SDNE(epochs=10).fit(blocks)


@pytest.fixture(scope="module")
def records(blocks, network):
    return list(evaluate(blocks, network.settings))


@pytest.fixture
def fits(monkeypatch):
    """The graphs that Eigenmaps is fitted on."""
    graphs, steps = [], Eigenmaps.steps
    monkeypatch.setattr(
        Eigenmaps, "steps", lambda model, graph: graphs.append(graph) or steps(model, graph)
    )
    return graphs


def only(kind, records):
    return [record for record in records if isinstance(record, kind)]


def test_the_summary_holds_what_the_metrics_give(blocks, network, records):
    training, hidden = hide_links(blocks)
    links = score_links(SDNE(epochs=10).fit(training).link_scores, training, hidden)
    f1 = score_classification(network.embedding_, blocks.labels)
    assert summary_table(records).to_dict("records") == [
        {
            "method": "sdne",
            "decoder_map": reconstruction_map(network.decoder_logits, blocks),
            "cosine_map": reconstruction_map(network.cosine_scores, blocks),
            "link_map": links.map,
            "link_auc": links.auc,
            "link_precision_100": links.precision[100],
            "link_precision_500": links.precision[500],
            "micro_f1": f1.micro,
            "macro_f1": f1.macro,
        }
    ]


def test_every_curve_is_there_and_progress_only_rises(records):
    table = score_table(records)
    assert table.query("task == 'removal' and metric == 'map'").share.tolist() == [
        0.15,
        0.4,
        0.6,
        0.8,
    ]
    f1 = table.query("metric == 'micro_f1'")
    assert f1.share.tolist() == pytest.approx(np.arange(1, 10) / 10)
    assert f1.spread.max() > 0
    assert [len(record.links) for record in only(MissingLinks, records)] == [100]
    assert not only(Skipped, records)
    done = [record.done for record in only(Progress, records)]
    assert done == sorted(done)
    assert (done[0], done[-1]) == (0, 1)
    assert len(done) > 5 * 10


def test_records_survive_json_and_pickle(records):
    records = [*records, Skipped("sdne", "links", "Too few links.")]
    text = json.dumps([to_json(record) for record in records], allow_nan=False)
    assert list(map(from_json, json.loads(text))) == records == pickle.loads(pickle.dumps(records))


def test_a_network_without_epochs_is_the_untrained_control(blocks, network, records):
    settings = EvaluationSettings(tasks="reconstruction")
    control = evaluate(blocks, replace(network.settings, epochs=0), settings)
    summary = summary_table([*records, *control]).set_index("method")
    assert summary.decoder_map["untrained"] < summary.decoder_map["sdne"]
    assert np.isnan(summary.micro_f1["untrained"])


def test_no_fit_is_made_twice_or_without_need(blocks, fits):
    list(evaluate(blocks, SPECTRAL, EvaluationSettings(removed_shares="0.15,0.5")))
    assert [round(graph.n_edges / blocks.n_edges, 2) for graph in fits] == [1, 0.85, 0.5]
    fitted = Eigenmaps(dimension=4).fit(blocks)
    fits.clear()
    classify = EvaluationSettings(tasks="classification", training_shares=0.5)
    assert len(only(Score, evaluate(blocks, SPECTRAL, classify, fitted=fitted))) == 2
    [skipped] = only(Skipped, evaluate(nx.path_graph(9), SPECTRAL, classify))
    assert "no classes" in skipped.reason
    assert not fits


def test_closing_cancels_in_the_middle_of_a_fit(blocks, fits):
    run = evaluate(blocks, SPECTRAL)
    next(record for record in run if record.done > 0)
    run.close()
    assert (len(fits), list(run)) == (1, [])


def test_tasks_that_cannot_apply_say_why():
    records = list(evaluate(nx.complete_graph(3), NeighboursSettings()))
    reasons = {record.task: record.reason for record in only(Skipped, records)}
    assert "Too few links" in reasons["links"]
    assert "no link is missing" in reasons["missing"]
    assert set(score_table(records).query("task == 'reconstruction'").scorer) == {
        "cosine",
        "counts",
    }
    refused = only(Skipped, evaluate(nx.path_graph(15_001), GraRepSettings()))
    assert [record.task for record in refused if "15,001" in record.reason] == list(TASKS)
    assert score_table(refused).empty
    assert summary_table(refused).method.tolist() == ["grarep"]


def test_settings_are_read_from_text_and_checked():
    settings = EvaluationSettings(tasks="Links, reconstruction", training_shares="0.9,0.1")
    assert (settings.tasks, settings.training_shares) == (("reconstruction", "links"), (0.1, 0.9))
    assert EvaluationSettings(**settings.changed_text()) == settings
    for name, value in ("tasks", "all"), ("tasks", ""), ("removed_shares", "15"):
        with pytest.raises(InputError, match=f"{name} must be"):
            EvaluationSettings(**{name: value})


def test_published_figures_stand_beside_ours_and_never_among_them(records):
    table = beside_published("grqc", records).query("method == 'sdne'")
    assert table.published.tolist() == [0.836, 0.836, 0.91]
    ours = summary_table(records)[["decoder_map", "cosine_map", "link_precision_500"]]
    assert table.measured.tolist() == ours.iloc[0].tolist()
    assert beside_published("newsgroups", []).measured.isna().tolist() == [True] * 5
    assert beside_published("cora", records).empty


def test_the_tables_load_nothing_heavy():
    code = """
import sys, sdne_core.evaluation.published, sdne_core.settings.evaluation
import sdne_core.settings.baselines
assert not sys.modules.keys() & {"torch", "sklearn", "numba", "gensim"}
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_quick_scores_name_their_scorer_and_skip_what_cannot_apply(blocks, network):
    assert quick_scores(network, blocks) == {
        "decoder_map": reconstruction_map(network.decoder_logits, blocks),
        "cosine_map": reconstruction_map(network.cosine_scores, blocks),
        "f1": score_classification(network.embedding_, blocks.labels, splits=3).micro,
    }
    model = Eigenmaps().fit(blocks)
    assert quick_scores(model, replace(blocks, class_column=None)) == {
        "cosine_map": reconstruction_map(model.cosine_scores, blocks)
    }
    assert quick_scores(model, as_graph(np.zeros((120, 120)))) == {}


def test_quick_scores_ask_for_the_same_few_rows_of_a_large_graph():
    asked = []

    class Probe(Eigenmaps):
        def cosine_scores(self, rows):
            asked.extend(rows)
            return np.zeros((len(rows), 4000), np.float32)

    graph = as_graph(nx.cycle_graph(4000))
    assert quick_scores(Probe(), graph) == quick_scores(Probe(), graph)
    assert len(asked) == 2 * len(set(asked)) <= 2 * 1000


@pytest.mark.parametrize("task", VALIDATION_TASKS)
def test_the_split_seed_alone_fixes_validation_and_test(blocks, task):
    # With as many dimensions as nodes, this model is the same whatever its seed.
    exact = NeighboursSettings(dimension=120)
    scores = score_split(blocks, exact, task, 1)
    reseeded = score_split(blocks, replace(exact, random_state=5), task, 1)
    assert reseeded == pytest.approx(scores, abs=1e-3)
    assert score_split(blocks, exact, task, 2) != pytest.approx(scores, abs=1e-3)
    assert scores[0] != scores[1]


def test_validation_and_test_links_are_hidden_from_one_fit(blocks, fits):
    fitted = Eigenmaps(dimension=4).fit(blocks)
    assert score_split(blocks, SPECTRAL, "links", 3, fitted=fitted) == score_split(
        blocks, SPECTRAL, "links", 3
    )
    _, training, _ = fits
    assert not training.adjacency.multiply(hide_links(blocks, 0.15, 3)[1]).nnz
    assert training.n_edges / blocks.n_edges == pytest.approx(0.85 * 0.9, abs=0.005)


def test_a_fitted_model_saves_the_fit_and_the_halves_make_the_whole(blocks, fits):
    fitted = Eigenmaps(dimension=4).fit(blocks)
    halves = score_split(blocks, SPECTRAL, "reconstruction", fitted=fitted)
    assert np.mean(halves) == pytest.approx(reconstruction_map(fitted.cosine_scores, blocks))
    assert min(score_split(blocks, SPECTRAL, "classification", fitted=fitted)) > 0.6
    assert len(fits) == 1
    with pytest.raises(InputError, match="no task 'clusters'"):
        score_split(blocks, SPECTRAL, "clusters")
