"""An order that has several lines, and what they repeat."""

import re
from dataclasses import dataclass
from functools import cached_property

from churnmart.init.customer_ids import ORDER_KEYS
from churnmart.init.field import Field
from churnmart.init.naming import mentions, snake_case
from churnmart.init.options import Options
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

NEARLY_ALL, MOST = 0.98, 0.8
LINE_NAMES = r"line\w*|item|unit|product|sku"
SAME_MOMENT = "concat(customer_id, ' ', occurred_at)"
# An id whose rows mostly lie so far apart is a subscription's, and they are its renewals.
RENEWAL_DAYS = 25
MAX_MEAN_LINES = 200
# A longer log is judged by a sample of its orders.
SAMPLE_ROWS = 500_000


def is_of_a_line(amount: Column, options: Options) -> bool:
    return bool(options.quantity) or mentions(amount.name, LINE_NAMES)


@dataclass(frozen=True)
class Totals:
    orders: int
    """Those with an amount on several rows."""
    alike: int
    """Those of them whose rows all have the same."""
    values: int
    growth: float
    """The power of the number of rows by which that same amount rises, less two standard errors."""
    on_one_day: float

    @property
    def are_repeated(self) -> bool:
        return _are_repeated(self.alike, self.orders, self.values)


def _are_repeated(alike: int, orders: int, values: int) -> bool:
    return orders >= 3 and values > 1 and alike >= NEARLY_ALL * orders


