"""Graphs stored as arrays: MATLAB, NumPy and SciPy files."""

from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import TYPE_COLUMN, Hypergraph
from sdne_core.io.readers import limits
from sdne_core.io.readers.columns import CLASS_NAMES, first_named, plain
from sdne_core.io.readers.links import Links, clique_links, matrix_links
from sdne_core.io.readers.matlab import mat_variables
from sdne_core.io.readers.problems import listed, parsing
from sdne_core.io.readers.records import as_cell
from sdne_core.io.readers.source import Content, choose_part
from sdne_core.settings.reading import ReadSettings

_GRAPH_NAMES = ("network", "net", "adjacency", "adj", "a", "graph", "edgeindex", "edges")
_TRIPLES = ("train_data", "test_data")


def read_mat(content: Content, settings: ReadSettings) -> Links:
    with parsing("a MATLAB file"):
        variables = {name: _checked(array) for name, array in mat_variables(content.data).items()}
    return _variable_links(variables, content.part, settings)


def read_npz(content: Content, settings: ReadSettings) -> Links:
    variables, notes = load_arrays(content)
    if hyper := dhne_hypergraph(variables):
        rows = np.arange(hyper.hyperedges.size) // len(hyper.types)
        links = clique_links(hyper.unique_ids, rows, hyper.hyperedges.ravel(), hyper.nodes)
    else:
        links = _variable_links(variables, content.part, settings)
    return replace(links, notes=(*links.notes, *notes))


def load_arrays(content: Content) -> tuple[dict[str, Any], list[str]]:
    """The arrays of an .npy or .npz file, and a note of any that only unpickling would give."""
    with parsing("a NumPy file"):
        if content.members:
            archive = ZipFile(BytesIO(content.data))
            files = {name.removesuffix(".npy"): archive.read(name) for name in content.members}
        else:
            files = {"array": content.data}
        pickled = [
            name for name, data in files.items() if b"'|O'" in data[:200].partition(b"\n")[0]
        ]
        arrays = {
            name: _checked(np.lib.format.read_array(BytesIO(data), allow_pickle=False))
            for name, data in files.items()
            if name not in pickled
        }
        if {"format", "data", "shape"} <= arrays.keys():
            limits.check_nodes(int(arrays["shape"].max()))
            arrays = {"matrix": _checked(sp.load_npz(BytesIO(content.data)))}
        elif "adj_indptr" in arrays:
            data, indices, indptr, shape = (
                arrays.pop(f"adj_{part}") for part in ("data", "indices", "indptr", "shape")
            )
            arrays["adj"] = _checked(sp.csr_matrix((data, indices, indptr), shape=tuple(shape)))
    note = f"Left {listed(pickled)} unread: Python objects could run code when they are loaded."
    if pickled and not arrays:
        raise InputError(f"{note} Save numbers, or use scipy.sparse.save_npz.")
    return arrays, [note] if pickled else []


