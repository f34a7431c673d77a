"""How much an offer lowers each customer's chance of churn, learned from a randomised experiment."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from churnmart.estimators.base import Floats, Table, TableEstimator
from churnmart.estimators.forest import Start, grow
from churnmart.estimators.matrix import Matrix
from churnmart.estimators.sampling import Rows

# Two models of churn that have the offer among their columns, each with its number of trees.
OF_CHURN = [
    ({"num_leaves": 16, "learning_rate": 0.06, "min_data_in_leaf": 30}, 100),
    ({"num_leaves": 12, "learning_rate": 0.1, "min_data_in_leaf": 30, "extra_trees": True}, 120),
]
OF_EFFECT = {
    "objective": "l2",
    "num_leaves": 4,
    "learning_rate": 0.03,
    "min_data_in_leaf": 200,
    "extra_trees": True,
}
EFFECT_TREES = 100
SHARED = {"max_bin": 31, "feature_fraction": 1.0}
# Randomised trees try one threshold a column, so the offer is there this often to be given its chance.
OFFER_COLUMNS = 3


class Uplift(TableEstimator):
    """The mean of three estimates. Two models of churn are asked with and without the offer. They are steady,
    and miss faint effects. The third is fitted to what they leave unexplained, signed by the arm, whose mean is the
    effect itself.
    """

    def fit(self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """`y` is 1 for a customer who churned, plus 2 if they had the offer."""
        frame, (treated, churned) = (
            self._frame(X, reset=True),
            np.divmod(np.asarray(y, dtype=np.int64), 2),
        )
        weight = (
            np.ones(len(frame)) if sample_weight is None else np.asarray(sample_weight, dtype=float)
        )
        self.matrix_ = Matrix(frame)
        rows = Rows(self.matrix_.transform(frame), churned == 1, weight, np.arange(len(frame)))
        self.base_, share = float(logit(rows.rate)), np.average(treated, weights=weight)
        start = Start(rows, _with_offer(rows.matrix, treated), np.full(len(rows), self.base_))
        self.forests_ = [grow(SHARED | settings, start, trees) for settings, trees in OF_CHURN]

        without, offered = self._churn(rows.matrix, 0), self._churn(rows.matrix, 1)
        effects = (
            (share * offered + (1 - share) * without - churned)
            * (treated - share)
            / (share * (1 - share))
        )
        mean = np.average(effects, weights=weight)
        residual = Start(rows, rows.matrix, np.full(len(rows), mean), effects)
        self.effects_ = grow(SHARED | OF_EFFECT, residual, EFFECT_TREES)
        # Trees shrink the offer's effect with all else, so its mean is put back.
        self.level_ = float(
            mean - np.average(self._varying(rows.matrix, without - offered), weights=weight)
        )
        return self

    def predict(self, X: Table) -> Floats:
        matrix = self.matrix_.transform(self._frame(X))
        return self.level_ + self._varying(matrix, self._churn(matrix, 0) - self._churn(matrix, 1))

    def _varying(self, matrix: Floats, asked: Floats) -> Floats:
        return np.asarray((2 * asked + self.effects_.log_odds(matrix)) / 3)

    def _churn(self, matrix: Floats, treated: int) -> Floats:
        columns = _with_offer(matrix, np.full(len(matrix), treated))
        return np.asarray(
            np.mean(
                [expit(self.base_ + trees.log_odds(columns)) for trees in self.forests_], axis=0
            )
        )


def _with_offer(matrix: Floats, treated: ArrayLike) -> Floats:
    return np.column_stack([matrix, *[treated] * OFFER_COLUMNS])