class Lines:
    def __init__(self, staging: Staging) -> None:
        self.staging = staging
        self.order: str | None = None
        """The order's id, where it has several rows."""

    @property
    def key(self) -> str:
        """What the lines of one order have in common."""
        return f"coalesce({self.order}, {SAME_MOMENT})" if self.order else SAME_MOMENT

    @cached_property
    def have_bare_dates(self) -> bool:
        return bool(self.staging.ask("min(occurred_at::time) = max(occurred_at::time)")[0])

    def find(self, has_own_amounts: bool) -> None:
        """A name that says so is enough for an id that keeps to one customer. Any other column has to show it."""
        staging = self.staging
        if has_own_amounts and not self._has_signs():
            return
        for column in self.possible_ids():
            with staging.trying(field := Field("text", column.header)) as name:
                is_found = self._is_an_order(name, _is_named_an_id(column))
            if is_found:
                self.order = staging.read(field)
                return

    def possible_ids(self) -> list[Column]:
        """The coarsest is the order's, and any finer one a parcel's or a line's."""
        repeating = [
            c
            for c in self.staging.unread()
            if 1 < c.distinct < c.filled and c.filled > 0.9 * c.rows
        ]
        named = [c for c in repeating if _is_named_an_id(c)]
        others = [c for c in repeating if c not in named and self._may_be_an_id(c)]
        return [*named, *sorted(others, key=lambda column: column.distinct)]

    def totals(self, order: str) -> Totals:
        """A refund's own row is no line."""
        amount = self.staging.amount
        return Totals(
            *self.staging.ask(
                """count(*) filter (lines > 1), count(y) filter (lines > 1), count(distinct low) filter (lines > 1),
                if(regr_sxx(y, x) > 0, regr_slope(y, x) - 2 * sqrt(var_pop(y) / regr_sxx(y, x)), 0),
                coalesce(avg(is_on_one_day::integer) filter (lines > 1), 1)""",
                f"""from (
                    select
                        count(*) as lines, min({amount}) as low,
                        ln(count(*)) as x, if(min({amount}) = max({amount}), ln(min({amount})), null) as y,
                        min(occurred_at)::date = max(occurred_at)::date as is_on_one_day
                    from rows where {amount} > 0 and {self.sampled(order)} group by {order}
                )""",
            )
        )

    def alike_by_chance(self, order: str) -> float:
        """How often a customer's next order begins with the amount of the one before."""
        amount = self.staging.amount
        first = f"first({amount} order by occurred_at)"
        (share,) = self.staging.ask(
            "avg(is_alike::integer)",
            f"""from (
                select {first} = lag({first}) over (partition by customer_id order by min(occurred_at)) as is_alike
                from rows where {amount} > 0 and {self.sampled("customer_id")}
                group by customer_id, {order}
            )""",
        )
        return 1.0 if share is None else float(share)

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
                group by {order}, occurred_at::date having count({value}) > 1 and max(abs({value})) > 0
            )""",
        )
        if beside:
            return bool(apart and alike >= NEARLY_ALL * orders)
        return _are_repeated(alike, orders, values)

    def repeat_field(self, field: Field) -> bool:
        if not self.order:
            return False
        with self.staging.trying(field) as name:
            return self.repeat(name)

    def blur_guests(self) -> bool:
        """Whether guests' orders may share a moment, as those of different customers do."""
        moments = "select count(distinct customer_id) as known, count(*) > count(customer_id) as has_guests from rows"
        shared, has_guests = self.staging.ask(
            "avg((known > 1)::integer), bool_or(has_guests)",
            f"from ({moments} group by occurred_at)",
        )
        return bool(has_guests and shared > 1 - NEARLY_ALL)

    def sampled(self, key: str) -> str:
        return (
            f"{key} is not null and hash({key}) % {1 + self.staging.survey.rows // SAMPLE_ROWS} = 0"
        )

    def _has_signs(self) -> bool:
        """Whether anything may stand on an order's first line alone, or say what became of all of it."""
        signs = r"status|state|cancel\w*|refund\w*|return\w*|void\w*"
        has_gaps = any(c.filled < NEARLY_ALL * c.rows for c in self.staging.unread())
        return has_gaps or any(mentions(c.name, signs) for c in self.staging.survey.columns)

    def _may_be_an_id(self, column: Column) -> bool:
        return snake_case(column.name) in ("id", "name") or (
            column.filled / MAX_MEAN_LINES < column.distinct < NEARLY_ALL * column.filled
            and not mentions(column.name, r"session\w*|visit\w*")
            and not any(re.fullmatch(r"\D*\d+[.,]\d\d?\D*", cell) for cell in column.sample)
            and not self.staging.reader.dates.holds_dates(column)
        )

    def _is_an_order(self, name: str, is_named_so: bool) -> bool:
        """A session keeps to one customer too, but it lasts a while, and most sessions sell nothing."""
        amount = self.staging.amount
        of_one_customer, renewed, at_once, sold = self.staging.ask(
            f"""avg(is_of_one::integer) filter (lines > 1), avg((days >= {RENEWAL_DAYS})::integer),
            avg(is_at_once::integer) filter (lines > 1), avg(is_sold::integer)""",
            f"""from (
                select
                    count(*) as lines,
                    min(customer_id) is not distinct from max(customer_id) as is_of_one,
                    max(occurred_at)::date - min(occurred_at)::date as days,
                    count(distinct occurred_at) filter ({amount or 1} > 0) <= 1 as is_at_once,
                    count({amount or 1}) > 0 as is_sold
                from rows where {self.sampled(name)} group by {name}
            )""",
        )
        if (of_one_customer or 0) < NEARLY_ALL or renewed >= 0.5:
            return False
        if is_named_so or sold <= 0.5:
            return is_named_so
        return at_once >= NEARLY_ALL or bool(
            amount and self.totals(name).are_repeated and self.alike_by_chance(name) < 0.5
        )


def _is_named_an_id(column: Column) -> bool:
    return bool(re.fullmatch(ORDER_KEYS, snake_case(column.name)))


def once(value: str, alike: str) -> str:
    """On one of the rows that are `alike`, and null on the others. A refund's own row may have the order's id."""
    rows = f"{alike}, if({value} < 0, occurred_at, null)"
    first = f"row_number() over (partition by {rows} order by {value}, occurred_at) = 1"
    return f"case when {alike} is null or {first} then {value} end"
