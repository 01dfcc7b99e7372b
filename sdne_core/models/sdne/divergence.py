"""Telling when training has diverged or collapsed, and which control would mend it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import scipy.sparse as sp

from sdne_core.models.steps import Step
from sdne_core.numerics.vectors import row_sums
from sdne_core.settings.sdne import SDNESettings, Stage

_DIVERGED = 50
_VANISHED, _SMALL = 0.03, 0.4


def stop_reason(
    step: Step, earlier: Sequence[Step], settings: SDNESettings, target: sp.csr_matrix
) -> str | None:
    """`earlier` are the steps of training before this one, from epoch 0."""
    start, stage = earlier[0], settings.stage_leading_to(step.epoch)
    beta = stage.beta
    at_start = {name: step.weights[name] * loss for name, loss in start.losses.items()}
    # The last term is the price of missing every link, for a β that was raised on the way.
    if not step.total <= _DIVERGED * (sum(at_start.values()) + beta**2 * target.nnz):
        return "The loss diverged. Lower the learning rate."
    if start.measures["spread"] < 1e-4:
        return None
    # Sliders that were moved to mend a collapse answer only for what is lost from then on.
    inherited = earlier[_last_relief(settings, step.epoch)].measures["spread"]
    left = step.measures["spread"] / min(start.measures["spread"], inherited)
    if left < _VANISHED or (left < _SMALL and _no_better_than_a_point(step, beta, target)):
        return f"The embedding collapsed towards a point. {_remedy(stage, start)}"
    return None


def _remedy(stage: Stage, start: Step) -> str:
    """Names the control whose return to its default would ease the pull towards a point most."""

    def pull(alpha: float, beta: float, nu: float) -> float:
        # α and ν both shrink the encoder, but only ν keeps the decoder from making up for it.
        encoder = alpha * start.losses["L1st"] + nu * start.losses["Lreg"]
        return encoder * max(nu, 1e-3) / beta**2

    usual = SDNESettings()
    left = {
        "Lower ν, or raise β.": pull(stage.alpha, stage.beta, usual.nu),
        "Lower α, or raise β.": pull(usual.alpha, stage.beta, stage.nu),
        "Raise β.": pull(stage.alpha, usual.beta, stage.nu),
    }
    return min(left, key=left.__getitem__)


def _last_relief(settings: SDNESettings, epoch: int) -> int:
    """The latest epoch before this one at which α or ν was lowered or β raised, or else 0."""
    return max(
        (
            new.start
            for old, new in pairwise(settings.stages)
            if new.start < epoch
            and (new.alpha < old.alpha or new.nu < old.nu or new.beta > old.beta)
        ),
        default=0,
    )


def _no_better_than_a_point(step: Step, beta: float, target: sp.csr_matrix) -> bool:
    """Bounded steps keep a collapsing embedding from reaching zero, so its losses must tell."""
    point = _loss_of_a_point(target, beta)
    return step.losses["L2nd"] > 0.96 * point or (
        step.epoch == step.epochs and step.total > 2 * point
    )


def _loss_of_a_point(target: sp.csr_matrix, beta: float) -> float:
    """The least L2nd of a decoder that gives every node the same row."""
    links, sums = target.getnnz(axis=0), beta**2 * row_sums(target.T.astype(float))
    weights = beta**2 * links + len(links) - links
    return float(beta**2 * np.square(target.data, dtype=float).sum() - (sums**2 / weights).sum())
