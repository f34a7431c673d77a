"""The definitions of docs/method.md, in plain pandas, to hold the SQL against."""

import numpy as np
import pandas as pd

DAY = pd.Timedelta(days=1)


def labels(events, cutoff, active_days, horizon_days, gap_days=0, min_events=1):
    """Whether each customer at risk churned. `events` has `customer` and `at`."""
    recent = events[events["at"].between(cutoff - active_days * DAY, cutoff, inclusive="left")]
    counts = recent.groupby("customer").size()
    start = cutoff + gap_days * DAY
    returned = events[events["at"].between(start, start + horizon_days * DAY, inclusive="left")]
    at_risk = counts.index[counts >= min_events]
    return pd.Series(~at_risk.isin(returned.customer), at_risk)


def with_sessions(events):
    events = events.sort_values(["customer", "at"])
    gap = events.groupby("customer")["at"].diff().dt.total_seconds() / 60
    starts = gap.isna() | (gap > 30)
    return events.assign(gap=gap, starts=starts, session=starts.cumsum())


def activity_features(events, cutoff, horizon_days=30):
    past = with_sessions(events[events["at"] < cutoff])
    past["days_ago"] = (cutoff - past["at"].dt.normalize()).dt.days
    groups = past.groupby("customer")
    days = past.drop_duplicates(["customer", "days_ago"]).groupby("customer").days_ago
    sessions = past.groupby(["customer", "session"])["at"].agg(
        lambda at: (at.max() - at.min()).total_seconds()
    )
    last = {n: (past.days_ago <= n).groupby(past.customer).sum() for n in (7, 30)}
    usual_gap = days.agg(lambda ago: -ago.diff().mean()).astype(float)
    gaps = (-days.diff()).groupby(past.customer)
    return pd.DataFrame(
        {
            "recency_days": groups.days_ago.min(),
            "tenure_days": groups.days_ago.max(),
            "event_count": groups.size(),
            "event_count_30d": last[30],
            "event_trend_7d_30d": (last[7] / 7) / (last[30] / 30),
            "active_days": days.size(),
            "active_days_90d": days.agg(lambda ago: (ago <= 90).sum()),
            "session_count": groups.starts.sum(),
            "mean_session_minutes": sessions.groupby("customer").mean() / 60,
            "mean_session_gap_hours": past.gap.where(past.starts).groupby(past.customer).mean()
            / 60,
            "usual_gap_days": usual_gap,
            "overdue_ratio": groups.days_ago.min() / usual_gap,
            "longest_gap_days": gaps.max(),
            "last_gap_days": gaps.last(),
            "gap_irregularity": gaps.std() / usual_gap,
            "recent_activity_long": days.agg(lambda ago: (0.5 ** (ago / 8 / horizon_days)).sum()),
            "lapsed_share": days.agg(
                lambda ago: np.maximum(-np.diff(ago, append=0) - horizon_days, 0).sum() / ago.max()
            ),
            "evening_share": (past["at"].dt.hour >= 18).groupby(past.customer).mean(),
            "weekend_share": (past["at"].dt.day_of_week >= 5).groupby(past.customer).mean(),
        }
    )


def daily_amounts(subscriptions, data_end, grace_days=0):
    """A day-by-customer frame of the amounts paid, with gaps within the grace period bridged."""
    days = pd.date_range(subscriptions.start.min() - DAY, data_end - DAY)
    amounts = {}
    for customer, rows in subscriptions[subscriptions.amount > 0].groupby("customer"):
        paid = sum(
            row.amount * ((days >= row.start) & ~(days >= row.end)) for row in rows.itertuples()
        )
        paid = pd.Series(paid, days, dtype=float)
        run = (paid > 0).cumsum()
        is_bridged = (
            (paid.eq(0).groupby(run).transform("sum") <= grace_days) & (run > 0) & (run < run.max())
        )
        amounts[customer] = paid.mask(paid.eq(0) & is_bridged).ffill()
    return pd.DataFrame(amounts)


def monthly_movements(daily):
    """From each customer's amount on the last day of each month."""
    after = daily.resample("MS").last()
    before = after.shift(fill_value=0)
    was_ever = before.cummax() > 0
    change = after - before
    kinds = {
        "new": (after > 0) & ~was_ever,
        "reactivation": (after > 0) & (before == 0) & was_ever,
        "expansion": (before > 0) & (change > 0),
        "contraction": (after > 0) & (change < 0),
        "churn": (before > 0) & (after == 0),
    }
    money = pd.DataFrame({name: change[mask].sum(axis=1) for name, mask in kinds.items()})
    heads = pd.DataFrame({name: mask.sum(axis=1) for name, mask in kinds.items()})
    return money.assign(mrr_end=after.sum(axis=1)), heads.assign(end=(after > 0).sum(axis=1))


def assert_same(found, expected):
    """Equal in the expected columns, for the same index."""
    found = found[expected.columns].astype(float).sort_index()
    pd.testing.assert_frame_equal(
        found,
        expected.astype(float).sort_index(),
        check_names=False,
        check_freq=False,
        check_index_type=False,
    )
