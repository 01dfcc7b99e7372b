"""`sdne` and `sdne FILE`: start the dashboard's server."""

import json
import os
import subprocess
import sys
from pathlib import Path

import sdne_core

FILE_VARIABLE, NODES_VARIABLE = "SDNE_OPEN_FILE", "SDNE_OPEN_NODES"
# The other files that are joined to it, as JSON: a list of paths for each kind.
JOINED_VARIABLE = "SDNE_OPEN_JOINED"


def launch(
    file: Path | None,
    nodes: Path | None,
    features: Path | None,
    vectors: tuple[Path, ...],
    vector_ids: Path | None,
    port: int | None,
    headless: bool,
    serve_as: str | None,
) -> None:
    home = Path(sdne_core.__file__).parents[1]
    installed = home / "sdne_dashboard" / "app.py"
    command = [sys.executable, "-P", "-m", "streamlit", "run"]
    command.append(str(installed if installed.exists() else home / "app.py"))
    command += [f"--server.port={port}"] if port else []
    command += ["--server.headless=true"] if headless else []
    if serve_as:
        command += ["--server.address=0.0.0.0", f"--browser.serverAddress={serve_as}"]
        command += [f"--server.allowedHosts={host}" for host in (serve_as, "localhost")]
    for variable, path in ((FILE_VARIABLE, file), (NODES_VARIABLE, nodes)):
        if path:
            os.environ[variable] = str(path)
    joined = {"feature_file": [features], "vector_files": vectors, "vector_ids": [vector_ids]}
    named = {option: [str(path) for path in paths if path] for option, paths in joined.items()}
    os.environ[JOINED_VARIABLE] = json.dumps(named)
    if os.name == "posix":
        os.execv(sys.executable, command)
    sys.exit(subprocess.call(command))
