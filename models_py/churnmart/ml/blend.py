"""The default model: an additive logistic model averaged with boosted trees."""

from numpy.typing import ArrayLike

from churnmart.ml.boosting import BoostedTrees
from churnmart.ml.matrix import Flags, Floats
from churnmart.ml.splines import Splines


class Blend(BoostedTrees):
    """Averages the log-odds of its members."""

    def _fit(self, matrix: Floats, y: Flags, groups: ArrayLike | None) -> None:
        super()._fit(matrix, y, groups)
        self.splines_ = Splines(matrix, self.matrix_.levels, y)

    def _log_odds(self, matrix: Floats) -> Floats:
        return (super()._log_odds(matrix) + self.splines_.log_odds(matrix)) / 2

    def _contributions(self, matrix: Floats) -> Floats:
        return (super()._contributions(matrix) + self.splines_.contributions(matrix)) / 2
