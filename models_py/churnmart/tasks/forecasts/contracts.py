"""Forecasts from subscriptions: who leaves or comes back, and what they pay meanwhile."""

from typing import Any

import numpy as np
import pandas as pd

from churnmart.estimators.base import Flags, Floats, Ints
from churnmart.tasks.forecasts.changes import Changes, daily_amount
from churnmart.tasks.forecasts.past import Forecast, Past, by_period, column, has_changed


class Contracts:
    is_at_peak = False

    def __init__(self, settings: dict[str, Any], past: Past, today: pd.DataFrame) -> None:
        self.periods, window = past.periods, settings["gap_days"] + settings["horizon_days"]
        is_lapsed = past.rows["is_lapsed"].to_numpy(dtype=bool)
        self.leaving = Changes(past.only(~is_lapsed), window, are_lapsed=False)
        self.returning = Changes(past.only(is_lapsed), window, are_lapsed=True)
        # One rate for all would have 1 / leavers. Telling kinds and stretches apart adds half of that, in simulations.
        self.rate_variance = 1.5 / max(1, self.leaving.customers)
        self.revenue_rate_variance: Floats | float = self.rate_variance * self.leaving.unevenness

    def forecast(self, rows: pd.DataFrame, churn: Floats) -> Forecast:
        is_lapsed = rows["is_lapsed"].to_numpy(dtype=bool)
        found = np.empty((len(Forecast._fields), len(rows), len(self.periods)))
        for changes, own in ((self.leaving, ~is_lapsed), (self.returning, is_lapsed)):
            found[:, own] = np.array(changes.forecast(rows[own], churn[own]))
        return Forecast(*found)

    def yardsticks(self, rows: pd.DataFrame) -> dict[str, Forecast]:
        days = np.arange(1, self.periods[-1] + 1)
        is_paying = 1 - column(rows, "is_lapsed")[:, None]
        curves = {
            "last_window": is_paying * np.ones(len(days)),
            "one_curve": is_paying * np.exp(-self.leaving.simple_hazard(rows, days)),
        }
        daily = daily_amount(rows)[:, None]
        return {
            name: Forecast(
                curve[:, self.periods - 1], daily * curve.cumsum(axis=1)[:, self.periods - 1]
            )
            for name, curve in curves.items()
        }

    @staticmethod
    def outcomes(rows: pd.DataFrame, periods: Ints) -> tuple[Flags, Floats]:
        is_lapsed = rows["is_lapsed"].to_numpy(dtype=bool)[:, None]
        was_active = np.where(
            is_lapsed, by_period(rows, "is_paying", periods) > 0, ~has_changed(rows, periods)
        )
        return was_active, by_period(rows, "revenue", periods)
