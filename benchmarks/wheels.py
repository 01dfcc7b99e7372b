"""Whether every dependency has a wheel, for each Python and kind of machine. It needs PyPI."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.tables import markdown

_PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# uv's name for the machine, and pip's. On Linux, pip's dry run could download 3 GB.
_MACHINES = {
    "Linux, x86-64": ("x86_64-manylinux_2_28", ""),
    "Linux, Arm": ("aarch64-manylinux_2_28", ""),
    "macOS 14, Apple silicon": ("aarch64-apple-darwin", "macosx_14_0_arm64"),
    "Windows, x86-64": ("x86_64-pc-windows-msvc", "win_amd64"),
    "macOS 14, Intel": ("x86_64-apple-darwin", "macosx_14_0_x86_64"),
    "Windows, Arm": ("aarch64-pc-windows-msvc", "win_arm64"),
}


def _resolves(python: str, machine: str, tag: str) -> bool:
    """uv lists the packages, since pip would follow the markers of the machine that it runs on."""
    uv = [sys.executable, "-m", "uv", "--quiet"]
    with tempfile.TemporaryDirectory() as folder:
        listed, wheels = f"{folder}/list.txt", [f"--python-version={python}", "--only-binary=:all:"]
        resolve = ["pip", "compile", "pyproject.toml", "-c", "constraints.txt", "-o", listed]
        dry_run = ["tool", "run", "pip", "install", "--dry-run", "--no-deps", "-r", listed]
        dry_run += [f"--target={folder}", f"--platform={tag}"]
        return not any(
            subprocess.run(
                [*uv, *command, *wheels],
                cwd=Path(__file__).parents[1],
                env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"},
                capture_output=True,
            ).returncode
            for command in ([*resolve, f"--python-platform={machine}"], *[dry_run] * bool(tag))
        )


def table() -> str:
    rows = [
        [title, *("yes" if _resolves(python, *machine) else "no" for python in _PYTHONS)]
        for title, machine in _MACHINES.items()
    ]
    return markdown(["Wheels for Python", *_PYTHONS], rows)
