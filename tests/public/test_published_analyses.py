"""The published analyses of the public files, through the examples' own models and settings."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold, train_test_split

from support import PUBLIC_DATA, Project, needs_public_data

pytestmark = [needs_public_data, pytest.mark.slow, pytest.mark.xdist_group("analyses")]


def published_splits():
    """Each analysis's rows, with its `fold` and `is_test`."""
    ids = pd.read_csv(PUBLIC_DATA / "telco.csv").rename(columns={"customerID": "customer_id"})
    billed = ids[ids.TotalCharges != " "][["customer_id"]].reset_index(drop=True)
    ids = ids[["customer_id"]]
    kept, test = train_test_split(ids, test_size=0.2, random_state=1)
    _, validation = train_test_split(kept, test_size=0.25, random_state=1)
    folds = np.empty(len(billed), dtype=int)
    for fold, (_, held) in enumerate(KFold(5, shuffle=True, random_state=0).split(billed)):
        folds[held] = fold
    _, third = train_test_split(billed, test_size=0.33, random_state=0)
    in_validation = pd.Series(1, validation.index, dtype="Int64")
    return {
        "a_risk": kept,
        "a_models": ids.assign(is_test=ids.index.isin(test.index), fold=in_validation),
        "b_folds": billed.assign(fold=folds),
        "b_holdout": billed.assign(is_test=billed.index.isin(third.index)),
    }


def build(project):
    Project.of_examples(project.folder, ["telco", "telecom", "wow"])
    example = project.settings()["telco"]
    shared = {"threshold": 0.5, "bin_edges": json.loads(json.dumps(example["bin_edges"]))}
    candidates = {
        name: example["candidates"][name] for name in ("logistic_unscaled", "logistic_small")
    }
    # The published figures come from this solver, which stops before it has converged.
    candidates["logistic_unscaled"]["params"] = {"solver": "liblinear"}
    for study, rows in published_splits().items():
        rows.to_csv(project.folder / f"{study}.csv", index=False)
        model = project.folder / f"dbt_project/models/examples/telco/{study}.sql"
        model.write_text(
            f"from {{{{ ref('telco_features') }}}} join '{study}.csv' using (customer_id)"
        )
        own = json.loads(json.dumps(candidates)) | {"blend": False}
        project.configure(
            study, {"model": study, "candidates": own, **json.loads(json.dumps(shared))}
        )
    files = {
        "telco_file": "telco.csv",
        "telecom_file": "telecom.csv",
        "wow_file": "wowah_first_day.csv",
    }
    project.dbt(
        "build", "--vars", json.dumps({var: str(PUBLIC_DATA / name) for var, name in files.items()})
    )


@pytest.fixture(scope="module")
def real(built):
    return built("analyses", build)


def test_a_risk(real):
    assert real.table("studies", "a_risk").churn_rate[0] == pytest.approx(0.269968, abs=1e-6)
    risk = real.table("segment_risk", "a_risk").set_index(["feature", "segment"])
    female = risk.loc[("gender", "female"), ["customers", "churn_rate", "diff", "risk_ratio"]]
    assert female.tolist() == pytest.approx([2796, 0.276824, 0.006856, 1.025396], abs=1e-6)
    assert risk.churn_rate["partner"].tolist() == pytest.approx([0.329809, 0.205033], abs=1e-6)
    assert risk.churn_rate["tenure"].tolist() == pytest.approx([0.595, 0.399, 0.176], abs=5e-4)
    assert risk.churn_rate["monthly_charges"].tolist() == pytest.approx(
        [0.088, 0.183, 0.325], abs=5e-4
    )


def test_a_importance(real):
    found = real.table("feature_importance", "a_risk").set_index("feature")
    assert found.mutual_information["contract"] == pytest.approx(0.0983203874, abs=1e-10)
    information = found.mutual_information[["online_security", "partner", "gender"]]
    assert information.tolist() == pytest.approx([0.063085, 0.009968, 0.000117], abs=1e-6)
    correlation = found.correlation[["tenure", "monthly_charges", "total_charges"]]
    assert correlation.tolist() == pytest.approx([-0.351885, 0.196805, -0.196353], abs=1e-6)


def test_a_models(real):
    board = real.table("leaderboard", "a_models").set_index("model")
    assert board.test_accuracy["logistic_regression"] == pytest.approx(0.812, abs=0.002)
    terms = real.table("model_coefficients", "a_models", "model = 'logistic_small' and fold = 1")
    found = terms[terms.category != "(missing)"].set_index("term").coefficient
    assert found.to_dict() == pytest.approx(
        {
            "(intercept)": -2.478,
            "contract = month-to-month": 0.971,
            "contract = one year": -0.023,
            "contract = two year": -0.948,
            "monthly_charges": 0.027,
            "tenure": -0.036,
        },
        abs=1.5e-3,
    )


def test_b_cross_validation(real):
    board = real.table("leaderboard", "b_folds").set_index("model")
    assert board.accuracy_mean["logistic_unscaled"] == pytest.approx(0.80333, abs=1e-5)
    assert board.accuracy_std["logistic_unscaled"] == pytest.approx(0.01080, abs=1e-5)
    matrix = real.table(
        "confusion_matrix", "b_holdout", "model = 'logistic_unscaled' and split = 'test'"
    )
    assert matrix.iloc[0, -4:].tolist() == [1522, 178, 277, 344]


def test_c_imbalance(real):
    board = real.table("leaderboard", "telco").set_index("model")
    found = board[["accuracy_mean", "precision_mean", "recall_mean"]]
    assert found.loc["charges"].tolist() == pytest.approx([0.788, 0.643, 0.452], abs=0.02)
    assert found.loc["charges_undersampled"].tolist() == pytest.approx(
        [0.723, 0.484, 0.707], abs=0.02
    )
    assert found.loc["charges_oversampled"].tolist() == pytest.approx([0.72, 0.49, 0.73], abs=0.03)
    assert found.accuracy_mean["baseline"] == pytest.approx(0.73, abs=0.005)


def test_d_random_forest(real):
    board = real.table("leaderboard", "telecom").set_index("model")
    assert board.accuracy_mean["random_forest"] == pytest.approx(0.955, abs=0.007)
    assert real.value("select max(fold) from predictions where study = 'telecom'") == 10


def test_e_sessions_of_the_first_day(real):
    found = real.query(
        "select count(*), count(distinct customer_id), sum(event_count) from wow_sessions"
    )
    assert found.iloc[0].tolist() == [3260, 1991, 29999]
    in_guild = "select count(*) from wow_days where guild_count > 0"
    assert real.query(in_guild, "warehouse.duckdb").iloc[0, 0] == 1512
    check = real.table("model_checks", "wow", "check_name = 'model_trained'").iloc[0]
    assert check.status == "fail"
    assert "history" in check.message


def test_the_origin_and_the_blanks_are_told(real):
    assert real.table("studies", "telco").data_origin[0] == "telco.csv"
    assert real.table("data_issues", "telco").row_count.tolist() == [11]
