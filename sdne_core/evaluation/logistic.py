"""One-vs-rest logistic regression with liblinear's objective, for all classes at once."""

import numpy as np
from scipy.optimize import minimize

from sdne_core.numerics.threads import single_blas_thread


def fit_logistic(features: np.ndarray, members: np.ndarray) -> np.ndarray:
    """(d + 1, classes) weights, the last row the intercepts, for (n, classes) 0/1 `members`.

    Each column minimises ½‖w‖² + Σ log(1 + exp(−y·wᵀx)). As in liblinear, C is 1 and the
    intercept is penalised too. Together, the classes share two matrix products a step.
    """
    inputs = np.column_stack([features, np.ones(len(features))]).astype(np.float32)
    members = members.astype(np.float32)
    # In the inputs' principal axes, scaled by each class's likely curvature, the problem is
    # nearly round and L-BFGS needs a fraction of the steps.
    spreads, axes = np.linalg.eigh((inputs.T @ inputs).astype(np.float64))
    inputs = inputs @ axes.astype(np.float32)
    rates = (members.sum(axis=0) + 1) / (len(members) + 2)
    scale = (1 + np.outer(spreads.clip(0), rates * (1 - rates))) ** -0.5
    signs = 1 - 2 * members

    def objective(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point.reshape(scale.shape) * scale
        odds = inputs @ weights.astype(np.float32)
        odds *= signs
        np.exp(np.minimum(odds, 80, out=odds), out=odds)
        total = odds + 1
        odds /= total
        odds *= signs
        loss = np.log(total, out=total).sum(dtype=np.float64) + np.square(weights).sum() / 2
        return loss, ((inputs.T @ odds + weights) * scale).ravel()

    start = np.outer(axes[-1], np.log(rates / (1 - rates))) / scale
    options = {"ftol": 1e-7, "gtol": 1e-3, "maxcor": 5}
    # numpy and scipy each have BLAS threads. Taking turns, they spin and cost ten times the work.
    with single_blas_thread():
        best = minimize(objective, start.ravel(), jac=True, method="L-BFGS-B", options=options)
    return axes @ (best.x.reshape(scale.shape) * scale)
