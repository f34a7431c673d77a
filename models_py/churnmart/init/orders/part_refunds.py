"""Refunds beside an amount that is only a part of what was paid: an order's lines, or its subtotal.

Lines of 10 and 20, tax of 3 and shipping of 5 make a total of 38. A refund of 11 is a third of the 33 that was paid
for the goods, so it takes 10 off the lines. One of 38 takes off all 30, and no more.
"""

from contextlib import ExitStack

from churnmart.init.field import Field
from churnmart.init.naming import mentions
from churnmart.init.options import Options
from churnmart.init.orders.lines import LINE_NAMES, Lines, is_of_a_line
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

SUBTOTAL = r"sub_?total|excl\w*|ex|before|merchandise|goods"
SHIPPING = r"shipping|delivery|postage|freight"
TAX = r"tax|taxes|vat|gst"
TOTAL = r"total|paid|charged"
NOT_MONEY = r"refund\w*|id|rate|percent|zip|phone|days|number|count|quantity|weight|discounts?"


def net_of_share(
    lines: Lines, amount: Column, options: Options, refund: str, is_on_each_line: bool
) -> str | None:
    """The amount less its share of the refund, or None where the amount is all that was paid."""
    staging, own = lines.staging, str(lines.staging.amount)
    is_line = is_of_a_line(amount, options)
    order = _order(lines, is_line) if not is_on_each_line else None

    def whole(value: str) -> str:
        if not order:
            return value
        how = "max" if lines.repeat(value, own, order) else "sum"
        return f"{how}({value}) over (partition by {order})"

    sold = f"sum(greatest({own}, 0)) over (partition by {order})" if order else own
    refunded = whole(f"abs({refund})")
    fields = {
        "total": _money(staging, TOTAL, f"{SUBTOTAL}|{SHIPPING}|{TAX}|{LINE_NAMES}"),
        "tax": _money(staging, TAX, f"{SHIPPING}|{SUBTOTAL}|incl\\w*"),
        "shipping": _money(staging, SHIPPING, TAX),
    }
    is_part = is_line or mentions(amount.name, SUBTOTAL)
    with ExitStack() as stack:
        parts = {
            part: f"coalesce({whole(stack.enter_context(staging.trying(field)))}, 0)"
            for part, field in fields.items()
            if field
        }
        paid = _what_was_paid(staging, sold, refunded, parts, is_part)
    if not (paid or is_part):
        return None

    def used(part: str) -> str:
        return f"coalesce({whole(staging.read(field))}, 0)" if (field := fields[part]) else "0"

    goods = f"{sold} + {used('tax')}" if "tax" in paid else sold
    if "total" in paid:
        goods = f"{used('total')} - {used('shipping')}"
    is_repeated = bool(order) and lines.repeat(f"abs({refund})", own, order)
    on_sales = refunded if is_repeated else whole(f"if({own} > 0, abs({refund}), 0)")
    return _less_share(staging, None if is_repeated else refund, sold, goods, refunded, on_sales)


def _less_share(
    staging: Staging, own_refund: str | None, sold: str, goods: str, refunded: str, on_sales: str
) -> str:
    """The sums are each order's. `own_refund` is that of a row which sells nothing."""
    own = staging.amount
    sold, goods, refunded, on_sales = staging.derive(
        "order_sums",
        "What each order sold, what was paid for those goods, and what was paid back.",
        order_sold=sold,
        order_paid=goods,
        order_refund=refunded,
        refund_on_sales=on_sales,
    )
    paid_for = f"greatest({goods}, {refunded})"
    cases = [
        f"when {own} > 0 and {on_sales} > 0",
        f"    then greatest(0, {own} - {own} * {on_sales} / {paid_for})",
    ]
    if own_refund:
        cases += [
            f"when coalesce({own}, 0) = 0 and {own_refund} != 0",
            f"    then -abs({own_refund}) * if({sold} > 0, {sold} / {paid_for}, 1)",
        ]
    return "\n    ".join(["case", *cases, f"else {own}"]) + "\nend"


def _order(lines: Lines, is_line: bool) -> str | None:
    """A refund's own row has its order's id, on a later day. Without an id, lines share their customer and moment."""
    repeats = f"count(distinct {lines.key}) < count(*)"
    return lines.key if lines.order or (is_line and lines.staging.ask(repeats)[0]) else None


def _money(staging: Staging, names: str, but: str) -> Field | None:
    reader = staging.reader
    for column in staging.unread(names, but=f"{but}|{NOT_MONEY}"):
        if reader.holds_numbers(column):
            return reader.number(column, column.header)
    return None


def _what_was_paid(
    staging: Staging, sold: str, refunded: str, parts: dict[str, str], is_part: bool
) -> tuple[str, ...]:
    """The parts that make the sum which most refunds equal, since most refunds are of a whole order."""
    sums: dict[tuple[str, ...], str] = {(): sold}
    for added in (("shipping",), ("tax",), ("tax", "shipping")):
        if parts.keys() >= set(added):
            sums[added] = " + ".join([sold, *(parts[part] for part in added)])
    # A customer's total so far is not the order's.
    if (total := parts.get("total")) and staging.count(
        f"{total} between {sold} / 2 and 2 * {sold}"
    ) > staging.count(f"{total} > 2 * {sold}"):
        sums = {("total",): total, **sums} if is_part else {**sums, ("total",): total}
    equal = {
        paid: staging.count(f"{refunded} > 0 and abs({refunded} - ({sql})) < 0.015")
        for paid, sql in sums.items()
    }
    return max(equal, key=equal.__getitem__)
