"""Links as a notebook holds them: a DataFrame, or a 2 × m edge_index."""

from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from sdne_core.errors import InputError
from sdne_core.io import MAX_NODES, read_graph
from sdne_core.io.readers.names import named_ends


def graph_of(source: Any, features: Any = None) -> Any:
    """What `fit` trains on. Anything but a table of links is left as it is.

    Row i of an edge_index's graph is node i, and any further rows of `features` are nodes too.
    """
    if isinstance(source, pd.DataFrame):
        return source if _is_matrix(source) else read_graph(source)
    shape: tuple[int, ...] = getattr(source, "shape", ())
    if sp.issparse(source) or len(shape) != 2 or shape[0] != 2 or shape[1] == 2:
        return source
    ends = np.asarray(source)
    if ends.dtype.kind not in "iu":
        return read_graph(ends)
    if not ends.size or ends.min() < 0 or ends.max() >= MAX_NODES:
        raise InputError(
            f"An edge_index holds node numbers from 0 to {MAX_NODES - 1:,}. Give other ids in a "
            "DataFrame with the columns source and target."
        )
    n = max([int(ends.max()) + 1, *np.shape(features)[:1]])
    return sp.csr_matrix((np.ones(shape[1], np.float32), tuple(ends)), (n, n)).sign()


def _is_matrix(frame: pd.DataFrame) -> bool:
    numeric = all(map(pd.api.types.is_numeric_dtype, frame.dtypes))
    square = len(frame) == frame.shape[1]
    return numeric and square and not named_ends(list(map(str, frame.columns)))
