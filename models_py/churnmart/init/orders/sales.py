"""Which orders and payments went through."""

from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.options import Options
from churnmart.init.orders.lines import Lines
from churnmart.init.real_rows import given_meanings
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

MAX_WORDS = 30
CANCELLED = r"cancell?(ed|ation)?|void(ed)?|failed"
PAID_WORDS = {"paid", "succeeded", "successful", "success", "captured", "failed", "completed"}


def drop_failures(lines: Lines, staging: Staging, options: Options) -> list[str]:
    """Gives the statuses that it has read, which may also say that an order was refunded."""
    named = staging.unread("status|state|outcome|result", but="refund|dispute|return|tax")
    columns = [column for column in named if column.distinct <= MAX_WORDS]
    given = given_meanings(
        staging, next(iter(columns), None), options, list(macros().payment_words())
    )
    signs: list[tuple[Column, str, str]] = []
    for column in columns:
        field = Field("payment", column.header, given)
        # An order whose shipping is pending has been paid for.
        if _is_of_payment(column):
            signs.append((column, staging.read(field), " in ('failed', 'pending')"))
        elif column.count(f"{field.cell_sql} in ('failed', 'refunded')"):
            signs.append((column, staging.read(field), " = 'failed'"))
    statuses = [lines.of_order(column, name) for column, name, _ in signs]
    for column in staging.unread(CANCELLED, but="reason|by|code|message", or_empty=True):
        is_unused_date = not column.filled and mentions(column.name, "at|on|date")
        if is_unused_date or staging.reader.dates.holds_dates(column):
            signs.append((column, staging.read(staging.date_field(column)), " is not null"))
        elif column.is_flag:
            signs.append((column, staging.read(Field("flag", column.header)), ""))
    tests = [lines.of_order(column, name) + test for column, name, test in signs]
    if went_through := staging.flag(r"^(is_)?(captured|paid|success\w*|succeeded)$"):
        tests.append(f"not {went_through}")
    if tests:
        why = "Failed, voided and cancelled rows are neither visits nor spend."
        is_windowed = any(lines.have_gaps_in(column) for column, _, _ in signs)
        staging.drop("sales", why, "\n    or ".join(tests), is_windowed)
    return statuses


def _is_of_payment(column: Column) -> bool:
    words = {word.removeprefix("wc-") for word in column.words()}
    says_so = words & PAID_WORDS or mentions(column.name, "payment|financial")
    return bool(says_so) and not mentions(column.name, r"fulfil\w*|ship\w*|deliver\w*")
