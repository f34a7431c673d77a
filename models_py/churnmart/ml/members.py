"""The models that the blend weighs: an additive logistic model and three kinds of trees."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from churnmart.ml.combinations import search
from churnmart.ml.derived import Derived
from churnmart.ml.forest import Rows, grow
from churnmart.ml.matrix import Flags, Floats, Ints
from churnmart.ml.sampling import cap_rows
from churnmart.ml.splines import Splines

SEARCH_ROWS = 8000
# The share of the additive model's log-odds that each forest starts from. Half spares the trees
# most smooth effects, yet leaves them enough signal to find where the interactions are.
HEAD_STARTS = (0.0, 0.5, 0.5)
COUNT = 1 + len(HEAD_STARTS)


def _forest_settings(rows: int) -> list[dict[str, Any]]:
    """Shallow, deep and randomised trees. More rows bear larger trees and longer steps."""
    growth = float(np.clip((rows / 5000) ** 0.4, 1, 4))
    rate = 0.05 * growth
    shallow = {"num_leaves": 5, "learning_rate": 3 * rate}
    deep = {"num_leaves": round(14 * growth), "learning_rate": 0.7 * rate, "lambda_l2": 2.0}
    randomised = {"num_leaves": round(20 * growth), "learning_rate": 2 * rate, "max_depth": 6}
    randomised |= {"extra_trees": True, "min_data_in_leaf": 5}
    return [
        shallow | {"seed": 1, "feature_fraction": 0.5, "max_bin": 63},
        deep | {"seed": 2, "feature_fraction": 0.6, "max_bin": 127},
        randomised | {"seed": 3, "feature_fraction": 1.0, "max_bin": 31},
    ]


class Members:
    """Each member's score is its log-odds above `base`, those of the training churn rate."""

    def __init__(
        self,
        matrix: Floats,
        levels: Ints,
        y: Flags,
        groups: ArrayLike | None,
        stop: list[int] | tuple[Floats, Flags],
    ) -> None:
        """`stop` is each forest's number of trees, or other rows and labels to stop early on."""
        self.base = float(logit(y.mean()))
        self.splines = Splines(matrix, levels, y)
        sample, offset = cap_rows(y, SEARCH_ROWS)
        searched = np.asfortranarray(matrix[sample])
        effects = self.splines.contributions(searched)
        effects[:, -1] += offset
        self.derived = Derived(matrix, levels, y, search(searched, levels, y[sample], effects))

        train = self._rows(matrix, self.derived.extend_training(matrix, y, groups), y)
        stops: list[int] | list[Rows] = (
            stop
            if isinstance(stop, list)
            else self._rows(stop[0], self.derived.extend(stop[0]), stop[1])
        )
        self.forests = list(map(grow, _forest_settings(len(y)), train, stops))

    def scores(self, matrix: Floats) -> list[Floats]:
        additive = self.splines.log_odds(matrix) - self.base
        extended = self.derived.extend(matrix)
        pairs = zip(HEAD_STARTS, self.forests, strict=True)
        return [additive] + [share * additive + trees.log_odds(extended) for share, trees in pairs]

    def contributions(self, matrix: Floats, weights: list[float]) -> Floats:
        """`base` plus the weighted scores, split among the matrix's columns and a constant."""
        parts = self.splines.contributions(matrix)
        parts[:, -1] -= self.base
        parts *= weights[0] + np.dot(weights[1:], HEAD_STARTS)
        parts[:, -1] += self.base
        extended = self.derived.extend(matrix)
        for weight, forest in zip(weights[1:], self.forests, strict=True):
            if weight:
                parts += weight * self.derived.credit_sources(forest.contributions(extended))
        return parts

    def _rows(self, matrix: Floats, extended: Floats, y: Flags) -> list[Rows]:
        additive = self.splines.log_odds(matrix) - self.base
        return [Rows(extended, y, self.base + share * additive) for share in HEAD_STARTS]
