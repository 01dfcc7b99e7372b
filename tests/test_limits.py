"""What is refused at once, for want of memory or of disk."""

import re
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import networkx as nx
import psutil
import pytest

from sdne_core import InputError, machine
from sdne_core.evaluation.suite import evaluate
from sdne_core.graph import as_graph
from sdne_core.pipeline.stages import run_pipeline
from sdne_core.settings.cost import check_map_memory, check_memory
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings


@pytest.fixture
def laptop(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=8e9))


CONTAINERS = {
    "version 2": {
        "membership": "0::/class/server",
        "class/cpu.max": "50000 100000",
        "class/memory.max": "4000000",
        "class/memory.current": "3000000",
        "class/memory.stat": "anon 1\ninactive_file 500000",
        "class/server/cpu.max": "max 100000",
        "class/server/memory.max": "max",
    },
    "version 1, which names a group that is not mounted": {
        "membership": "4:memory:/docker/f00\n3:cpu,cpuacct:/docker/f00\n0::/",
        "cpu,cpuacct/cpu.cfs_quota_us": "100000",
        "cpu,cpuacct/cpu.cfs_period_us": "100000",
        "memory/memory.limit_in_bytes": "4000000",
        "memory/memory.usage_in_bytes": "3000000",
        "memory/memory.stat": "inactive_file 1\ntotal_inactive_file 500000",
    },
}


@pytest.mark.parametrize("kind", CONTAINERS)
def test_a_containers_limits_count(tmp_path, monkeypatch, kind):
    for name, text in CONTAINERS[kind].items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "_MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(machine, "_GROUPS", tmp_path)
    monkeypatch.setattr(machine, "_visible_cores", lambda: 64)
    monkeypatch.setattr(machine, "core_count", machine.core_count.__wrapped__)
    assert (machine.total_memory(), machine.free_memory()) == (4_000_000, 1_500_000)
    assert machine.core_count() == 1 and machine.process_settings()["OMP_NUM_THREADS"] == "1"
    with pytest.raises(InputError, match="would fit"):
        check_memory(SDNESettings(), 10_000, 40_000)


def advice(pattern, check, *arguments):
    with pytest.raises(
        InputError, match=r"needs about .* GB, and this machine has 6\.4 GB"
    ) as info:
        check(*arguments)
    return int(re.search(pattern, str(info.value).replace(",", ""))[1])


def test_the_graph_that_a_refused_run_suggests_would_fit(laptop):
    nodes = advice(r"about (\d+) nodes", check_memory, SDNESettings(), 2_000_000, 8_000_000) - 1
    check_memory(SDNESettings(), nodes, 4 * nodes)


@pytest.mark.parametrize("projection, name", [("tsne", "perplexity"), ("umap", "n_neighbors")])
def test_the_setting_that_a_refused_map_suggests_would_fit(laptop, projection, name):
    settings = MapSettings(projection=projection, perplexity=200, n_neighbors=200)
    value = advice(rf"or {name} (\d+)", check_map_memory, settings, 700_000)
    check_map_memory(replace(settings, **{name: value}), 700_000)
    check_map_memory(replace(settings, projection="pca"), 700_000)


def test_an_evaluation_checks_the_memory_too(laptop):
    records = evaluate(nx.path_graph(100_000), SDNESettings(dimension=4096))
    assert "would fit" in next(records).reason


def test_wide_vectors_count_for_a_map_and_a_second_fit_for_a_run(laptop):
    check_map_memory(MapSettings(), 300_000)
    with pytest.raises(InputError, match="This map needs"):
        check_map_memory(MapSettings(), 300_000, 2048)
    graph, settings = as_graph(nx.path_graph(25_000)), SDNESettings(dimension=3072)
    check_memory(settings, graph.n_nodes, graph.n_edges)
    with pytest.raises(InputError, match="This run needs"):
        run_pipeline(graph, settings, None, print, hidden_links=True)


def test_the_model_that_imported_torch_can_be_released():
    program = """
import gc, weakref
from sdne_core import load_dataset, machine
from sdne_core.models.training import train
from sdne_core.settings.sdne import SDNESettings

gc.disable()
model = weakref.ref(train(load_dataset("karate"), SDNESettings(epochs=1)))
machine.release_memory()
assert model() is None
"""
    subprocess.run([sys.executable, "-c", program], check=True)
