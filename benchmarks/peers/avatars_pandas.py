"""The published avatar analysis: who of those active in January and February is gone by April."""

import pandas as pd
from job import JOB, timed


def read() -> pd.DataFrame:
    log = pd.read_csv(JOB.file)
    return log.assign(timestamp=pd.to_datetime(log["timestamp"], format="%m/%d/%y %H:%M:%S"))


def features(log: pd.DataFrame) -> pd.DataFrame:
    log = log.sort_values(["char", "timestamp"])
    at = log["timestamp"]
    log = log.assign(hour=at.dt.hour, weekday=at.dt.weekday, month=at.dt.month)
    log["gap"] = log.groupby("char")["timestamp"].diff()

    first = log[at < "2008-03-01"].groupby("char")
    found = first["level"].agg(
        time_played="size", mean_level="mean", var_level="var", min_level="min", max_level="max"
    )
    found["level_speed"] = (found["max_level"] - found["min_level"]) / found["time_played"]
    found["in_guild"] = first["guild"].max() > -1
    later = log.loc[at.between("2008-04-01", "2008-06-01", inclusive="left"), "char"]
    found["churned"] = ~found.index.isin(later)
    return found[found["time_played"] > 10].reset_index(names="customer_id")


if __name__ == "__main__":
    timed(read, features).to_parquet("values.parquet")
