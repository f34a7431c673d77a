"""Exports that leave the customer or the time blank on an order's further lines, whose money would be lost."""

from churnmart.common.sql import identifier
from churnmart.init.field import Field
from churnmart.init.orders.lines import MOST, NEARLY_ALL, Lines
from churnmart.init.survey import Column, Survey

MIN_LOST = 3
STATUS = r"^((order|financial|payment)_)?status$|cancell?ed"


def refuse_lost_lines(lines: Lines, amount: Column) -> None:
    staging, survey = lines.staging, lines.staging.survey
    customer, time = (survey.named(str(field.header), "") for field in staging.fields[:2])
    lost = [0]
    if customer.filled < survey.rows:
        lost += [
            _in_orders(survey, customer, key, amount, even_totals=True)
            for key in [*lines.possible_ids(), time]
        ]
        lost += [
            _without_status(survey, customer, status, amount) for status in staging.unread(STATUS)
        ]
        lost += [_below_another(survey, customer, time, amount)]
    if time.filled < survey.rows:
        lost += [_in_orders(survey, time, key, amount) for key in lines.possible_ids()]
        lost += [_below_another(survey, time, customer, amount)]
    if max(lost) >= MIN_LOST:
        raise survey.error(
            f"{max(lost):,} rows with money in {amount.header!r} lack {customer.header!r} or {time.header!r}, as an "
            "order's further lines do in some exports. Fill those cells from the order's first line, or pass a "
            "total that stands only there as --amount."
        )


def _in_orders(
    survey: Survey, column: Column, key: Column, amount: Column, even_totals: bool = False
) -> int:
    """The rows with money and without the column, where just one row of each `key` has it. A line that only
    repeats a total may be left out, but must not pass for a guest's."""
    has_it, has_money = column.is_filled_sql, amount.is_filled_sql
    ((once, rows),) = survey.session.sql(f"""
        select avg((filled = 1)::integer), sum(lacking) filter (differs or {even_totals})
        from (
            select
                count_if({has_it}) as filled,
                count_if({has_money} and not {has_it}) as lacking,
                count(distinct {identifier(amount.header)}) > 1 as differs
            from ({survey.raw.sql_query()}) where {key.is_filled_sql}
            group by {identifier(key.header)} having count(*) > 1 and filled > 0
        )
    """).fetchall()
    return int(rows or 0) if (once or 0) >= NEARLY_ALL else 0


def _without_status(survey: Survey, customer: Column, status: Column, amount: Column) -> int:
    """The rows with money that lack both, where all of the customers' rows say what became of them."""
    fails = status.count(f"{Field('payment', status.header).cell_sql} = 'failed'")
    known, said = customer.is_filled_sql, status.is_filled_sql
    ((rows, unsaid),) = survey.raw.aggregate(
        f"count_if({amount.is_filled_sql} and not {known} and not {said}), count_if({known} and not {said})"
    ).fetchall()
    return int(rows) if (fails or status.is_flag) and not unsaid else 0


def _below_another(survey: Survey, column: Column, other: Column, amount: Column) -> int:
    """The rows with money and without the column, where it is blank just as `other` adds nothing to the row above."""
    own = identifier(other.header)
    ((if_follows, if_new, is_sorted, rows),) = survey.session.sql(f"""
        select
            avg(is_blank::integer) filter (follows), avg(is_blank::integer) filter (not follows),
            avg(follows::integer) filter (not is_blank) > 0.5, count_if(is_blank and follows and has_money)
        from (
            select
                not {column.is_filled_sql} as is_blank,
                {amount.is_filled_sql} as has_money,
                if({other.is_filled_sql}, {own} = lag({own}) over (), nullif(is_blank, false)) as follows
            from ({survey.raw.sql_query()})
        )
    """).fetchall()
    are_lines = not is_sorted and (
        if_new == 0 or ((if_follows or 0) >= MOST and (if_new or 0) < 0.5)
    )
    return int(rows) if are_lines and rows > (1 - NEARLY_ALL) * survey.rows else 0
