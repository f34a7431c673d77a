"""Gradient-boosted trees that choose their own number of rounds."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import logit

from churnmart.ml.derived import Derived
from churnmart.ml.explained import ExplainedClassifier
from churnmart.ml.forest import UNTRIED_TREES, Rows, grow, trees_for
from churnmart.ml.matrix import Flags, Floats
from churnmart.ml.sampling import holdouts


class BoostedTrees(ExplainedClassifier):
    """LightGBM, stopped early on a fifth of the training rows unless `trees` is given."""

    def __init__(
        self, leaves: int = 8, learning_rate: float = 0.08, trees: int | None = None
    ) -> None:
        self.leaves = leaves
        self.learning_rate = learning_rate
        self.trees = trees

    def informed_by(
        self, folds: Sequence[tuple["BoostedTrees", pd.DataFrame, ArrayLike]]
    ) -> "BoostedTrees":
        """An unfitted model that trains on every row, for as many rounds as the folds suggest."""
        forests = [model.forest_ for model, _, _ in folds]
        trees = trees_for(forests) if forests and self.trees is None else self.trees
        return BoostedTrees(self.leaves, self.learning_rate, trees)

    def _fit(self, matrix: Floats, y: Flags, groups: ArrayLike | None) -> None:
        self.base_ = float(logit(y.mean()))
        start = np.full(len(y), self.base_)
        usable = holdouts(y, groups) if self.trees is None else []
        held = usable[0] if usable else np.zeros(len(y), dtype=bool)
        rows, labels = matrix[~held], y[~held]
        inner = None if groups is None else np.asarray(groups)[~held]
        self.derived_ = Derived(rows, self.matrix_.levels, labels, [])
        train = Rows(self.derived_.extend_training(rows, labels, inner), labels, start[~held])
        stop: int | Rows = UNTRIED_TREES if self.trees is None else self.trees
        if usable:
            stop = Rows(self.derived_.extend(matrix[held]), y[held], start[held])
        settings = {"num_leaves": self.leaves, "learning_rate": self.learning_rate}
        self.forest_ = grow(settings, train, stop)

    def _log_odds(self, matrix: Floats) -> Floats:
        return self.base_ + self.forest_.log_odds(self.derived_.extend(matrix))

    def _contributions(self, matrix: Floats) -> Floats:
        parts = self.forest_.contributions(self.derived_.extend(matrix))
        parts[:, -1] += self.base_
        return self.derived_.credit_sources(parts)
