"""What a row of a subscription list is: a subscription, one paid period, or a snapshot of a month."""

from churnmart.init.naming import mentions
from churnmart.init.staging import call
from churnmart.init.subscriptions.date_roles import START_ROLES
from churnmart.init.subscriptions.export import Export, any_of
from churnmart.init.survey import Column, quoted

STILL_RUNNING = {
    *["ongoing", "active", "current", "open", "none", "never", "present", "running", "nat"],
    *("0", "0000-00-00", "0000-00-00 00:00:00"),
}
MAX_MONTHS = 400
# Days by which a renewal may miss its date and still be one.
SLACK_DAYS = 7
NEXT_START = "lead(started_on) over (partition by customer_id order by started_on, ended_on)"


def read_dates(export: Export) -> None:
    """Reads started_on and, where a column holds it, ended_on."""
    roles, staging = export.roles, export.staging
    if snapshot := _snapshot_date(export):
        export.shape = "snapshots"
        _read_start(export, snapshot)
        return
    if _has_a_row_per_period(export):
        start, end = roles.take("period_start"), roles.take("period_end")
    else:
        start, end = roles.take(*START_ROLES), None
    if not start:
        raise export.survey.ask("the start date", "--start", export.reader.dates.columns)
    _read_start(export, start)
    is_current = mentions(start.header, "current|last") and not export.options.start
    if is_current and staging.ask("count(*) < 1.2 * count(distinct customer_id)")[0]:
        raise export.survey.error(
            f"{start.header!r} is when the current period began, not the subscription. Export its start date too, "
            "and pass it as --start."
        )
    end = end or roles.take("end", "term_end", "valid_to")
    if not end and (period_end := roles.peek("period_end")):
        with staging.trying(export.staging.date_field(period_end)) as name:
            are_periods = (
                export.share(
                    f"abs(lead(started_on) over (partition by customer_id order by started_on) - {name}) <= {SLACK_DAYS}"
                )
                > 0.3
            )
        end = roles.take("period_end") if are_periods else None
    # Beside the day of a notice, or with no other date to end on, a cancellation is the end.
    if not end and (roles.peek("noticed") or not roles.peek("period_end")):
        end = roles.take("cancelled", "planned_end")
    if end:
        _read_end(export, end)


def _read_start(export: Export, column: Column) -> None:
    started = export.reader.date(column, "--start").called("started_on", blank="drop")
    export.staging.identify(started)


def _read_end(export: Export, column: Column) -> None:
    ended = export.staging.date_field(column, "--end")
    if odd := sorted(set(ended.arguments.get("missing", [])) - STILL_RUNNING):
        raise export.survey.error(
            f"the end date {column.header!r} holds {quoted(odd)}. Give each a date, or leave it blank "
            "where the subscription still runs."
        )
    export.end = column
    export.staging.read(ended.called("ended_on", blank="open"), "ended_on")
    is_a_term = f"{call('period_months', '(ended_on - started_on)')} is not null"
    is_renewed = export.share(f"abs({NEXT_START} - ended_on) <= {SLACK_DAYS}")
    all_end = export.share("ended_on is not null") >= 0.95 and is_renewed > 0.1
    if (is_renewed > 0.5 or all_end) and export.share(is_a_term, "ended_on is not null") >= 0.8:
        export.shape = "periods"


def _snapshot_date(export: Export) -> Column | None:
    """A date that comes once a month for all, with most customers there again the next time."""
    staging, start = export.staging, export.roles.peek(*START_ROLES)
    has_end = export.roles.peek("end", "term_end", "valid_to", "period_end")
    for column in export.reader.dates.columns:
        is_named_so = mentions(column.header, r"snapshot\w*|as_of")
        if column.filled < 0.98 * column.rows or not (
            is_named_so or 1 < column.distinct <= MAX_MONTHS
        ):
            continue
        if (
            has_end
            and not is_named_so
            and (
                column is start
                or mentions(column.header, r"start\w*|from|end\w*|to|until|expir\w+")
            )
        ):
            continue
        with staging.trying(export.staging.date_field(column)) as day:
            is_monthly, again = staging.ask(
                "count(distinct if(day = last_day(day), 0, day(day))) = 1, avg(((next = place + 1) is true)::integer)",
                f"""from (
                    select *, lead(place) over (partition by customer_id order by place) as next, place = max(place) over () as is_last
                    from (select distinct customer_id, {day} as day, dense_rank() over (order by {day}) as place from rows)
                ) where not is_last""",
            )
        if (is_monthly or is_named_so) and (again or 0) >= 0.6:
            return column
    return None


