"""Why churn moved, on simulated businesses in which the cause is planted."""

import numpy as np
import pandas as pd
import pytest

import independent
import samples

pytestmark = pytest.mark.xdist_group("explanations")

MONTHS = pd.date_range("2023-01-01", "2025-01-01", freq="MS")
LAST = MONTHS[-2]
REGIONS = ["EMEA", "North America", "APAC", "LatAm"]


def business(seed, story="steady", size=9000):
    """Each month 6% leave Starter and 1.5% the other plans. Some change their plan on the way."""
    random = np.random.default_rng(seed)
    accounts = pd.DataFrame(
        {
            "customer_id": [f"a{number}" for number in range(size)],
            "Region": random.choice(REGIONS, size),
        }
        | {f"Noise {number}": random.choice(list("ABCDEF"), size) for number in range(5)}
        | {"Period": random.integers(1, 500, size)}
    )
    plan, first = (
        random.choice(["Starter", "Pro", "Team"], size),
        random.integers(-12, 24, size).clip(0),
    )
    if story == "mix":
        plan[: size // 2], first[: size // 2] = "Starter", 22
    chance = np.tile(np.where(plan == "Starter", 0.06, 0.015)[:, None], 24)
    if story == "pair":
        chance[(plan == "Pro") & (accounts.Region == "APAC"), -1] = 0.3
    if story == "all":
        chance[:, -1] *= 1.8
    leaves = (random.random(chance.shape) < chance) & (np.arange(24) > first[:, None])
    days = pd.to_timedelta(random.integers(0, 28, (2, size)).ravel(), "D")
    rows = pd.DataFrame(
        {
            "customer_id": accounts.customer_id,
            "start": MONTHS[first] + days[:size],
            "end": (MONTHS[leaves.argmax(axis=1)] + days[size:]).where(leaves.any(axis=1)),
            "Plan": plan,
            "mrr": np.where(plan == "Starter", 20, 60),
        }
    )
    day = pd.Timestamp("2024-03-10")
    moves = (rows.index % 9 == 0) & (rows.Plan == "Team") & (rows.start < day) & ~(rows.end <= day)
    return accounts, pd.concat(
        [
            rows.assign(end=rows.end.mask(moves, day)),
            rows[moves].assign(start=day, Plan="Pro", mrr=90),
        ]
    )


STORIES = {
    "pair": (0, "pair"),
    "mix": (1, "mix"),
    "everywhere": (2, "all"),
    "steady_1": (3,),
    "steady_2": (4,),
}


def build(project):
    for study, arguments in STORIES.items():
        files = [project.folder / f"{study}_{name}.csv" for name in ("accounts", "subscriptions")]
        for table, file in zip(business(*arguments), files, strict=True):
            table.to_csv(file, index=False)
        project.init(
            study, "--customers", files[0], "--subscriptions", files[1], "--as-of", "2025-01-01"
        )
        project.configure(study, {"max_cutoffs": 2})
    samples.events().to_csv(project.folder / "shop.csv", index=False)
    project.init(
        "shop", "--events", project.folder / "shop.csv", "--amount", "price", "--horizon-days", 30
    )
    project.dbt("build", "--exclude", "tag:ml")


@pytest.fixture(scope="module")
def tables(built):
    project = built("explanations", build)
    return lambda name, study, where="true": project.query(
        f"from main_churnmart.{name} where study = '{study}' and {where}", "warehouse.duckdb"
    )


def test_a_rise_in_one_pair_of_segments_is_found_first_and_once(tables):
    (found,) = tables("churn_changes", "pair").itertuples()
    assert (found.period, found.cause, found.segment) == (
        LAST,
        "rate",
        "Plan is Pro and Region is APAC",
    )
    assert found.excess_churned == pytest.approx(found.customers_start * (0.3 - 0.015), rel=0.2)


def test_a_change_of_mix_is_no_change_of_rate(tables):
    (found,) = tables("churn_changes", "mix").itertuples()
    assert (found.period, found.cause, found.segment) == (LAST, "mix", "Plan is Starter")
    assert found.excess_churned == pytest.approx(found.month_excess_churned, rel=0.3)


def test_a_rise_everywhere_blames_no_segment(tables):
    assert tables("churn_changes", "everywhere").segment.tolist() == ["All customers"]


@pytest.mark.parametrize("study", ["steady_1", "steady_2"])
def test_a_steady_business_gets_no_story(tables, study):
    assert tables("segment_movements", study).groupby(["feature", "segment"]).ngroups > 40
    assert tables("churn_changes", study).empty


@pytest.mark.parametrize(
    ("study", "table"),
    [("pair", "churn_by_period"), ("pair", "mrr_movements"), ("shop", "churn_by_period")],
)
def test_each_traits_segments_add_up_to_the_totals(tables, study, table):
    totals = (
        tables(table, study)
        .set_index("period")
        .select_dtypes("number")
        .filter(regex="^(?!.*(_rate|retention))")
    )
    totals = totals.rename(columns={"new": "new_mrr"} if table == "mrr_movements" else {})
    for _, segments in tables("segment_movements", study).groupby("feature"):
        independent.assert_same(segments.groupby("period")[list(totals)].sum(min_count=1), totals)
        assert not segments.groupby("period").switched.sum().any()


def test_segments_and_twelve_month_retention_match_pandas(tables):
    accounts, rows = business(*STORIES["pair"])

    def paying(month):
        day = month + pd.offsets.MonthEnd()
        return rows[(rows.start <= day) & ~(rows.end <= day)].set_index("customer_id")

    march = pd.Timestamp("2024-03-01")
    before, after = paying(march - pd.offsets.MonthBegin()), paying(march)
    plans = tables(
        "segment_movements",
        "pair",
        f"feature = 'plan' and period = '{march}' and segment != '(missing)'",
    )
    expected = pd.DataFrame(
        {
            "customers_start": before.groupby("Plan").size(),
            "churned": before[~before.index.isin(after.index)].groupby("Plan").size(),
            "mrr_end": after.groupby("Plan").mrr.sum(),
        }
    )
    independent.assert_same(plans.set_index("segment"), expected)
    assert plans.switched.abs().max() > 50

    then = paying(LAST - pd.DateOffset(years=1)).join(accounts.set_index("customer_id"))
    now = paying(LAST).mrr.reindex(then.index, fill_value=0)
    (year,) = tables("mrr_movements", "pair", f"period = '{LAST}'").itertuples()
    assert year.net_retention_12m == pytest.approx(now.sum() / then.mrr.sum())
    assert year.gross_retention_12m == pytest.approx(
        np.minimum(now, then.mrr).sum() / then.mrr.sum()
    )
    regions = tables(
        "segment_movements", "pair", f"feature = 'region' and period = '{LAST}'"
    ).set_index("segment")
    kept = now.groupby(then.Region).sum() / then.groupby("Region").mrr.sum()
    independent.assert_same(regions, kept.to_frame("net_retention_12m"))


def test_a_logs_cohorts_show_who_was_seen_in_each_month(tables):
    months = samples.events().assign(month=lambda log: log["at"].dt.month).groupby("customer").month
    march = months.apply(set)[months.min() == 3]
    found = tables("cohort_retention", "shop", "cohort = '2023-03-01' and age_months < 6")
    assert found.active_share.tolist() == pytest.approx(
        [np.mean([3 + age in seen for seen in march]) for age in range(6)]
    )
