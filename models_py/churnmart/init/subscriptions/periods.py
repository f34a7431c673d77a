"""A list with a row for each period that was paid for."""

from churnmart.init.naming import mentions
from churnmart.init.staging import call
from churnmart.init.subscriptions.date_roles import START_ROLES
from churnmart.init.subscriptions.export import Export

# Rows follow each other where this share of them does.
RENEWED_SHARE = 0.3
# A renewal is the start that is nearest to a period's end, within a third of its length.
RENEWAL = """(
    select arg_min(renewal.started_on, (abs(renewal.started_on - own.ended_on), renewal.started_on))
    from {rows} as renewal
    where renewal.customer_id = own.customer_id
        and abs(renewal.started_on - own.ended_on) <= least(30, (own.ended_on - own.started_on) // 3)
)"""


def has_period_columns(export: Export) -> bool:
    """Whether a customer's rows differ in their period, and not in their start or only as the period does."""
    roles, staging = export.roles, export.staging
    start, period = roles.peek(*START_ROLES), roles.peek("period_start")
    if roles.given or not (start and period and period.filled and roles.peek("period_end")):
        return False
    if mentions(period.name, "current") and roles.peek("updated", "valid_from"):
        return False
    with (
        staging.trying(staging.date_field(start)) as began,
        staging.trying(staging.date_field(period)) as day,
    ):
        counts = (f"count(distinct (customer_id, {other}))" for other in (day, began, "null"))
        periods, starts, customers = staging.ask(", ".join(counts))
        goes_with_it = export.share(f"abs({began} - {day}) <= 31") >= 0.95
    return bool(periods > 1.2 * (customers if goes_with_it else starts))


def are_periods(export: Export) -> bool:
    """The rows are each a billing term long, and follow each other or at least all end."""
    renewed = export.is_renewed("ended_on")
    # Beside a status, an end that is one term after the start may be that of a first term.
    may_run_on = export.staging.unread(r"status|state|cancel\w*") and renewed < 0.1
    all_end = export.share("ended_on is not null") >= 0.95 and not may_run_on
    is_a_term = f"{call('period_months', '(ended_on - started_on)')} is not null"
    return (renewed > 0.5 or all_end) and export.share(is_a_term, "ended_on is not null") >= 0.8


def end_payments(export: Export) -> None:
    """Payments have a date and an interval, and no end."""
    if export.end or export.roles.peek("period_end", "cancelled", "noticed"):
        return
    end = call("next_renewal", "started_on", "billing_months", "started_on")
    if export.staging.has("billing_months") and export.is_renewed(end) > RENEWED_SHARE:
        export.shape = "periods"
        why = "A row is a payment, and lasts for one billing interval."
        export.staging.change("periods", why, ended_on=end)


def bridge_renewals(export: Export) -> None:
    """A renewal that comes a few days early is no second subscription, and one that comes late is no churn."""
    staging = export.staging
    early, next_day, later, renewals, latest = staging.ask(
        "count(*) filter (days < 0), count(*) filter (days = 1), count(*) filter (days > 1), count(days), "
        "quantile_disc(days, 0.99) filter (days > 0)",
        f"from (select {RENEWAL.format(rows='rows')} - ended_on as days from rows as own)",
    )
    if early:
        why = "A period ends where its renewal begins, if that came early."
        staging.change(
            "renewals", why, ended_on=f"least(ended_on, {RENEWAL.format(rows=staging.last)})"
        )
    # Where most begin on the next day, the end is rather the last day paid for.
    late = later + (next_day if 3 * next_day < renewals else 0)
    if late >= max(3, 0.02 * renewals) and export.options.grace_days is None:
        export.plan.settings["grace_days"] = latest
        export.plan.notes.append(
            f"{late:,} of {renewals:,} renewals came up to {latest} days late, so a gap that long is "
            "not churn. Change grace_days, or pass --grace-days."
        )
