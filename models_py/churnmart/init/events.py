"""Decisions about an activity log: its id, time and money, and the horizon."""

from dataclasses import replace

from churnmart.init import money
from churnmart.init.columns import ColumnReader
from churnmart.init.customer_ids import id_field
from churnmart.init.follow_ups import follow_up
from churnmart.init.macros import macros
from churnmart.init.measures import CLOSINGS, STAGES, plan_measures
from churnmart.init.naming import Names, mentions
from churnmart.init.options import Options
from churnmart.init.orders import settle_orders
from churnmart.init.orders.lines import Lines
from churnmart.init.orders.lost_lines import guests_note, undated_note
from churnmart.init.plan import Plan
from churnmart.init.real_rows import drop_tests
from churnmart.init.staging import Staging
from churnmart.init.survey import Column, Survey, quoted

HORIZONS = [7, 14, 30, 60, 90, 180, 365]
RETURN_SHARE = 0.9
TIME_NAMES = r"time|timestamp|ts|date|day|at|when|occurred|created|submitted"
OTHER_TIMES = (
    r"end|ended|signup|joined|birth|registered|registration|first|previous|due|available|expir\w+"
)
# The columns that the macros add to events and days.
TAKEN = (
    "occurred_at net_amount is_activity activity_date event_hour event_weekday event_month gap_seconds "
    "gap_microseconds in_session_microseconds starts_session row event session night morning evening weekend days_ago "
    "is_follow_up days_since_visit"
)


def _without_amount(staging: Staging) -> str:
    named = staging.unread(money.NAMES, but=r"refund\w*|tax|shipping|discount")
    found = [column.header for column in named if staging.reader.holds_numbers(column)]
    return "No --amount was given, so the call list goes by the chance of churn, not by money." + (
        f" To count {quoted(found[:5])}, write the study again with --amount." if found else ""
    )


def plan_events(plan: Plan, survey: Survey, options: Options) -> None:
    reader, gives_label = ColumnReader(survey, options), survey.name == plan.outcome
    staging = Staging(reader, Names(TAKEN.split()))
    time_column = _time_column(reader, options)
    time = replace(reader.date(time_column, "--time"), macro="timestamp").called(
        "occurred_at", blank="drop"
    )
    customer = id_field(
        survey,
        options.events_id or options.id,
        "--id" if gives_label else "--events-id",
        time,
    )
    staging.read(customer, customer.name)
    staging.identify(time)

    amount = survey.named(options.amount, "--amount") if options.amount else None
    factors = {
        "--amount": amount,
        "--quantity": survey.named(options.quantity, "--quantity")
        if amount and options.quantity
        else None,
    }
    names = [
        staging.read(reader.number(column, flag), staging.names.claim(column.header))
        for flag, column in factors.items()
        if column
    ]
    staging.amount = " * ".join(names) or None
    drop_tests(staging)
    lines = Lines(staging)
    if lines.have_bare_dates:
        plan.source_settings(survey.name)["has_times"] = False
    settle_orders(lines, staging, amount, options, gives_label)
    if amount:
        plan.notes += undated_note(staging, time_column, amount)
        plan.notes += guests_note(staging) if gives_label else []
        plan.lines[survey.name] = [f"{staging.amount} as net_amount"]
        # A lone amount would only repeat the net one.
        for name in ["net_amount", *(names if len(names) > 1 else [])]:
            plan.declare(survey.name, name, "number")
    elif gives_label:
        plan.notes.append(_without_amount(staging))
    if gives_label and "horizon_days" not in plan.settings:
        _propose_horizon(plan, staging)
    if (
        gives_label
        and staging.ask(
            "count(distinct customer_id) = count(distinct (customer_id, occurred_at))",
            "from rows where customer_id is not null",
        )[0]
    ):
        plan.notes.append(
            f"Nobody in {customer.header!r} is seen twice, so everybody would churn. "
            f"{macros().likely_cause('events', 'all')}"
        )
    unused = plan_measures(plan, staging, lines, time_column, options.type)
    unused = follow_up(plan, staging, time_column, unused)
    plan.add_source(survey.name, staging, unused)


def _time_column(reader: ColumnReader, options: Options) -> Column:
    survey = reader.survey
    if options.time:
        return survey.named(options.time, "--time")
    dated = reader.dates.columns
    first = [c for c in dated if not mentions(c.name, f"{CLOSINGS}|{STAGES}|{OTHER_TIMES}")]
    if len(first) > 1 and all(reader.dates.agree(first[0], other, days=1) for other in first[1:]):
        # They are one moment, as a day and as a time, or in two zones.
        return max(
            first,
            key=lambda column: (
                column.distinct > 1.01 * min(c.distinct for c in first),
                column.filled,
            ),
        )
    named = [c for c in survey.columns if mentions(c.name, TIME_NAMES)]
    if column := survey.only([first, dated, named], "the time of the event", "--time"):
        return column
    raise survey.ask("the time of the event", "--time", [])


def _propose_horizon(plan: Plan, staging: Staging) -> None:
    """Long enough that most returns fall within it, and short enough to validate forward."""
    gap, usual_gap, span = staging.ask(
        f"quantile_disc(gap, {RETURN_SHARE}), quantile_disc(gap, 0.6), "
        "quantile_disc(day, 0.999) - quantile_disc(day, 0.001)",
        """from (
            select day, day - lag(day) over (partition by customer_id order by day) as gap
            from (select distinct customer_id, occurred_at::date as day from rows)
            where customer_id is not null
        )""",
    )
    longest = max((days for days in HORIZONS if 4 * days <= (span or 0)), default=HORIZONS[0])
    # However short the log, the usual wait between two visits is not churn.
    wanted = max(min(gap or 0, longest), usual_gap or 0)
    horizon = next((days for days in HORIZONS if days >= wanted), HORIZONS[-1])
    plan.settings["horizon_days"] = horizon
    basis = f"{RETURN_SHARE:.0%} of the gaps between a customer's visits are at most {gap} days"
    plan.notes.append(
        f"Proposed horizon: {horizon} days of silence mean churn. "
        f"{basis if gap else 'No customer came on two days'}, and the log spans {span or 0:,} days. "
        "Change horizon_days, or pass --horizon-days."
    )
