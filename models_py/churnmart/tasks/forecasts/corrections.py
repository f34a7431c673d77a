"""What the past says that a simple model's rates should be multiplied by, stretch by stretch.

The periods 30, 90 and 180 make the stretches 0 to 30, 30 to 90 and 90 to 180. Each gets a log-linear model that starts
from the one before. So a stretch with little history is corrected much like the last, and one with none just like it.
"""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize

from churnmart.estimators.base import Floats, Ints

# How far a coefficient is expected to move from one stretch to the next, on the scale of logarithms.
PRIOR_SPREAD = 0.15
# Rows that count for less than this share of the heaviest are not worth their time.
LEAST_WEIGHT = 0.03

# For rates and outcomes: each row's log-likelihood, and its slope and curvature in the rate's logarithm.
Family = Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]


def amounts(rate: Floats, amount: Floats) -> tuple[Floats, Floats, Floats]:
    """Poisson's, which keeps totals right whatever the amounts' true distribution."""
    return amount * np.log(rate) - rate, amount - rate, rate


def happenings(hazard: Floats, happened: Floats) -> tuple[Floats, Floats, Floats]:
    """Something happens with the chance 1 - exp(-hazard)."""
    chance = -np.expm1(-hazard)
    slope, spared = hazard * (1 - chance) / chance, (1 - happened) * hazard
    return (
        happened * np.log(chance) - spared,
        happened * slope - spared,
        happened * slope * (slope + hazard - 1) + spared,
    )


class Correction:
    def __init__(
        self,
        family: Family,
        features: Floats,
        rates: Floats,
        outcomes: Floats,
        weights: Floats,
        customers: Ints,
    ) -> None:
        """`rates`, `outcomes` and `weights` have a column a stretch. An unknown outcome has no weight."""
        seen = features if len(features) else np.zeros((1, features.shape[1]))
        self.lowest, self.highest = seen.min(axis=0), seen.max(axis=0)
        self.centre, self.spread = seen.mean(axis=0), seen.std(axis=0) + 0.1
        design = np.column_stack([np.ones(len(features)), self._standard(features)])
        found = [np.zeros(design.shape[1])]
        for rate, outcome, weight in zip(rates.T, outcomes.T, weights.T, strict=True):
            used = (weight > LEAST_WEIGHT * weight.max(initial=0)) & (rate > 0)
            rows = design[used], rate[used], outcome[used], weight[used], customers[used]
            found.append(_fit(family, found[-1], *rows) if used.any() else found[-1])
        self.coefficients = np.column_stack(found[1:])

    def factors(self, features: Floats) -> Floats:
        """A column at a time, since the last bit of a matrix product depends on a row's place in its batch."""
        logs = np.repeat(self.coefficients[0][:, None], len(features), axis=1)
        for values, slopes in zip(self._standard(features).T, self.coefficients[1:], strict=True):
            logs += slopes[:, None] * values
        return np.asarray(np.exp(logs).T)

    def _standard(self, features: Floats) -> Floats:
        return np.asarray(
            (np.clip(features, self.lowest, self.highest) - self.centre) / self.spread
        )


def _fit(
    family: Family,
    start: Floats,
    design: Floats,
    rate: Floats,
    outcome: Floats,
    weight: Floats,
    customers: Ints,
) -> Floats:
    # A customer is there at many cutoffs, and money has no natural unit: each one with an outcome counts once,
    # or less where a few large ones make most of it.
    if outcome.any():
        totals = np.bincount(customers, weight * outcome)
        weight = weight * totals.sum() / (totals @ totals)

    def terms(coefficients: Floats) -> tuple[Floats, Floats, Floats]:
        return family(rate * np.exp(np.clip(design @ coefficients, -20, 20)), outcome)

    def loss(coefficients: Floats) -> tuple[float, Floats]:
        (likelihood, slope, _), away = terms(coefficients), (coefficients - start) / PRIOR_SPREAD
        return float(away @ away / 2 - weight @ likelihood), away / PRIOR_SPREAD - (
            weight * slope
        ) @ design

    def curvature(coefficients: Floats) -> Floats:
        bend = weight * terms(coefficients)[2]
        return np.asarray((design.T * bend) @ design + np.eye(len(start)) / PRIOR_SPREAD**2)

    best = minimize(loss, start, jac=True, hess=curvature, method="trust-exact", tol=0.05)
    return np.asarray(best.x)
