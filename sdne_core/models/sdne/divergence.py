"""Telling when training has diverged or collapsed, and which control would mend it."""

import numpy as np
import scipy.sparse as sp

from sdne_core.models.steps import Step

_DIVERGED = 50
_VANISHED, _SMALL = 0.03, 0.4


def stop_reason(step: Step, start: Step, beta: float, target: sp.csr_matrix) -> str | None:
    at_start = {name: step.weights[name] * loss for name, loss in start.losses.items()}
    # The last term is the price of missing every link, for a β that was raised on the way.
    if not step.total <= _DIVERGED * (sum(at_start.values()) + beta**2 * target.nnz):
        return "The loss diverged. Lower the learning rate."
    if start.measures["spread"] < 1e-4:
        return None
    left = step.measures["spread"] / start.measures["spread"]
    if left < _VANISHED or (left < _SMALL and _no_better_than_a_point(step, beta, target)):
        control = "α" if at_start["L1st"] > at_start["Lreg"] else "ν"
        return f"The embedding collapsed towards a point. Lower {control}, or raise β."
    return None


def _no_better_than_a_point(step: Step, beta: float, target: sp.csr_matrix) -> bool:
    """Bounded steps keep a collapsing embedding from reaching zero, so its losses must tell."""
    point = _loss_of_a_point(target, beta)
    return step.losses["L2nd"] > 0.96 * point or (
        step.epoch == step.epochs and step.total > 2 * point
    )


def _loss_of_a_point(target: sp.csr_matrix, beta: float) -> float:
    """The least L2nd of a decoder that gives every node the same row."""
    links, sums = (
        np.diff(target.indptr),
        beta**2 * np.asarray(target.sum(axis=1, dtype=float))[:, 0],
    )
    weights = beta**2 * links + len(links) - links
    return float(beta**2 * np.square(target.data, dtype=float).sum() - (sums**2 / weights).sum())
