"""What lasts from one build to the next."""

import shutil

import duckdb
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import churnmart
import independent
from samples import customers, events
from support import QUICK, Project


def test_the_same_data_adds_nothing_and_trains_nothing_after_any_clean_up(moved, shop):
    moved.dbt("clean")
    (moved.folder / "warehouse.duckdb").unlink()
    with duckdb.connect(moved.database, read_only=True) as dashboard:
        output = moved.dbt("build", "--full-refresh")
        assert dashboard.sql("select count(*) from customer_scores").fetchall() == [(600,)]
    assert "using the stored model" in output
    assert "training on" not in output
    for table in ("score_history", "customer_scores", "leaderboard"):
        pd.testing.assert_frame_equal(
            *(project.query(f"from {table} order by all") for project in (moved, shop))
        )
    assert moved.query("from score_outcomes").empty


def test_next_months_export_with_the_stored_model(moved, shop):
    arrived = np.where(np.arange(600) % 3 == 0, "Y", "no")
    known = customers().assign(churn=lambda table: table.churn.fillna(pd.Series(arrived)))
    new = customers(300, seed=2).assign(
        customer_id=lambda table: "new" + table.customer_id, churn=None
    )
    new["calls"] += 3
    pd.concat([known, new]).assign(region="north").to_csv(moved.folder / "export.csv", index=False)
    moved.configure("shop", {"retrain": False})
    assert "region: new column, not used" in moved.dbt()

    old, scores = (p.query("from customer_scores").set_index("customer_id") for p in (shop, moved))
    assert moved.value("select model_id from studies") == shop.value("select model_id from studies")
    assert scores.churn_probability[old.index].tolist() == pytest.approx(
        old.churn_probability.tolist()
    )
    assert (
        moved.value("select status from model_checks where check_name = 'stored_model'") == "warn"
    )
    assert moved.query("select count(*) from score_history group by scoring_id order by 1").iloc[
        :, 0
    ].tolist() == [600, 900]

    (fared,) = moved.query("from score_outcomes").itertuples()
    waiting = old[old.churned.isna()].churn_probability
    assert fared.customers == 50
    assert fared.roc_auc == pytest.approx(
        roc_auc_score(scores.churned[waiting.index].astype(bool), waiting)
    )

    drift = moved.query("from feature_drift").set_index("feature")
    then = customers().dropna(subset="churn").plan.value_counts(normalize=True)
    now = new.plan.value_counts(normalize=True)
    assert drift.psi["plan"] == pytest.approx(((now - then) * np.log(now / then)).sum())
    assert drift.status[["calls", "plan"]].tolist() == ["drifted", "stable"]


def test_a_logs_old_scores_meet_their_outcomes(tmp_path):
    project, log, cutoff = Project(tmp_path), events(), pd.Timestamp("2023-10-11")
    log.to_csv(tmp_path / "log.csv", index=False)
    project.init(
        "log", "--events", tmp_path / "log.csv", "--horizon-days", 30, "--as-of", "2023-10-11"
    )
    project.configure("log", QUICK)
    project.dbt()
    old = project.query("from customer_scores").set_index("customer_id").churn_probability.dropna()
    project.configure("log", {"as_of": None})
    project.dbt()
    (fared,) = project.query("from score_outcomes").itertuples()
    outcomes = independent.labels(log, cutoff, 30, 30)[old.index]
    assert (fared.as_of, fared.customers, fared.churners) == (cutoff, len(old), outcomes.sum())
    assert fared.roc_auc == pytest.approx(roc_auc_score(outcomes, old))


def test_what_a_newer_release_stored_is_refused(shop, tmp_path):
    shutil.copy(shop.database, tmp_path)
    with duckdb.connect(tmp_path / "churn.duckdb") as database:
        database.execute("update scoring_models set format_version = 99")
    with pytest.raises(churnmart.ChurnmartError, match="newer churnmart"):
        churnmart.load(tmp_path / "churn.duckdb")
