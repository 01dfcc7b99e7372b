"""UMAP (McInnes, Healy and Melville, 2018) by umap-learn, on neighbours that are already known."""

import warnings

import numpy as np

from sdne_core.projection.neighbours import Neighbours

# From a PCA start, smaller steps and a stronger push keep as many neighbours in far fewer epochs.
_EPOCHS, _LEARNING_RATE, _REPULSION = 110, 0.5, 2.0


def umap_map(
    points: np.ndarray, neighbours: Neighbours, start: np.ndarray, min_dist: float, seed: int
) -> np.ndarray:
    # Importing umap compiles for many seconds, so only a process that needs it pays.
    with warnings.catch_warnings(action="ignore"):
        from umap import UMAP

        n = len(points)
        # umap-learn counts a point as its own first neighbour.
        indices = np.column_stack([np.arange(n, dtype=np.int32), neighbours.indices])
        distances = np.column_stack([np.zeros(n, np.float32), neighbours.squared_distances**0.5])
        reducer = UMAP(
            n_neighbors=indices.shape[1],
            min_dist=min_dist,
            n_epochs=_EPOCHS,
            learning_rate=_LEARNING_RATE,
            repulsion_strength=_REPULSION,
            compatibility_layout=True,
            init=start,
            precomputed_knn=(indices, distances),
            force_approximation_algorithm=True,
            random_state=seed,
        )
        return reducer.fit_transform(points).astype(np.float32)
