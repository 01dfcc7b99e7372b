import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sdne_core.datasets import card
from sdne_core.datasets.download import RemoteFile


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.server.bodies.get(self.path[1:])
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + self.server.withheld))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    """A loopback server, an empty data folder, and a catalogue that lists only what is offered."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.bodies, server.requests, server.withheld = {}, [], 0
    server.folder, server.cache = tmp_path / "data", tmp_path / "cache"
    offered = {}

    def offer(dataset, name, body):
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        file = RemoteFile(name, len(body), url, hashlib.sha256(body).hexdigest())
        server.bodies[name] = body
        offered[dataset] = (*offered.get(dataset, ()), file)
        return file

    server.offer = offer
    monkeypatch.setattr(card, "remote_files", lambda dataset: offered.get(dataset, ()))
    monkeypatch.setattr("pooch.os_cache", lambda _: server.cache)
    monkeypatch.setenv("SDNE_DATA_DIR", str(server.folder))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
