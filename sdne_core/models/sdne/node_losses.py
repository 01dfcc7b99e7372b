"""One node's part of each term of SDNE's loss. Over all nodes, the parts add up to the terms."""

import numpy as np
import scipy.sparse as sp


def node_losses(
    row: int,
    true: np.ndarray,
    output: np.ndarray,
    beta: float,
    links: sp.csr_matrix,
    embedding: np.ndarray,
    own_weights: np.ndarray,
) -> dict[str, float]:
    """`own_weights` are its rows of the first and the last layer. Inner layers are nobody's."""
    own = links[row]
    gaps = np.square(embedding[own.indices] - embedding[row]).sum(axis=1)
    return {
        "L2nd": float(np.square((output - true) * np.where(true > 0, beta, 1)).sum()),
        "L1st": float(own.data @ gaps),
        "Lreg": float(np.square(own_weights).sum() / 2),
    }
