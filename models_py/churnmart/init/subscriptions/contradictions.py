"""A status that contradicts the dates is settled or asked about, and never ignored."""

from churnmart.init.staging import call
from churnmart.init.subscriptions.export import LAG_DAYS, LATELY, Export

# Up to this share of rows may contradict themselves without a question.
STRAY_SHARE = 0.02


def settle_states(export: Export) -> None:
    """Where a row is a state, the one that says ended begins when the subscription ends."""
    if not (export.status and export.end):
        return
    has_ended = export.is_status("ended", "failed")
    follows = (
        "started_on - lag(ended_on) over (partition by customer_id order by started_on) in (0, 1)"
    )
    if export.share(follows, has_ended) > 0.9 and export.share("ended_on is null", has_ended) > 0.5:
        export.staging.drop("active_states", "This row is the time after the end.", has_ended)
        status = f"if({export.is_status('trial')}, 'trial', 'other')"
        export.staging.change(
            "past_states", "A row's status is that of its own time.", **{export.status: status}
        )


def check_running(export: Export) -> None:
    """Asks where many rows say that they run, and their customers' last ends have long passed."""
    if not (export.status_column and export.end) or export.options.trust:
        return
    last_end = "max(coalesce(ended_on, date '9999-12-31')) over (partition by customer_id)"
    is_running, count = export.is_status("running"), export.staging.count
    stale = count(f"{is_running} and ended_on < {LATELY} - {LAG_DAYS} and ended_on = {last_end}")
    if stale > max(1, STRAY_SHARE * count(is_running)):
        raise export.survey.error(
            f"{stale:,} rows have a status ({export.status_column.header!r}) that says running, and an end "
            f"({export.end.header!r}) that has long passed. Pass --trust status if they still run, as after a "
            "first term, or --trust dates if they have ended. Or name the true end with --end."
        )
    if stale:
        export.plan.notes.append(
            f"{stale:,} rows are running by their status and have ended by their dates. The dates count."
        )


def drop_undated(export: Export) -> None:
    """A subscription that has ended on an unknown day belongs in no month."""
    staging, trust = export.staging, export.options.trust
    if not export.status_column or trust == "dates":
        return
    is_undated = f"{export.is_status('ended', 'failed', 'replaced')} and ended_on is null"
    why = "Its status says that it has ended, and no date says when."
    if trust == "status":
        return staging.drop("dated", why, is_undated)
    limit = max(1, int(STRAY_SHARE * staging.count("true")))
    if (undated := staging.count(is_undated)) > limit:
        raise export.survey.error(
            f"{undated:,} rows have a status ({export.status_column.header!r}) that says ended, and no end date. "
            "Export the day on which they ended, and pass it as --end. Or pass --trust status to leave them out, "
            "which understates churn, or --trust dates to count them as running."
        )
    words = "Too many rows have a status that says ended, and no end date. One is of "
    are_few = f"count_if({is_undated}) over () <= {2 * limit}"
    guarded = f"if(\n    {are_few},\n    true,\n    {call('stop', words, 'customer_id')}\n)"
    staging.drop("dated", why, f"case when {is_undated} then {guarded} end", windowed=True)
