"""What was paid back, and how it comes off the amount."""

from dataclasses import dataclass, replace

from churnmart.init import money
from churnmart.init.field import Field
from churnmart.init.naming import mentions
from churnmart.init.options import Options
from churnmart.init.orders.lines import Lines, once
from churnmart.init.orders.part_refunds import net_of_share
from churnmart.init.orders.refund_rows import turn_negative, uncounted
from churnmart.init.orders.sales import kinds_of
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

REFUNDS = (
    rf"refund\w*|returns|return(ed)?_({money.NAMES})|({money.NAMES})_returned|"
    r"(ruck)?erstatt\w+|reembols\w+|rembours\w+|rimbors\w+"
)
NOT_REFUNDS = r"id|count|quantity|qty|tax|shipping|reason|days|rate"
WHY = "A refund lowers the spend."


@dataclass(frozen=True)
class Refunds:
    column: str | None
    has_own_rows: bool


def read_refunds(staging: Staging, amount: Column) -> Refunds:
    field = _refund_field(staging, amount)
    column = staging.read(field) if field else None
    return Refunds(column, turn_negative(staging, kinds_of(staging), column))


def take_off_refunds(
    lines: Lines,
    amount: Column,
    options: Options,
    refunds: Refunds,
    statuses: list[str],
    is_on_each_line: bool,
) -> None:
    staging, column = lines.staging, refunds.column
    if not (column or refunds.has_own_rows):
        _take_off_by_status(staging, statuses)
    elif column and not mentions(amount.name, "net") and (refund := uncounted(staging, column)):
        _take_off(lines, amount, options, refund, is_on_each_line)


def _take_off(
    lines: Lines, amount: Column, options: Options, refund: str, is_on_each_line: bool
) -> None:
    staging, own = lines.staging, str(lines.staging.amount)
    if net := net_of_share(lines, amount, options, refund, is_on_each_line):
        return staging.price("less_refunds", f"{WHY} Its shipping and tax were never in it.", net)
    if not is_on_each_line and lines.repeat(refund, own):
        refund = once(refund, str(lines.order))
    net = f"case when {own} < 0 or coalesce({refund}, 0) = 0 then {own} else coalesce({own}, 0) - abs({refund}) end"
    return staging.price("less_refunds", WHY, net)


def _take_off_by_status(staging: Staging, statuses: list[str]) -> None:
    """An order that says that it was refunded brought nothing, unless negative rows have taken it off."""
    own = staging.amount
    signs = [f"{status} = 'refunded'" for status in statuses]
    if is_refunded := " or ".join(filter(None, [*signs, staging.flag("refunded")])):
        is_paid_back = f"({is_refunded}) and {own} > 0"
        if 2 * staging.count(f"{own} < 0") <= staging.count(is_paid_back):
            staging.price("less_refunds", WHY, f"case when {is_paid_back} then 0 else {own} end")


def _refund_field(staging: Staging, amount: Column) -> Field | None:
    reader = staging.reader
    for column in staging.unread(REFUNDS, but=NOT_REFUNDS, or_empty=True):
        is_named_so = mentions(column.name, money.NAMES)
        # `Converted Amount` goes with `Converted Amount Refunded`.
        if mentions(column.name, "converted") != mentions(amount.name, "converted"):
            continue
        if not column.filled and is_named_so:
            return replace(reader.number(amount, "--amount"), header=column.header)
        if reader.holds_numbers(column) and (is_named_so or column.words() != {"0", "1"}):
            return reader.number(column, column.header)
    return None
