"""Uplift on two public experiments beside CausalML and EconML, and false claims: python benchmarks/uplift.py

Half of each experiment has its arm and label blanked, and is scored. The figure is the area between the uplift curve
and calling at random: extra customers kept per 100, averaged over all shares contacted.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd
from ruamel.yaml import YAML
from sklearn.model_selection import train_test_split

from harness import HERE, PEERS, churnmart_init, dbt_build, peer_python, print_table, run

SEEDS = (11, 12, 13)


def experiments(data: Path) -> dict[str, pd.DataFrame]:
    mail = pd.read_csv(data / "hillstrom.csv.gz").query("segment != 'Mens E-Mail'")
    mail = mail.assign(treated=mail["segment"] != "No E-Mail", churned=1 - mail["visit"])
    offers = pd.read_csv(data / "information.csv.gz")
    offers = offers.assign(treated=offers["TREATMENT"], churned=1 - offers["PURCHASE"])
    return {
        "hillstrom": mail.drop(columns=["segment", "visit", "conversion", "spend"]),
        "information": offers.drop(columns=["TREATMENT", "PURCHASE", "UNIQUE_ID"]),
    }


def area(scores: pd.Series, rows: pd.DataFrame) -> float:
    rows = rows.iloc[np.argsort(-scores.to_numpy(), kind="stable")]
    rates = [
        (rows["churned"] * arm).cumsum() / arm.cumsum()
        for arm in (1 - rows["treated"], rows["treated"])
    ]
    effect = (rates[0] - rates[1]).fillna(0).to_numpy()
    return 100 * np.mean((effect - effect[-1]) * np.arange(1, len(rows) + 1) / len(rows))


def compare(folder: Path, rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    rows = rows.astype({"treated": int, "churned": int}).assign(
        customer_id=[f"c{n}" for n in range(len(rows))]
    )
    train, test = train_test_split(
        rows, test_size=0.5, random_state=seed, stratify=rows[["treated", "churned"]]
    )
    given = pd.concat([train, test.drop(columns=["treated", "churned"])])
    given.astype({"treated": "Int64", "churned": "Int64"}).to_csv(
        file := folder / "rows.csv", index=False
    )
    churnmart_init(
        folder / "trial", "--customers", file, "--id", "customer_id", "--treatment", "treated"
    )
    build = dbt_build(folder / "trial")
    with duckdb.connect(folder / "trial/churn.duckdb", read_only=True) as published:
        ours = (
            published.sql("from customer_scores")
            .df()
            .set_index("customer_id")
            .loc[test["customer_id"]]
        )
    fits = duckdb.sql(
        f"from '{folder}/trial/state/models/trial.parquet' where task = 'uplift'"
    ).df()
    run([peer_python("uplift"), PEERS / "uplift_learners.py", file, folder / "peers.csv"])
    peers = pd.read_csv(folder / "peers.csv")
    found = {name: [area(scores[:-1], test), scores.iloc[-1]] for name, scores in peers.items()}
    found["churnmart, its uplift fits in CPU seconds"] = [
        area(ours["uplift"], test),
        fits["fit_seconds"].sum(),
    ]
    found["churnmart, whole build"] = [area(ours["uplift"], test), build.seconds]
    found["by churn risk"] = [area(ours["churn_probability"], test), np.nan]
    return pd.DataFrame(found, ["area", "seconds"]).T


def false_claims(folder: Path, trials: int) -> float:
    """The share of simulated experiments without any effect after which the calls are ranked by uplift."""
    studies = {}
    for trial in range(trials):
        random = np.random.default_rng(trial)
        rows = pd.DataFrame(
            random.normal(size=(random.integers(1000, 5000), 4)), columns=list("abcd")
        )
        rows["churned"] = (
            random.logistic(size=len(rows)) < rows["a"] + rows["b"] * rows["c"] / 2 - 1
        )
        rows["arm"] = np.where(
            random.random(len(rows)) < random.choice([0.2, 0.5]), "control", "offer"
        )
        rows.to_csv(file := folder / f"{trial}.csv", index_label="customer_id")
        if not trial:
            churnmart_init(folder / "trials", "--customers", file)
        (folder / f"trials/models/rows_{trial}.sql").write_text(f"select * from '{file}'")
        studies[f"t{trial}"] = {
            "model": f"rows_{trial}",
            "treatment": "arm",
            "control_value": "control",
        }
        studies[f"t{trial}"]["candidates"] = {"blend": False}
    config = YAML().load(file := folder / "trials/dbt_project.yml")
    config["vars"]["churn_studies"].update(studies)
    YAML().dump(config, file)
    dbt_build(folder / "trials")
    with duckdb.connect(folder / "trials/churn.duckdb", read_only=True) as published:
        return published.sql("from studies where study != 'trials'").df()["ranks_by_uplift"].mean()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=HERE.parents[1] / "shared" / "data")
    parser.add_argument(
        "--trials", type=int, default=100, help="simulated experiments without an effect"
    )
    given = parser.parse_args()
    for name, rows in experiments(given.data).items():
        results = []
        for seed in SEEDS:
            with TemporaryDirectory() as folder:
                results.append(compare(Path(folder), rows, seed))
        print_table([name, "area", "seconds"], (sum(results) / len(results)).round(2).itertuples())
    with TemporaryDirectory() as folder:
        print(
            f"Uplift is claimed after {false_claims(Path(folder), given.trials):.0%} of {given.trials} empty trials."
        )


if __name__ == "__main__":
    main()
