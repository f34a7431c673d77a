"""What a row of orders or payments stands for: whether it was a sale, and what it brought in."""

import re
from dataclasses import replace

from churnmart.init import money
from churnmart.init.customer_ids import ORDER_KEYS
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions, snake_case
from churnmart.init.options import Options
from churnmart.init.real_rows import given_meanings
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

MONEY_NAMES = r"amount|total|subtotal|price|revenue|sales"
CANCELLED = r"cancell?(ed|ation)?|void(ed)?|failed"
REFUNDS = r"refund\w*|returns"
NOT_REFUNDS = r"id|count|quantity|qty|tax|shipping|reason|days|rate"
LINE_NAMES = r"line\w*|item|unit|product|sku"
PAID_WORDS = {"paid", "succeeded", "successful", "success", "captured", "failed", "completed"}


class Orders:
    def __init__(self, staging: Staging, options: Options) -> None:
        self.staging, self.options = staging, options
        self.order: str | None = None
        """The order's id, where an order has several lines."""
        self.is_windowed = False
        self.refunded: list[tuple[str, bool]] = []
        """What says that a row was refunded, and whether the row is then the refund itself."""

    def settle(self, amount: Column | None) -> None:
        staging = self.staging
        if not (amount or staging.unread(MONEY_NAMES) or staging.unread("order|payment|financial")):
            return
        self._find_lines(amount)
        self._drop_failures()
        if amount:
            self._net(amount)
            money.to_one_currency(staging, amount, self.options)

    def repeats(self, field: Field) -> bool:
        if not self.order:
            return False
        with self.staging.trying(field) as name:
            return self._is_per_order(name)

    def _is_per_order(self, name: str) -> bool:
        """Whether the lines of an order all repeat the value, which differs between orders."""
        if not self.order:
            return False
        alike, orders, values = self.staging.ask(
            "count(*) filter (low = high), count(*), count(distinct low)",
            f"from (select min({name}) as low, max({name}) as high from rows where {self.order} is not null "
            f"group by {self.order} having count({name}) > 1 and max({name}) != 0)",
        )
        return bool(orders >= 3 and values > 1 and alike >= 0.98 * orders)

    def _find_lines(self, amount: Column | None) -> None:
        """An order's id repeats, and keeps to one customer and one day."""
        staging = self.staging
        statuses = staging.unread("status|state|cancel\\w*|refund\\w*")
        has_gaps = any(column.filled < column.rows for column in statuses)
        if not (has_gaps or (amount and (statuses or not self.options.quantity))):
            return
        for column in staging.unread():
            if (
                re.fullmatch(f"{ORDER_KEYS}|id", snake_case(column.header))
                and 1 < column.distinct < column.filled > 0.9 * column.rows
            ):
                name = staging.read(Field("text", column.header))
                orders = "select count(distinct customer_id) <= 1 and min(occurred_at)::date = max(occurred_at)::date as is_one"
                if staging.ask(
                    "coalesce(avg(is_one::integer), 0)",
                    f"from ({orders} from rows group by {name} having count(*) > 1)",
                ) >= (0.98,):
                    self.order = name
                    return
                staging.forget(name)

    def _whole_order(self, column: Column, value: str) -> str:
        """What stands on an order's first line holds for all of it."""
        if self.order and column.filled < column.rows:
            self.is_windowed = True
            return f"coalesce({value}, case when {self.order} is not null then max({value}) over (partition by {self.order}) end)"
        return value

    def _net(self, amount: Column) -> None:
        staging = self.staging
        is_a_lines = self.options.quantity or mentions(amount.header, LINE_NAMES)
        is_repeated = not is_a_lines and self._is_per_order(str(staging.amount))
        self._take_off_refunds(amount, is_repeated)
        if is_repeated:
            why = "Each line repeats its order's total, which counts once."
            staging.price("once_an_order", why, self._once(str(staging.amount)))

    def _once(self, name: str) -> str:
        first = f"row_number() over (partition by {self.order} order by {name}, occurred_at) = 1"
        return f"case when {self.order} is null or {first} then {name} end"

    def _drop_failures(self) -> None:
        staging, signs = self.staging, []
        columns = [c for c in staging.unread("status|state|outcome|result") if c.distinct <= 30]
        given = given_meanings(
            staging, columns[0] if columns else None, self.options, list(macros().payment_words())
        )
        kinds = [
            c
            for c in staging.unread(
                r"^((transaction|record|order|payment)_)?(type|kind)$|reporting_category"
            )
            if c.distinct <= 30
        ]
        for column in columns + kinds:
            field = Field("payment", column.header, given)
            meanings = column.commonest(field.cell_sql, 9)
            is_of_payment = bool(
                {word.removeprefix("wc-") for word in column.words()} & PAID_WORDS
                or mentions(column.header, "payment|financial")
            )
            is_of_payment &= not mentions(column.header, r"fulfil\w*|ship\w*|deliver\w*")
            if not (is_of_payment or meanings.keys() & {"failed", "refunded"}) or mentions(
                column.header, "refund|dispute|return|tax"
            ):
                continue
            if column in kinds and not (staging.amount and "refunded" in meanings):
                continue
            status = self._whole_order(column, staging.read(field))
            signs.append(
                f"{status} in ('failed', 'pending')" if is_of_payment else f"{status} = 'failed'"
            )
            self.refunded.append((f"{status} = 'refunded'", column in kinds))
        for column in staging.unread(CANCELLED, but="reason|by|code|message", or_empty=True):
            is_unused = not column.filled and mentions(column.header, "at|on|date")
            if is_unused or staging.reader.dates.holds_dates(column):
                day = staging.read(staging.date_field(column))
                signs.append(f"{self._whole_order(column, day)} is not null")
            elif column.is_flag:
                signs.append(self._whole_order(column, staging.read(Field("flag", column.header))))
        if went_through := staging.flag(r"^(is_)?(captured|paid|success\w*|succeeded)$"):
            signs.append(f"not {went_through}")
        if signs:
            staging.drop(
                "sales",
                "Failed, voided and cancelled rows are neither visits nor spend.",
                "\n    or ".join(signs),
                self.is_windowed,
            )

    def _take_off_refunds(self, amount: Column, is_repeated: bool) -> None:
        staging, own = self.staging, self.staging.amount
        if field := self._refund_field(amount):
            name = staging.read(field)
            refund = self._once(name) if not is_repeated and self._is_per_order(name) else name
            # Where a refund has a row of its own, its amount says so already.
            net = f"case when {own} < 0 then {own} else {own} - coalesce(abs({refund}), 0) end"
            if not mentions(amount.header, "net"):
                staging.price("less_refunds", "A refund lowers the spend of its order.", net)
            return
        if is_refunded := staging.flag("refunded"):
            self.refunded.append((is_refunded, False))
        cases = "".join(
            f"    when {sign} and {own} > 0 then {f'-{own}' if is_refund else 0}\n"
            for sign, is_refund in self.refunded
        )
        if cases:
            why = "What was refunded is no spend."
            staging.price("less_refunds", why, f"case\n{cases}    else {own}\nend")

    def _refund_field(self, amount: Column) -> Field | None:
        reader = self.staging.reader
        for column in self.staging.unread(REFUNDS, but=NOT_REFUNDS, or_empty=True):
            is_named_so = mentions(column.header, MONEY_NAMES)
            # `Converted Amount` goes with `Converted Amount Refunded`.
            if mentions(column.header, "converted") != mentions(amount.header, "converted"):
                continue
            if not column.filled and is_named_so:
                return replace(reader.number(amount, "--amount"), header=column.header)
            is_number = column.header in reader.numbers.marks and not reader.dates.holds_dates(
                column
            )
            if is_number and (is_named_so or column.words() != {"0", "1"}):
                return reader.number(column, column.header)
        return None
