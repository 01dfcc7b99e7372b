"""Graphs stored as arrays: MATLAB, NumPy and SciPy files."""

import re
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import Hypergraph, cell_text
from sdne_core.io.formats.matlab import mat_variables
from sdne_core.io.formats.records import as_cell
from sdne_core.io.readers import limits
from sdne_core.io.readers.links import (
    NUMBERED_BY_ROW,
    Links,
    clique_links,
    matrix_links,
    split_sides,
    typed_hypergraph,
)
from sdne_core.io.readers.names import CLASS_NAMES, first_named, plain, weight_column, words
from sdne_core.io.readers.problems import FixableInput, listed, parsing, unused
from sdne_core.io.readers.source import Content, choose_part

Variables = dict[str, Any]
_GRAPH_NAMES = words("network net adjacency adj adjmatrix a graph edgeindex edges")
ID_VARIABLES = ("ids", "id", "nodeids", "nodeid", "nodes", "nodenames", "names", "idxtonode")
FEATURE_NAMES = ("features", "nodefeatures", "attr", "attrmatrix", "attributes", "feat", "fea", "x")
_SCIPY_PARTS = "format|data|shape|indices|indptr|row|col|coords|offsets|_is_array"
_OBJECTS = rb"[^\n]{0,195}'\|O'"
_TRIPLES = ("train_data", "test_data")


def read_arrays(content: Content) -> Links:
    variables = load_arrays(content)
    if hyper := dhne_hypergraph(variables):
        rows = np.arange(hyper.hyperedges.size) // len(hyper.types)
        return clique_links(hyper.unique_ids, rows, hyper.hyperedges.ravel(), hyper.nodes)
    matrices = [name for name, array in variables.items() if is_matrix(array)]
    square = [name for name in matrices if len(set(variables[name].shape)) == 1]
    known = first_named([name.rpartition(".")[2] for name in matrices], _GRAPH_NAMES)
    likely = (square or matrices) if known is None else [matrices[known]]
    name = choose_part(matrices, likely, content.reading, "numeric matrix")
    content.reading.unused = [part for part in content.reading.unused if part not in matrices]
    notes = [f"The links are the variable {name!r}."] * (len(variables) > 1)
    links = _array_links(variables.pop(name), content.reading.settings.bipartite, variables)
    if links.nodes.empty and links.node_ids == list(map(str, range(len(links.node_ids)))):
        links = _with_node_variables(links, variables)
    return links.noting(*notes, *unused(list(variables), "variable"))


def _with_node_variables(links: Links, variables: Variables) -> Links:
    """Take out the variables that have a row per node: ids, features and attributes."""
    n = len(links.node_ids)
    if ids := take_names(variables, n, *ID_VARIABLES):
        notes = tuple(note for note in links.notes if not note.startswith(NUMBERED_BY_ROW))
        links = replace(links, node_ids=ids, notes=notes)
    rowed = [name for name, array in variables.items() if is_matrix(array) and array.shape[0] == n]
    if (at := first_named(rowed, FEATURE_NAMES)) is not None:
        features = variables.pop(rowed[at])
        named = take_names(variables, features.shape[1], "attrnames", "featurenames")
        links = replace(links, features=features, feature_names=named)
    columns = {}
    for name in list(variables):
        if cells := _node_column(name, variables[name], n):
            columns[name] = cells
            del variables[name]
    if codes := set(columns.get("labels", ())):
        classes = take_names(variables, len(codes), "classnames", "labelnames") or ()
        titles = {str(code): title for code, title in enumerate(classes)}
        columns["labels"] = [titles.get(cell, cell) for cell in columns["labels"]]
    return replace(links, nodes=pd.DataFrame(columns, dtype=object))


def take_names(variables: Variables, count: int, *wanted: str) -> list[str] | None:
    """Take out the first of the `wanted` variables that holds this many distinct names."""
    for name in sorted(variables, key=lambda name: (*wanted, plain(name)).index(plain(name))):
        array = variables[name]
        if plain(name) in wanted and not sp.issparse(array) and array.size == count:
            found = [cell_text(cell).rstrip("\n") for cell in array.ravel().tolist()]
            if len(set(found) - {""}) == count:
                del variables[name]
                return found
    return None


