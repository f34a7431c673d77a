"""Exports that leave the customer or the time blank on an order's further lines, whose money would be lost."""

from math import isclose
from typing import Any

from duckdb import DuckDBPyRelation

from churnmart.common.sql import identifier
from churnmart.init.field import Field
from churnmart.init.orders.lines import MOST, NEARLY_ALL, Lines
from churnmart.init.staging import Staging
from churnmart.init.survey import Column
from churnmart.sources.summaries import BOTTOM_ROWS

MIN_LOST = 3
STATUS = r"^((order|financial|payment)_)?status$|cancell?ed"


def refuse_lost_lines(lines: Lines, amount: Column) -> None:
    staging, survey = lines.staging, lines.staging.survey
    customer, time = (survey.named(str(field.header), "") for field in staging.fields[:2])
    lost, statuses = [0], staging.unread(STATUS)
    if customer.filled < survey.rows:
        dated = survey.raw.filter(time.is_filled_sql)
        keys = [*lines.possible_ids(), time]
        lost += [_in_orders(dated, customer, key, amount, even_totals=True) for key in keys]
        lost += [_without_status(dated, customer, status, amount) for status in statuses]
        lost += [_below_another(dated, customer, time, amount)]
    if time.filled < survey.rows and not _are_subtotals(staging, time, amount):
        lost += [_in_orders(survey.raw, time, key, amount) for key in lines.possible_ids()]
        # An undated row with a status is an order of its own, which was never paid.
        is_own = " or ".join(["false", *(status.is_filled_sql for status in statuses)])
        rows = survey.raw.filter(f"{time.is_filled_sql} or not ({is_own})")
        lost += [_below_another(rows, time, customer, amount)]
    if max(lost) >= MIN_LOST:
        raise survey.error(
            f"{max(lost):,} rows with money in {amount.header!r} lack {customer.header!r} or {time.header!r}, as an "
            "order's further lines do in some exports. Fill those cells from the order's first line, or pass a "
            "total that stands only there as --amount."
        )


def undated_note(staging: Staging, time: Column, amount: Column) -> list[str]:
    if time.filled == time.rows or not (money := _money_by_time(staging, time, amount)[0]):
        return []
    return [
        f"{time.rows - time.filled:,} rows have no {time.header!r} and are left out, "
        f"with {money:,.2f} in {amount.header!r}."
    ]


def guests_note(staging: Staging) -> list[str]:
    """In a log of bare dates without an order's id, further lines may look just like guests' orders."""
    rows, money = staging.ask(
        f"count(*), sum({staging.amount})", "from rows where customer_id is null"
    )
    note = (
        f"{rows:,} rows have no customer, and their {money or 0:,.2f} count as guests' revenue. "
        "If they are further lines of the order above, fill in its customer."
    )
    return [note] if money else []


def _money_by_time(staging: Staging, time: Column, amount: Column) -> tuple[float, float]:
    """That of the rows without a time, and of those with one."""
    money = f"sum({staging.reader.number(amount, '--amount').value_sql})"
    undated, dated = _ask(
        staging.survey.raw,
        f"select {money} filter (not {time.is_filled_sql}), {money} filter ({time.is_filled_sql}) from rows as raw",
    )
    return undated or 0, dated or 0


def _are_subtotals(staging: Staging, time: Column, amount: Column) -> bool:
    """Whether the rows without a time add up to the others, once or for each level of a report."""
    undated, dated = _money_by_time(staging, time, amount)
    return any(isclose(undated, levels * dated, rel_tol=1e-4) for levels in (1, 2, 3))


def _in_orders(
    rows: DuckDBPyRelation, column: Column, key: Column, amount: Column, even_totals: bool = False
) -> int:
    """The rows with money and without the column, where just one row of each `key` has it. A line that only
    repeats a total may be left out, but must not pass for a guest's."""
    has_it, has_money = column.is_filled_sql, amount.is_filled_sql
    once, count = _ask(
        rows,
        f"""
        select avg((filled = 1)::integer), sum(lacking) filter (differs or {even_totals})
        from (
            select
                count_if({has_it}) as filled,
                count_if({has_money} and not {has_it}) as lacking,
                count(distinct {identifier(amount.header)}) > 1 as differs
            from rows where {key.is_filled_sql}
            group by {identifier(key.header)} having count(*) > 1 and filled > 0
        )
    """,
    )
    return int(count or 0) if (once or 0) >= NEARLY_ALL else 0


def _without_status(
    rows: DuckDBPyRelation, customer: Column, status: Column, amount: Column
) -> int:
    """The rows with money that lack both, where all of the customers' rows say what became of them."""
    fails = status.count(f"{Field('payment', status.header).cell_sql} = 'failed'")
    known, said = customer.is_filled_sql, status.is_filled_sql
    ((count, unsaid),) = rows.aggregate(
        f"count_if({amount.is_filled_sql} and not {known} and not {said}), count_if({known} and not {said})"
    ).fetchall()
    return int(count) if (fails or status.is_flag) and not unsaid else 0


def _below_another(rows: DuckDBPyRelation, column: Column, other: Column, amount: Column) -> int:
    """The rows with money and without the column, where it is blank just as `other` adds nothing to the row above."""
    own = identifier(other.header)
    if_follows, if_new, is_sorted, count, share = _ask(
        rows,
        f"""
        select
            avg(is_blank::integer) filter (follows), avg(is_blank::integer) filter (not follows),
            avg(follows::integer) filter (not is_blank) > 0.5,
            count_if(is_blank and follows and has_money and not is_footer) as lost, lost / count(*)
        from (
            select
                not {column.is_filled_sql} as is_blank,
                {amount.is_filled_sql} as has_money,
                row_number() over () > count(*) over () - {BOTTOM_ROWS} as is_footer,
                if({other.is_filled_sql}, {own} = lag({own}) over (), nullif(is_blank, false)) as follows
            from rows
        )
    """,
    )
    are_lines = not is_sorted and (
        if_new == 0 or ((if_follows or 0) >= MOST and (if_new or 0) < 0.5)
    )
    return int(count) if are_lines and share > 1 - NEARLY_ALL else 0


def _ask(rows: DuckDBPyRelation, query: str) -> tuple[Any, ...]:
    found = rows.query("rows", query)
    assert found is not None
    return tuple(found.fetchall()[0])