def _checked(array: Any) -> Any:
    if not sp.issparse(array):
        limits.check_cells(max([array.size, *array.shape]))
        if array.dtype.kind == "U":
            array.astype(array.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")  # Or raise.
        return array
    limits.check_cells(max(array.shape))
    if hasattr(array, "check_format"):
        # Bad indices would crash scipy's compiled code, and it checks none where nnz is 0.
        if (np.diff(array.indptr) < 0).any():
            raise ValueError("the index pointers decrease")
        array.check_format(full_check=True)
    limits.check_edges(array.nnz)
    return array.tocoo()


def _is_numeric(array: Any) -> bool:
    return array.dtype.kind in "biuf"


def _variable_links(variables: dict[str, Any], wanted: str | None, settings: ReadSettings) -> Links:
    matrices = [
        name
        for name, array in variables.items()
        if array.ndim == 2 and min(array.shape) > 1 and _is_numeric(array)
    ]
    square = [name for name in matrices if len(set(variables[name].shape)) == 1]
    known = first_named([name.rpartition(".")[2] for name in matrices], _GRAPH_NAMES)
    likely = (square or matrices) if known is None else [matrices[known]]
    name = choose_part(matrices if wanted else likely, wanted, "numeric matrix")
    links = _array_links(variables[name], settings)
    notes = [f"The links are the variable {name!r}."] if len(variables) > 1 else []
    nodes = links.nodes.copy()
    if links.node_ids == list(map(str, range(variables[name].shape[0]))):
        notes.append("Nodes are numbered by row, from 0.")
        for other, array in variables.items():
            if other != name and (cells := _node_column(other, array, len(links.node_ids))):
                nodes[other] = pd.Series(cells, dtype=object)
    if unused := [other for other in variables if other != name and other not in nodes]:
        notes.append(f"Did not use the variables {listed(unused)}.")
    return replace(links, nodes=nodes, notes=(*notes, *links.notes))


def _array_links(array: Any, settings: ReadSettings) -> Links:
    rows, columns = array.shape
    if not sp.issparse(array):
        table = array.T if rows == 2 else array
        listing = rows != columns and table.shape[1] in (2, 3) and settings.format != "matrix"
        if listing and (table[:, :2] % 1 == 0).all() and 1 < table[:, :2].max() < 2**62:
            limits.check_edges(len(table))
            ends, ids = pd.factorize(table[:, :2].astype(np.int64).ravel())
            weights = table[:, 2].astype(float) if table.shape[1] == 3 else None
            note = "Each row of the array is one link."
            return Links(list(map(str, ids)), ends.reshape(-1, 2), weights, notes=(note,))
        if rows != columns and np.count_nonzero(array) == array.size and not settings.bipartite:
            raise InputError(
                f"This {rows:,} × {columns:,} array has no zeros, so it looks like features and "
                "not links. If its rows link to its columns, set bipartite=true."
            )
        limits.check_edges(int(np.count_nonzero(array)))
        ends = np.argwhere(array)
        values = array[tuple(ends.T)]
    else:
        ends, values = np.column_stack([array.row, array.col]), array.data
    return matrix_links((rows, columns), ends, values.astype(float), bipartite=settings.bipartite)


def _node_column(name: str, array: Any, n: int) -> list[Any]:
    """A vector's values, or for a 0/1 matrix of classes each row's column numbers."""
    if array.shape in ((n,), (n, 1), (1, n)) and array.dtype.kind in "biufU":
        values = array.toarray() if sp.issparse(array) else array
        return [as_cell(value) for value in values.ravel().tolist()]
    is_class = plain(name) in (*CLASS_NAMES, "y", "gnd")
    if not (is_class and array.ndim == 2 and array.shape[0] == n and _is_numeric(array)):
        return []
    member = sp.csr_matrix(array.astype(float))
    member.eliminate_zeros()
    if (member.data != 1).any():
        return []
    return [tuple(map(str, row)) or "" for row in np.split(member.indices, member.indptr[1:-1])]


def dhne_hypergraph(variables: dict[str, Any]) -> Hypergraph | None:
    """The DHNE authors' layout: rows of ids that restart at 0 in each column, and `nums_type`."""
    parts = [variables[name] for name in _TRIPLES if name in variables]
    if not parts:
        return None
    with parsing("the DHNE authors' .npz"):
        rows = np.concatenate(parts)
        limits.check_edges(len(rows))
        sizes = np.maximum(variables.get("nums_type", 0), rows.max(axis=0) + 1)
        if rows.shape[1] < 2 or not ((rows >= 0) & (rows % 1 == 0)).all() or sizes.ndim != 1:
            raise ValueError("ids must be whole numbers from 0, in two or more columns")
        limits.check_nodes(sum(map(int, sizes)))
        sizes = sizes.astype(np.int64)
    offsets = np.cumsum([0, *sizes])
    rows = rows.astype(np.int64) + offsets[:-1]
    types = tuple(f"type {number + 1}" for number in range(len(sizes)))
    return Hypergraph(
        node_ids=[str(node) for size in sizes for node in range(size)],
        nodes=pd.DataFrame({TYPE_COLUMN: np.repeat(types, sizes)}),
        types=types,
        offsets=offsets,
        hyperedges=rows[: len(parts[0])],
        held_out=rows[len(parts[0]) :] if len(parts) > 1 else None,
    )
