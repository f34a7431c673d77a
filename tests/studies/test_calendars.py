"""Where the data begins and ends, and whether it breaks off, over seeded simulations."""

import duckdb
import numpy as np
import pandas as pd
import pytest

from churnmart.init.macros import Macros
from independent import DAY
from samples import events, subscriptions

END = pd.Timestamp("2025-01-01")
SEEDS = range(6)


def calendar(macro, rows, sql):
    package, source = Macros(), {"rows": "rows"}
    settings = {
        "as_of": None,
        "grace_days": 0,
        "horizon_days": 30,
        "outcome": source,
        "sources": {"events": source},
    }
    package.settings, package.definition_id = lambda _: settings, lambda _: ""
    with duckdb.connect() as session:
        session.from_df(rows).query("given", sql).create("rows")
        return session.sql(getattr(package, macro)("s")).df().iloc[-1]


def of_subscriptions(rows):
    sql = """
        select customer_id, start::date as started_on, "end"::date as ended_on,
            null::date as seen_on, seen_on as noticed_on
        from given
    """
    return calendar("subscription_calendar", rows, sql)


def of_log(rows):
    sql = """
        select customer as customer_id, "at"::date as activity_date, count(*) as row_count,
            max("at")::timestamp as last_event_at
        from given group by all
    """
    return calendar("activity_calendar", rows, sql)


def periods(seed, exported):
    """A row for each 30 days paid, renewed at any hour."""
    rows = subscriptions(1500, seed)
    hours = pd.to_timedelta(np.random.default_rng(seed).integers(0, 24, len(rows)), "h")
    rows = rows.assign(start=rows.start + hours, end=rows.end.fillna(END + 60 * DAY))
    rows = rows.loc[rows.index.repeat((rows.end - rows.start).dt.days // 30 + 1)]
    start = rows.start + 30 * DAY * rows.groupby(level=0).cumcount()
    return rows.assign(start=start, end=start + 30 * DAY)[start < exported]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("hour", [2, 14])
def test_a_day_that_the_export_cuts_short_is_not_covered(seed, hour):
    assert of_subscriptions(periods(seed, END + pd.Timedelta(hours=hour))).data_end == END


def test_a_whole_day_is_nearly_always_covered():
    assert sum(of_subscriptions(periods(seed, END)).data_end == END for seed in SEEDS) >= 5


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("size", "days"), [(2000, 75), (300, 200), (1000, 400)])
def test_cancellations_long_after_the_last_signup_are_asked_about(seed, size, days):
    rows = subscriptions(size, seed)
    with pytest.raises(duckdb.Error, match="Set as_of"):
        of_subscriptions(rows[rows.start < END - days * DAY])


@pytest.mark.parametrize("seed", SEEDS)
def test_notices_and_fixed_terms_do_not_move_the_end(seed):
    rows, random = subscriptions(3000, seed), np.random.default_rng(seed)
    is_open, draw = rows.end.isna(), random.random(len(rows))
    ahead = pd.to_timedelta(np.where(draw < 0.02, 30, 365) * random.beta(1, 2, len(rows)), "D")
    noticed = rows.assign(end=rows.end.mask(is_open & (draw < 0.04), END + ahead))
    is_fixed = is_open & (rows.start > END - 365 * DAY) & (draw < 0.5)
    fixed = rows.assign(end=rows.end.mask(is_fixed, rows.start + 365 * DAY))
    for listed in (noticed, fixed):
        found = of_subscriptions(listed)
        assert found.data_end == rows.start.max() + DAY
        assert found.covered_from == found.signups_known_from == rows.start.min()


def test_among_few_signups_a_recent_cancellation_has_happened():
    rows = subscriptions(40).loc[lambda rows: rows.start < END - 40 * DAY]
    rows["end"] = rows.end.where(rows.end < rows.start.max())
    rows.loc[rows.end.isna().idxmax(), "end"] = rows.start.max() + 12 * DAY
    assert of_subscriptions(rows).data_end == rows.start.max() + 13 * DAY


@pytest.mark.parametrize("seed", SEEDS)
def test_an_export_that_begins_in_mid_life(seed):
    since = END - 200 * DAY
    rows = subscriptions(2000, seed)
    assert of_subscriptions(rows[~(rows.end < since)]).covered_from - since < 5 * DAY
    rows = periods(seed, END)
    assert of_subscriptions(rows[rows.start >= since]).signups_known_from == since + 31 * DAY


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("day", ["2023-10-09", "2023-12-15"])
def test_most_customers_vanishing_is_a_cliff(seed, day):
    log = events(1000, seed)
    is_gone = log.customer.str[-1].isin(list("0123456")) & (log["at"] >= day)
    found = of_log(log[~is_gone])
    assert abs(found.cliff_on - pd.Timestamp(day)) <= 2 * DAY
    assert found.cliff_share == pytest.approx(0.7, abs=0.12)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_steady_log_a_bad_month_and_a_quiet_one_are_no_cliff(seed):
    log, random = events(1000, seed), np.random.default_rng(seed)
    number, start = log.customer.str[1:].astype(int), pd.Timestamp("2023-11-15")
    leaves = (number % 5 < 2) & (log["at"] >= start + number % 31 * DAY)
    is_skipped = (log["at"] >= start) & (random.random(len(log)) < 0.55)
    for rows in (log, log[~leaves], log[~is_skipped], events(40, seed)):
        assert pd.isna(of_log(rows).cliff_on)