def load_arrays(content: Content) -> Variables:
    """The arrays of a .mat, .npy or .npz file, without any that only unpickling would give."""
    if content.data.startswith(b"MATLAB"):
        with parsing("a MATLAB file"):
            return {name: _checked(array) for name, array in mat_variables(content.data)}
    with parsing("a NumPy file"):
        if content.members:
            archive = ZipFile(BytesIO(content.data))
            files = {name.removesuffix(".npy"): archive.read(name) for name in content.members}
        else:
            files = {"array": content.data}
        pickled = [name for name, data in files.items() if re.match(_OBJECTS, data)]
        arrays = {
            name: _checked(np.lib.format.read_array(BytesIO(data), allow_pickle=False))
            for name, data in files.items()
            if name not in pickled
        }
        if {"format", "data", "shape"} <= arrays.keys():
            limits.check_nodes(int(arrays["shape"].max()))
            arrays = {n: a for n, a in arrays.items() if not re.fullmatch(_SCIPY_PARTS, n)}
            arrays["matrix"] = _checked(sp.load_npz(BytesIO(content.data)))
        for stem in [name.removesuffix("indptr") for name in arrays if name.endswith("indptr")]:
            indices, indptr = arrays.pop(f"{stem}indices"), arrays.pop(f"{stem}indptr")
            data, rows = arrays.pop(f"{stem}data", np.ones(len(indices))), len(indptr) - 1
            shape = tuple(arrays.pop(f"{stem}shape", (rows, max(rows, indices.max() + 1))))
            matrix = sp.csr_matrix((data, indices, indptr), shape=shape)
            arrays[stem.rstrip("._") or "matrix"] = _checked(matrix)
    note = f"Left {listed(pickled)} unread: Python objects could run code when they are loaded."
    if pickled and not arrays:
        raise InputError(f"{note} Save numbers, or use scipy.sparse.save_npz.")
    content.reading.notes += [note] * bool(pickled)
    return arrays


def _checked(array: Any) -> Any:
    if not sp.issparse(array):
        limits.check_cells(max([array.size, *array.shape]))
        array = np.char.decode(array) if array.dtype.kind == "S" else array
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


def is_matrix(array: Any) -> bool:
    return array.ndim == 2 and min(array.shape) > 1 and _is_numeric(array)


def _is_numeric(array: Any) -> bool:
    return array.dtype.kind in "biuf"


def _array_links(array: Any, bipartite: bool | None, others: Variables) -> Links:
    rows, columns = array.shape
    if not sp.issparse(array):
        table = array.T if rows == 2 else array
        listing = rows != columns and table.shape[1] in (2, 3)
        if listing and (table[:, :2] % 1 == 0).all() and 1 < table[:, :2].max() < 2**62:
            limits.check_edges(len(table))
            ends, ids = pd.factorize(pairs := table[:, :2].astype(np.int64).ravel())
            # Pairs beside variables with a row per node, as PyTorch Geometric's, count those rows.
            sizes = [a.shape[0] for a in others.values() if a.ndim and a.shape[0] != len(table)]
            from_zero = ids.min() == 0 or (ids.min() > 0 and "x" in others)
            if from_zero and (n := min((s for s in sizes if s > ids.max()), default=0)):
                limits.check_nodes(n)
                ends, ids = pairs, np.arange(n)
            weights = table[:, 2].astype(float) if table.shape[1] == 3 else None
            beside = [n for n, a in others.items() if a.shape == (len(table),) and _is_numeric(a)]
            if weights is None and (at := weight_column(beside)) is not None:
                weights = others.pop(beside[at]).astype(float)
            links = Links(list(map(str, ids)), ends.reshape(-1, 2), weights)
            return (split_sides(links) if bipartite else links).noting("The array lists links.")
        if rows != columns and np.count_nonzero(array) == array.size and not bipartite:
            fault = f"This {rows:,} × {columns:,} array has no zeros, so it looks like features."
            raise FixableInput(fault, {"link its rows to its columns": {"bipartite": "true"}})
        limits.check_edges(int(np.count_nonzero(array)))
        array = sp.coo_matrix(array.astype(np.result_type(array, np.float32), copy=False))
    return matrix_links(array, bipartite)


def _node_column(name: str, array: Any, n: int) -> list[Any]:
    """A vector's values, or for a 0/1 matrix of classes each row's column numbers."""
    if array.shape in ((n,), (n, 1), (1, n)) and array.dtype.kind in "biufU":
        values = array.toarray() if sp.issparse(array) else array
        return [as_cell(value) for value in values.ravel().tolist()]
    is_class = plain(name) in (*CLASS_NAMES, "y", "gnd")
    if not (is_class and is_matrix(array) and array.shape[0] == n):
        return []
    member = sp.csr_matrix(array.astype(float))
    member.eliminate_zeros()
    if (member.data != 1).any():
        return []
    return [tuple(map(str, row)) or "" for row in np.split(member.indices, member.indptr[1:-1])]


def dhne_hypergraph(variables: Variables) -> Hypergraph | None:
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
    ids = {f"type {at}": list(map(str, range(int(size)))) for at, size in enumerate(sizes, 1)}
    hyper = typed_hypergraph(ids, rows.astype(np.int64))
    train, test = np.split(hyper.hyperedges, [len(parts[0])])
    return replace(hyper, hyperedges=train, held_out=test if len(parts) > 1 else None)
