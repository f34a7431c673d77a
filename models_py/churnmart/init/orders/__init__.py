"""What a row of orders or payments stands for: whether it was a sale, and what it brought in."""

from churnmart.init import money
from churnmart.init.options import Options
from churnmart.init.orders.lines import Lines
from churnmart.init.orders.refunds import net_amount
from churnmart.init.orders.sales import drop_failures
from churnmart.init.staging import Staging
from churnmart.init.survey import Column


def settle_orders(
    lines: Lines, staging: Staging, amount: Column | None, options: Options, gives_label: bool
) -> None:
    """In any other log, or beside the one that gives the label, a failed row is something that happened."""
    if not (amount or (gives_label and staging.unread(f"{money.NAMES}|order|payment|financial"))):
        return
    lines.find(has_own_amounts=bool(options.quantity) or not amount)
    statuses = drop_failures(lines, staging, options, gives_label)
    if amount:
        net_amount(lines, staging, amount, statuses, options)
        money.to_one_currency(staging, amount, options)
