"""Small simulated inputs."""

import numpy as np
import pandas as pd
from scipy.special import expit


def customers(size=600, seed=0):
    """A customer table whose last 50 labels are blank."""
    random = np.random.default_rng(seed)
    plan, calls = random.choice(["basic", "café", "pro"], size), random.poisson(2, size)
    chance = expit(-2.6 + 1.8 * (plan == "basic") + 0.55 * calls)
    table = pd.DataFrame(
        {
            "customer_id": [f"c{number}" for number in range(size)],
            "plan": plan,
            "calls": calls,
            "spend": random.uniform(5, 3000, size).round(2),
            "age": pd.array(random.integers(18, 80, size), dtype="Int64"),
            "signup": (
                np.datetime64("2022-01-01") + random.integers(0, 700, size).astype("m8[D]")
            ).astype(str),
            "churn": np.where(random.random(size) < chance, "yes", "no"),
        }
    )
    table.loc[5::23, "age"] = pd.NA
    table.loc[size - 50 :, "churn"] = None
    return table


def events(size=300, seed=0):
    """A shop's log of 2023. Many events fall exactly on midnight, where windows meet."""
    random = np.random.default_rng(seed)
    first = random.integers(-100, 340, size).clip(0)
    last = np.minimum(first + random.geometric(1 / 150, size), 365)
    customer = np.repeat(
        np.arange(size), 1 + random.poisson((last - first) * random.uniform(0.02, 0.4, size))
    )
    minutes = random.integers(0, 1440, len(customer)) * (random.random(len(customer)) < 0.7)
    days = random.integers(first[customer], last[customer])
    return pd.DataFrame(
        {
            "customer": [f"u{number}" for number in customer],
            "at": pd.Timestamp("2023-01-01") + pd.to_timedelta(days * 1440 + minutes, unit="m"),
            "action": random.choice(["view", "order", "it's {{ odd }}"], len(customer)),
            "price": random.uniform(1, 90, len(customer)).round(2),
            "units": random.integers(1, 4, len(customer)),
        }
    )


def subscriptions(size=600, seed=0):
    """Signups over 2023 and 2024, of whom a share leaves each day: 0.4% on basic and 0.1% on pro."""
    random = np.random.default_rng(seed)
    plan = random.choice(["basic", "pro"], size)
    start = pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(0, 731, size), "D")
    end = start + pd.to_timedelta(random.geometric(np.where(plan == "pro", 0.001, 0.004)), "D")
    return pd.DataFrame(
        {
            "customer_id": [f"s{number}" for number in range(size)],
            "start": start,
            "end": end.where(end < "2025-01-01"),
            "plan": plan,
            "mrr": np.where(plan == "pro", 50, 20),
        }
    )
