"""The seasons of a log: how much more or less than usual its customers spend in each half-month of the year.

A cohort's spending is its size, times a fall with age, a drift, the season and a passing wobble. One year cannot tell a
season from a wobble, except by its size, and further years show whether it repeats. So there are several accounts of
how large each is, and they are weighed by how well they explain the log.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.linalg import circulant, toeplitz
from scipy.sparse import csr_array
from scipy.special import softmax

from churnmart.estimators.base import Floats, Ints
from churnmart.tasks.forecasts.past import by_stretch

HALF_MONTHS = 24
HALF_MONTH_DAYS = 365.25 / HALF_MONTHS
YEARS = 3
# Spreads, on the scale of logarithms: of the season, of each half-month by itself, and of wobbles that last.
ACCOUNTS = {
    "steady": (0.02, 0.03, 0),
    "unsteady": (0.02, 0.06, 0.13),
    "mild season": (0.15, 0.03, 0),
    "strong season": (0.35, 0.04, 0.04),
}
UNSEEN_SPREAD = 0.3
"""Of a time of year that the log has not reached."""
SEASON_REACH, WOBBLE_REACH = 1.4, 3
"""The half-months over which each is alike."""
# A year's drift of a cohort's spending, which more often falls than rises.
DRIFT, DRIFT_SPREAD = -0.1, 0.2
# The fall goes with the logarithm of the age, and each of the first half-months may differ from that.
FALL_SPREAD, YOUTH, YOUTH_SPREAD = 0.5, 6, 0.5


class Fit(NamedTuple):
    evidence: float
    season: Floats
    covariance: Floats


class Seasons:
    def __init__(self, spending: pd.DataFrame, age_days: int) -> None:
        """From the rows of `cohort_spending`, as they were `age_days` before the data's end."""
        self.age_days, first = age_days, np.ceil(age_days / HALF_MONTH_DAYS)
        cells = spending[spending["half_month"].between(first, first + YEARS * HALF_MONTHS - 1)]
        self.mean, self.covariance = np.zeros(HALF_MONTHS), np.zeros((HALF_MONTHS, HALF_MONTHS))
        has_year = cells["cohort"].max() - first >= HALF_MONTHS - 1
        if (cells["cohort"] > cells["half_month"]).any():
            log = _Cohorts(cells)
            fits = [log.fit(*spreads) for spreads in ACCOUNTS.values()]
            weights = softmax([fit.evidence for fit in fits])
            self.mean = weights @ np.array([fit.season for fit in fits])
            for weight, fit in zip(weights, fits, strict=True):
                apart = fit.season - self.mean
                self.covariance += weight * (fit.covariance + np.outer(apart, apart))
        self.peak = 0.0 if has_year else _peak(cells)
        """In a log of under a year, the logarithm of how far its end stands above its usual level."""
        if not has_year:
            # What would follow is not known, so the swings so far, and those not yet seen, widen the interval.
            is_unseen = ~np.isin(np.arange(HALF_MONTHS), cells["half_month"] % HALF_MONTHS)
            unseen = UNSEEN_SPREAD**2 * _likeness() * np.outer(is_unseen, is_unseen)
            self.covariance = self.covariance + np.outer(self.mean, self.mean) + unseen
            self.mean = np.zeros(HALF_MONTHS)

    def behind(self, ages: Ints, tenures: Floats, half_life_days: float = np.inf) -> Floats:
        """The mean level over each customer's tenure, at a cutoff `ages` days back."""
        days, levels = np.arange(1, int(tenures.max(initial=1)) + 1), np.empty(len(ages))
        weights = 0.5 ** (days / half_life_days)
        for age in np.unique(ages):
            means = np.cumsum(weights * self._level(age + days)) / np.cumsum(weights)
            levels[ages == age] = means[tenures[ages == age].astype(int) - 1]
        return levels

    def ahead(self, ages: Ints, periods: Ints) -> Floats:
        """The mean level in each stretch after those cutoffs."""
        distinct, place = np.unique(ages, return_inverse=True)
        sums = self._level(distinct[:, None] - np.arange(periods[-1])).cumsum(axis=1)
        return np.asarray(by_stretch(sums[:, periods - 1]) / by_stretch(periods))[place]

    def doubt(self, periods: Ints, horizon_days: int) -> Floats:
        """The variance of the logarithm of each period's level, over that of the last two horizons."""

        def shares(days_back: Ints) -> Floats:
            return np.bincount(self._place(days_back), minlength=HALF_MONTHS) / len(days_back)

        recent = shares(1 + np.arange(2 * horizon_days))
        changes = np.array([shares(-np.arange(days)) - recent for days in periods])
        return np.asarray(np.einsum("ij,jk,ik->i", changes, self.covariance, changes))

    def _place(self, days_back: Ints) -> Ints:
        return ((self.age_days + days_back - 1) // HALF_MONTH_DAYS).astype(np.int64) % HALF_MONTHS

    def _level(self, days_back: Ints) -> Floats:
        return np.asarray(np.exp(self.mean[self._place(days_back)]))


def _likeness() -> Floats:
    """The correlation between the seasons of any two half-months."""
    steps = np.arange(HALF_MONTHS)
    apart = np.minimum(steps, HALF_MONTHS - steps) / SEASON_REACH
    return np.asarray(circulant((1 + apart) * np.exp(-apart)))


def _peak(cells: pd.DataFrame) -> float:
    """The largest rise from one run of half-months to the last, among customers who came before both.
    They fade with age, so a rise is the calendar's. What chance could explain is not counted."""
    rise, back = 1.0, cells["half_month"] - cells["half_month"].min()
    for length in range(2, cells["half_month"].nunique() // 2 + 1):
        is_old = cells["cohort"] >= cells["half_month"].min() + 2 * length
        last, before = (cells[is_old & (back // length == run)] for run in (0, 1))
        chance = np.sqrt(last["squares"].sum() + before["squares"].sum())
        if len(before):
            rise = max(rise, (last["spent"].sum() - chance) / before["spent"].sum())
    return float(np.log(rise))


class _Cohorts:
    """A Poisson regression on each cohort's later half-months, given the cohort's total."""

    def __init__(self, cells: pd.DataFrame) -> None:
        days = cells.groupby("half_month")["days"].first()
        cells = cells.assign(cohort=cells["cohort"].clip(upper=days.index.max() + 1))
        later = cells[cells["cohort"] > cells["half_month"]]
        # Money has no natural unit. In this one it varies by chance as a count does.
        unit = later["squares"].sum() / later["spent"].sum()
        table = later.pivot_table("spent", "cohort", "half_month", "sum")
        table = table.reindex(columns=days.index).fillna(0) / unit
        self.group, column = np.nonzero(table.index.to_numpy()[:, None] > days.index.to_numpy())
        self.spent = table.to_numpy()[self.group, column]
        cohort, self.half_month = table.index.to_numpy()[self.group], days.index.to_numpy()[column]
        self.groups = csr_array((np.ones(len(cohort)), (self.group, np.arange(len(cohort)))))
        age, years = cohort - self.half_month, -self.half_month / HALF_MONTHS
        self.offset = DRIFT * years + np.log(days.to_numpy()[column])
        # The first cohort may be of customers who came long before the log began.
        fall, is_first = FALL_SPREAD * np.log(age), cohort == cohort.max()
        youth = YOUTH_SPREAD * (age[:, None] == 1 + np.arange(YOUTH))
        self.ageing = np.column_stack(
            [DRIFT_SPREAD * years, fall * is_first, fall * ~is_first, youth]
        )

    def fit(self, season: float, alone: float, lasting: float) -> Fit:
        """Each column is scaled so that its coefficient is expected to be about 1. The evidence is Laplace's."""
        seasons = season * np.linalg.cholesky(_likeness())
        place = self.half_month - self.half_month.min()
        alike = toeplitz(np.exp(-np.arange(place.max() + 1) / WOBBLE_REACH))
        wobbles = np.linalg.cholesky(alone**2 * np.eye(len(alike)) + lasting**2 * alike)
        design = np.column_stack(
            [seasons[self.half_month % HALF_MONTHS], wobbles[place], self.ageing]
        )
        found = np.zeros(design.shape[1])
        for _ in range(50):
            rates = np.exp(self.offset + design @ found)
            shares = rates / (self.groups @ rates)[self.group]
            expected = shares * (self.groups @ self.spent)[self.group]
            centred = design - (self.groups @ (design * shares[:, None]))[self.group]
            curvature = (centred.T * expected) @ centred + np.eye(len(found))
            step = np.linalg.solve(curvature, design.T @ (self.spent - expected) - found)
            found += step / max(1, change := np.abs(design @ step).max())
            if change < 1e-6:
                break
        fitness = self.spent @ np.log(shares) - found @ found / 2
        return Fit(
            fitness - np.linalg.slogdet(curvature)[1] / 2,
            seasons @ found[:HALF_MONTHS],
            seasons @ np.linalg.inv(curvature)[:HALF_MONTHS, :HALF_MONTHS] @ seasons.T,
        )
