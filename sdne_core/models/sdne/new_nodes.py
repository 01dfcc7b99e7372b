"""The encoder's input for nodes outside the graph, from their links, their features, or both."""

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize

from sdne_core.errors import InputError
from sdne_core.models.sdne.features import Features
from sdne_core.models.sdne.rows import Rows

_STAND_INS = 10


def new_inputs(
    rows: Rows, known: Features | None, links: sp.spmatrix | np.ndarray | None, features: object
) -> tuple[sp.csr_matrix, np.ndarray | None]:
    """A node's neighbours stand in for features that it lacks, and the nodes with the nearest
    features for links that it lacks.
    """
    if links is None and features is None:
        raise InputError("Give the new nodes' links, their features, or both.")
    if known is None:
        if features is not None:
            raise InputError("This model was fitted without features. Give only the links.")
        return rows.input_for_new(links), None
    if links is None:
        values = known.input_for_new(features, None)
        inputs = sp.csr_matrix((len(values), len(known.input)), dtype=np.float32)
    else:
        inputs = rows.input_for_new(links)
        values = np.zeros((inputs.shape[0], known.input.shape[1]), np.float32)
        if features is not None:
            values = known.input_for_new(features, len(values))

    described, linked = values.any(axis=1), inputs.getnnz(axis=1) > 0
    if len(alone := np.flatnonzero(described & ~linked)):
        nearest = known.nearest(values[alone], _STAND_INS)
        ends = (alone.repeat(nearest.shape[1]), nearest.ravel())
        stand_ins = sp.csr_matrix((np.full(nearest.size, rows.usual_link), ends), inputs.shape)
        inputs = inputs + rows.input_for_new(stand_ins)
    if not described.all():
        values[~described] = normalize(inputs[~described], "l1") @ known.input
    return inputs, values
