"""`sdne` and `sdne FILE`: start the dashboard's server."""

import os
import subprocess
import sys
from pathlib import Path

import sdne_core

FILE_VARIABLE, NODES_VARIABLE = "SDNE_OPEN_FILE", "SDNE_OPEN_NODES"


def launch(
    file: Path | None, nodes: Path | None, port: int | None, headless: bool, serve_as: str | None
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
    if os.name == "posix":
        os.execv(sys.executable, command)
    sys.exit(subprocess.call(command))
