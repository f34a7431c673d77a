"""A staging model is an ordinary dbt model, over text or over types, and features are judged by what they see."""

import duckdb
import pandas as pd
import pytest

import churnmart
from samples import customers, events, subscriptions
from support import QUICK

pytestmark = pytest.mark.xdist_group("staging")

TABLE = customers().assign(
    spend=lambda table: ["oops", *(100 * table.spend[1:]).round().astype(int)]
)
WINDOW = ["--horizon-days", 30, "--amount", "price"]
FEATURES = "{{ churnmart.activity_features"
# Each study's edits, and the features that they make leak.
EDITS = {
    "named": (
        {"named_days.sql": [("select\n", "select\n    max(activity_date) over w as last_day,\n"),
                            (", activity_date", ", activity_date\nwindow w as (partition by customer_id)")],
         "named_features.sql": [(FEATURES, "max(last_day) - as_of as days_left,\n" + FEATURES)]},
        {"days_left"},
    ),
    "staged": (
        {"stg_staged__events.sql": [("select *,", "select *, count(*) over (partition by customer_id) as visits,")],
         "staged_days.sql": [("select\n", "select\n    max(visits) as visits,\n")],
         "staged_features.sql": [(FEATURES, "max(visits) as all_visits,\n" + FEATURES)]},
        {"all_visits"},
    ),
    "late": (
        {"late_features.sql": [("select *\n", """select *,
            lead(event_count) over (partition by customer_id order by as_of) as next_count,
            churned::integer as answer,
            lag(churned, 6) over (partition by customer_id order by as_of) as churned_before,
            event_count / sum(event_count) over (partition by as_of) as share_of_all,
            (select count(*) from {{ ref('late_events') }} where customer_id = features.customer_id) as ever
        """)]},
        {"next_count", "answer", "ever"},
    ),
    "ending": (
        {"stg_ending__subscriptions.sql": [("select *\n", "select *, ended_on is not null as has_end\n")],
         "ending_features.sql": [("churned,\n", "churned,\n        bool_or(has_end) as will_end,\n")]},
        {"will_end"},
    ),
}  # fmt: skip


def build(project):
    def add(study, table, kind, *flags):
        table.to_csv(project.folder / f"{study}.csv", index=False)
        project.init(study, kind, project.folder / f"{study}.csv", *flags)
        project.configure(study, QUICK)

    add("cents", TABLE, "--customers")
    project.edit("stg_cents__customers.sql", "('spend') }}", "('spend') }} / 100")
    project.edit(
        "stg_cents__customers.sql", "from typed", "from typed\nwhere calls < 5 and plan != 'café'"
    )
    add("sourced", customers(), "--customers")
    duckdb.from_df(customers()).select(
        "* replace (spend::float as spend, signup::date as signup)"
    ).write_parquet(str(project.folder / "typed.parquet"))
    (project.folder / "models/sources.yml").write_text(
        "sources: [{name: lake, tables: [{name: people, config: {meta: {external_location: typed.parquet}}}]}]"
    )
    project.edit(
        "stg_sourced__customers.sql",
        "ref('stg_sourced__raw_customers')",
        "source('lake', 'people')",
    )
    project.edit(
        "stg_sourced__customers.sql", " as calls,", " as calls,\n        raw.calls + 1 as one_more,"
    )
    duckdb.from_df(events()).write_parquet(str(project.folder / "log.parquet"))
    project.init("typed", "--events", project.folder / "log.parquet", *WINDOW)
    project.configure("typed", QUICK)

    for study, (edits, _) in EDITS.items():
        if study == "ending":
            add(study, subscriptions(), "--subscriptions")
        else:
            add(study, events(), "--events", *WINDOW)
        for name, changes in edits.items():
            for change in changes:
                project.edit(name, *change)

    project.dbt()


@pytest.fixture(scope="module")
def project(built):
    return built("staging", build)


def test_arithmetic_and_a_filter_work_on_the_values(project):
    kept = customers().query("calls < 5 and plan != 'café' and customer_id != 'c0'")
    found = project.query("from cents_features").set_index("customer_id").spend
    assert found.drop("c0", errors="ignore").to_dict() == pytest.approx(
        kept.set_index("customer_id").spend.to_dict()
    )


def test_the_audit_and_live_scoring_need_only_that_line(project):
    issue = project.table("data_issues", "cents", "issue = 'unreadable'").iloc[0]
    assert (issue.feature, issue.row_count, issue.example) == ("spend", 1, "oops")
    rows = TABLE.query("churn.isna() and calls < 5 and plan == 'pro'")
    published = project.table("customer_scores", "cents").set_index("customer_id").churn_probability
    answers = churnmart.load(project.database, "cents").predict(rows)
    assert [answer["churn_probability"] for answer in answers] == pytest.approx(
        published[rows.customer_id].tolist()
    )


def test_a_dbt_source_keeps_its_types_for_the_macros_and_for_plain_sql(project):
    found = project.query("from sourced_features")
    assert found.spend.tolist() == customers().spend.tolist()
    assert found.one_more.tolist() == (customers().calls + 1).tolist()
    published = (
        project.table("customer_scores", "sourced").set_index("customer_id").churn_probability
    )
    (answer,) = churnmart.load(project.database, "sourced").predict(customers().tail(1))
    assert answer["churn_probability"] == pytest.approx(published["c599"])


def test_a_typed_file_is_not_made_text(project):
    types = (
        project.query("describe stg_typed__raw_events", "warehouse.duckdb")
        .set_index("column_name")
        .column_type
    )
    assert types[["price", "units"]].tolist() == ["DOUBLE", "BIGINT"]
    typed, text = (
        project.query(f"from {study}_features order by 1, 2") for study in ("typed", "named")
    )
    pd.testing.assert_frame_equal(typed, text[typed.columns], check_exact=True)


@pytest.mark.parametrize("study", EDITS)
def test_a_feature_that_sees_past_its_cutoff_is_named_and_left_out(project, study):
    leaks = EDITS[study][1]
    assert set(project.table("column_roles", study, "is_leak").feature) == leaks
    assert not leaks & set(project.table("model_coefficients", study).feature)
    assert (
        ", ".join(sorted(leaks))
        in project.table("model_checks", study, "check_name = 'point_in_time'").message[0]
    )
