"""Fader, Hardie and Lee's BG/NBD: a customer visits at a rate of their own, and may leave for good after any visit."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import betaln, expit, gammaln

from churnmart.estimators.base import Floats, Ints
from churnmart.tasks.forecasts.past import column

# The shape and scale of the visiting rates, and the two shapes of the chances of leaving, as logarithms.
START = np.array([0.0, 3.0, 0.0, 1.0])


class BgNbd:
    def __init__(self, rows: pd.DataFrame) -> None:
        (returns, last, age), counts = _distinct(np.column_stack(_history(rows)))
        distinct, place = np.unique(returns, return_inverse=True)

        def loss(logs: Floats) -> float:
            r, alpha, a, b = self.parameters = np.exp(logs)
            shared = gammaln(r + distinct) - gammaln(r) + betaln(a, b + distinct) - betaln(a, b)
            stayed = r * np.log(alpha) - (r + returns) * np.log(alpha + age)
            either = np.logaddexp(0, self._log_odds_gone(returns, last, age))
            # A slight pull to the start keeps a log of a few days from the edges.
            return float(
                np.square(logs - START).sum() / 20 - counts @ (shared[place] + stayed + either)
            )

        best = minimize(loss, START, method="L-BFGS-B", bounds=[(-7, 9)] * 4, tol=1e-7)
        self.parameters = np.exp(best.x)

    def outlook(self, rows: pd.DataFrame, periods: Ints) -> tuple[Floats, Floats, Floats]:
        """The chance of still being a customer and, for each period, that of a visit and the expected visits.

        The last takes the customer's mean chance of leaving for their own, which moves it by under 1%.
        """
        r, alpha, a, b = self.parameters
        returns, last, age = (values[:, None] for values in _history(rows))
        alive, leaving = expit(-self._log_odds_gone(returns, last, age)), a / (a + b + returns)

        def chance(days: Floats | Ints) -> Floats:
            return np.asarray(-alive * np.expm1(-(r + returns) * np.log1p(days / (alpha + age))))

        return alive[:, 0], chance(periods), chance(leaving * periods) / leaving

    def _log_odds_gone(self, returns: Floats, last: Floats, age: Floats) -> Floats:
        r, alpha, a, b = self.parameters
        silence = (r + returns) * np.log((alpha + age) / (alpha + last))
        leaving = np.log(a / (b + np.maximum(returns, 1) - 1))
        return np.asarray(np.where(returns > 0, leaving + silence, -np.inf))


def _history(rows: pd.DataFrame) -> tuple[Floats, Floats, Floats]:
    """Visits after the first, and the days from the first to the last and to the cutoff."""
    age = column(rows, "tenure_days")
    return column(rows, "visits") - 1, age - column(rows, "recency_days"), age


def _distinct(histories: Floats) -> tuple[Floats, Ints]:
    found, counts = np.unique(histories, axis=0, return_counts=True)
    return np.ascontiguousarray(found.T), counts
