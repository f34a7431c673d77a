"""The subscription study and the lifecycle tables against pandas and lifelines."""

import pandas as pd
import pytest
from lifelines import KaplanMeierFitter

import independent
from churnmart.simulate import saas
from independent import DAY

GRACE_DAYS = 7
DATA_END = pd.Timestamp(saas.EXPORT_DAY) + DAY


@pytest.fixture(scope="module")
def subscriptions():
    """What was paid for, by the simulator's own rules."""
    rows = saas.table(1200).query("Status != 'trialing'")
    paid = pd.DataFrame(
        {
            "customer": rows["Customer ID"],
            "start": pd.to_datetime(rows["Trial End"].fillna(rows["Start Date"])),
            "end": pd.to_datetime(rows["Ended At"]),
            "amount": rows.Amount * rows.Quantity / rows.Interval.map({"month": 100, "year": 1200}),
        }
    )
    return paid[paid.start != paid.end]


@pytest.fixture(scope="module")
def daily(subscriptions):
    return independent.daily_amounts(subscriptions, DATA_END, GRACE_DAYS)


def assert_kaplan_meier(found, durations, observed, entries=None):
    fit = KaplanMeierFitter().fit(durations, observed, entry=entries, timeline=found.duration)
    assert (
        len(found) >= 0.9 * durations.nunique()
        if entries is not None
        else len(found) == durations.nunique()
    )
    assert found.survival.tolist() == pytest.approx(fit.survival_function_.iloc[:, 0].tolist())
    assert found.survival_low.tolist() == pytest.approx(
        fit.confidence_interval_.iloc[:, 0].tolist()
    )
    assert found.survival_high.tolist() == pytest.approx(
        fit.confidence_interval_.iloc[:, 1].tolist()
    )


def test_monthly_movements(examples, daily):
    money, heads = independent.monthly_movements(daily)
    found = examples.table("mrr_movements", "saas").set_index("period")
    independent.assert_same(found, money.loc[found.index])
    months = examples.table("churn_by_period", "saas").set_index("period")
    assert months.churned.tolist() == heads.churn[months.index].tolist()
    assert months.new.tolist() == heads.new[months.index].tolist()


def test_a_month_still_within_grace_has_no_rate(examples):
    last = examples.table("churn_by_period", "saas").iloc[-1]
    assert last.status == "partial"
    assert pd.isna(last.churn_rate)


def test_cohorts(examples, daily):
    cohort = daily.gt(0).idxmax().dt.to_period("M").dt.to_timestamp()
    month_ends = daily.resample("MS").last().gt(0)
    rows = examples.table("cohort_retention", "saas")
    assert len(rows) == 23 * 24 / 2
    for row in rows.itertuples():
        members = month_ends.loc[
            row.cohort + pd.DateOffset(months=row.age_months), cohort == row.cohort
        ]
        assert (row.cohort_size, row.customers) == (len(members), members.sum())


def test_labels_and_amounts_at_each_cutoff(examples, subscriptions, daily):
    unbridged = independent.daily_amounts(subscriptions, DATA_END)
    features = examples.query("from saas_features where churned is not null")
    assert features.as_of.nunique() == 12
    for cutoff, found in features.groupby("as_of"):
        paying = unbridged.loc[cutoff - DAY].loc[lambda amount: amount > 0]
        churned = daily.loc[cutoff : cutoff + 89 * DAY, paying.index].eq(0).any()
        change = paying - unbridged.loc[cutoff - 91 * DAY, paying.index]
        expected = pd.DataFrame({"mrr": paying, "churned": churned, "mrr_change_90d": change})
        independent.assert_same(found.set_index("customer_id"), expected)


def test_survival_of_first_spells(examples, daily):
    known = daily.iloc[:-GRACE_DAYS].gt(0).loc[:, lambda active: active.any()]
    has_left = known.cummax() & ~known
    observed = has_left.any()
    durations = (has_left.idxmax().where(observed, known.index[-1]) - known.idxmax()).dt.days
    assert_kaplan_meier(
        examples.table("survival_curves", "saas", "feature = '(all)'"), durations, observed
    )


def test_survival_by_tenure_and_segment(examples):
    customers = examples.query("from telco_features where partner = 'no' and tenure > 0")
    found = examples.table(
        "survival_curves", "telco", "feature = 'partner' and segment = 'no' and duration > 0"
    )
    # The label covers a month, so that is how long each customer was watched.
    assert_kaplan_meier(found, customers.tenure, customers.churned, customers.tenure - 1)


@pytest.mark.parametrize("study", ["wow", "saas"])
def test_time_as_a_customer_counts_from_the_first_month_whatever_came_between(examples, study):
    moves = examples.table("customer_movements", study).sort_values("period")
    first = moves.groupby("customer_id").period.min().dt.to_period("M").astype(int)
    found = examples.table("segment_movements", study, "feature = 'time_as_customer'")
    for period, segments in found.groupby("period"):
        last = moves[moves.period <= period].groupby("customer_id").movement.last()
        months = period.to_period("M").ordinal - first[last.index[last != "churn"]]
        counts = {
            "under 3 months": (months < 3).sum(),
            "3 to 12 months": months.between(3, 11).sum(),
            "over a year": (months >= 12).sum(),
        }
        assert segments.customers_end.tolist() == segments.segment.map(counts).tolist()
