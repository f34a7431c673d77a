"""The best that one column can do: the yardstick for what a model adds."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import chdtrc

from churnmart.estimators.base import BinaryClassifier, Flags, Floats, Ints, Table

BINS = 10
# A segment's rate is shrunk as if this many average customers belonged to it too.
PRIOR_ROWS = 10


class OneColumnRule(BinaryClassifier):
    """Answers with the churn rate of a customer's segment, in the column where that does best."""

    def fit(self, X: Table, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """A row counts as many times as its weight says."""
        frame, churned, weight = self._labelled(X, y, sample_weight)
        self.base_rate_ = float(np.average(churned, weights=weight))
        self.column_ = min(
            frame, key=lambda name: self._left_out_loss(frame[name], churned, weight)
        )
        self.cuts_ = _cuts(frame[self.column_], weight)
        segments, size = _segments(frame[self.column_], self.cuts_), len(self.cuts_) + 2
        churners, rows = (np.bincount(segments, part, size) for part in (weight * churned, weight))
        self.rates_ = self._rate(churners, rows)
        return self

    def predict_proba(self, X: Table) -> Floats:
        segments = _segments(self._frame(X)[self.column_], self.cuts_)
        return np.column_stack([1 - self.rates_[segments], self.rates_[segments]])

    def _rate(self, churners: Floats | Ints, rows: Floats | Ints) -> Floats:
        return np.asarray((churners + PRIOR_ROWS * self.base_rate_) / (rows + PRIOR_ROWS))

    def _left_out_loss(self, column: pd.Series, y: Flags, weight: Floats) -> float:
        """Each row is judged without itself, or the column with the most values would win."""
        segments, own = _segments(column, _cuts(column, weight)), np.minimum(weight, 1)
        churners, rows = (np.bincount(segments, part)[segments] for part in (weight * y, weight))
        rates = self._rate(churners - own * y, rows - own)
        return float(-(weight * np.log(np.where(y, rates, 1 - rates))).sum())


def _cuts(column: pd.Series, weight: Floats) -> list[str] | list[float]:
    """A column's categories, or the upper edges of its bins."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return sorted(column.dropna().unique())
    numbers = column.to_numpy(dtype=np.float64)
    known = np.argsort(numbers)[: column.count()]
    if not weight[known].any():
        return []
    counted = np.cumsum(weight[known])
    places = np.searchsorted(counted, np.arange(1, BINS) * counted[-1] / BINS, side="right")
    return sorted(set(numbers[known[places]].tolist()))


def _segments(column: pd.Series, cuts: list[str] | list[float]) -> Ints:
    """0 for a missing value; the last segment is for an unseen category or the largest numbers."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        known = pd.Index(cuts, dtype=object).get_indexer(column.cat.categories)
        places = np.append(np.where(known < 0, len(cuts), known), 0)[column.cat.codes]
    else:
        places = np.searchsorted(cuts, column.to_numpy(dtype=np.float64))
    return np.asarray(np.where(column.isna(), 0, places + 1))


def p_value(column: pd.Series, y: Flags) -> float:
    """The chance that a column which says nothing has segments whose rates differ so much, by Pearson's test."""
    segments = _segments(column, _cuts(column, np.ones(len(y))))
    rows, rate = np.bincount(segments), y.mean()
    excess, rows = (np.bincount(segments, y) - rows * rate)[rows > 0], rows[rows > 0]
    statistic = (np.square(excess) / rows).sum() / (rate * (1 - rate))
    return float(chdtrc(len(rows) - 1, statistic)) if len(rows) > 1 else 1.0
