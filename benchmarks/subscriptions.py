"""A year's forecast for simulated subscriptions, against their known hazards: python benchmarks/subscriptions.py

Each business has its own size, hazards and share of yearly contracts, and is a study on default settings.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd

from harness import churnmart_init, dbt_build, print_table

END = pd.Timestamp("2025-01-01")
FUTURES = 200


def business(seed: int) -> tuple[pd.DataFrame, np.ndarray, np.ndarray]:
    """The export, and the revenue and the leavers of many possible next years. Customers leave at a renewal."""
    random = np.random.default_rng([1, seed])
    size, plan = (size := random.integers(1000, 4000)), random.integers(3, size=size)
    started = END - pd.to_timedelta(random.integers(1, 365 * random.integers(2, 5), size), "D")
    months = np.where(random.random(size) < random.uniform(0, 0.5), 12, 1)
    monthly = random.uniform(0.015, 0.05) * np.array([1.5, 1, 0.5])[plan]
    chance = np.where(months == 12, 6 * monthly, monthly)
    renewals = np.column_stack([(started + pd.DateOffset(months=n) - END).days for n in range(80)])

    def ends(terms: np.ndarray) -> np.ndarray:
        return renewals[np.arange(size), np.minimum(terms * months, 79)]

    ended = ends(random.geometric(chance))
    price, is_running = np.array([20, 50, 200])[plan], ended >= 0
    terms_so_far = ((renewals < 0).sum(axis=1) - 1) // months
    later = ends(terms_so_far + random.geometric(chance, (FUTURES, size)))[:, is_running]
    export = pd.DataFrame(
        {
            "customer_id": [f"c{n}" for n in range(size)],
            "start_date": started,
            "end_date": (END + pd.to_timedelta(ended, "D")).where(~is_running),
            "plan": np.array(["basic", "plus", "pro"])[plan],
            "billing_interval": np.where(months == 12, "year", "month"),
            "mrr": price,
        }
    )
    return export, np.minimum(later, 365) @ price[is_running] * 12 / 365, (later < 365).sum(axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--businesses", type=int, default=20)
    futures, results = {}, []
    with TemporaryDirectory() as scratch:
        project = Path(scratch, "project")
        for seed in range(parser.parse_args().businesses):
            export, *futures[f"b{seed}"] = business(seed)
            export.to_csv(file := Path(scratch, f"{seed}.csv"), index=False)
            churnmart_init(
                project, "--study", f"b{seed}", "--subscriptions", file, "--as-of", END.date()
            )
        dbt_build(project)
        with duckdb.connect(project / "churn.duckdb", read_only=True) as published:
            totals = published.sql("from forecast_totals where days = 365").df()
    for row in totals.to_dict("records"):
        for name, truths in zip(("revenue", "leavers"), futures[row["study"]], strict=True):
            covered = np.mean((row[f"{name}_low"] <= truths) & (truths <= row[f"{name}_high"]))
            results.append((name, row[f"expected_{name}"] / truths.mean() - 1, covered))
    table = pd.DataFrame(results, columns=["total", "error", "covered"]).groupby("total")
    print_table(
        ["total", "mean error", "mean size of error", "largest", "years within the 90% interval"],
        [
            [
                name,
                *(
                    f"{x:.1%}"
                    for x in (
                        own.error.mean(),
                        own.error.abs().mean(),
                        own.error.abs().max(),
                        own.covered.mean(),
                    )
                ),
            ]
            for name, own in table
        ],
    )


if __name__ == "__main__":
    main()
