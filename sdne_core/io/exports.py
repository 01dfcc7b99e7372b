"""Writing a run's results to files."""

import os
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, BinaryIO

from sdne_core.errors import InputError
from sdne_core.io.atomic import replacing
from sdne_core.io.run import Run
from sdne_core.projection.layout import Layout
from sdne_core.settings.exports import EXPORTS, ExportFile


def export(
    run: Any, path: str | os.PathLike[str], layout: Layout | None = None, kind: str | None = None
) -> None:
    """Write one file for a Run, or for a fitted SDNE or DHNE with its map.

    `kind` is a name in EXPORTS, such as "embedding.csv"; by default it is the file's own name.
    """
    with replacing(path) as file:
        whole = run if isinstance(run, Run) else Run.of(run, layout=layout)
        write_export(whole, kind or Path(path).name, file)


def find_export(kind: str) -> ExportFile:
    if kind not in EXPORTS:
        raise InputError(f"There is no export {kind!r:.60}. Choose from: {', '.join(EXPORTS)}.")
    return EXPORTS[kind]


def write_export(run: Run, kind: str, file: BinaryIO) -> None:
    if find_export(kind).needs_map and run.layout is None:
        raise InputError(f"{kind} needs a map. Pass layout=project(model.embedding_).")
    resolve_name(f"sdne_core.io.{EXPORTS[kind].writer}")(run, file)
