"""Churn and spend on four public logs, beside BG/NBD and an RFM model: python benchmarks/logs.py [--more]

Each log is cut at the cutoff, so nothing can leak. The customers active then are judged on the next horizon.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score, root_mean_squared_error

from harness import HERE, PEERS, churnmart_init, dbt_build, peer_python, print_table, run

CASES = [
    ("online_retail", "2011-09-01", 90), ("online_retail", "2011-07-15", 90),
    ("cdnow", "1998-04-01", 90), ("cdnow", "1998-01-01", 90),
    ("grocery_elog", "2007-10-01", 90), ("grocery_elog", "2007-04-01", 90),
    ("completejourney", "2017-12-01", 30), ("completejourney", "2017-09-01", 30),
]  # fmt: skip
MORE = [
    ("online_retail", "2011-06-01", 60), ("online_retail", "2011-10-05", 60),
    ("cdnow", "1997-11-01", 60), ("cdnow", "1998-03-01", 120),
    ("grocery_elog", "2007-07-01", 60), ("grocery_elog", "2006-12-01", 90),
    ("completejourney", "2017-06-01", 30), ("completejourney", "2017-10-15", 60),
]  # fmt: skip
LOGS = {
    "online_retail": """
        select CustomerID as customer, InvoiceDate as "at", round(Quantity * UnitPrice, 4) as amount
        from 'DATA/online_retail.csv.gz' where customer is not null""",
    "cdnow": """
        select cells[1]::integer as customer, strptime(cells[2], '%Y%m%d') as "at", cells[4]::double as amount
        from (
            select regexp_split_to_array(trim(line), '\\s+') as cells
            from read_csv('DATA/cdnow.txt', header = true, columns = {line: varchar})
        )""",
    "grocery_elog": """select cust as customer, date as "at" from 'DATA/grocery_elog.csv.gz'""",
    "completejourney": """
        select household_id as customer, min(transaction_timestamp) as "at", round(sum(sales_value), 2) as amount
        from 'DATA/completejourney_transactions.parquet' group by household_id, basket_id""",
}


def judge(folder: Path, log: pd.DataFrame, cutoff: str, horizon: int) -> dict[str, float]:
    log[log["at"] < cutoff].to_csv(file := folder / "log.csv", index=False)
    money = ["--amount", "amount", "--no-cents"] if "amount" in log else []
    flags = ["--events", file, "--horizon-days", horizon, "--as-of", cutoff, *money]
    seconds = churnmart_init(folder / "shop", *flags).seconds + dbt_build(folder / "shop").seconds
    peers = [peer_python("lifetimes"), PEERS / "logs_lifetimes.py", file, cutoff, horizon]
    peer_seconds = run([*peers, folder / "peers.csv"]).seconds
    with duckdb.connect(folder / "shop/churn.duckdb", read_only=True) as published:
        ours = published.sql(f"""
            select customer_id as customer, churn_probability as churnmart_churn, expected_revenue as churnmart_spend
            from customer_scores inner join customer_forecasts using (customer_id)
            where status = 'active' and days = {horizon}
        """).df()
        ((low, high),) = published.sql(
            f"select revenue_low, revenue_high from forecast_totals where days = {horizon}"
        ).fetchall()
    theirs = pd.read_csv(folder / "peers.csv", dtype={"customer": str})
    rows = ours.merge(theirs).set_index("customer")

    end = pd.Timestamp(cutoff) + pd.Timedelta(days=horizon)
    later = log[log["at"].between(cutoff, end, inclusive="left")]
    churned = ~rows.index.isin(
        later.loc[later["amount"] >= 0 if money else slice(None), "customer"]
    )
    found = {
        f"AUC {name}": roc_auc_score(churned, rows[f"{name}_churn"])
        for name in ("bg_nbd", "rfm", "churnmart")
    }
    if money:
        spend = later.groupby("customer")["amount"].sum().reindex(theirs["customer"], fill_value=0)
        found["interval holds"] = float(low <= spend.sum() <= high)
        spend = spend[rows.index]
        errors = [
            root_mean_squared_error(spend, rows[f"{name}_spend"])
            for name in ("churnmart", "bg_nbd")
        ]
        found["RMSE ratio"] = errors[0] / errors[1]
        for name in ("bg_nbd", "churnmart"):
            found[f"total off {name}"] = abs(rows[f"{name}_spend"].sum() / spend.sum() - 1)
            found[f"rho {name}"] = rows[f"{name}_spend"].corr(spend, "spearman")
    return found | {"peers s": peer_seconds, "churnmart s": seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=HERE.parents[1] / "shared" / "data")
    parser.add_argument("--more", action="store_true", help="eight other cutoffs and horizons")
    given, results = parser.parse_args(), {}
    for name, cutoff, horizon in MORE if given.more else CASES:
        log = duckdb.sql(LOGS[name].replace("DATA", str(given.data))).df()
        log["customer"] = log["customer"].astype(str)
        with TemporaryDirectory() as folder:
            results[f"{name} {cutoff}, {horizon}"] = judge(Path(folder), log, cutoff, horizon)
    table = pd.DataFrame(results).T
    table.loc["mean"] = table.mean()
    cells = table.map(lambda value: "" if np.isnan(value) else f"{value:.4g}")
    print_table(["case", *table], cells.itertuples())


if __name__ == "__main__":
    main()
