"""How soon subscribers leave, or former ones come back, and the money before and after.

It starts from one curve for all, on which the hazard falls with the time since the last change: the counterpart of
BG/NBD for contracts. Renewal dates bend that curve, and the past corrects it for each kind of customer.
"""

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar, nnls

from churnmart.estimators.base import Flags, Floats, Ints
from churnmart.tasks.forecasts.corrections import Correction, happenings
from churnmart.tasks.forecasts.past import (
    Forecast,
    Past,
    anchored,
    by_period,
    by_stretch,
    column,
    has_changed,
)

HALF_LIFE_DAYS = 365
# As in study_renewals.
STAYS_AFTER_NOTICE = 0.01
# An end counts as one at a renewal if it is within this share of a term from it.
NEAR_RENEWAL = 0.1
LONG_TERM_MONTHS = 2
# Until the past shows otherwise, amounts stay as they are. That counts as much as this many customers.
PRIOR_CUSTOMERS = 20


def daily_amount(rows: pd.DataFrame) -> Floats:
    """A credit may exceed the amount for a while."""
    return np.maximum(column(rows, "amount"), 0) * 12 / 365


class Changes:
    def __init__(self, past: Past, window_days: int, are_lapsed: bool) -> None:
        self.periods, self.within, self.are_lapsed = (
            past.periods,
            past.periods <= window_days,
            are_lapsed,
        )
        self._fit_money(past)
        # One who has given notice says nothing of the others' hazard.
        past = past.only(np.isnan(column(past.rows, "leaves_after")))
        changed = column(past.rows, "changes_after") < past.watched_days
        is_recent = past.age_days - column(past.rows, "changes_after") <= HALF_LIFE_DAYS
        leavers = past.rows[changed & is_recent].drop_duplicates("customer_id", keep="last")
        self.customers, sizes = len(leavers), np.fmax(column(leavers, "amount"), 0)
        # Revenue rests on the few large customers among them, and is so much less sure.
        self.unevenness = np.square(sizes).mean() / sizes.mean() ** 2 if sizes.any() else 1.0
        self._fit_curve(past, changed)
        self._fit_renewals(past.rows[changed])
        # A stretch that has only begun counts as far as it was watched.
        watched = np.minimum(self.periods, past.watched_days[:, None])
        self.correction = Correction(
            happenings,
            self._features(past.rows),
            self._hazards(past.rows, watched),
            has_changed(past.rows, watched).astype(float),
            past.freshness(HALF_LIFE_DAYS) * past.is_waiting(),
            past.customers,
        )

    def simple_hazard(self, rows: pd.DataFrame, days: Ints | Floats) -> Floats:
        return np.asarray(self.shape * np.log1p(days / (self.scale + self._age(rows)[:, None])))

    def forecast(self, rows: pd.DataFrame, churn: Floats) -> Forecast:
        ends, days = self.periods - 1, np.arange(1, self.periods[-1] + 1)
        stretch, leaves_after = (
            np.searchsorted(self.periods, days),
            column(rows, "leaves_after")[:, None],
        )
        hazards = self._hazards(rows, self.periods) * self.correction.factors(self._features(rows))
        notice = np.where(leaves_after < days, -np.log(STAYS_AFTER_NOTICE), 0)
        by_horizon = notice[:, ends[self.within][-1]]
        wanted = np.maximum(-np.log1p(-churn) - by_horizon, 0)
        hazards *= anchored(hazards, self.within, wanted)
        shares = (
            by_stretch(self._clock(rows, days))
            / by_stretch(self._clock(rows, self.periods))[:, stretch]
        )
        daily_hazards = hazards[:, stretch] * shares
        hazard = daily_hazards.cumsum(axis=1)
        waiting = np.exp(-hazard - notice)

        daily = daily_amount(rows)[:, None]
        before, after = self.before[stretch], self.after[stretch]

        def summed(values: Floats) -> Floats:
            return np.asarray(
                np.add.reduceat(values, np.append(0, self.periods[:-1]), axis=1).cumsum(axis=1)
            )

        revenue = daily * summed(after + (before - after) * waiting)
        swing = daily * np.abs(before - after)[ends]
        variance = np.square(swing) * (
            summed((2 * days - 1) * waiting) - np.square(summed(waiting))
        )
        slope = swing * summed(hazard * waiting) * (not self.are_lapsed)
        if self.are_lapsed:
            is_back = -np.expm1(-hazard[:, ends])
            active, kept = is_back * self.still_paying, revenue / is_back
        else:
            later = np.exp(-(daily_hazards * ~self.within[stretch]).cumsum(axis=1))
            active, kept = waiting[:, ends], daily * summed(after + (before - after) * later)
        return Forecast(
            active, revenue, hazard[:, ends] * active, slope, np.maximum(variance, 0), kept
        )

    def _age(self, rows: pd.DataFrame) -> Floats:
        return column(rows, "recency_days" if self.are_lapsed else "spell_days")

    def _features(self, rows: pd.DataFrame) -> Floats:
        age, months = self._age(rows), np.nan_to_num(column(rows, "term_months"))
        size = np.log1p(np.fmax(column(rows, "amount"), 0))
        kinds = [age < 90, months >= LONG_TERM_MONTHS, months >= 12, column(rows, "spells") > 1]
        return np.column_stack([np.log1p(age), np.log1p(column(rows, "tenure_days")), size, *kinds])

    def _hazards(self, rows: pd.DataFrame, ends: Ints | Floats) -> Floats:
        pace = by_stretch(self._clock(rows, ends)) / np.maximum(by_stretch(ends), 1)
        return np.asarray(by_stretch(self.simple_hazard(rows, ends)) * pace)

    def _clock(self, rows: pd.DataFrame, days: Ints | Floats) -> Floats:
        """Days at risk by each of `days`. For those who leave only at a renewal, a whole term passes on that day."""
        months, first = column(rows, "term_months")[:, None], column(rows, "renews_after")[:, None]
        term = months * 365.25 / 12
        renewed = np.nan_to_num(term * np.maximum(0, np.ceil((days - first) / term)))
        share = np.where(
            np.isnan(first * term), 0, self.at_renewals[(months >= LONG_TERM_MONTHS) * 1]
        )
        return np.asarray(share * renewed + (1 - share) * days)

    def _fit_curve(self, past: Past, changed: Flags) -> None:
        """The hazard is shape / (scale + age). Given the scale, the likeliest shape is changes over exposure."""
        age, weight = self._age(past.rows), 0.5 ** (past.age_days / HALF_LIFE_DAYS)
        lasted = np.where(changed, column(past.rows, "changes_after") + 1, past.watched_days)
        # Half a change in ten more years, so that no rate is zero.
        age, lasted = np.append(age, 0), np.append(lasted, 3650)
        changes, weight = np.append(weight * changed, 0.5), np.append(weight, 1)

        def loss(log_scale: float) -> float:
            self.scale = np.exp(log_scale)
            self.shape = changes.sum() / (weight @ np.log1p(lasted / (self.scale + age)))
            return float(changes @ np.log((self.scale + age + lasted) / self.shape))

        loss(minimize_scalar(loss, bounds=(3, 12), method="bounded").x)

    def _fit_renewals(self, leavers: pd.DataFrame) -> None:
        """The share of the leavers of short and of long terms who waited for a renewal. It starts from two who did."""
        months = column(leavers, "term_months")
        terms = (column(leavers, "changes_after") - column(leavers, "renews_after")) / (
            months * 365.25 / 12
        )
        is_near = np.abs(terms - np.round(terms)) <= NEAR_RENEWAL
        once = ~leavers["customer_id"].duplicated(keep="last").to_numpy() & ~np.isnan(terms)
        kinds = [once & (months < LONG_TERM_MONTHS), once & (months >= LONG_TERM_MONTHS)]
        near = np.array([(is_near[kind].sum() + 2) / (kind.sum() + 2) for kind in kinds])
        self.at_renewals = np.clip((near - 2 * NEAR_RENEWAL) / (1 - 2 * NEAR_RENEWAL), 0, 0.99)

    def _fit_money(self, past: Past) -> None:
        """The share of a customer's amount that comes in before and after the change, and of the returned who stay."""
        rows, lengths = past.rows, np.diff(self.periods, prepend=0)
        daily, weights = daily_amount(rows), past.weights(HALF_LIFE_DAYS)
        waited = by_stretch(np.fmin(column(rows, "changes_after")[:, None], self.periods)) / lengths
        paid = by_stretch(by_period(rows, "revenue", self.periods)) / lengths
        is_paying, changed = (
            by_period(rows, "is_paying", self.periods),
            has_changed(rows, self.periods),
        )
        shares, staying = [np.array([0.0, 1.0] if self.are_lapsed else [1.0, 0.0])], [1.0]
        for k, weight in enumerate(weights.T):
            used = (weight > 0) & (daily > 0)
            size = weight[used] * daily[used]
            root = (
                np.sqrt(size * len(np.unique(past.customers[used])) / size.sum())
                if used.any()
                else size
            )
            design = np.column_stack([waited[used, k], 1 - waited[used, k]]) * root[:, None]
            prior = np.sqrt(PRIOR_CUSTOMERS) * np.diag([1, 0.25])
            target = np.append(paid[used, k] / daily[used] * root, prior @ shares[-1])
            shares.append(nnls(np.vstack([design, prior]), target)[0])
            back = weight * changed[:, k]
            staying.append((back @ is_paying[:, k] + staying[-1]) / (back.sum() + 1))
        self.before, self.after = np.array(shares[1:]).T
        self.before *= not self.are_lapsed
        self.still_paying = np.array(staying[1:])
