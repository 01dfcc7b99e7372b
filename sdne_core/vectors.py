"""The one meaning of "normalised" in every score and map."""

import numpy as np


def normalise(embedding: np.ndarray) -> np.ndarray:
    """Centre, then scale each row to unit length. A row at the centre stays zero."""
    centred = np.asarray(embedding, np.float32) - embedding.mean(axis=0, dtype=np.float64).astype(
        np.float32
    )
    lengths = np.sqrt(np.einsum("ij,ij->i", centred, centred))
    centred /= np.where(lengths > 0, lengths, 1)[:, None]
    return centred
