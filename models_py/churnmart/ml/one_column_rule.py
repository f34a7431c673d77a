"""The best that one column can do: the yardstick for what a model adds."""

from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from churnmart.ml.matrix import Flags, Floats, Ints

BINS = 10
# A segment's rate is shrunk as if this many average customers belonged to it too.
PRIOR_ROWS = 10


class OneColumnRule(ClassifierMixin, BaseEstimator):
    """Answers with the churn rate of a customer's segment, in the column where that does best."""

    def fit(self, X: pd.DataFrame, y: Flags) -> Self:
        self.classes_ = np.array([False, True])
        self.base_rate_ = float(y.mean())
        self.column_ = min(X, key=lambda name: self._left_out_loss(X[name], y))
        self.cuts_ = _cuts(X[self.column_])
        segments = _segments(X[self.column_], self.cuts_)
        size = len(self.cuts_) + 2
        self.rates_ = self._rate(np.bincount(segments, y, size), np.bincount(segments, None, size))
        return self

    def predict_proba(self, X: pd.DataFrame) -> Floats:
        rates = self.rates_[_segments(X[self.column_], self.cuts_)]
        return np.column_stack([1 - rates, rates])

    def _rate(self, churners: Floats | Ints, rows: Ints) -> Floats:
        return (churners + PRIOR_ROWS * self.base_rate_) / (rows + PRIOR_ROWS)

    def _left_out_loss(self, column: pd.Series, y: Flags) -> float:
        """Each row is judged without itself, or the column with the most values would win."""
        segments = _segments(column, _cuts(column))
        rates = self._rate(
            np.bincount(segments, y)[segments] - y, np.bincount(segments)[segments] - 1
        )
        return float(-np.log(np.where(y, rates, 1 - rates)).sum())


def _cuts(column: pd.Series) -> list[str] | list[float]:
    """A column's categories, or the upper edges of its bins."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return sorted(column.dropna().unique())
    known = np.sort(column.dropna().to_numpy())
    return (
        sorted(set(known[np.arange(1, BINS) * len(known) // BINS].tolist())) if len(known) else []
    )


def _segments(column: pd.Series, cuts: list[str] | list[float]) -> Ints:
    """0 for a missing value; the last segment is for an unseen category or the largest numbers."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        known = pd.Index(cuts, dtype=object).get_indexer(column.cat.categories)
        places = np.append(np.where(known < 0, len(cuts), known), 0)[column.cat.codes]
    else:
        places = np.searchsorted(cuts, column.to_numpy())
    return np.asarray(np.where(column.isna(), 0, places + 1))
