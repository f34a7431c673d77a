"""A list that repeats its subscribers on each of some dates, usually once a month."""

from churnmart.init.naming import mentions
from churnmart.init.subscriptions.date_roles import ENDS, START_ROLES, STARTS
from churnmart.init.subscriptions.export import Export, any_of
from churnmart.init.survey import Column

MAX_MONTHS = 400
# At least this share of a snapshot's customers are in the next.
STAYING_SHARE = 0.6


def snapshot_date(export: Export) -> Column | None:
    """A date that comes once a month for all, or is named as a snapshot's."""
    staging, start = export.staging, export.roles.peek(*START_ROLES)
    has_end = export.roles.peek("end", "term_end", "valid_to", "period_end")
    for column in export.reader.dates.columns:
        is_named_so = mentions(column.name, r"snapshot\w*|as_of")
        bounds_a_period = has_end and (column is start or mentions(column.name, f"{STARTS}|{ENDS}"))
        may_be_monthly = 1 < column.distinct <= MAX_MONTHS and not bounds_a_period
        if column.filled < 0.98 * column.rows or not (is_named_so or may_be_monthly):
            continue
        with staging.trying(staging.date_field(column)) as day:
            is_monthly, staying = staging.ask(
                "count(distinct day) = count(distinct last_day(day)), count_if(stays) / count(*)",
                f"""from (
                    select *, lead(place) over (partition by customer_id order by place) = place + 1 as stays
                    from (
                        select distinct customer_id, {day} as day, dense_rank() over (order by day) as place
                        from rows
                    )
                    qualify place < max(place) over ()
                )""",
            )
        if (is_monthly or is_named_so) and (staying or 0) >= STAYING_SHARE:
            return column
    return None


def join_snapshots(export: Export) -> None:
    """Each snapshot holds until the next. Whoever is not in that one, or is marked there as gone, has left."""
    staging = export.staging
    (is_monthly,) = staging.ask(
        "count(distinct started_on) <= count(distinct last_day(started_on)) + 1"
    )
    day = (
        "last_day(started_on)"
        if is_monthly and export.share("day(started_on) not between 5 and 23") > 0.9
        else "started_on"
    )
    later = f"min({day}) over (order by {day} range between interval 1 day following and unbounded following)"
    why = "A row is a snapshot, and holds until the next one."
    staging.change(
        "snapshots", why, started_on=day, ended_on=later, seen_on=f"coalesce({later}, {day})"
    )
    left_on, is_marked = export.date("end", "cancelled"), export.is_status("ended", "failed")
    # A mark that is on all of a customer's rows is today's, and says nothing of the month.
    was_there = f"bool_or(({is_marked}) is not true) over (partition by customer_id)"
    is_of_the_month = export.share(was_there, is_marked) > 0.3
    if gone := any_of(
        is_marked if is_of_the_month else None, left_on and f"{left_on} <= started_on"
    ):
        staging.drop("present", "One who is marked as gone is not there.", gone)
