"""What an export writes on an order's first line alone, and leaves blank on its further lines."""

from functools import cached_property
from typing import NamedTuple

from churnmart.init.field import Field
from churnmart.init.orders.lines import MOST, NEARLY_ALL, Lines
from churnmart.init.survey import Column

MARKS_TRIED = 3
# In bits. Rows of one customer and day may be two orders, of which the first was cancelled by chance.
MIN_EVIDENCE = 10


class Shares(NamedTuple):
    """Where a value stands, among the orders of several lines."""

    orders: float
    """How many have it at all."""
    each_once: float
    """Those that have it just once."""
    once: float
    """The same, of those that have it at all."""
    first: float
    """Those that begin with it, of those that have it on some lines."""
    together: float
    """Those whose lines follow each other in the file."""
    evidence: float
    """How unlikely it is to stand first in all by chance, in bits."""
    are_retries: float
    """Whether the next row is a new attempt: it comes later, or far more often than after other rows."""


class FirstLines:
    """A first line is marked by a column that each order has once, such as its total. Else it is first in the file."""

    def __init__(self, lines: Lines) -> None:
        self.lines, self.staging = lines, lines.staging

    def spread(self, column: Column, value: str) -> str:
        """The value for all of an order, where it stands on first lines alone."""
        if column.filled == column.rows or not self._stands_first(column, value):
            return value
        if order := self._order:
            return f"coalesce({value}, max({value}) over (partition by {order}))"
        if self.staging.amount and self.staging.count(
            f"{value} is null and {self.staging.amount} > 0"
        ):
            raise self.staging.survey.error(
                f"{column.header!r} stands on an order's first line alone, and neither an id nor a time tells "
                "which lines are that order's. Export the order's id too."
            )
        return value

    @property
    def _day(self) -> str:
        """A refund's own row may have its order's id, on a later day."""
        return f"{self.lines.key}, occurred_at::date" if self.lines.order else self.lines.key

    @cached_property
    def _order(self) -> str | None:
        """Without an id, only the marks keep two orders of one day apart."""
        lines = self.lines
        if lines.order or not (lines.have_bare_dates or lines.blur_guests()):
            return self._day
        if not self._mark:
            return None
        with self.staging.trying(self._mark) as mark:
            if self._shares(mark).first < NEARLY_ALL:
                return None
        why = f"An order begins on each row that has a {(mark := self.staging.read(self._mark))}."
        count = f"count({mark}) over (rows unbounded preceding)"
        return ", ".join([self._day, *self.staging.derive("orders", why, order_number=count)])

    @cached_property
    def _mark(self) -> Field | None:
        (orders,) = self.staging.ask(f"count(distinct ({self._day}))")
        columns = [
            c for c in self.staging.survey.columns if NEARLY_ALL * orders <= c.filled < c.rows
        ]
        for column in sorted(columns, key=lambda column: column.filled)[:MARKS_TRIED]:
            with self.staging.trying(field := Field("text", column.header)) as name:
                shares = self._shares(name)
            if shares.each_once >= MOST or shares.first >= NEARLY_ALL:
                return field
        return None

    def _stands_first(self, column: Column, value: str) -> bool:
        """A line that was cancelled by itself may be any line, and several of one order. Where no order
        shows either yet, a later export's is taken to be the whole order's."""
        if not column.filled:
            return bool(self.lines.order)
        if self._mark:
            with self.staging.trying(self._mark) as mark:
                (share,) = self.staging.ask(
                    f"avg(({mark} is not null)::integer) filter ({value} is not null)"
                )
            return bool((share or 0) >= NEARLY_ALL)
        shares = self._shares(value)
        if self.lines.order and not shares.orders:
            return True
        is_first = shares.together >= 0.5 and shares.first >= MOST
        if self.lines.have_bare_dates and not self.lines.order:
            return is_first and shares.evidence >= MIN_EVIDENCE and not shares.are_retries
        is_shuffled = shares.together < 0.5 and shares.once >= NEARLY_ALL
        return (is_first or is_shuffled) and not shares.are_retries

    def _shares(self, value: str) -> Shares:
        lines = self.lines
        usual = "count_if(filled > 0) * avg((lines > 1)::integer) filter (filled = 0)"
        more_than_usual = f"orders - 3 * sqrt(orders) > {usual}"
        later = "avg(lasts::integer) filter (lines > 1 and filled > 0) > 0.5"
        shares = self.staging.ask(
            f"""count(*) filter (lines > 1 and filled > 0) as orders,
            avg((filled = 1)::integer) filter (lines > 1),
            avg((filled = 1)::integer) filter (lines > 1 and filled > 0),
            avg(begins::integer) filter (filled between 1 and lines - 1),
            avg((span = lines)::integer) filter (lines > 1),
            sum(log2(lines)) filter (filled = 1),
            {more_than_usual if lines.have_bare_dates else later}""",
            f"""from (
                select
                    count(*) as lines, count({value}) as filled, min(occurred_at) < max(occurred_at) as lasts,
                    arg_min({value} is not null, "(row)") as begins, 1 + max("(row)") - min("(row)") as span
                from (select *, row_number() over () as "(row)" from rows where {lines.sampled(lines.key)})
                where coalesce({lines.order or "null"}, customer_id) is not null
                group by {self._day}
            )""",
        )
        return Shares(*(float(share or 0) for share in shares))
