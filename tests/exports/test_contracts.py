"""Notices, terms, causes and kept columns, from a raw billing export."""

import pandas as pd
import pytest

from churnmart.simulate import saas
from independent import DAY

pytestmark = pytest.mark.xdist_group("contracts")

EXPORT = saas.table(900, seed=3).assign(Owner=lambda rows: "Rep " + rows["Customer ID"].str[-1])
DATA_END = pd.Timestamp(saas.EXPORT_DAY) + DAY
ROWS = EXPORT.assign(
    **{
        name: pd.to_datetime(EXPORT[name])
        for name in EXPORT
        if name.endswith(("At", "End", "Date"))
    }
)
RUNNING = ROWS[ROWS.Status == "active"].set_index("Customer ID")


def build(project):
    EXPORT.to_csv(project.folder / "export.csv", index=False)
    project.init(
        "s", "--subscriptions", project.folder / "export.csv", "--cents", "--keep", "owner"
    )
    project.configure(
        "s", {"candidates": {"blend": False}, "offer_cost": 1, "offer_success_rate": 0.5}
    )
    project.dbt()


@pytest.fixture(scope="module")
def project(built):
    return built("contracts", build)


@pytest.fixture(scope="module")
def calls(project):
    return project.table("call_list", "s").set_index("customer_id")


def test_the_list_has_those_who_pay_with_their_renewals_and_kept_columns(project, calls):
    assert project.value("select as_of from studies") == DATA_END
    assert sorted(calls.index) == sorted(RUNNING.index)
    staying = RUNNING[RUNNING["Canceled At"].isna()]
    assert calls.next_renewal_on[staying.index].tolist() == staying["Current Period End"].tolist()
    assert calls.owner.to_dict() == RUNNING.Owner.to_dict()


def test_one_who_has_given_notice_is_as_good_as_gone(calls):
    leaving = RUNNING[RUNNING["Canceled At"].notna()]
    assert len(leaving) > 3
    assert calls.leaves_on.dropna().to_dict() == leaving["Current Period End"].to_dict()
    assert sorted(calls.index[calls.has_given_notice]) == sorted(leaving.index)
    assert calls.churn_probability[leaving.index].min() >= 0.99


def test_a_term_that_outlasts_the_horizon_is_not_called(calls):
    is_bound = RUNNING["Current Period End"] >= DATA_END + 90 * DAY
    bound, free = calls.loc[RUNNING.index[is_bound]], calls.loc[RUNNING.index[~is_bound]]
    assert len(bound) > 20
    assert bound.call_rank.min() > free.call_rank.max()
    assert bound.churn_probability.max() < 0.01
    assert free.predicted_churn.any() and not bound.predicted_churn.any()


def test_a_notice_is_a_feature_from_its_own_date(project):
    features = project.query("from s_features where has_given_notice")
    assert features.as_of.nunique() == 13
    for cutoff, found in features.groupby("as_of"):
        is_known = (ROWS["Canceled At"] < cutoff) & (ROWS["Current Period End"] >= cutoff)
        assert sorted(found.customer_id) == sorted(ROWS["Customer ID"][is_known])


def test_terms_train_and_what_decided_the_rows_does_not(project):
    roles = project.table("column_roles", "s").set_index("feature")
    trained = set(roles.index[roles.role != "excluded"])
    assert {"plan", "quantity", "billing_months", "days_to_renewal", "has_given_notice"} <= trained
    assert not [
        name for name in trained if any(word in name for word in ("status", "cancel", "owner"))
    ]
    assert not roles.is_leak.any()


def test_churn_is_split_by_cause(project):
    months = project.table("churn_by_period", "s").set_index("period")
    left = project.table("customer_movements", "s", "movement = 'churn'")
    failed = ROWS[ROWS["Cancellation Reason"] == "payment_failed"]
    failed = failed.assign(
        customer_id=failed["Customer ID"], period=failed["Ended At"].dt.to_period("M").dt.start_time
    )
    expected = left.merge(failed).period.value_counts().reindex(months.index, fill_value=0)
    assert expected.sum() > 20
    assert months.churned_by_failed_payment.tolist() == expected.tolist()
    assert months.churned_by_choice.tolist() == (months.churned - expected).tolist()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"Currency": "chf"}, "a rate in the staging model: chf"),
        ({"Status": "frozen"}, "nothing says what 'frozen' means"),
        ({"Interval": "whenever"}, "no readable billing interval. Its customer is A000000"),
    ],
)
def test_a_new_word_in_the_next_export_stops_the_build(project, tmp_path, change, message):
    copy = project.copy(tmp_path / "copy")
    pd.concat([EXPORT[1:], EXPORT[:1].assign(**change)]).to_csv(
        copy.folder / "export.csv", index=False
    )
    assert message in copy.dbt("run", "--select", "+study_columns", "+s_subscriptions", fails=True)
