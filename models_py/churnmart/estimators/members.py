"""The models that the blend weighs: an additive logistic model and three kinds of trees."""

from typing import Any

import numpy as np
from scipy.special import logit

from churnmart.estimators.base import Floats, Ints
from churnmart.estimators.combinations import search
from churnmart.estimators.derived import Derived
from churnmart.estimators.forest import Start, grow
from churnmart.estimators.sampling import Rows, cap_rows
from churnmart.estimators.splines import Splines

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

    def __init__(self, rows: Rows, levels: Ints, stop: list[int] | Rows) -> None:
        """`stop` is each forest's number of trees, or other rows to stop early on."""
        self.base = float(logit(rows.rate))
        self.splines = Splines(rows, levels)
        sample, offset = cap_rows(rows, SEARCH_ROWS)
        effects = self.splines.explain(sample.matrix).parts
        effects[:, -1] += offset
        self.derived = Derived(rows, levels, search(sample, levels, effects))

        train = self._starts(rows, self.derived.extend_training(rows))
        stops = (
            stop if isinstance(stop, list) else self._starts(stop, self.derived.extend(stop.matrix))
        )
        self.forests = list(map(grow, _forest_settings(len(rows)), train, stops, strict=True))

    def scores(self, matrix: Floats) -> list[Floats]:
        extended = self.derived.extend(matrix)
        of_trees = [forest.log_odds(extended) for forest in self.forests]
        return self._scores(self.splines.log_odds(matrix), of_trees)

    def explain(self, matrix: Floats, weights: list[float]) -> tuple[list[Floats], Floats]:
        """The scores, and `base` plus their weighted sum, split among the matrix's columns and a constant."""
        additive, parts = self.splines.explain(matrix)
        parts[:, -1] -= self.base
        parts *= weights[0] + np.dot(weights[1:], HEAD_STARTS)
        parts[:, -1] += self.base
        extended = self.derived.extend(matrix)
        of_trees = [forest.explain(extended) for forest in self.forests]
        for weight, own in zip(weights[1:], of_trees, strict=True):
            parts += weight * self.derived.credit_sources(own.parts)
        return self._scores(additive, [own.log_odds for own in of_trees]), parts

    def _scores(self, of_splines: Floats, of_trees: list[Floats]) -> list[Floats]:
        additive, pairs = of_splines - self.base, zip(HEAD_STARTS, of_trees, strict=True)
        return [additive] + [share * additive + own for share, own in pairs]

    def _starts(self, rows: Rows, extended: Floats) -> list[Start]:
        additive = self.splines.log_odds(rows.matrix) - self.base
        return [Start(rows, extended, self.base + share * additive) for share in HEAD_STARTS]
