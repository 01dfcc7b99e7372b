"""Writing a run's results to files."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sdne_core.errors import InputError
from sdne_core.io.atomic import replacing
from sdne_core.io.run import Run
from sdne_core.io.saved_runs import write_run
from sdne_core.io.writers import graphml, pictures, tables, vectors
from sdne_core.projection.layout import Layout
from sdne_core.settings.exports import EXPORTS, ExportFile

if TYPE_CHECKING:
    from sdne_core.models.base import Embedder

_WRITERS = {
    "embedding.csv": tables.write_embedding,
    "embedding.npz": vectors.write_npz,
    "embedding.w2v": vectors.write_word2vec,
    "vectors.tsv": vectors.write_projector_vectors,
    "metadata.tsv": vectors.write_projector_metadata,
    "history.csv": tables.write_history,
    "scores.json": tables.write_scores,
    "map.csv": tables.write_map,
    "map.png": pictures.write_png,
    "map.svg": pictures.write_svg,
    "map.html": pictures.write_page,
    "graph.graphml": graphml.write_graphml,
    "run.sdne": write_run,
}


def export(
    run: "Run | Embedder",
    path: str | os.PathLike[str],
    layout: Layout | None = None,
    kind: str | None = None,
) -> None:
    """Write one file for a Run, or for a fitted model with its map.

    `kind` is a name in EXPORTS, such as "embedding.csv"; by default it is the file's own name.
    """
    with replacing(path) as file:
        write_export(Run.of(run, layout), kind or Path(path).name, file)


def find_export(kind: str) -> ExportFile:
    if kind not in EXPORTS:
        raise InputError(f"There is no export {kind!r:.60}. Choose from: {', '.join(EXPORTS)}.")
    return EXPORTS[kind]


def write_export(run: Run, kind: str, file: BinaryIO) -> None:
    if find_export(kind).needs_map and run.layout is None:
        raise InputError(f"{kind} needs a map. Pass layout=project(model.embedding_).")
    _WRITERS[kind](run, file)
