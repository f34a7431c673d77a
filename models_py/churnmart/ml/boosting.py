"""Gradient-boosted trees that choose their own number of rounds."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from churnmart.ml.explained import ExplainedClassifier
from churnmart.ml.forest import Forest, grow
from churnmart.ml.matrix import Flags, Floats, assign_folds


class BoostedTrees(ExplainedClassifier):
    """LightGBM, stopped early on a fifth of the training rows unless `trees` is given."""

    def __init__(
        self, leaves: int = 12, learning_rate: float = 0.08, trees: int | None = None
    ) -> None:
        self.leaves = leaves
        self.learning_rate = learning_rate
        self.trees = trees

    def _fit(self, matrix: Floats, y: Flags, groups: ArrayLike | None) -> None:
        settings = {"num_leaves": self.leaves, "learning_rate": self.learning_rate}
        held_out = None if self.trees else assign_folds(y, groups, 5) == 0
        self.start_ = float(logit(y.mean()))
        start = np.full(len(y), self.start_)
        self.forest_ = Forest(grow(settings, matrix, y, start, self.trees, held_out))

    def _log_odds(self, matrix: Floats) -> Floats:
        return self.start_ + self.forest_.log_odds(matrix)

    def _contributions(self, matrix: Floats) -> Floats:
        parts = self.forest_.contributions(matrix)
        parts[:, -1] += self.start_
        return parts
