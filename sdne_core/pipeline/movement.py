"""How far the nodes moved between the runs of two graphs that share them."""

import numpy as np

from sdne_core.graph.overlap import rows_in
from sdne_core.io.run import Run
from sdne_core.numerics.vectors import normalise
from sdne_core.projection.neighbours import find_neighbours
from sdne_core.projection.scores import NEIGHBOURS, shared_neighbours


def neighbour_changes(before: Run, after: Run) -> np.ndarray:
    """For each node of `after`, the share of its nearest that differ. NaN for a new node.

    Only shared nodes count as neighbours, so that a node does not move because others came or left.
    """
    earlier = rows_in(after.graph, before.graph)
    shared, changes = np.flatnonzero(earlier >= 0), np.full(len(earlier), np.nan, np.float32)
    # With fewer, each node's nearest would be all of the others in both.
    if (k := min(NEIGHBOURS, (len(shared) - 1) // 2)) > 0:
        nearest = (
            find_neighbours(normalise(run.embedding[rows]), k).indices
            for run, rows in ((before, earlier[shared]), (after, shared))
        )
        changes[shared] = 1 - shared_neighbours(*nearest)
    return changes
