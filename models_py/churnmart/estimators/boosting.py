"""Classifiers that are one LightGBM model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from churnmart.estimators.base import Explained, Floats, Table
from churnmart.estimators.derived import Derived
from churnmart.estimators.explained import ExplainedClassifier
from churnmart.estimators.forest import UNTRIED_TREES, Forest, Start, grow, trees_for
from churnmart.estimators.sampling import Rows, holdouts


class OneForest(ExplainedClassifier):
    base_: float
    derived_: Derived
    forest_: Forest

    def _log_odds(self, matrix: Floats) -> Floats:
        return self.base_ + self.forest_.log_odds(self.derived_.extend(matrix))

    def _explain(self, matrix: Floats) -> Explained:
        log_odds, parts = self.forest_.explain(self.derived_.extend(matrix))
        parts[:, -1] += self.base_
        return Explained(self.base_ + log_odds, self.derived_.credit_sources(parts))


class BoostedTrees(OneForest):
    """LightGBM, stopped early on a fifth of the training rows unless `trees` is given."""

    def __init__(
        self, leaves: int = 8, learning_rate: float = 0.08, trees: int | None = None
    ) -> None:
        self.leaves = leaves
        self.learning_rate = learning_rate
        self.trees = trees

    def informed_by(self, folds: Sequence[tuple[BoostedTrees, Table, ArrayLike]]) -> BoostedTrees:
        """An unfitted model that trains on every row, for as many rounds as the folds suggest."""
        forests = [model.forest_ for model, _, _ in folds]
        trees = trees_for(forests) if forests and self.trees is None else self.trees
        return BoostedTrees(self.leaves, self.learning_rate, trees)

    def _fit(self, rows: Rows) -> None:
        self.base_ = float(logit(rows.rate))
        usable = holdouts(rows) if self.trees is None else []
        learnt = rows[~usable[0]] if usable else rows
        self.derived_ = Derived(learnt, self.matrix_.levels, [])
        train = Start(
            learnt, self.derived_.extend_training(learnt), np.full(len(learnt), self.base_)
        )
        stop: int | Start = UNTRIED_TREES if self.trees is None else self.trees
        if usable:
            held = rows[usable[0]]
            stop = Start(held, self.derived_.extend(held.matrix), np.full(len(held), self.base_))
        settings = {"num_leaves": self.leaves, "learning_rate": self.learning_rate}
        self.forest_ = grow(settings, train, stop)


class RandomisedTrees(OneForest):
    """Small boosted trees whose thresholds are drawn at random, and so too coarse to single a customer out."""

    def __init__(self, trees: int = 200) -> None:
        self.trees = trees

    def _fit(self, rows: Rows) -> None:
        self.base_ = float(logit(rows.rate))
        self.derived_ = Derived(rows, self.matrix_.levels, [])
        # More customers bear larger trees and longer steps. More rows of the same customers do not.
        growth = float(np.clip((len(np.unique(rows.groups)) / 30_000) ** 0.4, 1, 3))
        settings = {
            "extra_trees": True,
            "num_leaves": round(6 * growth),
            "learning_rate": 0.04 * growth,
            "min_data_in_leaf": int(np.clip(len(rows) // 50, 2, 100)),
            "feature_fraction": 0.5,
            "bin_construct_sample_cnt": 50_000,
        }
        start = Start(rows, self.derived_.extend_training(rows), np.full(len(rows), self.base_))
        self.forest_ = grow(settings, start, self.trees)
