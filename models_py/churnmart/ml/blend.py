"""The default model: a weighted sum of the log-odds of an additive model and boosted trees."""

from collections.abc import Sequence
from math import ceil

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit

from churnmart.ml.explained import ExplainedClassifier
from churnmart.ml.forest import UNTRIED_TREES, trees_for
from churnmart.ml.matrix import Flags, Floats
from churnmart.ml.members import COUNT, Members
from churnmart.ml.sampling import holdouts
from churnmart.ml.shrinkage import log_loss

# Inner holdouts are tried until about this many rows have been held out.
TRIAL_ROWS = 1200
MAX_TRIALS = 3
# The pull towards equal weights, in log loss summed over rows: it decides only on small tables.
EQUAL_PULL = 3.0

# Fitted members, with rows and labels that they did not train on.
Trial = tuple[Members, Floats, Flags]


class Blend(ExplainedClassifier):
    """A spline logistic model and three LightGBM models, with weights that also calibrate.

    `trees` (one count for each LightGBM model) and `weights` (the logistic model's first) are
    settled on inner holdouts unless given. The members then train on every row.

    BLAS sums vary with its thread count, and only the thread that starts the fits can limit it
    for all of them: fit inside `threadpool_limits(1)` to get the same model on any core count.
    """

    def __init__(
        self, trees: Sequence[int] | None = None, weights: Sequence[float] | None = None
    ) -> None:
        self.trees = trees
        self.weights = weights

    def informed_by(self, folds: Sequence[tuple["Blend", pd.DataFrame, ArrayLike]]) -> "Blend":
        """An unfitted blend, settled by fitted ones and the rows that each held out."""
        trials = [
            (model.members_, model.matrix_.transform(X), np.asarray(y, dtype=bool))
            for model, X, y in folds
        ]
        return Blend(*_settle(trials)) if trials else Blend(self.trees, self.weights)

    def _fit(self, matrix: Floats, y: Flags, groups: ArrayLike | None) -> None:
        trees, weights = self.trees, self.weights
        if trees is None or weights is None:
            settled = _settle(self._trials(matrix, y, groups))
            trees = settled[0] if trees is None else trees
            weights = settled[1] if weights is None else weights
        if len(trees) != COUNT - 1 or len(weights) != COUNT:
            raise ValueError(
                f"Pass {COUNT - 1} tree counts and {COUNT} weights: {trees}, {weights}"
            )
        self.weights_ = [float(weight) for weight in weights]
        self.members_ = Members(matrix, self.matrix_.levels, y, groups, list(trees))

    def _trials(self, matrix: Floats, y: Flags, groups: ArrayLike | None) -> list[Trial]:
        trials = []
        for held in holdouts(y, groups)[: min(MAX_TRIALS, ceil(5 * TRIAL_ROWS / len(y)))]:
            inner = None if groups is None else np.asarray(groups)[~held]
            check = matrix[held], y[held]
            members = Members(matrix[~held], self.matrix_.levels, y[~held], inner, check)
            trials.append((members, *check))
        return trials

    def _log_odds(self, matrix: Floats) -> Floats:
        log_odds = np.full(len(matrix), self.members_.base)
        for weight, score in zip(self.weights_, self.members_.scores(matrix), strict=True):
            log_odds += weight * score
        return log_odds

    def _contributions(self, matrix: Floats) -> Floats:
        return self.members_.contributions(matrix, self.weights_)


def _settle(trials: list[Trial]) -> tuple[list[int], list[float]]:
    """Tree counts and weights for members that will train on more rows than these did."""
    if not trials:
        return [UNTRIED_TREES] * (COUNT - 1), [1 / COUNT] * COUNT
    forests = zip(*(members.forests for members, _, _ in trials), strict=True)
    return [trees_for(list(kind)) for kind in forests], _weights(trials)


def _weights(trials: list[Trial]) -> list[float]:
    """The non-negative weights with the least log loss on the held-out rows."""
    y = np.concatenate([labels for _, _, labels in trials])
    scores = np.vstack([np.column_stack(members.scores(rows)) for members, rows, _ in trials])
    trial = np.repeat(np.arange(len(trials)), [len(labels) for _, _, labels in trials])
    # Each trial has an intercept of its own, which is then dropped: a later period's churn rate
    # may differ for reasons that say nothing about which member is right.
    design = np.column_stack([scores, np.eye(len(trials))[trial]])
    prior = np.array([1 / COUNT] * COUNT + [members.base for members, _, _ in trials])

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds, away = design @ weights, weights - prior
        gradient = (expit(log_odds) - y) @ design + 2 * EQUAL_PULL * away
        return log_loss(y, log_odds) + EQUAL_PULL * float(away @ away), gradient

    bounds = [(0.0, np.inf)] * COUNT + [(-np.inf, np.inf)] * len(trials)
    best = minimize(loss, prior, jac=True, bounds=bounds, method="L-BFGS-B")
    return [float(weight) for weight in best.x[:COUNT]]
