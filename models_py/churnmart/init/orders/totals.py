"""Whether an amount is a row's own, or its order's total that several rows repeat.

Three rows of 25 may be an order of 25 or three tickets. Only a total grows with the number of its lines, or is the
same for different products.
"""

from churnmart.init.field import Field
from churnmart.init.naming import mentions
from churnmart.init.options import Options
from churnmart.init.orders.lines import MOST, NEARLY_ALL, SAME_MOMENT, Lines, Totals, is_of_a_line
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

TOTAL_NAMES = r"totals?|order|invoice|basket|receipt"
PRODUCT_NAMES = r"product\w*|sku|item\w*|lineitem\w*|article|category"
# The power of the number of lines by which the amount rises: 1 for a total, and 0 for a price.
GROWS = 0.3
# Two orders of one day without an id, or one that was edited, have lines that differ.
MANY = 0.2
MIN_ORDERS = 10


def repeating_rows(lines: Lines, amount: Column, options: Options) -> str | None:
    """What the rows that repeat one total have in common, as SQL, or None where each row has its own amount."""
    staging, given = lines.staging, options.amount_per
    if "order" in given:
        return f"concat({lines.key}, ' ', {staging.amount})"
    if "row" in given or options.quantity:
        return None
    totals = lines.totals(key := lines.order or SAME_MOMENT)
    # `Items subtotal` is named as a line's amount is.
    if is_of_a_line(amount, options) and not (totals.are_repeated and totals.growth > GROWS):
        return None
    if lines.order and totals.are_repeated:
        is_total = mentions(amount.name, TOTAL_NAMES) or _is_no_price(staging, key, totals)
        is_sure = (is_total or _are_copies(staging, totals)) and totals.on_one_day >= NEARLY_ALL
    elif _is_beyond_chance(lines, key, totals):
        is_sure = totals.are_repeated and _is_no_price(staging, key, totals)
        if is_sure and not lines.order and lines.blur_guests():
            raise staging.survey.error(
                f"an order's lines repeat its {amount.header!r}, and guests' orders have no id or time of their own. "
                "Export the order's id too, or pass --amount-per order to count guests' equal totals of one day once."
            )
    else:
        return None
    if not is_sure:
        which = "an order" if lines.order else "a customer at one time"
        raise staging.survey.error(
            f"the rows of {which} have the same {amount.header!r}, in {totals.alike:,} cases. Pass "
            "--amount-per order if it is a total that counts once, or --amount-per row if each row adds to the spend."
        )
    return f"{key} || ' ' || {staging.amount}"


def _is_no_price(staging: Staging, key: str, totals: Totals) -> bool:
    if totals.growth > GROWS:
        return True
    for column in staging.unread(PRODUCT_NAMES, but="quantity|qty|count|line|no|nr|number"):
        if 1 < 2 * column.distinct <= column.filled:
            with staging.trying(Field("text", column.header)) as product:
                orders = f"select count(distinct {product}) > 1 as differs from rows group by {key}"
                (share,) = staging.ask(
                    "avg(differs::integer)", f"from ({orders} having count(*) > 1)"
                )
            if share > 0.5:
                return True
    return False


def _is_beyond_chance(lines: Lines, key: str, totals: Totals) -> bool:
    """Whether the rows of one `key` mostly have one amount, without being mere copies of each other."""
    share, grows = totals.alike / max(totals.orders, 1), totals.growth > GROWS
    if totals.alike < MIN_ORDERS or share < (MANY if grows else MOST):
        return False
    if share <= 2 * lines.alike_by_chance(key):
        return grows and totals.are_repeated
    return grows or not _are_copies(lines.staging, totals)


def _are_copies(staging: Staging, totals: Totals) -> bool:
    """Whether most of the rows that are alike are so in every column."""
    ((different,),) = staging.survey.raw.distinct().count("*").fetchall()
    return bool(staging.survey.rows - different >= totals.alike / 2)
