"""Simulated customers in the shape of the MLC++ churn set."""

import numpy as np
import pandas as pd
from scipy.special import expit

STATES = (
    "AK AL AR AZ CA CO CT DC DE FL GA HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH "
    "NJ NM NV NY OH OK OR PA RI SC SD TN TX UT VA VT WA WI WV WY"
)
# Mean and spread of the minutes, mean number of calls, and price of a minute.
USAGE = {
    "Day": (180, 54, 100, 0.17),
    "Eve": (200, 51, 100, 0.085),
    "Night": (200, 51, 100, 0.045),
    "Intl": (10, 2.8, 4.5, 0.27),
}


def table(size: int, seed: int = 0) -> pd.DataFrame:
    return with_truth(size, seed).drop(columns="true_probability")


def with_truth(size: int, seed: int = 0) -> pd.DataFrame:
    """The table, and each customer's real chance of churning."""
    random = np.random.default_rng(seed)
    abroad, voicemail = random.random(size) < 0.1, random.random(size) < 0.28
    complaints = random.poisson(1.55, size)
    usage: dict[str, np.ndarray] = {}
    for name, (mean, spread, calls, price) in USAGE.items():
        minutes = random.normal(mean, spread, size).clip(0).round(1)
        usage[f"{name} Mins"] = minutes
        usage[f"{name} Calls"] = random.poisson(calls, size)
        usage[f"{name} Charge"] = (minutes * price).round(2)
    bill = sum(usage[f"{name} Charge"] for name in USAGE)

    # Three separate grounds for leaving, none of them linear.
    grounds = [
        expit((bill - 74) / 1.2) * ~voicemail,
        expit((57 - bill) / 2) * (complaints >= 4),
        abroad & ((usage["Intl Calls"] < 3) | (usage["Intl Mins"] > 13)),
    ]
    probability = 1 - 0.975 * np.prod([1 - 0.93 * ground for ground in grounds], axis=0)
    numbers = 3_270_000 + random.choice(max(950_000, size), size, replace=False)
    return pd.DataFrame(
        {
            "State": random.choice(STATES.split(), size),
            "Account Length": random.normal(101, 40, size).clip(1).astype(int),
            "Area Code": random.choice([408, 415, 510], size, p=[0.25, 0.5, 0.25]),
            "Phone": [f"{number // 10_000}-{number % 10_000:04d}" for number in numbers],
            "Int'l Plan": np.where(abroad, "yes", "no"),
            "VMail Plan": np.where(voicemail, "yes", "no"),
            "VMail Message": voicemail * random.poisson(29, size),
            **{
                name: np.char.mod("%f", values) if values.dtype == float else values
                for name, values in usage.items()
            },
            "CustServ Calls": complaints,
            "Churn?": np.where(random.random(size) < probability, "True.", "False."),
            "true_probability": probability,
        }
    )
