"""`sdne` and `sdne FILE`: start the dashboard's server."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import sdne_core
from sdne_core.errors import InputError

FILE_VARIABLE, NODES_VARIABLE = "SDNE_OPEN_FILE", "SDNE_OPEN_NODES"
# The other files that are joined to it, as JSON: a list of paths for each kind.
JOINED_VARIABLE = "SDNE_OPEN_JOINED"
WORKERS_VARIABLE = "SDNE_WORKERS"


def launch(
    file: Path | None,
    nodes: Path | None,
    features: Path | None,
    vectors: tuple[Path, ...],
    vector_ids: Path | None,
    port: int | None,
    headless: bool,
    serve_as: str | None,
    behind_proxy: str | None,
    listen: str | None,
    workers: int | None,
) -> None:
    home = Path(sdne_core.__file__).parents[1]
    installed = home / "sdne_dashboard" / "app.py"
    command = [sys.executable, "-P", "-m", "streamlit", "run"]
    command.append(str(installed if installed.exists() else home / "app.py"))
    command += [f"--server.port={port}"] if port else []
    command += ["--server.headless=true"] if headless or behind_proxy else []
    command += network_options(serve_as, behind_proxy, listen)
    given = {FILE_VARIABLE: file, NODES_VARIABLE: nodes, WORKERS_VARIABLE: workers}
    os.environ.update({variable: str(value) for variable, value in given.items() if value})
    joined = {"feature_file": [features], "vector_files": vectors, "vector_ids": [vector_ids]}
    named = {option: [str(path) for path in paths if path] for option, paths in joined.items()}
    os.environ[JOINED_VARIABLE] = json.dumps(named)
    if os.name == "posix":
        os.execv(sys.executable, command)
    sys.exit(subprocess.call(command))


def network_options(serve_as: str | None, proxy: str | None, listen: str | None) -> list[str]:
    """Streamlit's options for where the server listens, and for the names that it answers to."""
    if serve_as and proxy:
        raise InputError(
            "--serve-as would let visitors walk round the proxy. Give one of the two. If the "
            "proxy is on another machine, add --listen with the address that it connects to."
        )
    name, path = _host_and_path(proxy) if proxy else (serve_as, "")
    options = [f"--server.address={listen or ('0.0.0.0' if serve_as else '127.0.0.1')}"]
    if name := name or (None if listen in ("0.0.0.0", "::") else listen):
        options.append(f"--browser.serverAddress={name}")
        options += [f"--server.allowedHosts={host}" for host in (name, "localhost", "127.0.0.1")]
    return options + ([f"--server.baseUrlPath={path}"] if path else [])


def _host_and_path(url: str) -> tuple[str, str]:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            return parts.hostname, parts.path.strip("/")
    raise InputError(
        f"--behind-proxy takes a whole address, such as https://example.org/sdne, not {url!r:.60}."
    )
