"""A directed model's score for an arc.

In a sparse graph the decoder sees one or two out-links a node, which is too little to rank by. So
its logit is joined by the cosine of the two nodes, and by the degrees of who gives and who gets.
"""

import numpy as np
import scipy.sparse as sp

# These weights were chosen on validation arcs.
_COSINE, _OUT_DEGREE, _IN_DEGREE = 30, 1.0, 1.5
_SAMPLED_ARCS = 2000


class ArcScorer:
    def __init__(self, arcs: sp.csr_matrix, random: np.random.Generator) -> None:
        self._sources = _OUT_DEGREE * np.log1p(arcs.getnnz(axis=1)).astype(np.float32)
        self._targets = _IN_DEGREE * np.log1p(arcs.getnnz(axis=0)).astype(np.float32)
        chosen = random.integers(arcs.nnz, size=_SAMPLED_ARCS)
        self._sample = [ends[chosen] for ends in arcs.nonzero()]

    def __call__(self, rows: np.ndarray, logits: np.ndarray, unit: np.ndarray) -> np.ndarray:
        """(len(rows), n), from the decoder's logits for those rows and the normalised embedding."""
        cosines = (unit[rows] * (_COSINE * self._closeness(unit) ** 2)) @ unit.T
        return logits + cosines + self._sources[rows, None] + self._targets

    def _closeness(self, unit: np.ndarray) -> float:
        """The share of known arcs that are closer than nine random pairs in ten.

        It is near 0 where arcs join unlike nodes, and there the cosine would mislead.
        """
        sources, targets = (unit[ends] for ends in self._sample)
        true, false = ((sources * others).sum(axis=1) for others in (targets, targets[::-1]))
        return float(np.mean(true > np.quantile(false, 0.9)))
