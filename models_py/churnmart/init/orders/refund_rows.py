"""Refunds that have rows of their own, and exports that list a refund both there and on its sale."""

from churnmart.init.field import Field
from churnmart.init.staging import Staging
from churnmart.init.survey import Column


def turn_negative(staging: Staging, kinds: list[Column], refund: str | None = None) -> bool:
    """Whether any row's kind says that it is a refund. Its amount may be that of the whole sale, and its
    `refund` may include shipping, so the smaller counts."""
    own = staging.amount
    paid_back = f"least({own}, abs(nullif({refund}, 0)))" if refund else own
    for column in kinds:
        if column.count(f"{(field := Field('payment', column.header)).cell_sql} = 'refunded'"):
            is_refund = f"{staging.read(field)} = 'refunded' and {own} > 0"
            net = f"case when {is_refund} then -{paid_back} else {own} end"
            staging.price("refund_rows", "A refund's own row lowers the spend.", net)
            return True
    return False


def uncounted(staging: Staging, refund: str) -> str | None:
    """What of the column `refund` no negative amount has taken off already, or None if nothing is left."""
    own = staging.amount
    if _is_listed_twice(staging, refund):
        alone = f"if(coalesce({own}, 0) = 0, {refund}, null)"
        return alone if staging.count(f"{alone} != 0") else None
    is_counted = f"{own} < 0 and {refund} != 0"
    return f"if({is_counted}, null, {refund})" if staging.count(is_counted) else refund


def _is_listed_twice(staging: Staging, refund: str) -> bool:
    """Whether most refunds on sales come again, for the same customer and sum, on a row that sells nothing.
    An order's further lines are no such rows, though they may be without an amount."""
    own = staging.amount
    (share,) = staging.ask(
        "avg(is_on_own_row::integer) filter (is_on_sale)",
        f"""from (
            select bool_or(own > 0) as is_on_sale, bool_or(own < 0 or not has_sale) as is_on_own_row
            from (
                select
                    customer_id,
                    {own} as own,
                    round(abs(coalesce(nullif({refund}, 0), least({own}, 0))), 2) as paid_back,
                    bool_or(coalesce({own}, 0) > 0) over (partition by customer_id, occurred_at) as has_sale
                from rows
                where customer_id in (select customer_id from rows where {refund} != 0)
            )
            where paid_back > 0
            group by customer_id, paid_back
        )""",
    )
    return bool((share or 0) > 0.5)
