"""The two directions of greatest variance."""

import numpy as np

from sdne_core.numerics.threads import single_blas_thread


def pca(points: np.ndarray) -> np.ndarray:
    """(n, 2) coordinates, each axis turned so that its largest loading is positive."""
    centred = points - points.mean(axis=0)
    with single_blas_thread():
        axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, :-3:-1]
        axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
        coords = np.zeros((len(points), 2), np.float32)
        coords[:, : axes.shape[1]] = centred @ axes
    return coords
