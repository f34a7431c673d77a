"""Decisions about an activity log: its id, time and money, the horizon, and the features."""

from dataclasses import replace

from churnmart.init.columns import OUTCOME, ColumnReader
from churnmart.init.dated import date_columns, id_field, values_sql
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import Names, mentions
from churnmart.init.options import Options
from churnmart.init.plan import Plan
from churnmart.init.survey import Column, Survey

HORIZONS = [7, 14, 30, 60, 90, 180, 365]
RETURN_SHARE = 0.9
MAX_TYPES = 20
TIME_NAMES = r"time|timestamp|ts|date|day|at|when|occurred|created|submitted"
LATER_NAMES = (
    r"closed|resolved|completed|updated|modified|shipped|ship|delivered|delivery|refunded|"
    r"returned|cancell?ed|paid"
)
OTHER_TIMES = r"end|ended|signup|joined|birth|registered|registration"
TYPE_NAMES = r"type|event|action|activity|kind"
# The columns that the macros add to events and days.
TAKEN = (
    "occurred_at net_amount is_activity activity_date event_hour event_weekday event_month gap_seconds "
    "gap_microseconds in_session_microseconds starts_session row event session night morning evening weekend days_ago"
)


def plan_events(plan: Plan, survey: Survey, options: Options) -> None:
    reader, names = ColumnReader(survey, options), Names(TAKEN.split())
    flag = "--events-id" if options.subscriptions else "--id"
    customer = id_field(survey, options.events_id or options.id, flag)
    time_column = _time_column(reader, options)
    time = replace(reader.date(time_column, "--time"), macro="timestamp").called(
        "occurred_at", blank="drop"
    )
    survey.identify(customer, time)
    fields = {field.header: field for field in (customer, time)}

    # Beside subscriptions, the amount is theirs.
    money = {
        "--amount": None if options.subscriptions else options.amount,
        "--quantity": options.quantity,
    }
    factors = []
    for money_flag, given in money.items():
        if given:
            column = survey.named(given, money_flag)
            fields[column.header] = reader.number(column, money_flag).called(
                names.claim(column.header)
            )
            factors.append(fields[column.header].name)
    if factors:
        plan.lines["events"], plan.has_value = [f"{' * '.join(factors)} as net_amount"], True
        plan.declare("events", "net_amount", "number")
    elif not options.subscriptions:
        plan.notes.append(
            "No --amount was given, so the call list goes by the chance of churn, not by money."
        )

    # A row that is updated later, as a ticket is when it closes, may have been filled in then.
    later = [
        c.header
        for c in date_columns(reader)
        if c is not time_column and mentions(c.header, LATER_NAMES)
    ]
    type_column = survey.named(options.type, "--type") if options.type else None
    for column in survey.columns:
        if column.header not in fields:
            field = (
                Field("category", column.header)
                if column is type_column
                else _other(reader, column, later)
            )
            fields[column.header] = field.called(names.claim(column.header))
        field = fields[column.header]
        if field.macro == "number":
            plan.declare("events", field.name, "number")
        elif field.macro == "category":
            is_type = mentions(column.header, TYPE_NAMES) and column.distinct <= 5 * MAX_TYPES
            if column is type_column or (is_type and not type_column):
                for value in sorted(
                    filter(
                        None, column.commonest(macros().default__parse_category("cell"), MAX_TYPES)
                    )
                ):
                    plan.declare(
                        "events",
                        names.claim(f"{field.name} {value}"),
                        {"column": field.name, "value": value},
                    )
            plan.declare("events", field.name, "category")
    plan.fields["events"] = list(fields.values())
    if "horizon_days" not in plan.settings:
        _propose_horizon(plan, survey, [customer, time])


def _time_column(reader: ColumnReader, options: Options) -> Column:
    survey = reader.survey
    if options.time:
        return survey.named(options.time, "--time")
    dated = date_columns(reader)
    first = [
        column for column in dated if not mentions(column.header, f"{LATER_NAMES}|{OTHER_TIMES}")
    ]
    named = [c for c in survey.columns if mentions(c.header, TIME_NAMES)]
    if column := survey.only([first, dated, named], "the time of the event", "--time"):
        return column
    raise survey.ask("the time of the event", "--time", [])


def _other(reader: ColumnReader, column: Column, later: list[str]) -> Field:
    if reader.dates.holds_dates(column):
        return Field.ignored(column.header, "a second date")
    if later:
        return Field.ignored(
            column.header, f"may have been filled in after the event, as {later[0]} was"
        )
    if mentions(column.header, OUTCOME):
        return Field.ignored(column.header, "its name says that it is filled in after the event")
    return reader.field(column)


def _propose_horizon(plan: Plan, survey: Survey, fields: list[Field]) -> None:
    """Long enough that most returns fall within it, and short enough to validate forward."""
    gap, usual_gap, span = survey.session.sql(f"""
        select
            quantile_disc(gap, {RETURN_SHARE}),
            quantile_disc(gap, 0.6),
            quantile_disc(day, 0.999) - quantile_disc(day, 0.001)
        from (
            select day, day - lag(day) over (partition by customer_id order by day) as gap
            from (select distinct customer_id, occurred_at::date as day from {values_sql(survey, fields)})
            where customer_id is not null
        )
    """).fetchall()[0]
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
