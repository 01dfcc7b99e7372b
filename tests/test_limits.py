"""What is refused at once, for want of memory or of disk."""

import re
from dataclasses import replace
from types import SimpleNamespace

import networkx as nx
import psutil
import pytest

from sdne_core import InputError
from sdne_core.evaluation.suite import evaluate
from sdne_core.settings.cost import check_map_memory, check_memory
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings


@pytest.fixture
def laptop(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=8e9))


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
