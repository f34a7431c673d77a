"""Subscription lists: merging, trials, grace, and what a cutoff may know."""

import io

import numpy as np
import pandas as pd
import pytest

import plans
from samples import events
from support import QUICK

pytestmark = pytest.mark.xdist_group("subscriptions")

CASES = """customer_id,start_date,end_date,mrr
plan_change,2024-01-01,2024-03-10,10
plan_change,2024-03-10,,30
overlap,2024-01-01,2024-05-01,10
overlap,2024-02-15,,20
short_gap,2024-01-01,2024-03-29,10
short_gap,2024-04-03,,10
comes_back,2024-01-01,2024-03-15,10
comes_back,2024-05-20,,10
trial_only,2024-02-10,2024-03-10,0
trial_then_paid,2024-02-10,2024-03-10,0
trial_then_paid,2024-03-10,ongoing,40
future_end,2024-01-01,2025-01-01,10
month_end,2024-01-01,2024-03-31,10
credited,2024-01-01,,50
credited,2024-02-01,,-10
backwards,2024-03-01,2024-02-01,10
"""
FLAGS = ["--as-of", "2024-07-01", "--cutoff", "2024-03-01", "--horizon-days", 60]
VARIANTS = {
    "plain": [],
    "grace": ["--grace-days", 5],
    "inclusive": ["--end-inclusive"],
    "replacing": ["--concurrent-plans", "replace"],
}
CUTOFF = "2024-03-01"


def with_other_future(rows, seed):
    """Ends that had not passed by the cutoff move, and later subscriptions come and go."""
    random = np.random.default_rng(seed)
    rows = rows[(rows.start_date < CUTOFF) | (random.random(len(rows)) < 0.5)]
    moved = (
        np.maximum(rows.start_date, CUTOFF).to_numpy("datetime64[D]")
        + random.integers(0, 200, len(rows)).astype("m8[D]")
    ).astype(str)
    is_unknown = (rows.end_date == "") | (rows.end_date >= CUTOFF)
    return rows.assign(end_date=np.where(is_unknown, moved, rows.end_date))


def build(project):
    def add(study, rows, *flags):
        rows.to_csv(project.folder / f"{study}.csv", index=False)
        project.init(study, "--subscriptions", project.folder / f"{study}.csv", *flags)
        project.configure(study, QUICK)

    cases = pd.read_csv(io.StringIO(CASES))
    for study, flags in VARIANTS.items():
        add(study, cases, *FLAGS, *flags)
    add("no_amount", cases.drop(columns="mrr"), *FLAGS)

    rows, flags = (
        plans.table(400),
        ["--as-of", "2025-01-01", "--cutoff", CUTOFF, "--grace-days", 20],
    )
    log = events().assign(customer=lambda log: "A" + log.customer.str[1:].str.zfill(6))
    pd.concat([log, log.head(2).assign(customer="stranger")]).to_csv(
        project.folder / "usage.csv", index=False
    )
    flags += ["--events", project.folder / "usage.csv", "--events-id", "customer"]
    add("base", rows, *flags)
    add("future", with_other_future(rows, 1), *flags)
    last = pd.DataFrame({"account_id": ["last"], "start_date": "2024-01-07", "monthly_amount": 5})
    early = rows[pd.to_datetime(rows.start_date) <= "2024-01-07"]
    add("lagging", pd.concat([early, last]), "--as-of", "2024-01-08", *flags[-4:])
    booked = pd.DataFrame(
        {
            "account_id": ["late", "old"],
            "start_date": ["2025-06-01", "1970-01-01"],
            "monthly_amount": 5,
        }
    )
    add("booked", pd.concat([rows, booked]))
    june = rows[rows.start_date < "2024-07-01"]
    june = june.assign(end_date=june.end_date.where(june.end_date < "2024-07-01", ""))
    for month, export in {"june": june, "december": rows}.items():
        export.to_csv(project.folder / f"export_{month}.csv", index=False)
    project.init("exports", "--subscriptions", project.folder / "export_*.csv", *flags[:6])
    project.configure("exports", QUICK)
    project.dbt()


@pytest.fixture(scope="module")
def project(built):
    return built("subscriptions", build)


def movements(project, study, customer):
    rows = project.table("customer_movements", study, f"customer_id = '{customer}'").sort_values(
        "period"
    )
    return [(row.period.month, row.movement, row.mrr_after) for row in rows.itertuples()]


def labels(project, study):
    rows = project.query(f"from {study}_features where as_of = '{CUTOFF}'")
    return rows.set_index("customer_id").churned.to_dict()


