"""What is refused at once, for want of memory or of disk."""

import re
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from sdne_core import InputError
from sdne_core.settings.cost import check_map_memory, check_memory
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.sdne import SDNESettings
from sdne_ui import visitor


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


def test_a_visitor_cannot_fill_the_disk_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(visitor, "MOST_UPLOADED_BYTES", 25)
    ada, bo = (visitor.Visitor(token, tmp_path) for token in ("ada", "bo"))
    kept = [ada.keep_file("edges.csv", letter * 10) for letter in (b"a", b"b", b"a")]
    with pytest.raises(InputError, match="most that one visitor may keep"):
        ada.keep_file("more.csv", b"c" * 10)
    assert [path.read_bytes()[:1] for path in kept] == [b"a", b"b", b"a"]
    assert bo.keep_file("more.csv", b"c" * 10).exists()
