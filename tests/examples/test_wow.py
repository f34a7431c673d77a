"""The avatar study against pandas, on the simulated log."""

import pandas as pd
import pytest

import independent
from churnmart.simulate import wow

CUTOFF = pd.Timestamp("2008-03-01")


@pytest.fixture(scope="module")
def events():
    log = wow.table(1500).rename(columns=str.strip)
    at = pd.to_datetime(log.timestamp.astype(str), format="%m/%d/%y %H:%M:%S")
    return log.assign(customer=log.char.astype(str), at=at)


def features_at(examples, cutoff):
    return examples.query(f"from wow_features where as_of = '{cutoff}'").set_index("customer_id")


def test_the_published_question(examples, events):
    first = events[events["at"] < CUTOFF].groupby("customer")
    later = events[(events["at"] >= "2008-04-01") & (events["at"] < "2008-06-01")]
    expected = first["level"].agg(
        time_played="size", mean_level="mean", var_level="var", min_level="min", max_level="max"
    )
    expected["level_speed"] = (expected.max_level - expected.min_level) / expected.time_played
    expected["in_guild"] = first.guild.max() > -1
    expected["zone_variety"] = first.zone.nunique()
    expected["churned"] = ~expected.index.isin(later.customer)
    independent.assert_same(features_at(examples, CUTOFF), expected[expected.time_played > 10])


def test_standard_features_at_a_later_cutoff(examples, events):
    cutoff = pd.Timestamp("2008-07-02")
    labels = independent.labels(events, cutoff, 60, 61, gap_days=31, min_events=11)
    expected = (
        independent.activity_features(events, cutoff, 61).loc[labels.index].assign(churned=labels)
    )
    independent.assert_same(features_at(examples, cutoff), expected)


def test_events_and_sessions(examples, events):
    expected = independent.with_sessions(events)
    found = examples.query("from wow_events order by customer_id, occurred_at", "warehouse.duckdb")
    assert (found.gap_seconds / 60).tolist() == pytest.approx(expected.gap.tolist(), nan_ok=True)
    assert found.event_weekday.tolist() == (expected["at"].dt.day_of_week + 1).tolist()
    assert found.event_month.tolist() == expected["at"].dt.month.tolist()
    sessions = examples.query("from wow_sessions order by customer_id, session_number")
    assert sessions.event_count.tolist() == expected.groupby("session").size().tolist()
    assert sessions.started_at.tolist() == expected[expected.starts]["at"].tolist()


def test_only_the_latest_cutoff_is_scored_and_the_lapsed_are_listed(examples, events):
    scores = examples.table("customer_scores", "wow").set_index("customer_id")
    at_risk = independent.labels(events, pd.Timestamp("2009-01-01"), 60, 61, min_events=11).index
    assert set(scores.index) == set(events.customer)
    assert set(scores.churn_probability.dropna().index) == set(at_risk)
    assert scores.drop(at_risk).status.eq("lapsed").all()
    assert scores.churned.isna().all()


def test_an_avatar_churns_in_the_month_that_its_silence_reaches_the_horizon(examples, events):
    seen = pd.crosstab(events["at"].dt.normalize(), events.customer).gt(0)
    active = seen.astype(int).rolling("61D").max()
    _, expected = independent.monthly_movements(active)
    found = examples.table("churn_by_period", "wow").set_index("period")
    assert found.churned.tolist() == expected.churn.tolist()
    assert found.reactivated.tolist() == expected.reactivation.tolist()
    assert found.customers_end.tolist() == expected.end.tolist()
    assert found.status.tolist() == ["warm_up"] * 3 + ["complete"] * 9
    assert found.churn_rate.isna().tolist() == [True] * 3 + [False] * 9
