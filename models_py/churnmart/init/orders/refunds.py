"""What an order brought in: its amount once, less what was paid back."""

from dataclasses import replace

from churnmart.init import money
from churnmart.init.field import Field
from churnmart.init.naming import mentions
from churnmart.init.options import Options
from churnmart.init.orders.lines import Lines, is_of_a_line
from churnmart.init.orders.part_refunds import net_of_share
from churnmart.init.orders.refund_rows import turn_negative, uncounted
from churnmart.init.staging import Staging, text
from churnmart.init.survey import Column

REFUNDS = rf"refund\w*|returns|return(ed)?_({money.NAMES})|({money.NAMES})_returned"
NOT_REFUNDS = r"id|count|quantity|qty|tax|shipping|reason|days|rate"
KINDS = (
    r"^((transaction|record|order|payment|event)_)?(type|kind)$|reporting_category|event(_name)?$"
)
# A shop's events carry the basket's value long before it is bought.
FUNNEL = r"view\w*|(add|remove)\w*|(begin|start)\w*|select\w*|checkout_(started|step\w*)|\w+_(added|viewed)|cart"
WHY = "A refund lowers the spend."


def is_repeated(lines: Lines, staging: Staging, amount: Column, options: Options) -> bool:
    return not is_of_a_line(amount, options) and lines.repeat(str(staging.amount))


def count_once(lines: Lines, staging: Staging) -> None:
    why = "Each line repeats its order's total, which counts once."
    staging.price("once_an_order", why, lines.once(str(staging.amount)))


def take_off_refunds(
    lines: Lines, amount: Column, options: Options, statuses: list[str], is_on_each_line: bool
) -> None:
    staging = lines.staging
    kinds = [column for column in staging.unread(KINDS) if column.distinct <= 100]
    _without_baskets(staging, kinds)
    field = _refund_field(staging, amount)
    column = staging.read(field) if field else None
    has_own_rows = turn_negative(staging, kinds, column)
    if not (column or has_own_rows):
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
        refund = lines.once(refund)
    net = f"case when {own} < 0 or coalesce({refund}, 0) = 0 then {own} else coalesce({own}, 0) - abs({refund}) end"
    return staging.price("less_refunds", WHY, net)


def _without_baskets(staging: Staging, kinds: list[Column]) -> None:
    for column in kinds:
        steps = sorted(word for word in column.words() if mentions(word, FUNNEL))
        if steps and any(mentions(word, r"purchase\w*|order_completed") for word in column.words()):
            kind = staging.read(Field("category", column.header))
            sold = f"case when {kind} in ({', '.join(map(text, steps))}) then null else {staging.amount} end"
            return staging.price(
                "purchases", "A basket's value is no spend until it is bought.", sold
            )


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
