"""BG/NBD with Gamma-Gamma from `lifetimes`, and LightGBM on seven RFM features: LOG CUTOFF HORIZON OUTPUT."""

import sys
from contextlib import suppress

import pandas as pd
from lifetimes import BetaGeoFitter, GammaGammaFitter
from lifetimes.utils import ConvergenceError
from lightgbm import LGBMClassifier


def summary(days: pd.DataFrame, cutoff: pd.Timestamp, horizon: int) -> pd.DataFrame:
    past = days[days["day"] < cutoff].assign(ago=lambda rows: (cutoff - rows["day"]).dt.days)
    every, recent = past.groupby("customer"), past[past["ago"] <= horizon].groupby("customer")
    return pd.DataFrame(
        {
            "recency": every["ago"].min(),
            "age": every["ago"].max(),
            "visits": every.size(),
            "spend": every["amount"].sum(),
            "mean_spend": every["amount"].mean(),
            "recent_visits": recent.size(),
            "recent_spend": recent["amount"].sum(),
        }
    )


def rfm(days: pd.DataFrame, cutoff: pd.Timestamp, horizon: int) -> pd.Series:
    window, past = pd.Timedelta(days=horizon), []
    for day in pd.date_range(end=cutoff - window, periods=12, freq="30D"):
        if day >= days["day"].min() + window:
            came = days.loc[days["day"].between(day, day + window, inclusive="left"), "customer"]
            rows = summary(days, day, horizon).query("recent_visits > 0")
            past.append(rows.assign(churned=~rows.index.isin(came)))
    train, today = pd.concat(past), summary(days, cutoff, horizon)
    model = LGBMClassifier(num_leaves=8, learning_rate=0.05, min_child_samples=50, verbosity=-1)
    model.fit(train.drop(columns="churned"), train["churned"])
    return pd.Series(model.predict_proba(today)[:, 1], today.index)


def fitted(fitter: type, *history: pd.Series) -> object:
    """With the least penalty under which it converges."""
    for penalty in (0, 0.001, 0.01):
        with suppress(ConvergenceError):
            return fitter(penalty).fit(*history)
    return fitter(0.1).fit(*history)


def bg_nbd(days: pd.DataFrame, cutoff: pd.Timestamp, horizon: int) -> pd.DataFrame:
    rows = summary(days, cutoff, horizon)
    history = rows["visits"] - 1, rows["age"] - rows["recency"], rows["age"]
    visits = fitted(BetaGeoFitter, *history)
    expected = visits.conditional_expected_number_of_purchases_up_to_time(horizon, *history)
    shape, scale = visits.params_["r"] + history[0], visits.params_["alpha"] + rows["age"]
    comes = visits.conditional_probability_alive(*history) * (
        1 - (scale / (scale + horizon)) ** shape
    )
    found = pd.DataFrame({"bg_nbd_churn": 1 - comes})
    if len(spenders := rows[(rows["visits"] > 1) & (rows["mean_spend"] > 0)]):
        amounts = fitted(GammaGammaFitter, spenders["visits"], spenders["mean_spend"])
        usual = amounts.conditional_expected_average_profit(rows["visits"], rows["mean_spend"])
        found["bg_nbd_spend"] = expected.fillna(0) * usual.clip(lower=0)
    return found


if __name__ == "__main__":
    log = pd.read_csv(sys.argv[1], parse_dates=["at"], dtype={"customer": str})
    log = log.assign(day=log["at"].dt.normalize(), amount=log.get("amount", 0.0))
    by_day = log.groupby(["customer", "day"])["amount"].agg(amount="sum", largest="max")
    case = by_day.query("largest >= 0").reset_index(), pd.Timestamp(sys.argv[2]), int(sys.argv[3])
    bg_nbd(*case).assign(rfm_churn=rfm(*case)).to_csv(sys.argv[4])
