"""Which dates begin and end a row, and so what a row is: a subscription, a paid period or a snapshot."""

from churnmart.init.naming import mentions
from churnmart.init.subscriptions import periods
from churnmart.init.subscriptions.date_roles import START_ROLES
from churnmart.init.subscriptions.export import NEXT_START, Export
from churnmart.init.subscriptions.snapshots import snapshot_date
from churnmart.init.survey import Column, quoted

STILL_RUNNING = (
    "ongoing,active,current,open,none,never,present,running,nat,0,0000-00-00,0000-00-00 00:00:00"
)


def read_span(export: Export) -> None:
    """Reads started_on and, where a column holds it, ended_on."""
    roles = export.roles
    if snapshot := snapshot_date(export):
        export.shape = "snapshots"
        return _read_start(export, snapshot)
    are_periods = periods.has_period_columns(export)
    if not (start := roles.take("period_start") if are_periods else roles.take(*START_ROLES)):
        raise export.survey.ask("the start date", "--start", export.reader.dates.columns)
    _read_start(export, start)
    if end := roles.take("period_end") if are_periods else _find_end(export):
        _read_end(export, end)
        export.shape = "periods" if periods.are_periods(export) else "subscriptions"


def _find_end(export: Export) -> Column | None:
    roles, staging = export.roles, export.staging
    if end := roles.take("end", "term_end", "valid_to"):
        return end
    if period_end := roles.peek("period_end"):
        with staging.trying(staging.date_field(period_end)) as day:
            is_renewed = export.is_renewed(day) > periods.RENEWED_SHARE
        if is_renewed:
            return roles.take("period_end")
    # Beside the day of a notice, or with no other date to end on, a cancellation is the end.
    return (
        roles.take("cancelled", "planned_end") if roles.peek("noticed") or not period_end else None
    )


def _read_start(export: Export, column: Column) -> None:
    export.staging.identify(
        export.reader.date(column, "--start").called("started_on", blank="drop")
    )
    is_current = mentions(column.name, "current|last") and not export.options.start
    if is_current and export.staging.ask("count(*) < 1.2 * count(distinct customer_id)")[0]:
        raise export.survey.error(
            f"{column.header!r} is when the current period began, not the subscription. Export its start date "
            "too, and pass it as --start."
        )


def _read_end(export: Export, column: Column) -> None:
    ended = export.staging.date_field(column, "--end")
    if odd := sorted(set(ended.arguments.get("missing", [])) - set(STILL_RUNNING.split(","))):
        raise export.survey.error(
            f"the end date {column.header!r} holds {quoted(odd)}. Give each a date, or leave it blank "
            "where the subscription still runs."
        )
    export.end = column
    export.staging.read(ended.called("ended_on", blank="open"), "ended_on")


def require_exclusive_ends(export: Export) -> None:
    """Read as exclusive, inclusive ends would make every renewal a day of churn."""
    if not export.end or export.options.end_inclusive is not None:
        return
    same_day, next_day, steps = export.staging.ask(
        "count(*) filter (step = 0), count(*) filter (step = 1), count(step)",
        f"from (select {NEXT_START} - ended_on as step from rows)",
    )
    if next_day > max(same_day, 2, 0.3 * steps):
        raise export.survey.error(
            f"{next_day:,} subscriptions begin one day after the customer's previous one ends, so "
            f"{export.end.header!r} may be the last day paid for. Pass --end-inclusive if so, or --end-exclusive."
        )
