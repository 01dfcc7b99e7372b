"""A run in one file: an uncompressed zip of `run.json` and .npy arrays, with no pickle.

docs/outputs.md describes the format. A change to it takes a new VERSION and a migration here.
"""

import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.evaluation.scores import stored_scores
from sdne_core.graph import TYPE_COLUMN, Graph, Hypergraph
from sdne_core.io.atomic import replacing
from sdne_core.io.run import Run
from sdne_core.models.steps import Step
from sdne_core.numerics.vectors import normalise
from sdne_core.projection.layout import Clusters, Layout
from sdne_core.settings.base import ModelSettings
from sdne_core.settings.maps import MapSettings
from sdne_core.settings.methods import find_method

if TYPE_CHECKING:
    from sdne_core.models.base import Embedder

VERSION = 2
_MANIFEST = "run.json"
_STATE = "state/"
_CSR_PARTS = ("data", "indices", "indptr", "shape")
_FIRST_NAME_AT = 30


def save_run(
    run: "Run | Embedder", path: str | os.PathLike[str], layout: Layout | None = None
) -> None:
    """Save a Run, or a fitted model with its map. An existing file is replaced whole."""
    with replacing(path) as file:
        write_run(Run.of(run, layout), file)


def load_run(path: str | os.PathLike[str]) -> Run:
    """Reopen a saved run. Its `model` can resume training and embed new nodes."""
    with _opened(path) as (manifest, arrays):
        return _read(manifest, arrays)


def load_settings(path: str | os.PathLike[str]) -> tuple[ModelSettings, MapSettings]:
    """A saved run's settings and those of its map, without the wait for its arrays."""
    with _opened(path) as (manifest, _):
        drawn = manifest["map"]["settings"] if "map" in manifest else {}
        return _settings(manifest), MapSettings.from_values(drawn)


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[tuple[dict[str, Any], "_Arrays"]]:
    try:
        with zipfile.ZipFile(path) as archive:
            # Nothing is compressed, so a run never takes much more memory than its file.
            unpacked = sum(item.file_size for item in archive.infolist())
            _require(unpacked <= Path(path).stat().st_size, "it is compressed")
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["version"] > VERSION:
                raise InputError("This run was saved by a newer SDNE Explorer. Upgrade to open it.")
            yield manifest, _Arrays(archive)
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}. Check the path.") from error
    # Damage can surface as nearly any error of zipfile, json, numpy or pandas.
    except Exception as error:
        raise InputError(
            f"This is not a saved run, or it is damaged ({error!s:.120}). Save it again."
        ) from error


def is_saved_run(path: Path) -> bool:
    """By its first bytes, so that a truncated run is still known for one."""
    try:
        with path.open("rb") as file:
            start = file.read(_FIRST_NAME_AT + len(_MANIFEST))
    except OSError:
        return False
    return start.startswith(b"PK") and start[_FIRST_NAME_AT:] == _MANIFEST.encode()


def write_run(run: Run, file: BinaryIO) -> None:
    graph, layout = run.graph, run.layout
    manifest = {
        "version": VERSION,
        "method": run.settings.method.name,
        "settings": run.settings.text(),
        "history": [asdict(step) for step in run.history],
        "stop_reason": run.stop_reason,
        "scores": run.scores,
        "node_ids": graph.node_ids,
        "nodes": [_column_record(name, graph.nodes[name]) for name in graph.nodes],
        "notes": graph.notes,
        "class_column": graph.class_column,
        "name_column": graph.name_column,
    }
    arrays = {"embedding": run.embedding} | {_STATE + k: array for k, array in run.state.items()}
    if isinstance(graph, Hypergraph):
        manifest["types"] = graph.types
        arrays |= {"offsets": graph.offsets, "hyperedges": graph.hyperedges}
        arrays |= {} if graph.held_out is None else {"held_out": graph.held_out}
    else:
        upper = sp.triu(graph.adjacency, format="coo")
        arrays |= {"links": np.column_stack(upper.coords), "weights": upper.data}
        arrays |= _matrix_arrays("arcs", graph.arcs) | _matrix_arrays("features", graph.features)
        manifest["feature_names"] = graph.feature_names
    if layout:
        manifest["map"] = {
            "settings": layout.settings.text(),
            "kl": layout.kl,
            "accuracy": layout.accuracy,
            "notes": layout.notes,
        }
        arrays |= {"coords": layout.coords, "neighbours": layout.neighbours, "kept": layout.kept}
        arrays["clusters"] = np.column_stack([layout.clusters.coarse, layout.clusters.fine])
        if layout.links_kept is not None:
            arrays["links_kept"] = np.nan_to_num(layout.links_kept)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_MANIFEST, json.dumps(manifest, default=str))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)


