"""Ridge logistic regression that learns a penalty for each group of terms."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from churnmart.estimators.base import Flags, Floats, Ints
from churnmart.estimators.sampling import Rows

STEPS = 10
# How many terms' worth of evidence the prior variance counts for.
PRIOR_TERMS = 0.4


def log_loss(y: Flags, log_odds: Floats, weight: Floats) -> float:
    """Summed over the rows."""
    return float((weight * np.logaddexp(0, np.where(y, -log_odds, log_odds))).sum())


def fit_logistic(design: NDArray[np.float32], rows: Rows, group: Ints, prior: Floats) -> Floats:
    """Weights for `design`, whose last column is the constant.

    Every other term has a `group` and a `prior` variance. Newton steps alternate with MacKay's
    evidence update of each group's variance, so no rows are held out to choose a penalty.
    """
    variance = prior
    weights = np.append(np.zeros(len(prior)), logit(rows.rate))
    scores = np.full(len(rows), weights[-1])
    for step in range(STEPS):
        residual, spread = rows.errors(expit(scores))
        # The curvature is the costly part, and it changes slowly.
        if step % 3 == 0:
            rooted = design * np.sqrt(spread, dtype=np.float32)[:, None]
            curvature = (rooted.T @ rooted).astype(np.float64)
        penalty = np.append(1 / variance, 1e-3)
        covariance = np.linalg.inv(curvature + np.diag(penalty))
        move = covariance @ (residual.astype(np.float32) @ design - penalty * weights)
        shift = design @ move.astype(np.float32)
        loss = log_loss(rows.y, scores, rows.weight) + penalty @ weights**2 / 2
        for size in 0.5 ** np.arange(12):
            new_weights, new_scores = weights + size * move, scores + size * shift
            if log_loss(rows.y, new_scores, rows.weight) + penalty @ new_weights**2 / 2 < loss:
                weights, scores = new_weights, new_scores
                break
        if 0 < step < STEPS - 3:
            determined = np.clip(1 - np.diag(covariance)[:-1] / variance, 0, 1)
            squares = np.bincount(group, weights[:-1] ** 2)[group] + PRIOR_TERMS * prior
            variance = squares / (np.bincount(group, determined)[group] + PRIOR_TERMS)
    return weights
