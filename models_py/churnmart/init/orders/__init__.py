"""What a row of orders or payments stands for: whether it was a sale, and what it brought in."""

from churnmart.init import money
from churnmart.init.options import Options
from churnmart.init.orders.lines import Lines
from churnmart.init.orders.refunds import count_once, is_repeated, take_off_refunds
from churnmart.init.orders.sales import drop_failures
from churnmart.init.staging import Staging
from churnmart.init.survey import Column


def settle_orders(
    lines: Lines, staging: Staging, amount: Column | None, options: Options, gives_label: bool
) -> None:
    """Only the log that gives the label goes by today's statuses and refunds. In another they would tell each
    past cutoff which bills were never going to be paid."""
    if not (amount or (gives_label and staging.unread(f"{money.NAMES}|order|payment|financial"))):
        return
    lines.find(has_own_amounts=bool(options.quantity) or not amount)
    statuses = drop_failures(lines, staging, options) if gives_label else []
    if not amount:
        return
    is_on_each_line = is_repeated(lines, staging, amount, options)
    if gives_label:
        take_off_refunds(lines, amount, options, statuses, is_on_each_line)
    if is_on_each_line:
        count_once(lines, staging)
    money.to_one_currency(staging, amount, options)
