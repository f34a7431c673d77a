"""What a row of orders or payments stands for: whether it was a sale, and what it brought in."""

from churnmart.init import money
from churnmart.init.options import Options
from churnmart.init.orders.lines import Lines, once
from churnmart.init.orders.lost_lines import refuse_lost_lines
from churnmart.init.orders.refunds import read_refunds, take_off_refunds
from churnmart.init.orders.sales import drop_failures, leave_out_baskets
from churnmart.init.orders.totals import repeating_rows
from churnmart.init.staging import Staging
from churnmart.init.survey import Column


def settle_orders(
    lines: Lines, staging: Staging, amount: Column | None, options: Options, gives_label: bool
) -> None:
    """Only the log that gives the label goes by today's statuses and refunds. In another they would tell each
    past cutoff which bills were never going to be paid."""
    if not (amount or (gives_label and staging.unread(f"{money.NAMES}|order|payment|financial"))):
        return
    if amount:
        refuse_lost_lines(lines, amount)
        leave_out_baskets(staging)
    refunds = read_refunds(staging, amount) if amount and gives_label else None
    lines.find(has_own_amounts=bool(options.quantity) or not amount)
    statuses = drop_failures(lines, staging, options) if gives_label else []
    if not amount:
        return
    alike = repeating_rows(lines, amount, options)
    if refunds:
        take_off_refunds(lines, amount, options, refunds, statuses, bool(alike))
    if alike:
        why = "Each line repeats its order's total, which counts once."
        staging.price("once_an_order", why, once(str(staging.amount), alike))
    money.to_one_currency(staging, amount, options)
