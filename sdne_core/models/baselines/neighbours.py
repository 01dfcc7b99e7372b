"""Common neighbours: two nodes are as alike as the number of neighbours that they share."""

import numpy as np
import scipy.sparse as sp

from sdne_core.models.base import Rows, checked_rows
from sdne_core.models.baselines.base import Baseline, Fitting, leading_factors
from sdne_core.models.steps import Step
from sdne_core.settings.baselines import NeighboursSettings


class CommonNeighbours(Baseline[NeighboursSettings]):
    """`link_scores` are the exact counts, whatever the weights.

    `embedding_`, for maps and classification, is U·Σ from the SVD of the 0/1 adjacency matrix:
    the vectors whose dot products come closest to the counts.
    """

    settings_type = NeighboursSettings

    def _fit(
        self, adjacency: sp.csr_matrix, settings: NeighboursSettings, random: np.random.Generator
    ) -> Fitting:
        yield Step(0, 1)
        vectors, values = leading_factors(
            adjacency.sign().astype(np.float32), settings.width(adjacency.shape[0]), random
        )
        return vectors * values

    def shared_neighbours(self, rows: Rows) -> np.ndarray:
        """(len(rows), n) counts."""
        links = self.graph_.adjacency.sign()
        return (links[checked_rows(rows, self.graph_.n_nodes)] @ links).toarray()

    def link_scores(self, rows: Rows) -> np.ndarray:
        return self.shared_neighbours(rows)
