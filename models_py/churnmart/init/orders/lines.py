"""An order that has several lines, and what stands on its first line or on each."""

import re

from churnmart.init.customer_ids import ORDER_KEYS
from churnmart.init.field import Field
from churnmart.init.naming import mentions, snake_case
from churnmart.init.options import Options
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

NEARLY_ALL = 0.98
LINE_NAMES = r"line\w*|item|unit|product|sku"


def is_of_a_line(amount: Column, options: Options) -> bool:
    return bool(options.quantity) or mentions(amount.name, LINE_NAMES)


class Lines:
    def __init__(self, staging: Staging) -> None:
        self.staging = staging
        self.order: str | None = None
        """The order's id, where it has several lines."""

    def find(self, has_own_amounts: bool) -> None:
        """An order's id repeats, and keeps to one customer and one day."""
        staging = self.staging
        if has_own_amounts and not staging.unread(r"status|state|cancel\w*|refund\w*|void\w*"):
            return
        is_one = "count(distinct customer_id) <= 1 and count(distinct occurred_at::date) = 1"
        for column in staging.unread():
            repeats = 1 < column.distinct < column.filled and column.filled > 0.9 * column.rows
            if repeats and re.fullmatch(f"{ORDER_KEYS}|id", snake_case(column.name)):
                with staging.trying(field := Field("text", column.header)) as name:
                    orders = (
                        f"select {is_one} as is_one from rows group by {name} having count(*) > 1"
                    )
                    (share,) = staging.ask("avg(is_one::integer)", f"from ({orders})")
                if (share or 0) >= NEARLY_ALL:
                    self.order = staging.read(field)
                    return

    def repeat(self, value: str, beside: str | None = None, order: str | None = None) -> bool:
        """Whether all lines of an order have the same value. So they would if each line's own were always the
        same, or always equal to the one `beside` it."""
        if not (order := order or self.order):
            return False
        alike, orders, values, apart = self.staging.ask(
            "count(*) filter (low = high), count(*), count(distinct low), bool_or(differs)",
            f"""from (
                select min({value}) as low, max({value}) as high, bool_or({value} != {beside or value}) as differs
                from rows where {order} is not null
                group by {order} having count({value}) > 1 and max(abs({value})) > 0
            )""",
        )
        return bool(
            (apart if beside else orders >= 3 and values > 1) and alike >= NEARLY_ALL * orders
        )

    def repeat_field(self, field: Field) -> bool:
        if not self.order:
            return False
        with self.staging.trying(field) as name:
            return self.repeat(name)

    def once(self, value: str) -> str:
        """On one line of each order, and null on the others. A refund's own row may have the order's id."""
        alike = f"{self.order}, if({value} < 0, occurred_at, null)"
        first = f"row_number() over (partition by {alike} order by {value}, occurred_at) = 1"
        return f"case when {self.order} is null or {first} then {value} end"

    def have_gaps_in(self, column: Column) -> bool:
        return bool(self.order) and column.filled < column.rows

    def of_order(self, column: Column, value: str) -> str:
        """What stands on an order's first line holds for all of it."""
        whole = f"if({self.order} is null, {value}, max({value}) over (partition by {self.order}))"
        return whole if self.have_gaps_in(column) else value
