"""The forecasters' own statistics, against scikit-learn and against simulations."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import PoissonRegressor

from churnmart.tasks.forecasts.bg_nbd import BgNbd
from churnmart.tasks.forecasts.corrections import Correction, amounts, happenings

SIZE = 40_000


def corrected(family, outcome_of):
    """The features, rates and true factors, the outcomes, and the factors found. The second stretch is never seen."""
    random = np.random.default_rng(0)
    features, rates = random.uniform(-2, 2, (SIZE, 2)), random.uniform(0.1, 2, (SIZE, 2))
    truth = np.exp(0.3 + features @ [0.5, -0.2])
    outcomes = outcome_of(random, rates * truth[:, None])
    found = Correction(
        family, features, rates, outcomes, np.tile([1, 0], (SIZE, 1)), np.arange(SIZE)
    )
    return features, rates[:, 0], truth, outcomes[:, 0], found.factors(features)


def test_amounts_are_corrected_as_by_a_poisson_regression():
    features, rates, _, spent, factors = corrected(
        amounts, lambda random, mean: random.gamma(2, mean / 2)
    )
    peer = PoissonRegressor(alpha=0).fit(features, spent / rates, rates)
    np.testing.assert_allclose(factors[:, 0], peer.predict(features), rtol=0.01)
    np.testing.assert_array_equal(factors[:, 1], factors[:, 0])


def test_hazards_are_recovered_from_whether_something_happened():
    _, _, truth, _, factors = corrected(
        happenings, lambda random, mean: (random.poisson(mean) > 0) * 1.0
    )
    np.testing.assert_allclose(factors[:, 0], truth, rtol=0.06)


def test_bg_nbd_forecasts_the_process_that_it_describes():
    random, size = np.random.default_rng(0), 8000
    rate, leaving = random.gamma(0.8, 1 / 25, size), random.beta(1.2, 6, size)
    days = (random.exponential(size=(size, 150)) / rate[:, None]).cumsum(axis=1)
    days[np.arange(150) >= random.geometric(leaving)[:, None]] = np.inf
    age = random.uniform(100, 400, size)
    seen, coming = days < age[:, None], (days >= age[:, None]) & (days < age[:, None] + 90)
    last = np.where(seen, days, 0).max(axis=1)
    rows = pd.DataFrame(
        {"visits": 1 + seen.sum(axis=1), "tenure_days": age, "recency_days": age - last}
    )
    model = BgNbd(rows)
    _, chances, visits = model.outlook(rows, np.array([90]))
    assert model.parameters == pytest.approx([0.8, 25, 1.2, 6], rel=0.2)
    assert chances.sum() == pytest.approx(coming.any(axis=1).sum(), rel=0.04)
    assert visits.sum() == pytest.approx(coming.sum(), rel=0.04)
