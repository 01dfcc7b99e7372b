import hashlib

import pytest

from sdne_core.datasets import card, download
from sdne_core.datasets.download import RemoteFile
from tests.downloads import file_server


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A loopback server, an empty data folder, and a catalogue that lists only what is offered."""
    offered = {}

    def offer(dataset, name, body, by=None):
        by = by or server
        file = RemoteFile(name, len(body), by.url + name, hashlib.sha256(body).hexdigest())
        by.bodies[name] = body
        offered[dataset] = (*offered.get(dataset, ()), file)
        return file

    with file_server() as server:
        server.folder, server.cache, server.offer = tmp_path / "data", tmp_path / "cache", offer
        monkeypatch.setattr(card, "remote_files", lambda dataset: offered.get(dataset, ()))
        monkeypatch.setattr("sdne_core.folders.user_cache_path", lambda _: server.cache)
        monkeypatch.setattr(download, "_PAUSES_BEFORE_RETRIES", (0, 0))
        monkeypatch.setenv("SDNE_DATA_DIR", str(server.folder))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