def _has_a_row_per_period(export: Export) -> bool:
    """Whether a customer's rows differ in their period, and not in their start or only as the period does."""
    roles, staging = export.roles, export.staging
    start, period = roles.peek(*START_ROLES), roles.peek("period_start")
    if (
        roles.given
        or not (start and period and period.filled and roles.peek("period_end"))
        or (roles.peek("updated", "valid_from") and mentions(period.header, "current"))
    ):
        return False
    with (
        staging.trying(export.staging.date_field(start)) as began,
        staging.trying(export.staging.date_field(period)) as day,
    ):
        periods, starts, customers = staging.ask(
            f"count(distinct (customer_id, {day})), count(distinct (customer_id, {began})), count(distinct customer_id)"
        )
        goes_with_it = export.share(f"abs({began} - {day}) <= 31") >= 0.95
    return bool(periods > 1.2 * starts or (goes_with_it and periods > 1.2 * customers))


def join_snapshots(export: Export) -> None:
    """Each snapshot holds until the next. Whoever is not in that one, or is marked there as gone, has left."""
    staging = export.staging
    day = "last_day(started_on)" if export.share("day(started_on) = 1") > 0.9 else "started_on"
    later = f"min({day}) over (order by {day} range between interval 1 day following and unbounded following)"
    why = "A row is a snapshot, and holds until the next one."
    staging.change(
        "snapshots", why, started_on=day, ended_on=later, seen_on=f"coalesce({later}, {day})"
    )
    left_on = export.date("end", "cancelled")
    is_marked = export.is_status("ended", "failed")
    # A mark that is on all of a customer's rows is today's, and says nothing of the month.
    was_there = f"bool_or(not coalesce({is_marked}, false)) over (partition by customer_id)"
    is_monthly = export.status and export.share(was_there, is_marked) > 0.3
    if gone := any_of(is_marked if is_monthly else None, left_on and f"{left_on} <= started_on"):
        staging.drop("present", "One who is marked as gone is not there.", gone)


def bridge_renewals(export: Export) -> None:
    """A renewal that comes a few days early is no second subscription, and one that comes late is no churn."""
    staging = export.staging
    slack = "least(30, (own.ended_on - own.started_on) // 3)"
    nearest = f"""(
        select arg_min(renewal.started_on, (abs(renewal.started_on - own.ended_on), renewal.started_on))
        from ROWS as renewal
        where renewal.customer_id = own.customer_id and abs(renewal.started_on - own.ended_on) <= {slack}
    )"""
    offsets = f"from (select {nearest.replace('ROWS', 'rows')} - ended_on as days from rows as own)"
    early, next_day, late, renewals, latest = staging.ask(
        "count(*) filter (days < 0), count(*) filter (days = 1), count(*) filter (days > 1), count(days), "
        "quantile_disc(days, 0.99) filter (days > 0)",
        offsets,
    )
    if early:
        why = "A period ends where its renewal begins, if that came early."
        staging.change(
            "renewals",
            why,
            ended_on=f"least(ended_on, {nearest.replace('ROWS', staging.last)})".replace(
                "\n    ", "\n"
            ),
        )
    is_inclusive = next_day > 0.8 * renewals
    if (
        late + (0 if is_inclusive else next_day) >= max(3, 0.02 * renewals)
        and export.options.grace_days is None
        and (late or early or 3 * next_day < renewals)
    ):
        export.plan.settings["grace_days"] = latest
        export.plan.notes.append(
            f"{late + next_day:,} of {renewals:,} renewals came up to {latest} days late, so a gap that long is "
            "not churn. Change grace_days, or pass --grace-days."
        )
