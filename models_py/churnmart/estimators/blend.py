"""The default model: a weighted sum of the log-odds of an additive model and boosted trees."""

from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import expit

from churnmart.estimators.base import Explained, Floats, Table
from churnmart.estimators.explained import ExplainedClassifier
from churnmart.estimators.forest import UNTRIED_TREES, trees_for
from churnmart.estimators.members import COUNT, Members
from churnmart.estimators.sampling import Rows, holdouts
from churnmart.estimators.shrinkage import log_loss

# Inner holdouts are tried until about this many rows have been held out.
TRIAL_ROWS = 1200
MAX_TRIALS = 3
# The pull towards equal weights, in log loss summed over rows: it decides only on small tables.
EQUAL_PULL = 3.0

# Fitted members, with rows that they did not train on.
Trial = tuple[Members, Rows]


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

    def informed_by(self, folds: Sequence[tuple[Blend, Table, ArrayLike]]) -> Blend:
        """An unfitted blend, settled by fitted ones and the rows that each held out."""
        trials = []
        for model, X, y in folds:
            churned = np.asarray(y) == model.classes_[1]
            held = Rows(model._matrix(X), churned, np.ones(len(churned)), np.arange(len(churned)))
            trials.append((model.members_, held))
        return Blend(*_settle(trials)) if trials else Blend(self.trees, self.weights)

    def _fit(self, rows: Rows) -> None:
        trees, weights = self.trees, self.weights
        if trees is None or weights is None:
            settled = _settle(self._trials(rows))
            trees = settled[0] if trees is None else trees
            weights = settled[1] if weights is None else weights
        if len(trees) != COUNT - 1 or len(weights) != COUNT:
            raise ValueError(
                f"Pass {COUNT - 1} tree counts and {COUNT} weights: {trees}, {weights}"
            )
        self.weights_ = [float(weight) for weight in weights]
        self.members_ = Members(rows, self.matrix_.levels, list(trees))

    def _trials(self, rows: Rows) -> list[Trial]:
        masks = holdouts(rows)[: min(MAX_TRIALS, ceil(5 * TRIAL_ROWS / len(rows)))]
        parts = ((rows[~held], rows[held]) for held in masks)
        return [(Members(train, self.matrix_.levels, check), check) for train, check in parts]

    def _log_odds(self, matrix: Floats) -> Floats:
        return self._weighed(self.members_.scores(matrix))

    def _explain(self, matrix: Floats) -> Explained:
        scores, parts = self.members_.explain(matrix, self.weights_)
        return Explained(self._weighed(scores), parts)

    def _weighed(self, scores: list[Floats]) -> Floats:
        log_odds = np.full(len(scores[0]), self.members_.base)
        for weight, score in zip(self.weights_, scores, strict=True):
            log_odds += weight * score
        return log_odds


def _settle(trials: list[Trial]) -> tuple[list[int], list[float]]:
    """Tree counts and weights for members that will train on more rows than these did."""
    if not trials:
        return [UNTRIED_TREES] * (COUNT - 1), [1 / COUNT] * COUNT
    forests = zip(*(members.forests for members, _ in trials), strict=True)
    return [trees_for(list(kind)) for kind in forests], _weights(trials)


def _weights(trials: list[Trial]) -> list[float]:
    """The non-negative weights with the least log loss on the held-out rows."""
    y = np.concatenate([rows.y for _, rows in trials])
    weight = np.concatenate([rows.weight for _, rows in trials])
    scores = np.vstack([np.column_stack(members.scores(rows.matrix)) for members, rows in trials])
    trial = np.repeat(np.arange(len(trials)), [len(rows) for _, rows in trials])
    # Each trial has an intercept of its own, which is then dropped: a later period's churn rate
    # may differ for reasons that say nothing about which member is right.
    design = np.column_stack([scores, np.eye(len(trials))[trial]])
    prior = np.array([1 / COUNT] * COUNT + [members.base for members, _ in trials])

    def loss(weights: Floats) -> tuple[float, Floats]:
        log_odds, away = design @ weights, weights - prior
        gradient = (weight * (expit(log_odds) - y)) @ design + 2 * EQUAL_PULL * away
        return log_loss(y, log_odds, weight) + EQUAL_PULL * float(away @ away), gradient

    bounds = [(0.0, np.inf)] * COUNT + [(-np.inf, np.inf)] * len(trials)
    best = minimize(loss, prior, jac=True, bounds=bounds, method="L-BFGS-B")
    return [float(weight) for weight in best.x[:COUNT]]
