"""Row by row: the one meaning of "normalised" in every score and map, and sparse sums."""

import numpy as np
import scipy.sparse as sp


def normalise(embedding: np.ndarray) -> np.ndarray:
    """Centre, then scale each row to unit length. A row at the centre stays zero."""
    centre = embedding.mean(axis=0, dtype=np.float64).astype(np.float32)
    centred = np.asarray(embedding, np.float32) - centre
    lengths = np.sqrt(np.einsum("ij,ij->i", centred, centred))
    centred /= np.where(lengths > 0, lengths, 1)[:, None]
    return centred


def row_sums(matrix: sp.spmatrix) -> np.ndarray:
    return np.asarray(matrix.sum(axis=1)).ravel()
