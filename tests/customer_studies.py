"""One project with a study for each kind of customer table."""

import duckdb
import numpy as np
import pandas as pd

from samples import customers
from support import QUICK

HEADERS = [
    "select", "a b", "a_b", "Plan", "plan", "fold", "study", "churned", 'say "hi"', "it's", "{{ 1/0 }}",
    "{% raw %}", "年龄", "back\\slash", "100%", "raw", "value", "feature", "feature_0", "--", "2024",
]  # fmt: skip
ONLY = {"blend": False, "logistic_regression": False}
SETTINGS = {
    "holdout": {
        "validation_share": 0.2,
        "candidates": {"blend": False},
        "max_explained_customers": 25,
    },
    "forest": {
        "candidates": ONLY
        | {"random_forest": {"params": {"n_estimators": 20, "min_samples_leaf": 10}}}
    },
    "imported": {
        "candidates": ONLY
        | {
            "trees": {
                "classifier": "sklearn.ensemble.HistGradientBoostingClassifier",
                "params": {"max_iter": 20},
            }
        }
    },
    "neighbours": {
        "candidates": ONLY | {"k_nearest_neighbors": {"grid": {"n_neighbors": [1, 40]}}}
    },
    "products": {"candidates": {"blend": False, "logistic_regression": {"interactions": True}}},
    "budget": {
        "customer_value": 400,
        "offer_cost": 10,
        "offer_success_rate": 0.5,
        "max_contacts": 30,
    },
    "sampled": {"max_training_rows": 300, "candidates": {"blend": False}},
}


def to_database(table, path):
    with duckdb.connect(path) as database:
        database.from_df(table).create("export")


def to_ragged_csv(table, path):
    path.write_bytes(table.to_csv(index=False).replace("\nc7,", "\r\n  \nc7,").encode())


FORMATS = {
    "in.xlsx": lambda table, path: table.to_excel(path, index=False),
    "in.parquet": lambda table, path: duckdb.from_df(table).write_parquet(str(path)),
    "in.duckdb": to_database,
    "in.csv": to_ragged_csv,
}


def leaky():
    table, random = customers(2000), np.random.default_rng(1)
    left = table.churn.eq("yes").to_numpy()
    return table.assign(
        copy=left.astype(int) ^ (random.random(2000) < 0.005),
        reason=np.where(
            left & (random.random(2000) < 0.6), random.choice(["price", "moved"], 2000), ""
        ),
        next_bill=np.where(left, np.nan, random.normal(50, 9, 2000)),
        vendor_score=np.where(
            left, random.uniform(60, 100, 2000), random.uniform(5, 80, 2000)
        ).round(),
        exit_fee=np.where(left & (random.random(2000) < 0.5), random.integers(5, 90, 2000), 0),
        honest=random.normal(2.2 * left).round(2),
        city=random.integers(0, 400, 2000).astype(str).astype(object) + "ville",
    )


def build(project):
    def add(study, table, *flags, **options):
        table.to_csv(project.folder / f"{study}.csv", index=False, **options)
        project.init(study, "--customers", project.folder / f"{study}.csv", *flags)

    clean, random = customers(), np.random.default_rng(0)
    add("clean", clean, "--value", "spend")
    messy = clean.sample(frac=1, random_state=0).assign(
        plan=lambda table: " " + table.plan.str.upper(),
        spend=lambda table: table.spend.map("{:,.2f} €".format).str.translate(
            str.maketrans(",.", ".,")
        ),
        signup=lambda table: pd.to_datetime(table.signup).dt.strftime("%d.%m.%Y"),
        churn=lambda table: table.churn.map({"yes": "TRUE", "no": "False."}),
    )
    add("messy", messy, "--value", " SPEND", sep=";", na_rep="NA", encoding="cp1252")
    for study, write in FORMATS.items():
        write(clean, project.folder / study)
        project.init(study.replace(".", "_"), "--customers", project.folder / study)
        project.configure(study.replace(".", "_"), QUICK)
    add("numbered", clean.drop(columns="customer_id"))
    add("numbered_again", clean.drop(columns="customer_id").iloc[::-1])

    odd = pd.DataFrame(
        random.choice(["{{ x }}", "o'clock", 'a"b'], (600, len(HEADERS))), columns=HEADERS
    )
    ids = ["007", "7", "12345678901234567890", "12345678901234567891"]
    named = clean.assign(
        customer_id=[*clean.customer_id[4:], *ids], name=[f"Ann {n} O'Hara" for n in range(600)]
    )
    add(
        "odd",
        pd.concat([named, odd], axis=1),
        "--label",
        "churn",
        "--keep",
        "name",
        "--keep",
        "study",
    )
    add("split", clean.assign(Fold=clean.index % 4, IsTest=np.where(clean.index < 90, "Y", "N")))
    marked = clean.assign(churn=clean.churn.replace("no", None), note=["=1+1", "café"] * 300)
    add("marked", marked, "--keep", "note")
    add("leaky", leaky())
    add("allowed", leaky()[["customer_id", "churn", "copy"]])
    project.configure("allowed", {"allow_leaks": ["copy"]})
    add("shuffled", customers(2000).assign(churn=lambda table: random.permutation(table.churn)))
    add("tiny", clean.head(20))
    add("one_class", clean.assign(churn="no"))
    add("twice", pd.concat([clean, clean.assign(customer_id="x" + clean.customer_id)]))
    add(
        "dropping",
        clean.assign(spend=["oops", *clean.spend[1:]], customer_id=[*clean.customer_id[:-1], ""]),
    )
    project.edit("stg_dropping__customers.sql", "number('age')", "number('age', blank='drop')")
    for study, settings in SETTINGS.items():
        add(study, clean)
        project.configure(study, settings)
    for study in ("odd", "split", "marked", "allowed", "twice", "dropping", "budget"):
        project.configure(study, QUICK)
    project.dbt()
