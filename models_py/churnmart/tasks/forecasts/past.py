"""The rows of `forecast_rows`, and what was known of their outcomes on a given day."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from churnmart.estimators.base import Flags, Floats, Ints

# No chance is ever exactly 0 or 1, so that its hazard is finite.
NEARLY = 1e-9
SMALL_HAZARD = 0.05
LARGEST_SURPRISE = 4


def column(rows: pd.DataFrame, name: str) -> Floats:
    return np.asarray(rows[name].to_numpy(dtype=float, na_value=np.nan))


def by_period(rows: pd.DataFrame, name: str, periods: Ints) -> Floats:
    return np.nan_to_num(np.column_stack([column(rows, f"{name}_{days}") for days in periods]))


def by_stretch(totals: ArrayLike) -> Floats:
    return np.diff(totals, axis=-1, prepend=0.0)


def has_changed(rows: pd.DataFrame, days: Ints | Floats) -> Flags:
    """Whether, within each number of days, a log's customer came, a subscriber left, or a former one came back."""
    return np.asarray(column(rows, "changes_after")[:, None] < days)


@dataclass(frozen=True)
class Past:
    rows: pd.DataFrame
    periods: Ints
    day: pd.Timestamp
    """Outcomes are known for the days before it."""
    days_before_end: int
    spending: pd.DataFrame
    """The study's rows of `cohort_spending`."""

    @cached_property
    def age_days(self) -> Floats:
        return np.asarray((self.day - self.rows["as_of"]).dt.days, dtype=float)

    @cached_property
    def watched_days(self) -> Floats:
        return np.minimum(self.age_days, column(self.rows, "watched_days"))

    @cached_property
    def customers(self) -> Ints:
        return np.asarray(pd.factorize(self.rows["customer_id"])[0])

    def only(self, kept: Flags) -> Past:
        return replace(self, rows=self.rows[kept])

    def freshness(self, half_life_days: Floats | float) -> Floats:
        """For each row and stretch, a half for every half-life since the stretch ended."""
        return np.asarray(
            0.5 ** (np.maximum(self.age_days[:, None] - self.periods, 0) / half_life_days)
        )

    def weights(self, half_life_days: Floats | float) -> Floats:
        """The same, and 0 where the stretch was not watched to its end."""
        return np.asarray(
            self.freshness(half_life_days) * (self.watched_days[:, None] >= self.periods)
        )

    def is_waiting(self) -> Flags:
        """Whether nothing had changed when each stretch began."""
        return ~has_changed(self.rows, np.append(0, self.periods[:-1]))


class Forecast(NamedTuple):
    """A row a customer and a column a period. A slope is the change with the logarithm of the rate."""

    active_probability: Floats
    expected_revenue: Floats
    active_slope: Floats | None = None
    revenue_slope: Floats | None = None
    revenue_variance: Floats | None = None
    kept_revenue: Floats | None = None


class Forecaster(Protocol):
    rate_variance: float
    """Of the logarithm of its rates, from the few customers that they rest on."""
    revenue_rate_variance: Floats | float
    """The same for revenue, which is less sure, in each period."""
    is_at_peak: bool
    """Whether the history ends on a rise that it is too short to tell from a season."""

    def __init__(self, settings: dict[str, Any], past: Past, today: pd.DataFrame) -> None: ...

    def forecast(self, rows: pd.DataFrame, churn: Floats) -> Forecast:
        """It agrees with `churn`, the churn model's probabilities, wherever those are not NaN."""

    def yardsticks(self, rows: pd.DataFrame) -> dict[str, Forecast]: ...

    @staticmethod
    def outcomes(rows: pd.DataFrame, periods: Ints) -> tuple[Flags, Floats]:
        """Whether each customer was active, and their revenue."""


def anchored(hazards: Floats, within: Flags, wanted: Floats) -> Floats:
    """Factors for the stretches' hazards, with which those `within` the churn model's window add up to `wanted`.

    What that model knows besides is partly lasting and partly passing, so later stretches get half of it. It knows
    little of one who can hardly leave within its window, as in the middle of a yearly contract.
    """
    own = np.maximum(hazards[:, within].sum(axis=1), NEARLY)
    wanted = np.where(np.isnan(wanted), own, wanted)
    surprise = np.minimum((wanted + SMALL_HAZARD) / (own + SMALL_HAZARD), LARGEST_SURPRISE)
    factors: Floats = np.repeat((1 + surprise[:, None]) / 2, len(within), axis=1)
    factors[:, within] = (wanted / own)[:, None]
    return factors
