"""Rolling features in Featuretools: one feature matrix for each window."""

import featuretools as ft
import pandas as pd
from job import JOB, timed
from woodwork.logical_types import Categorical

WINDOW = {
    "COUNT(events)": "event_count",
    "NUM_UNIQUE(events.day)": "active_days",
    "SUM(events.number)": "sum",
    "MEAN(events.number)": "mean",
    "MAX(events.number)": "max",
}


def read() -> ft.EntitySet:
    log = pd.read_csv(JOB.file, usecols=[JOB.id, JOB.time, JOB.number])
    at = pd.to_datetime(log[JOB.time], format=JOB.time_format)
    day = (at - pd.Timestamp(0)).dt.days
    events = pd.DataFrame(
        {
            "customer_id": log[JOB.id],
            "at": at,
            "day": day,
            "day_number": day,
            "number": log[JOB.number],
        }
    )
    entities = ft.EntitySet().add_dataframe(
        events, "events", "row", {"day": Categorical}, make_index=True, time_index="at"
    )
    entities.normalize_dataframe("events", "customers", "customer_id")
    entities.add_last_time_indexes()
    return entities


def features(entities: ft.EntitySet) -> pd.DataFrame:
    events = entities["events"]
    cutoffs = []
    for cutoff in pd.to_datetime(JOB.cutoffs):
        since = cutoff - pd.Timedelta(days=max(JOB.windows))
        at_risk = events["customer_id"][events["at"].between(since, cutoff, inclusive="left")]
        cutoffs.append(pd.DataFrame({"customer_id": at_risk.unique(), "time": cutoff}))
    primitives = ["count", "num_unique", "sum", "mean", "min", "max"]
    offered = ft.dfs(
        entityset=entities, target_dataframe_name="customers", agg_primitives=primitives,
        trans_primitives=[], max_depth=1, features_only=True,
    )  # fmt: skip

    def matrix(names: dict[str, str], window: str | None) -> pd.DataFrame:
        return ft.calculate_feature_matrix(
            [feature for feature in offered if feature.get_name() in names], entities, pd.concat(cutoffs),
            training_window=window, cutoff_time_in_index=True, include_cutoff_time=False,
        ).rename(columns=names)  # fmt: skip

    ends = {"MIN(events.day_number)": "tenure_days", "MAX(events.day_number)": "recency_days"}
    whole = matrix({"COUNT(events)": "event_count", **ends}, None)
    today = (whole.index.get_level_values("time") - pd.Timestamp(0)).days
    for name in ends.values():
        whole[name] = today - whole[name]
    windows = [
        matrix(WINDOW, f"{days} days").fillna({"active_days": 0}).add_suffix(f"_{days}d")
        for days in JOB.windows
    ]
    return pd.concat([whole, *windows], axis=1).reset_index(names=["customer_id", "as_of"])


if __name__ == "__main__":
    timed(read, features).to_parquet("values.parquet")
