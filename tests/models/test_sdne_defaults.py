"""What SDNE's defaults promise, and what older stored settings go on meaning."""

import json
from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from sklearn.base import clone

from sdne_core import SDNE, InputError, load_dataset, load_run
from sdne_core.evaluation.reconstruction import reconstruction_map, score_reconstruction
from sdne_core.jobs.sweep import Sweep
from sdne_core.pipeline.sources import locate
from sdne_core.settings.sdne import SDNESettings

VERSION_1 = Path(__file__).parents[1] / "io" / "fixtures" / "version-1-sdne.sdne"


def test_the_closest_pairs_are_links_and_not_unlinked_twins():
    graph = load_dataset("airports")
    closest = score_reconstruction(SDNE().fit(graph).cosine_scores, graph, ks=(10, 100))
    assert min(closest.precision.values()) > 0.9


def test_the_karate_club_is_reconstructed():
    graph = load_dataset("karate")
    assert reconstruction_map(SDNE().fit(graph).decoder_logits, graph) > 0.82


def test_the_loss_of_a_dense_graph_with_hubs_falls_steadily():
    history = SDNE().fit(nx.barabasi_albert_graph(1500, 30, seed=0)).history_
    totals = np.array([step.total for step in history if step.phase == "training"])
    assert (totals[1:] < 1.02 * totals[:-1]).all() and totals[1] < totals[0]


@pytest.mark.parametrize(
    "name", ["self_weight", "hops", "whitening", "encoder_rate", "decoder_rate"]
)
def test_auto_is_the_number_that_its_rule_gives(name):
    graph = load_dataset("lesmis")
    number = getattr(SDNESettings().for_size(graph.n_nodes, graph.n_edges), name)
    auto, same, other = (
        SDNE(epochs=2, **{name: value}).fit_transform(graph)
        for value in (None, number, number // 2)
    )
    np.testing.assert_array_equal(auto, same)
    assert not np.allclose(auto, other, atol=1e-4)


def test_a_version_1_run_gives_the_figures_of_the_release_that_saved_it():
    run = load_run(VERSION_1)
    new = run.model.transform(run.graph.adjacency[:1])
    np.testing.assert_allclose(new, [[0.1128, 0.1428, 0.0110, -0.5120]], atol=2e-4)
    totals = [step.total for step in run.model.resume(epochs=12)]
    assert totals == pytest.approx([833.09, 824.55, 809.48, 801.32], rel=1e-4)
    assert clone(run.model).fit(run.graph).history_[-1].total == pytest.approx(796.78, rel=1e-3)


def test_a_sweep_from_before_a_setting_existed_goes_on_with_the_old_behaviour(tmp_path):
    source, old = locate("karate"), SDNESettings.from_stored({})
    list(Sweep(source, [old], tmp_path).run())
    journal = tmp_path / "sweep.jsonl"
    records = [json.loads(line) for line in journal.read_text().splitlines()]
    for record in records:
        record["settings"] = {
            name: text
            for name, text in record["settings"].items()
            if name not in old.changed_text()
        }
    journal.write_text("".join(json.dumps(record) + "\n" for record in records))

    with pytest.raises(InputError, match=r"go on with .*--hops 16 --self-weight 0"):
        Sweep(source, [SDNESettings()], tmp_path)
    more = replace(old, alpha=7)
    assert Sweep(source, [old, more], tmp_path).pending == [more]
