"""An embedding that was made elsewhere: its ids and its matrix."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.graph import cell_text
from sdne_core.io.escaping import restored
from sdne_core.io.formats.arrays import load_arrays
from sdne_core.io.formats.signatures import signature
from sdne_core.io.nodes.features import Features
from sdne_core.io.nodes.matrices import NodeMatrix, read_node_matrix
from sdne_core.io.readers import limits
from sdne_core.io.readers.names import ID_NAMES, first_named
from sdne_core.io.readers.problems import counted
from sdne_core.io.readers.reading import Reading
from sdne_core.io.readers.source import Source, Upload, load
from sdne_core.settings.reading import ReadSettings


@dataclass(frozen=True, eq=False)
class VectorFile:
    """Row i of `matrix` (float32, finite) belongs to `ids[i]`. The ids are distinct."""

    ids: list[str]
    matrix: np.ndarray
    notes: list[str]


def read_vector_file(
    source: Features, ids: Source | Sequence[object] | None = None, node_ids: Sequence[str] = ()
) -> VectorFile:
    """CSV, npz, npy, word2vec text, the Projector's TSV, a DataFrame or an array.

    `ids` names the rows of a file that does not: a list, an .npy, one id a line, or the Projector's
    metadata. `node_ids` are those of the graph that the vectors are for, where there is one. A
    hypergraph's are of the form type:id.
    """
    found = read_node_matrix(source, list(node_ids), "Vectors")
    n, width = found.matrix.shape
    limits.check_nodes(n)
    limits.check_cells(n * width)
    notes = [f"{counted(n, 'vector')} of {counted(width, 'number')}.", *found.notes]
    if ids is not None:
        if found.ids is not None:
            raise InputError("The vectors have ids of their own. Leave the separate ids out.")
        found = _with_ids(found, ids)
    if found.ids is not None:
        known = set(node_ids)
        found = replace(
            found, ids=[i if i in known else restored(i, found.escaped) for i in found.ids]
        )
    index, how = found.row_ids(list(node_ids) or list(map(str, range(n))))
    notes += [f"The vectors have no ids, so they go {how}."] * (found.ids is None)
    dense = found.matrix.toarray() if sp.issparse(found.matrix) else found.matrix
    with np.errstate(over="ignore"):
        matrix = np.array(dense, np.float32, order="C")
    if n < 2 or not width:
        raise InputError("An embedding needs at least two rows of numbers. Choose another file.")
    if (bad := ~np.isfinite(matrix).all(axis=1)).any():
        raise InputError(
            f"The vector of {index[bad.argmax()]!r:.60} has a missing or infinite number. Correct "
            "it, or leave the node out."
        )
    return VectorFile(index.tolist(), matrix, notes)


def _with_ids(found: NodeMatrix, source: Source | Sequence[object]) -> NodeMatrix:
    n, found = found.matrix.shape[0], replace(found, escaped=None)
    if not isinstance(source, str | os.PathLike | Upload):
        ids = [cell_text(node) for node in source]
    elif signature(content := load(source, Reading(ReadSettings()), nodes=True)) == "npz":
        ids = [cell_text(node) for array in load_arrays(content).values() for node in array.flat]
    else:
        rows = [line.split("\t") for line in content.text.strip("\n").split("\n")]
        found, has_header = replace(found, escaped="percent"), len(rows) == n + 1
        at = (first_named(rows[0], ID_NAMES) or 0) if has_header else 0
        ids = ["".join(row[at : at + 1]) for row in rows[has_header:]]
    if len(ids) != n:
        raise InputError(f"There are {len(ids):,} ids for {n:,} vectors. Give one id for each.")
    return replace(found, ids=ids)
