"""What the classifiers that explain their own log-odds have in common."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from churnmart.estimators.base import BinaryClassifier, Explained, Floats, Table
from churnmart.estimators.matrix import Matrix
from churnmart.estimators.sampling import Rows

CENTRING_ROWS = 2000
BATCH_ROWS = 5000
# Past this, a probability in double precision no longer gives its log-odds back to 1e-9.
MAX_LOG_ODDS = 12.0


class ExplainedClassifier(BinaryClassifier):
    """Subclasses fit, score and explain a float matrix; this class speaks in tables."""

    def fit(
        self,
        X: Table,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> Self:
        """`groups` holds a customer code for each row: inner holdouts never divide a customer.

        Only the weights' ratios count, or weights in cents would pass for evidence of every bend.
        """
        frame, churned, weight = self._labelled(X, y, sample_weight)
        codes = np.arange(len(frame)) if groups is None else np.asarray(groups)
        if not (kept := weight > 0).all():
            frame, churned, weight, codes = frame[kept], churned[kept], weight[kept], codes[kept]
        self.matrix_ = Matrix(frame)
        rows = Rows(self.matrix_.transform(frame), churned, weight / weight.mean(), codes)
        self._fit(rows)
        even = slice(None, None, -(-len(rows) // CENTRING_ROWS))
        self.centre_ = np.average(self._explain(rows.matrix[even]).parts[:, :-1], 0, weight[even])
        return self

    def predict_proba(self, X: Table) -> Floats:
        matrix = self._matrix(X)
        churn = _chance(self._log_odds(matrix) if len(matrix) else np.empty(0))
        return np.column_stack([1 - churn, churn])

    def explain(self, X: Table) -> tuple[Floats, Floats]:
        """The chance of churn, and its log-odds split among the columns of X and then the baseline.

        A column averages zero over the training rows (an even sample, where they are many).
        """
        matrix = self._matrix(X)
        log_odds, parts = np.empty(len(matrix)), np.empty((len(matrix), matrix.shape[1] + 1))
        for start in range(0, len(matrix), BATCH_ROWS):
            batch = slice(start, start + BATCH_ROWS)
            log_odds[batch], parts[batch] = self._explain(matrix[batch])
        parts[:, :-1] -= self.centre_
        parts[:, -1] += self.centre_.sum()
        total = parts.sum(axis=1)
        capped = np.abs(total) > MAX_LOG_ODDS
        baseline = parts[capped, -1]
        shrink = (np.sign(total[capped]) * MAX_LOG_ODDS - baseline) / (total[capped] - baseline)
        parts[capped, :-1] *= shrink[:, None]
        return _chance(log_odds), parts

    def _matrix(self, X: Table) -> Floats:
        frame = self._frame(X)
        return self.matrix_.transform(frame)

    def _fit(self, rows: Rows) -> None:
        raise NotImplementedError

    def _log_odds(self, matrix: Floats) -> Floats:
        raise NotImplementedError

    def _explain(self, matrix: Floats) -> Explained:
        raise NotImplementedError


def _chance(log_odds: Floats) -> Floats:
    return np.asarray(expit(np.clip(log_odds, -MAX_LOG_ODDS, MAX_LOG_ODDS)))
