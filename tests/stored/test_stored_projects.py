"""A project of each format version, as that version left it after one build on simulated data."""

import shutil
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import churnmart
from churnmart.storage.fit_tables import PARTS
from churnmart.storage.state import FORMAT_VERSION, State
from support import Project
from support import churnmart as command


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def project(request, tmp_path):
    stored = Project(shutil.copytree(Path(__file__).parent / f"v{request.param}", tmp_path / "old"))
    with duckdb.connect(stored.database) as database:
        for table in stored.folder.glob("published/*.parquet"):
            database.read_parquet(str(table)).create(table.stem)
    return stored


def test_its_published_model_gives_the_scores_that_it_gave(project):
    scores = project.table("customer_scores", "shop", "churned is null").set_index("customer_id")
    rows = pd.read_csv(project.folder / "simulated_customers.csv").query("churn.isna()")
    answers = churnmart.load(project.database, "shop").predict(rows)
    expected = scores.churn_probability[rows.customer_id].tolist()
    assert [answer["churn_probability"] for answer in answers] == pytest.approx(expected, abs=1e-9)


def test_it_builds_with_its_models_and_keeps_its_history(project):
    query = "from customer_scores order by study, customer_id"
    before = project.query(query)
    history = project.query(f"from '{project.folder}/state/score_history/*.parquet'")
    # From version 2 on, campaigns and forecasts are kept too.
    sizes = {
        table: project.value(f"select count(*) from '{file}'")
        for table, name in (
            ("campaign_assignments", "campaigns/*"),
            ("forecast_history", "forecast_history"),
        )
        for file in project.folder.glob(f"state/{name}.parquet")
    }
    for study in project.settings():
        project.configure(study, {"retrain": False})
    command("deps", project.folder)
    assert project.dbt().count("using the stored model") == 3
    # A model that is no better than chance now predicts nobody's churn, and values are forecast.
    after = project.query(query)
    columns = before.columns.drop(["predicted_churn", "customer_value", "value_at_risk"])
    pd.testing.assert_frame_equal(after[columns], before[columns])
    useful = after.study.isin(
        project.query("from leaderboard where is_champion and beats_chance").study
    )
    assert useful.any()
    pd.testing.assert_series_equal(after.predicted_churn[useful], before.predicted_churn[useful])
    kept = project.query("from score_history").merge(history.drop(columns="format_version"))
    assert len(kept) == len(history) > 0
    assert {table: project.value(f"select count(*) from {table}") for table in sizes} == sizes


@pytest.mark.parametrize("project", [1], indirect=True)
def test_a_study_renamed_on_upgrading_takes_its_whole_training_along(project):
    old = project.folder / "state/models/visits.parquet"
    nested = "predictions", "metrics", "coefficients", "importances", "profile"
    counts = project.query(
        f"select {', '.join(f'sum(len({name}))' for name in nested)} from '{old}'"
    )
    state = State(project.folder, {"visits": "trips"})
    with duckdb.connect() as session:
        tables = state.fit_tables(session, "trips", "churn")
        state.save(session, tables, state.history(session), state.facts(session), "local")
        saved = State(project.folder).fit_tables(session, "trips", "churn")
        assert [len(saved[name].fetchall()) for name in PARTS] == counts.iloc[0].tolist()
    assert not old.exists()