@pytest.mark.parametrize(
    ("study", "customer", "expected"),
    [
        ("plain", "plan_change", [(1, "new", 10), (3, "expansion", 30)]),
        ("plain", "overlap", [(1, "new", 10), (2, "expansion", 30), (5, "contraction", 20)]),
        ("replacing", "overlap", [(1, "new", 10), (2, "expansion", 20)]),
        ("plain", "short_gap", [(1, "new", 10), (3, "churn", 0), (4, "reactivation", 10)]),
        ("grace", "short_gap", [(1, "new", 10)]),
        ("grace", "comes_back", [(1, "new", 10), (3, "churn", 0), (5, "reactivation", 10)]),
        ("plain", "trial_only", []),
        ("plain", "trial_then_paid", [(3, "new", 40)]),
        ("plain", "future_end", [(1, "new", 10)]),
        ("plain", "month_end", [(1, "new", 10), (3, "churn", 0)]),
        ("inclusive", "month_end", [(1, "new", 10), (4, "churn", 0)]),
        ("replacing", "credited", [(1, "new", 50), (2, "contraction", 40)]),
        ("plain", "backwards", []),
    ],
)
def test_movements(project, study, customer, expected):
    assert movements(project, study, customer) == expected


def test_labels(project):
    stayed = dict.fromkeys(["plan_change", "overlap", "future_end", "credited"], False)
    left = dict.fromkeys(["comes_back", "month_end"], True)
    assert labels(project, "plain") == stayed | left | {"short_gap": True}
    assert labels(project, "grace") == stayed | left | {"short_gap": False}


def test_a_period_that_ends_before_it_starts_is_counted(project):
    assert project.table("data_issues", "plain").issue.tolist() == [
        "ends after the data's end, so still running",
        "ends before it starts, left out",
    ]


def test_two_exports_give_what_the_later_one_gives(project):
    assert project.table("mrr_movements", "exports").equals(project.table("mrr_movements", "base"))


def test_without_amounts_there_are_customers_and_no_revenue(project):
    assert project.table("mrr_movements", "no_amount").empty
    assert project.table("churn_by_period", "no_amount").customers_end.iloc[-1] == 7


def test_no_feature_sees_an_end_that_had_not_passed(project):
    base, other = (
        project.query(
            f"from {study}_features where as_of <= '{CUTOFF}' order by as_of, customer_id"
        )
        for study in ("base", "future")
    )
    assert not base.churned.equals(other.churned)
    pd.testing.assert_frame_equal(
        base.drop(columns="churned"), other.drop(columns="churned"), check_exact=True
    )


def test_usage_joins_the_subscribers_and_silence_counts_as_zero(project):
    cutoff = project.value("select max(as_of) from base_features where as_of <= '2024-01-01'")
    rows = project.query(f"from base_features where as_of = '{cutoff}'").set_index("customer_id")
    past = events()[lambda log: log["at"] < cutoff]
    counts = past.customer.value_counts().rename(lambda name: "A" + name[1:].zfill(6))
    assert rows.event_count.tolist() == counts.reindex(rows.index, fill_value=0).tolist()
    assert rows.event_count.eq(0).any()


def test_usage_is_blank_and_not_zero_where_the_log_does_not_reach(project):
    rows = project.query("from base_features")
    # The log covers 2023. It needs a horizon to warm up, and lasts for a seventh of one.
    is_covered = rows.as_of.between("2023-04-01", "2024-01-13")
    assert 0 < is_covered.mean() < 1
    for column in ("event_count_30d", "action_variety"):
        assert rows[column].notna().equals(is_covered)
    issues = project.table("data_issues", "base").set_index("issue").row_count
    assert issues.filter(like="usage is blank").item() == (~is_covered).sum()


def test_a_log_that_ends_a_few_days_early_does_not_make_everybody_look_quiet(project):
    rows = project.query("from lagging_features where churned is null and as_of > '2024-01-01'")
    assert rows.as_of.unique().tolist() == [pd.Timestamp("2024-01-08")]
    assert rows.recency_days.min() == 1


def test_a_start_in_the_future_or_in_1970_does_not_stretch_the_calendar(project):
    starts = pd.to_datetime(plans.table(400).start_date)
    assert project.table("studies", "booked").as_of[0] == starts.max() + pd.Timedelta(days=1)
    assert project.table("churn_by_period", "booked").period.min() == pd.Timestamp("2023-01-01")


def test_usage_that_matches_nobody_or_ends_early_is_counted(project):
    issues = project.table("data_issues", "base").set_index("issue").row_count
    assert issues.filter(like="id of no customer").item() == 2
    assert issues.filter(like="outage").item() == 366
