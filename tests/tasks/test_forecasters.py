"""The forecasters' own statistics, against scikit-learn and against simulations."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import PoissonRegressor

from churnmart.tasks.forecasts.bg_nbd import BgNbd
from churnmart.tasks.forecasts.corrections import Correction, amounts, happenings
from churnmart.tasks.forecasts.seasons import Seasons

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


def cohort_spending(half_months, season, growth=0.0):
    """Cohorts that fade with age, and whose visits each bring 10."""
    random = np.random.default_rng(0)
    cohort, half_month = np.tril_indices(half_months)
    rate = 200 * (1 + cohort - half_month) ** -0.3 * np.exp(-growth * half_month / 24)
    visits = random.poisson(rate * season[half_month % 24])
    cells = {"cohort": cohort, "half_month": half_month, "days": 15}
    return pd.DataFrame(cells | {"spent": 10.0 * visits, "squares": 100.0 * visits})


def change_ahead(seasons):
    """The level of the next 90 days, over that of the last 90."""
    today = np.zeros(1, dtype=int)
    return (seasons.ahead(today, np.array([90])) / seasons.behind(today, np.array([90.0]))).item()


PEAK = np.where(np.arange(24) < 6, 2, 1)


@pytest.mark.parametrize("half_months", [26, 36, 72])
def test_a_season_is_found_once_the_log_has_a_year(half_months):
    assert change_ahead(Seasons(cohort_spending(half_months, PEAK), 0)) == pytest.approx(
        0.5, abs=0.07
    )


@pytest.mark.parametrize("growth", [-0.8, 0, 0.4])
def test_a_trend_is_no_season(growth):
    seasons = Seasons(cohort_spending(28, np.ones(24), growth), 0)
    assert change_ahead(seasons) == pytest.approx(1, abs=0.05)


def test_a_shorter_log_knows_that_it_ends_on_a_peak_and_not_what_follows():
    peaked, level = (Seasons(cohort_spending(18, season), 0) for season in (PEAK, np.ones(24)))
    assert change_ahead(peaked) == pytest.approx(1)
    assert level.peak == 0 < np.log(1.4) < peaked.peak < np.log(2)
    doubts = [seasons.doubt(np.array([90]), 45).item() for seasons in (level, peaked)]
    assert 0.2**2 < doubts[0] < 0.3**2 < doubts[1]


def test_a_year_without_a_season_leaves_little_doubt():
    assert Seasons(cohort_spending(30, np.ones(24)), 0).doubt(np.array([90]), 45) < 0.1**2


def test_a_past_day_knows_no_later_season():
    cells = cohort_spending(60, PEAK)
    changed = cells.assign(spent=cells.spent * np.where(cells.half_month < 6, 9, 1))
    np.testing.assert_array_equal(Seasons(cells, 90).mean, Seasons(changed, 90).mean)
