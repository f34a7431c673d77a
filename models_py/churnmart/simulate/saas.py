"""A software service's simulated subscriptions, as a billing system exports them."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd

FIRST_DAY, EXPORT_DAY = date(2023, 1, 1), date(2024, 12, 31)
TRIAL = timedelta(14)
# The monthly price of a seat in cents, and the chance of leaving in a month.
PLANS = {"Starter": (1200, 0.07), "Team": (2500, 0.03), "Business": (4500, 0.012)}
# The months that a bill covers, and those that it charges for.
INTERVALS = {"month": (1, 1), "year": (12, 10)}
REASONS = ["too_expensive", "unused", "switched_service"]

Row = dict[str, Any]


def table(size: int, seed: int = 0) -> pd.DataFrame:
    """One row per subscription, for `size` accounts. A change of plan begins a new one."""
    random = np.random.default_rng(seed)
    rows = [
        {"id": f"sub_{account}_{number}", "Customer ID": f"A{account:06d}"} | row
        for account in range(size)
        for number, row in enumerate(_subscriptions(random))
    ]
    return pd.DataFrame(rows)


def _subscriptions(random: np.random.Generator) -> Iterator[Row]:
    """Leaving is likelier on small plans, with few seats, early on and after a downgrade."""
    start = FIRST_DAY + timedelta(int(random.integers((EXPORT_DAY - FIRST_DAY).days + 1)))
    tier, seats = int(random.choice(3, p=[0.5, 0.35, 0.15])), int(random.geometric(0.25))
    interval = "year" if random.random() < 0.15 else "month"
    trial_end = start + TRIAL if random.random() < 0.4 else None
    has_downgraded = False
    while start <= EXPORT_DAY:
        plan, (price, leaving) = list(PLANS.items())[tier]
        leaving *= (2.5 if has_downgraded else 1) * 1.5 / seats**0.4
        reason: str | None
        if trial_end and random.random() < 0.35:
            end, reason = trial_end, "trial_ended"
        else:
            end, reason = _ending(random, trial_end or start, INTERVALS[interval][0], leaving)
        yield {
            "Plan": plan,
            "Interval": interval,
            "Amount": price * INTERVALS[interval][1],
            "Quantity": seats,
            "Currency": "usd",
            "Start Date": start,
            "Trial End": trial_end,
        } | _state(random, trial_end, end, reason)
        if reason == "changed_plan":
            has_downgraded = random.random() < 0.35
            start, tier = end, int(np.clip(tier + (-1 if has_downgraded else 1), 0, 2))
        elif reason != "trial_ended" and random.random() < 0.2:
            start = end + timedelta(int(random.integers(3, 200)))
        else:
            return
        trial_end = None


def _ending(
    random: np.random.Generator, paid_from: date, months: int, leaving: float
) -> tuple[date, str | None]:
    """The renewal that does not happen, and why; or else the first one after the export."""
    age = 0
    while True:
        age += months
        end = (paid_from + pd.DateOffset(months=age)).date()
        chance, draw = 1 - (1 - leaving * (2 if age <= 3 else 1)) ** months, random.random()
        if draw < chance:
            return end, "payment_failed" if draw < chance / 4 else str(random.choice(REASONS))
        if end > EXPORT_DAY:
            return end, None
        if draw < chance + 0.04:
            return end, "changed_plan"


def _state(
    random: np.random.Generator, trial_end: date | None, end: date, reason: str | None
) -> Row:
    """What the export shows of an ending. One who chooses to leave says so some days ahead."""
    cancelled = end - timedelta(int(random.integers(25)) if reason in REASONS else 0)
    is_known, has_ended = reason and cancelled <= EXPORT_DAY, end <= EXPORT_DAY
    is_in_trial = trial_end and trial_end > EXPORT_DAY
    return {
        "Status": "canceled" if has_ended else "trialing" if is_in_trial else "active",
        "Current Period End": trial_end if is_in_trial else end,
        "Canceled At": cancelled if is_known else None,
        "Ended At": end if has_ended else None,
        "Cancellation Reason": reason if is_known else None,
    }
