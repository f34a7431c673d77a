"""Forecasts from a log: BG/NBD's visits at each customer's usual amount, corrected by what followed past cutoffs."""

from typing import Any

import numpy as np
import pandas as pd

from churnmart.estimators.base import Flags, Floats, Ints
from churnmart.tasks.forecasts.bg_nbd import BgNbd
from churnmart.tasks.forecasts.corrections import Correction, amounts, happenings
from churnmart.tasks.forecasts.past import (
    NEARLY,
    Forecast,
    Past,
    anchored,
    by_period,
    by_stretch,
    column,
    has_changed,
)
from churnmart.tasks.forecasts.seasons import Seasons

# BG/NBD writes some customers off entirely, and no correction could bring them back from zero.
LEAST_DAILY_VISITS = 1e-4
# A customer's usual amount counts this many visits at everybody's, beside their own.
PRIOR_VISITS = 0.5
# With this much history, the corrections have seen how fast customers fade.
LONG_LOG_DAYS = 600
PEAK_DAYS = 30
NOTABLE_PEAK = 1.25


class Visits:
    def __init__(self, settings: dict[str, Any], past: Past, today: pd.DataFrame) -> None:
        self.horizon, self.gap, self.periods = (
            settings["horizon_days"],
            settings["gap_days"],
            past.periods,
        )
        self.day, self.simple = past.day, BgNbd(today)
        self.seasons = Seasons(past.spending, past.days_before_end)
        usual = (today["amount"].clip(lower=0) / today["visits"]).mean()
        self.usual = usual if usual > 0 else np.nan
        features, hazards, revenues = self._start(past.rows)
        weights = past.weights(2 * np.maximum(self.horizon, self.periods))
        came = has_changed(past.rows, self.periods)
        self.coming = Correction(
            happenings,
            features,
            hazards,
            came.astype(float),
            weights * past.is_waiting(),
            past.customers,
        )
        # A stretch in which a customer got back more than they spent counts as nothing, and lowers everybody's instead.
        net = by_stretch(by_period(past.rows, "revenue", self.periods))
        gross = np.maximum(net, 0)
        self.spending = Correction(amounts, features, revenues, gross, weights, past.customers)
        self.net_share = (
            max(0, (weights * net).sum() / total) if (total := (weights * gross).sum()) else 1
        )
        self.rate_variance = 1 / max(
            1, len(np.unique(past.customers[(came * weights).any(axis=1)]))
        )
        is_long = today["tenure_days"].max() >= LONG_LOG_DAYS
        self.levels, doubt = (np.ones(len(self.periods)), 0.0) if is_long else self._hedge(today)
        # A peak may pass or last. Half of it is taken to outlast the next month, and all of it is in doubt.
        peak = self.seasons.peak
        self.levels = self.levels * np.where(self.periods > PEAK_DAYS, np.exp(-peak / 2), 1)
        doubt += peak**2 / 2
        self.is_at_peak = bool(peak > np.log(NOTABLE_PEAK))
        self.revenue_rate_variance: Floats | float = (
            self.rate_variance + doubt + self.seasons.doubt(self.periods, self.horizon)
        )

    def forecast(self, rows: pd.DataFrame, churn: Floats) -> Forecast:
        features, hazards, revenues = self._start(rows)
        hazards *= self.coming.factors(features)
        revenue = (revenues * self.spending.factors(features) * self.levels).cumsum(
            axis=1
        ) * self.net_share
        is_lapsed = rows["is_lapsed"].to_numpy(dtype=bool)[:, None]
        kept = self._if_active(revenue, -np.expm1(-hazards.cumsum(axis=1)), is_lapsed)

        within, wanted = self.periods <= self.gap + self.horizon, -np.log(churn)
        if self.gap:
            # An event in the gap is no answer to the churn question, which then sets only a floor.
            wanted = np.maximum(wanted, hazards[:, within].sum(axis=1))
        hazard = (hazards * anchored(hazards, within, wanted)).cumsum(axis=1)
        return Forecast(
            active_probability=-np.expm1(-hazard),
            expected_revenue=revenue,
            active_slope=hazard * np.exp(-hazard),
            revenue_slope=revenue,
            # Visits come by chance, amounts vary by their own size, and a customer's rate is known to a half.
            revenue_variance=2 * revenue * self._amount(rows)[:, None] + np.square(revenue / 2),
            kept_revenue=np.where(rows[["amount"]].isna(), np.nan, kept),
        )

    def yardsticks(self, rows: pd.DataFrame) -> dict[str, Forecast]:
        _, chances, visits = self.simple.outlook(rows, self.periods)
        last = np.maximum(column(rows, "amount_recent"), 0) * np.sign(self.usual)
        was_seen = column(rows, "recency_days")[:, None] <= self.periods
        return {
            "last_window": Forecast(
                was_seen.astype(float), np.outer(last, self.periods / self.horizon)
            ),
            "bg_nbd": Forecast(chances, visits * self._amount(rows)[:, None]),
        }

    @staticmethod
    def outcomes(rows: pd.DataFrame, periods: Ints) -> tuple[Flags, Floats]:
        return has_changed(rows, periods), by_period(rows, "revenue", periods)

    def _hedge(self, today: pd.DataFrame) -> tuple[Floats, float]:
        """A short log cannot show that a trend lasts. So only half of the rise or fall that the past adds to the
        simple model's total is carried past the horizon, and the rest is in doubt."""
        features, _, revenues = self._start(today)
        rise = np.nan_to_num(
            (revenues * self.spending.factors(features)).sum(axis=0) / revenues.sum(axis=0), nan=1
        )
        return np.where(self.periods > self.horizon, rise**-0.5, 1), float(
            np.square(np.log(rise)).mean() / 2
        )

    def _if_active(self, revenue: Floats, chances: Floats, is_lapsed: Flags) -> Floats:
        """The revenue of one who comes within the horizon or, if they have lapsed, within the period."""
        first = np.minimum(
            np.arange(len(self.periods)), np.searchsorted(self.periods, self.horizon)
        )
        soon = np.where(is_lapsed, 0, revenue[:, first])
        return np.asarray(soon / chances[:, first] + (revenue - soon) / chances)

    def _amount(self, rows: pd.DataFrame) -> Floats:
        spent = np.fmax(column(rows, "amount"), 0)
        return np.asarray(
            (spent + PRIOR_VISITS * self.usual) / (column(rows, "visits") + PRIOR_VISITS)
        )

    def _start(self, rows: pd.DataFrame) -> tuple[Floats, Floats, Floats]:
        """The features, and the simple model's hazard of a visit and revenue in each stretch."""
        alive, chances, expected = self.simple.outlook(rows, self.periods)
        least = LEAST_DAILY_VISITS * self.periods
        expected, amount = expected + least, self._amount(rows)
        hazards = by_stretch(least - np.log(np.maximum(1 - chances, NEARLY)))
        soon = expected[:, np.searchsorted(self.periods, self.horizon)]
        visits, recency, tenure = (
            column(rows, name) for name in ("visits", "recency_days", "tenure_days")
        )
        ages = (self.day - rows["as_of"]).dt.days.to_numpy()
        level = self.seasons.behind(ages, tenure)
        # A busy season is no sign that the customer has grown.
        short, recent, long = (
            np.maximum(column(rows, f"rate_{name}"), 0)
            * self.horizon
            * (level / self.seasons.behind(ages, tenure, horizons * self.horizon))
            + 0.1 * self.usual
            for name, horizons in (("short", 1 / 3), ("recent", 1), ("long", 3))
        )
        usual_gap = np.where(visits > 1, (tenure - recency) / np.maximum(visits - 1, 1), tenure)
        habits = [
            visits,
            1 + recency,
            1 + tenure,
            soon,
            alive + 0.01,
            1 + recency / np.maximum(usual_gap, 1),
        ]
        habits += [column(rows, "visits_short") + 0.05, column(rows, "visits_recent") + 0.05]
        habits += [np.where(visits == 1, 2.0, 1.0), 1 + column(rows, "is_lapsed")]
        # One large order says less than many.
        size = amount / self.usual
        money = [size, size ** (1 / visits), short / long, recent / long, long / (soon * amount)]
        features = np.nan_to_num(np.log(habits + money), copy=False).T
        seasons = self.seasons.ahead(ages, self.periods)
        return features, hazards, by_stretch(expected) * (amount / level)[:, None] * seasons
