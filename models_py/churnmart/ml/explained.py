"""What the classifiers that explain their own log-odds have in common."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin

from churnmart.ml.matrix import Flags, Floats, Matrix

CENTRING_ROWS = 2000
BATCH_ROWS = 5000
# Past this, a probability in double precision no longer gives its log-odds back to 1e-9.
MAX_LOG_ODDS = 12.0


class ExplainedClassifier(ClassifierMixin, BaseEstimator):
    """Subclasses fit, score and explain a float matrix; this class speaks in frames."""

    def fit(
        self, X: pd.DataFrame, y: ArrayLike, groups: ArrayLike | None = None
    ) -> "ExplainedClassifier":
        """`groups` holds a customer code for each row: inner holdouts never divide a customer."""
        churned = np.asarray(y, dtype=bool)
        if len(churned) != len(X):
            raise ValueError(f"Pass one label a row: got {len(churned)} for {len(X)} rows")
        if churned.all() or not churned.any():
            raise ValueError("Pass rows of both outcomes: some who churned and some who stayed")
        self.classes_ = np.array([False, True])
        self.n_features_in_ = X.shape[1]
        self.matrix_ = Matrix(X)
        matrix = self.matrix_.transform(X)
        self._fit(matrix, churned, groups)
        sample = matrix[:: -(-len(matrix) // CENTRING_ROWS)]
        self.centre_ = self._contributions(sample)[:, :-1].mean(axis=0)
        return self

    def predict_proba(self, X: pd.DataFrame) -> Floats:
        log_odds = self._log_odds(self.matrix_.transform(X)) if len(X) else np.empty(0)
        churn = expit(np.clip(log_odds, -MAX_LOG_ODDS, MAX_LOG_ODDS))
        return np.column_stack([1 - churn, churn])

    def predict(self, X: pd.DataFrame) -> Flags:
        return self.predict_proba(X)[:, 1] > 0.5

    def contributions(self, X: pd.DataFrame) -> Floats:
        """Log-odds for each column of X, then the baseline; a row sums to its score's log-odds.

        A column averages zero over the training rows (an even sample, where they are many).
        """
        matrix = self.matrix_.transform(X)
        parts = np.empty((len(X), X.shape[1] + 1))
        for start in range(0, len(X), BATCH_ROWS):
            batch = slice(start, start + BATCH_ROWS)
            parts[batch] = self._contributions(matrix[batch])
        parts[:, :-1] -= self.centre_
        parts[:, -1] += self.centre_.sum()
        total = parts.sum(axis=1)
        capped = np.abs(total) > MAX_LOG_ODDS
        baseline = parts[capped, -1]
        shrink = (np.sign(total[capped]) * MAX_LOG_ODDS - baseline) / (total[capped] - baseline)
        parts[capped, :-1] *= shrink[:, None]
        return parts

    def _fit(self, matrix: Floats, y: Flags, groups: ArrayLike | None) -> None:
        raise NotImplementedError

    def _log_odds(self, matrix: Floats) -> Floats:
        raise NotImplementedError

    def _contributions(self, matrix: Floats) -> Floats:
        """One column for each of the matrix, not centred, then a constant."""
        raise NotImplementedError
