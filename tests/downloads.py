"""A loopback server to download from."""

import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        body = server.bodies.get(self.path[1:])
        fault = server.faults.pop(0) if server.faults else None
        if body is None or isinstance(fault, int):
            self.send_error(fault or 404)
            return
        if fault != "silence":
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) * 3 // 4] if fault else body)
        if fault in ("silence", "stall"):
            server.closing.wait()

    def log_message(self, *_):
        pass


@contextmanager
def file_server(certificate=None):
    """It serves `bodies` by name. The next requests meet its `faults`, one each: an HTTP status,
    "silence", or part of the file and then a "stall" or a "cut"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.requests, server.faults = {}, [], []
        server.closing = threading.Event()
        server.url = f"http{'s' * bool(certificate)}://127.0.0.1:{server.server_port}/"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
