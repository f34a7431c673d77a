"""A hand-written churn script: Polars makes 21 features at each cutoff, and one LightGBM scores the latest."""

import json
import time
from datetime import date, timedelta
from pathlib import Path

import lightgbm as lgb
import polars as pl
from job import JOB

TRAINING_ROWS = 500_000


def at_cutoff(orders: pl.LazyFrame, cutoff: date) -> pl.LazyFrame:
    day, amount = pl.col("day"), pl.col("amount")
    features = {
        "recency_days": (cutoff - day.max()).dt.total_days(),
        "tenure_days": (cutoff - day.min()).dt.total_days(),
        "orders": pl.len(),
        "sum": amount.sum(),
        "mean": amount.mean(),
        "max": amount.max(),
    }
    for days in (7, 30, 90):
        recent = day >= cutoff - timedelta(days)
        features |= {
            f"orders_{days}d": recent.sum(),
            f"sum_{days}d": (amount * recent).sum(),
            f"max_{days}d": (amount * recent).max(),
        }
    features |= {name: (pl.col("channel") == name).sum() for name in ("web", "app", "store")}
    horizon = timedelta(JOB.horizon_days)
    active = orders.filter(day < cutoff, day >= cutoff - horizon)
    back = orders.filter(day >= cutoff, day < cutoff + horizon).select("customer").unique()
    return (
        orders.filter(day < cutoff)
        .join(active, on="customer", how="semi")
        .group_by("customer")
        .agg(**features)
        .with_columns(
            gap=(pl.col("tenure_days") - pl.col("recency_days")) / pl.col("orders"),
            rate=pl.col("orders") / pl.col("tenure_days"),
            trend=pl.col("orders_30d") / pl.col("orders_90d"),
        )
        .join(back.with_columns(churned=False), on="customer", how="left")
        .with_columns(pl.col("churned").fill_null(True))
    )


def main() -> None:
    started = time.perf_counter()
    orders = (
        pl.scan_csv(JOB.file)
        .with_columns(day=pl.col("ordered_at").str.head(10).str.to_date("%Y-%m-%d"))
        .drop("ordered_at")
        .collect()
    )
    end = orders["day"].max() + timedelta(1)
    cutoffs = [end - timedelta(JOB.horizon_days + 30 * step) for step in range(12)]
    today, *past = (at_cutoff(orders.lazy(), cutoff).collect() for cutoff in [end, *cutoffs])
    featured = time.perf_counter()
    rows = pl.concat(past)
    rows = rows.sample(min(len(rows), TRAINING_ROWS), seed=0)
    columns = pl.exclude("customer", "churned")
    train = lgb.Dataset(rows.select(columns).to_numpy(), rows["churned"].to_numpy())
    model = lgb.train({"objective": "binary", "verbosity": -1}, train)
    scores = model.predict(today.select(columns).to_numpy())
    today.select("customer", score=scores).write_parquet("values.parquet")
    seconds = {"reading": featured - started, "working": time.perf_counter() - featured}
    Path("seconds.json").write_text(json.dumps(seconds))


if __name__ == "__main__":
    main()
