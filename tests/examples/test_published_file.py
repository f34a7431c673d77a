"""The shape of churn.duckdb, which dashboards depend on."""

import json
import re

import duckdb
import pytest

from support import ROOT

PROMISED = {
    "studies": "churn_definition data_origin customers churn_rate champion threshold",
    "column_roles": "feature source_name role reason missing distinct_values",
    "data_issues": "source_name issue row_count example",
    "segment_risk": "feature segment customers churned churn_rate diff risk_ratio "
    "risk_ratio_low risk_ratio_high",
    "feature_importance": "feature mutual_information adjusted_mutual_information correlation "
    "model_importance",
    "customer_scores": "customer_id as_of status churned churn_probability predicted_churn "
    "risk_rank value_at_risk",
    "score_reasons": "customer_id rank feature value contribution",
    "predictions": "model split fold customer_id as_of churned churn_probability",
    "model_metrics": "model split fold metric value",
    "leaderboard": "model rank is_champion fit_seconds",
    "model_checks": "check_name status message",
    "churn_by_period": "period status customers_start new reactivated churned customers_end "
    "churn_rate",
    "mrr_movements": "period mrr_start new reactivation expansion contraction churn mrr_end",
}


@pytest.fixture(scope="module")
def columns(examples):
    return examples.query("from duckdb_columns() where not internal")


@pytest.mark.parametrize("table", PROMISED)
def test_promised_columns_exist(columns, table):
    found = set(columns[columns.table_name == table].column_name)
    assert {"study", *PROMISED[table].split()} <= found


def test_there_are_only_tables_and_all_is_commented(examples, columns):
    assert examples.query("from duckdb_views() where not internal").empty
    assert examples.query("from duckdb_tables()").comment.str.len().min() > 10
    assert columns.comment.str.len().min() > 5
    assert not columns.comment.str.contains("^A column").any()


def test_types_are_ones_that_drivers_know(columns):
    assert set(columns.data_type) <= {
        "BOOLEAN", "INTEGER", "BIGINT", "DOUBLE", "DATE", "TIMESTAMP", "VARCHAR",
    }  # fmt: skip


def test_parquet_files_hold_the_same_rows(examples, columns):
    for table in set(columns.table_name):
        file = f"'{examples.folder}/churn_parquet/{table}.parquet'"
        odd = (
            f"(from {table} except all from {file}) union all (from {file} except all from {table})"
        )
        assert examples.query(odd).empty, table


def test_dbt_docs_describe_every_model_and_column(examples):
    manifest = json.loads((examples.folder / "target/manifest.json").read_text())
    models = [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]
    with duckdb.connect(examples.folder / "warehouse.duckdb", read_only=True) as warehouse:
        for model in models:
            described = [name for name, column in model["columns"].items() if column["description"]]
            assert model["description"], model["name"]
            # A raw model's columns are whichever its file has.
            if "__raw_" not in model["name"]:
                assert described == warehouse.sql(f"from {model['relation_name']}").columns


def test_every_tested_model_comes_before_publishing(examples):
    manifest = json.loads((examples.folder / "target/manifest.json").read_text())
    ancestors, waiting = set(), ["model.churnmart.published"]
    while waiting:
        parents = set(manifest["parent_map"][waiting.pop()]) - ancestors
        ancestors |= parents
        waiting += parents
    tests = [node for node in manifest["nodes"].values() if node["resource_type"] == "test"]
    assert len(tests) > 10
    assert {test["attached_node"] for test in tests} <= ancestors


def test_the_build_reports_progress_and_sums_up(examples):
    assert "telco: blend has validation log loss" in examples.output
    for study in examples.query("from studies").itertuples():
        assert study.data_origin == "simulated"
        summary = f"churn rate {study.churn_rate:.1%}, champion {study.champion}, test AUC"
        assert re.search(rf"{study.study} \(simulated\).*{summary}", examples.output)
    assert f"The results are in {examples.database}" in examples.output


def test_the_table_reference_lists_what_is_published(columns):
    reference = (ROOT / "docs/tables.md").read_text()
    listed = set(re.findall(r"^\| `(\w+)` \|", reference, flags=re.MULTILINE))
    own = {name for name in columns.table_name if not name.endswith(("_features", "_sessions"))}
    assert listed == own


def test_the_settings_reference_lists_every_setting(examples):
    settings = examples.query("select settings from study_settings", "warehouse.duckdb").iloc[0, 0]
    settings = json.loads(settings)
    reference = (ROOT / "docs/settings.md").read_text()
    assert not [
        name
        for name in [*settings.keys() - {"outcome"}, *settings["candidates"]["baseline"]]
        if f"`{name}`" not in reference
    ]