def _matrix_arrays(name: str, matrix: np.ndarray | sp.csr_matrix | None) -> dict[str, np.ndarray]:
    if matrix is None:
        return {}
    if isinstance(matrix, np.ndarray):
        return {name: matrix}
    return {f"{name}/{part}": np.asarray(getattr(matrix, part)) for part in _CSR_PARTS}


def _column_record(name: Any, column: pd.Series) -> dict[str, Any]:
    cells = column.astype(object).where(column.notna(), None).tolist()
    return {"name": str(name), "type": str(column.dtype), "cells": cells}


def _column(record: dict[str, Any], n: int) -> pd.Series:
    cells = [tuple(map(str, c)) if isinstance(c, list) else c for c in record["cells"]]
    _require(len(cells) == n, "a node column has the wrong length")
    return pd.Series(cells, dtype=object).astype(record["type"])


def _require(condition: Any, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


class _Arrays:
    """The archive's arrays, each checked against the shape and range that it must have."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self.names = [name[:-4] for name in archive.namelist() if name.endswith(".npy")]

    def any(self, name: str) -> np.ndarray:
        with self._archive.open(f"{name}.npy") as member:
            array = np.lib.format.read_array(member, allow_pickle=False)
            _require(not member.read(1), f"{name} is too long")
        _require(array.dtype.kind in "fiu" and np.isfinite(array).all(), f"{name} is not numbers")
        return array

    def shaped(self, name: str, *shape: int | None, rows_below: int | None = None) -> np.ndarray:
        array = self.any(name)
        fits = array.ndim == len(shape) and all(
            size in (None, found) for size, found in zip(shape, array.shape, strict=True)
        )
        _require(fits, f"{name} has the wrong shape")
        if rows_below is None:
            return array.astype(np.float32, copy=False)
        inside = array.dtype.kind == "i" and ((array >= 0) & (array < rows_below)).all()
        _require(inside, f"{name} names a node that is not there")
        return array

    def matrix(self, name: str, n_rows: int) -> np.ndarray | sp.csr_matrix | None:
        """A dense or sparse matrix, or None if the run has none of this name."""
        if name in self.names:
            return self.shaped(name, n_rows, None)
        if f"{name}/shape" not in self.names:
            return None
        *parts, shape = (self.any(f"{name}/{part}") for part in _CSR_PARTS)
        _require(shape[0] == n_rows, f"{name} has the wrong shape")
        matrix = sp.csr_matrix(tuple(parts), tuple(shape), np.float32)
        matrix.check_format(full_check=True)
        return matrix


def _settings(manifest: dict[str, Any]) -> ModelSettings:
    return find_method(manifest["method"]).settings_type.from_stored(manifest["settings"])


def _read(manifest: dict[str, Any], arrays: _Arrays) -> Run:
    graph = _read_graph(manifest, arrays)
    method = find_method(manifest["method"])
    _require(isinstance(graph, Hypergraph) == method.scores_hyperedges, "wrong kind of graph")
    n, stop_reason = graph.n_nodes, manifest["stop_reason"]
    state = {k.removeprefix(_STATE): arrays.any(k) for k in arrays.names if k.startswith(_STATE)}
    whole = not method.resumes or (manifest["history"] and state["seed"] >= 0)
    _require(whole, "its history is missing")
    settings, embedding = _settings(manifest), arrays.shaped("embedding", n, None)
    if not method.refits and isinstance(graph, Graph):
        graph = replace(graph, vectors={settings.title: embedding})
    return Run(
        graph=graph,
        settings=settings,
        embedding=embedding,
        state=state,
        history=[_step(**record) for record in manifest["history"]],
        stop_reason=stop_reason and str(stop_reason),
        scores=stored_scores(manifest["scores"], method),
        layout=_read_layout(manifest["map"], arrays, graph) if "map" in manifest else None,
    )


def _numbers(figures: dict[str, Any]) -> dict[str, float]:
    return {name: float(value) for name, value in figures.items()}


def _step(epoch: int, epochs: int, phase: str, **figures: dict[str, Any]) -> Step:
    _require(0 <= epoch <= epochs, "its history is out of order")
    return Step(int(epoch), int(epochs), str(phase), **{k: _numbers(v) for k, v in figures.items()})


def _read_layout(record: dict[str, Any], arrays: _Arrays, graph: Graph | Hypergraph) -> Layout:
    """Runs from before 0.3.0 lack the clusters and the links kept, which follow from the rest."""
    n = graph.n_nodes
    coords = arrays.shaped("coords", n, 2)
    neighbours = arrays.shaped("neighbours", n, None, rows_below=n)
    if "clusters" in arrays.names:
        clusters = Clusters(*arrays.shaped("clusters", n, 2, rows_below=n).T)
        _require(
            all(np.bincount(level).all() for level in vars(clusters).values()), "a cluster is empty"
        )
    else:
        from sdne_core.projection.clusters import find_clusters

        clusters = find_clusters(normalise(arrays.shaped("embedding", n, None)), neighbours)
    if "links_kept" in arrays.names:
        kept = np.where(graph.degrees > 0, arrays.shaped("links_kept", n), np.nan)
    else:
        from sdne_core.projection.scores import links_kept, map_neighbours

        kept = links_kept(coords, graph.adjacency, map_neighbours(coords))
    return Layout(
        settings=MapSettings.from_values(record["settings"]),
        coords=coords,
        kl=float(record["kl"]),
        neighbours=neighbours,
        kept=arrays.shaped("kept", n),
        clusters=clusters,
        links_kept=kept,
        accuracy=None if record["accuracy"] is None else float(record["accuracy"]),
        notes=tuple(map(str, record["notes"])),
    )


def _read_graph(manifest: dict[str, Any], arrays: _Arrays) -> Graph | Hypergraph:
    n = len(manifest["node_ids"])
    shared: dict[str, Any] = {
        "node_ids": list(map(str, manifest["node_ids"])),
        "nodes": pd.DataFrame({str(c["name"]): _column(c, n) for c in manifest["nodes"]}),
        "notes": list(map(str, manifest["notes"])),
        "class_column": manifest["class_column"],
        "name_column": manifest["name_column"],
    }
    if "types" not in manifest:
        links = arrays.shaped("links", None, 2, rows_below=n)
        weights = arrays.shaped("weights", len(links))
        _require((weights > 0).all() and (links[:, 0] < links[:, 1]).all(), "its links are wrong")
        upper = sp.csr_matrix((weights, tuple(links.T)), (n, n))
        adjacency = (upper + upper.T).tocsr()
        return Graph(
            adjacency=adjacency, **_arcs_and_features(manifest, arrays, adjacency), **shared
        )
    types = tuple(map(str, manifest["types"]))
    offsets = arrays.shaped("offsets", len(types) + 1, rows_below=n + 1)
    _require(offsets[0] == 0 and offsets[-1] == n and TYPE_COLUMN in shared["nodes"], "no types")
    for name in {"hyperedges", "held_out"}.intersection(["hyperedges", *arrays.names]):
        shared[name] = rows = arrays.shaped(name, None, len(types), rows_below=n)
        _require(((rows >= offsets[:-1]) & (rows < offsets[1:])).all(), f"{name} mixes types")
    return Hypergraph(types=types, offsets=offsets, **shared)


def _arcs_and_features(
    manifest: dict[str, Any], arrays: _Arrays, adjacency: sp.csr_matrix
) -> dict[str, Any]:
    """Version 1 stored neither."""
    arcs, features = (arrays.matrix(name, adjacency.shape[0]) for name in ("arcs", "features"))
    if arcs is not None:
        arcs = sp.csr_matrix(arcs)
        same = not ((arcs + arcs.T).sign() != adjacency.sign()).nnz
        _require(same and (arcs.data > 0).all(), "its arcs are not its links")
    if names := manifest.get("feature_names"):
        _require(features is not None and features.shape[1] == len(names), "wrong feature names")
    return {"arcs": arcs, "features": features, "feature_names": names and list(map(str, names))}
