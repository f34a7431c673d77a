"""Decisions about a subscription list: its dates and amount, and what its overlaps mean."""

import re

from churnmart.init.columns import OUTCOME, ColumnReader
from churnmart.init.dated import id_field, values_sql
from churnmart.init.field import Field
from churnmart.init.naming import Names, mentions
from churnmart.init.options import Options
from churnmart.init.plan import Plan
from churnmart.init.survey import Column, Survey, quoted

START_NAMES = [r"start\w*|begin\w*|from", r"created|signup|subscribed|activated"]
END_NAMES = [r"end|ends|ended|enddate|until|to|cancell?ed|cancell?ation|cancel|churn(ed)?|expir\w+"]
STILL_RUNNING = {
    "ongoing",
    "active",
    "current",
    "open",
    "none",
    "never",
    "present",
    "running",
    "nat",
}
AMOUNT_NAMES = [r"mrr|monthly", r"amount|price|revenue|fee"]
NOT_MONTHLY = r"arr|annual\w*|yearly|total|refund\w*"
# What is agreed when a subscription begins. Anything else may have been written later.
TERMS = (
    r"plan|tier|product|package|edition|seats|licen[sc]es|quantity|billing|term|contract|channel"
)
# The columns that the macros add to subscriptions.
TAKEN = "started_on ended_on amount is_free"


def plan_subscriptions(plan: Plan, survey: Survey, options: Options) -> None:
    reader, names = ColumnReader(survey, options), Names([*TAKEN.split(), *plan.names.taken])
    start = _date_column(reader, options.start, START_NAMES, "start")
    end = _date_column(reader, options.end, END_NAMES, "end")
    started = reader.date(start, "--start")
    # Where nobody has left yet, the end dates will be written like the starts.
    ended = (
        reader.date(end, "--end") if end.filled else Field("date", end.header, started.arguments)
    )
    if odd := sorted(set(ended.arguments.get("missing", [])) - STILL_RUNNING):
        raise survey.error(
            f"the end date {end.header!r} holds {quoted(odd)}. Give each a date, or leave it blank "
            "where the subscription still runs."
        )
    core = [
        id_field(survey, options.id, "--id"),
        started.called("started_on", blank="drop"),
        ended.called("ended_on", blank="open"),
    ]
    survey.identify(core[0], core[1])
    if amount := _amount_column(reader, options):
        core.append(reader.number(amount, "--amount").called("amount"))
        plan.has_value = True
        plan.notes.append(
            f"{amount.header!r} is taken as the amount for one month; zero is a trial."
        )
    else:
        plan.lines["subscriptions"] = ["cast(null as double) as amount"]
        plan.notes.append(
            "No column is plainly a monthly amount, so there is no revenue. See --amount."
        )

    others = []
    for column in survey.columns:
        if column.header in {field.header for field in core}:
            continue
        is_term = mentions(column.header, TERMS) and not mentions(
            column.header, f"{OUTCOME}|current|last|next"
        )
        if is_term and not reader.dates.holds_dates(column):
            field = reader.field(column).called(names.claim(column.header))
        else:
            reason = "may have been filled in after the subscription began"
            field = Field.ignored(column.header, reason).called(names.claim(column.header))
        if field.macro != "ignore":
            plan.declare("subscriptions", field.name, "term")
        others.append(field)
    plan.fields["subscriptions"] = core + others

    survey.session.execute(f"create temp table periods as from {values_sql(survey, core)}")
    if options.end_inclusive is None:
        _require_exclusive_ends(survey, end)
    if amount:
        _compare_concurrent_totals(plan, survey)


def _date_column(reader: ColumnReader, given: str | None, patterns: list[str], word: str) -> Column:
    survey = reader.survey
    if given:
        return survey.named(given, f"--{word}")
    ranks = [
        [
            column
            for column in survey.columns
            if mentions(column.header, pattern)
            and not mentions(column.header, "trial")
            and (not column.filled or reader.dates.field(reader.checked(column), is_required=True))
        ]
        for pattern in patterns
    ]
    if column := survey.only(ranks, f"the {word} date", f"--{word}"):
        return column
    raise survey.ask(f"the {word} date", f"--{word}", [])


def _amount_column(reader: ColumnReader, options: Options) -> Column | None:
    survey = reader.survey
    if options.amount:
        return survey.named(options.amount, "--amount")
    numeric = [
        c
        for c in survey.columns
        if c.header in reader.numbers.marks and not mentions(c.header, NOT_MONTHLY)
    ]
    monthly, other = (
        [c for c in numeric if mentions(c.header, pattern)] for pattern in AMOUNT_NAMES
    )
    # Beside a billing interval, a plain amount may be for a year.
    has_interval = any(
        mentions(c.header, "interval|frequency|cycle")
        or (c.distinct < 12 and re.search(r"annual|year|quarter|week", " ".join(c.sample).lower()))
        for c in survey.columns
    )
    if other and not monthly and has_interval:
        raise survey.ask("the amount for one month", "--amount", other)
    return survey.only([monthly, other], "the monthly amount", "--amount")


def _require_exclusive_ends(survey: Survey, end: Column) -> None:
    """Read as exclusive, inclusive ends would make every renewal a day of churn."""
    same_day, next_day, steps = survey.session.sql("""
        select count(*) filter (step = 0), count(*) filter (step = 1), count(step)
        from (
            select lead(started_on) over (partition by customer_id order by started_on) - ended_on as step
            from periods
        )
    """).fetchall()[0]
    if next_day > max(same_day, 2, 0.3 * steps):
        raise survey.error(
            f"{next_day:,} subscriptions begin one day after the customer's previous one ends, so "
            f"{end.header!r} may be the last day paid for. Pass --end-inclusive if so, or --end-exclusive."
        )


def _compare_concurrent_totals(plan: Plan, survey: Survey) -> None:
    added, replaced = survey.session.sql("""
        select sum(added), sum(newest)
        from (
            select
                sum(amount) as added,
                max_by(amount, (started_on, amount)) filter (amount > 0) + sum(least(amount, 0)) as newest
            from periods
            where amount != 0 and coalesce(ended_on > (select max(started_on) from periods), true)
            group by customer_id
        )
    """).fetchall()[0]
    if added and round(added - replaced, 2):
        plan.settings.setdefault("concurrent_plans", "add")
        plan.notes.append(
            f"Some customers have several subscriptions at once. Monthly revenue at the end is {added:,.2f} "
            f"if they add up, and {replaced:,.2f} if the newest replaces the others. "
            f"The study has concurrent_plans: {plan.settings['concurrent_plans']} (add or replace)."
        )
