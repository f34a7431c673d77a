"""Rolling features in Polars: a filter and a group-by of the events for each cutoff."""

from datetime import date, timedelta

import polars as pl
from job import JOB, timed


def read() -> pl.DataFrame:
    return (
        pl.scan_csv(JOB.file)
        .select(
            customer_id=JOB.id,
            day=pl.col(JOB.time).str.to_datetime(JOB.time_format).dt.date(),
            number=JOB.number,
        )
        .collect()
    )


def at_cutoff(events: pl.LazyFrame, cutoff: date) -> pl.LazyFrame:
    day, number = pl.col("day"), pl.col("number")
    features = {
        "recency_days": (cutoff - day.max()).dt.total_days(),
        "tenure_days": (cutoff - day.min()).dt.total_days(),
        "event_count": pl.len(),
    }
    for days in JOB.windows:
        recent = day >= cutoff - timedelta(days)
        features |= {
            f"event_count_{days}d": recent.sum(),
            f"active_days_{days}d": day.filter(recent).n_unique(),
            f"sum_{days}d": number.filter(recent).sum(),
            f"mean_{days}d": number.filter(recent).mean(),
            f"max_{days}d": number.filter(recent).max(),
        }
    return (
        events.filter(day < cutoff)
        .group_by("customer_id")
        .agg(**features)
        .filter(pl.col("recency_days") <= max(JOB.windows))
        .with_columns(as_of=cutoff)
    )


def features(events: pl.DataFrame) -> pl.DataFrame:
    cutoffs = map(date.fromisoformat, JOB.cutoffs)
    return pl.concat([at_cutoff(events.lazy(), cutoff).collect() for cutoff in cutoffs])


if __name__ == "__main__":
    timed(read, features).write_parquet("values.parquet")
