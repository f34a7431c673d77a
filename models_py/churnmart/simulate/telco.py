"""Simulated customers in the shape of IBM's Telco sample."""

import numpy as np
import pandas as pd
from scipy.special import expit

CONTRACTS = np.array(["Month-to-month", "One year", "Two year"])
PAYMENTS = [
    "Electronic check",
    "Mailed check",
    "Bank transfer (automatic)",
    "Credit card (automatic)",
]
ADD_ON_PRICES = {
    "OnlineSecurity": 5,
    "OnlineBackup": 5,
    "DeviceProtection": 5,
    "TechSupport": 5,
    "StreamingTV": 10,
    "StreamingMovies": 10,
}


def table(size: int, seed: int = 0) -> pd.DataFrame:
    return with_truth(size, seed).drop(columns="true_probability")


def with_truth(size: int, seed: int = 0) -> pd.DataFrame:
    """The table, and each customer's real chance of churning."""
    random = np.random.default_rng(seed)

    def chance(share: float) -> np.ndarray:
        return random.random(size) < share

    def yes_no(flags: np.ndarray) -> np.ndarray:
        return np.where(flags, "Yes", "No")

    contract = random.choice(3, size, p=[0.55, 0.21, 0.24])
    tenure = np.rint(72.4 * random.beta(0.6 + 0.9 * contract, 1.6 - 0.4 * contract) + 0.51)
    tenure = np.where(chance(0.0016), 0, np.minimum(tenure, 72)).astype(int)
    internet = random.choice(["DSL", "Fiber optic", "No"], size, p=[0.34, 0.44, 0.22])
    online, fiber = internet != "No", internet == "Fiber optic"
    phone, senior, paperless = chance(0.85) | ~online | fiber, chance(0.16), chance(0.59)
    lines = phone & chance(0.47)
    add_ons = {name: online & chance(0.42) for name in ADD_ON_PRICES}
    payment = random.choice(PAYMENTS, size, p=[0.33, 0.23, 0.22, 0.22])
    extras = sum(price * add_ons[name] for name, price in ADD_ON_PRICES.items())
    monthly = 20 * phone + 5 * lines + 25 * online + 25 * fiber + extras + random.normal(0, 1, size)
    total = (monthly * tenure * random.normal(1, 0.03, size)).round(2)

    probability = expit(
        0.35
        - np.array([0, 0.8, 1.7])[contract]
        - 0.62 * np.log1p(tenure)
        + 0.75 * online
        + fiber * (0.5 + 0.6 * (contract == 0))
        - 0.45 * add_ons["OnlineSecurity"]
        - 0.4 * add_ons["TechSupport"]
        + 0.4 * (payment == PAYMENTS[0])
        + 0.3 * paperless
        + 0.25 * senior
    )
    letters = random.integers(65, 91, (size, 5), dtype=np.uint8).view("S5").ravel().astype(str)
    return pd.DataFrame(
        {
            "customerID": [f"{number:04d}-{code}" for number, code in enumerate(letters)],
            "gender": random.choice(["Female", "Male"], size),
            "SeniorCitizen": senior.astype(int),
            "Partner": yes_no(random.random(size) < 0.25 + tenure / 150),
            "Dependents": yes_no(chance(0.34) & ~senior),
            "tenure": tenure,
            "PhoneService": yes_no(phone),
            "MultipleLines": np.where(phone, yes_no(lines), "No phone service"),
            "InternetService": internet,
            **{
                name: np.where(online, yes_no(has), "No internet service")
                for name, has in add_ons.items()
            },
            "Contract": CONTRACTS[contract],
            "PaperlessBilling": yes_no(paperless),
            "PaymentMethod": payment,
            "MonthlyCharges": monthly.round(2),
            # The public file has a space for customers who have not been billed yet.
            "TotalCharges": np.where(tenure == 0, " ", total.astype(str)),
            "Churn": yes_no(random.random(size) < probability),
            "true_probability": probability,
        }
    )
