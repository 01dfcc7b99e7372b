"""The two directions of greatest variance."""

import numpy as np
from scipy.linalg import eigh

from sdne_core.numerics.threads import side_by_side, single_blas_thread

_ROWS_AT_ONCE = 16_384


def pca(points: np.ndarray) -> np.ndarray:
    """(n, 2) coordinates, each axis turned so that its largest loading is positive."""
    mean, last = points.mean(axis=0), points.shape[1] - 1

    def scatter(start: int) -> np.ndarray:
        centred = points[start : start + _ROWS_AT_ONCE] - mean
        return centred.T @ centred

    with single_blas_thread():
        total = sum(side_by_side(scatter, range(0, len(points), _ROWS_AT_ONCE)))
        axes = eigh(total, subset_by_index=(max(last - 1, 0), last))[1][:, ::-1]
        axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
        coords = np.zeros((len(points), 2), np.float32)
        coords[:, : axes.shape[1]] = points @ axes - mean @ axes
    return coords
