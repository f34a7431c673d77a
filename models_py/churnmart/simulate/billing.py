"""The tutorial's simulated billing export: python -m churnmart.simulate.billing DAY [CAMPAIGN.csv] > subscriptions.csv

Monthly Starter plans lose three times their usual share in December 2024. An offer keeps half of those who would
have left in the first 90 days of 2025.
"""

import sys

import numpy as np
import pandas as pd

from churnmart.simulate.saas import FIRST_DAY, PLANS

CUSTOMERS, MONTHS = 9000, 36
BAD_MONTH, OFFER_DAY = pd.Period("2024-12"), pd.Timestamp("2025-01-01")


def export(day: pd.Timestamp, offered: set[str]) -> pd.DataFrame:
    """The subscriptions as they stood at the end of a day."""
    random = np.random.default_rng(0)
    ids = pd.Series([f"cus_{number:05}" for number in range(CUSTOMERS)])
    plan = pd.Series(random.choice(list(PLANS), CUSTOMERS, p=[0.5, 0.35, 0.15]))
    seats, is_yearly = random.geometric(0.3, CUSTOMERS), random.random(CUSTOMERS) < 0.15
    created = pd.Series(
        pd.Timestamp(FIRST_DAY) + pd.to_timedelta(random.integers(900, size=CUSTOMERS), "D")
    )
    never_pays, is_kept = random.random(CUSTOMERS) < 0.04, random.random(CUSTOMERS) < 0.5
    price, leaving = (plan.map({name: own[part] for name, own in PLANS.items()}) for part in (0, 1))

    ended = pd.Series(pd.NaT, ids.index)
    for age in range(1, MONTHS + 1):
        renewal = created + pd.DateOffset(months=age)
        chance = leaving * (2 if age <= 3 else 1) * 1.5 / seats**0.5
        chance *= 1 + 2 * ((plan == "Starter") & (renewal.dt.to_period("M") == BAD_MONTH))
        chance = chance.mask(is_yearly, 4 * leaving * (age % 12 == 0))
        is_saved = ids.isin(offered) & is_kept & (renewal - OFFER_DAY).dt.days.between(0, 89)
        ended = ended.fillna(renewal.where((random.random(CUSTOMERS) < chance) & ~is_saved))

    ended = ended.where((ended <= day) & ~never_pays)
    status = np.select([never_pays, ended.notna()], ["incomplete_expired", "canceled"], "active")
    rows = {
        "Customer ID": ids,
        "Plan": plan,
        "Interval": np.where(is_yearly, "year", "month"),
        "Amount": price * np.where(is_yearly, 10, 1),
        "Quantity": seats,
        "Currency": "usd",
        "Status": status,
        "Start Date": created,
        "Ended At": ended,
    }
    return pd.DataFrame(rows)[created <= day]


if __name__ == "__main__":
    last_day, *lists = sys.argv[1:]
    contacted = {key for path in lists for key in pd.read_csv(path)["customer_id"]}
    export(pd.Timestamp(last_day), contacted).to_csv(sys.stdout, index=False)
