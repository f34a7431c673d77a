"""A clean simulated subscription list, with trials, plan changes and returns."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
import pandas as pd

FIRST_DAY = date(2023, 1, 1)
DAYS = 731
TRIAL_DAYS = 14
# The price of a seat, and the chance of leaving in a month.
PLANS = {"Starter": (12, 0.07), "Team": (25, 0.03), "Business": (45, 0.012)}

Period = tuple[int, int | None, str, int, int]


def table(size: int, seed: int = 0) -> pd.DataFrame:
    """One row per period on one plan, for `size` accounts. A trial's amount is zero."""
    random = np.random.default_rng(seed)
    rows = [
        (f"A{account:06d}", _date(start), _date(end), plan, seats, amount)
        for account in range(size)
        for start, end, plan, seats, amount in _history(random)
        if start < DAYS
    ]
    columns = ["account_id", "start_date", "end_date", "plan", "seats", "monthly_amount"]
    return pd.DataFrame(rows, columns=columns)


def _history(random: np.random.Generator) -> Iterator[Period]:
    """Leaving is likelier on small plans, with few seats, early on and after a downgrade."""
    day, tier = int(random.integers(DAYS)), int(random.choice(3, p=[0.5, 0.35, 0.15]))
    seats, months, has_downgraded = int(random.geometric(0.25)), 0, False
    if random.random() < 0.4:
        yield day, day + TRIAL_DAYS, "Trial", seats, 0
        day += TRIAL_DAYS
        if random.random() < 0.35:
            return
    start = day
    while day < DAYS:
        plan, (price, leaving) = list(PLANS.items())[tier]
        day, months = day + 30, months + 1
        leaving *= (2 if months <= 3 else 1) * (2.5 if has_downgraded else 1) * 1.5 / seats**0.4
        draw = random.random()
        if day >= DAYS or draw < leaving + 0.04:
            yield start, day if day < DAYS else None, plan, seats, price * seats
            if draw < leaving:
                if random.random() > 0.2:
                    return
                day += int(random.integers(3, 200))
            else:
                has_downgraded = random.random() < 0.35
                tier = int(np.clip(tier + (-1 if has_downgraded else 1), 0, 2))
            start = day


def _date(day: int | None) -> str:
    return "" if day is None else str(FIRST_DAY + timedelta(day))
