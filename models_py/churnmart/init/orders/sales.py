"""Which orders and payments went through."""

from churnmart.common.sql import literal
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.options import Options
from churnmart.init.orders.first_lines import FirstLines
from churnmart.init.orders.lines import Lines
from churnmart.init.real_rows import given_meanings
from churnmart.init.staging import Staging, text
from churnmart.init.survey import Column

MAX_WORDS = 30
CANCELLED = r"cancell?(ed|ation)?|void(ed)?|failed|storniert|cancelad[oa]|annulee?"
PAID_WORDS = "paid succeeded successful success captured completed bezahlt abgeschlossen pagado completado payé payée"
KINDS = (
    r"^((transaction|record|order|payment|event)_)?(type|kind)$|reporting_category|event(_name)?$"
)
# A shop's events carry the basket's value long before it is bought.
FUNNEL = r"view\w*|(add|remove)\w*|(begin|start)\w*|select\w*|checkout_(started|step\w*)|\w+_(added|viewed)|cart"


def kinds_of(staging: Staging) -> list[Column]:
    """The columns that may say what kind of row it is."""
    return [c for c in staging.survey.columns if mentions(c.name, KINDS) and 0 < c.distinct <= 100]


def leave_out_baskets(staging: Staging) -> None:
    for column in kinds_of(staging):
        steps = sorted(word for word in column.words() if mentions(word, FUNNEL))
        if steps and any(mentions(word, r"purchase\w*|order_completed") for word in column.words()):
            kind = staging.read(Field("category", column.header))
            sold = f"case when {kind} in ({', '.join(map(text, steps))}) then null else {staging.amount} end"
            return staging.price(
                "purchases", "A basket's value is no spend until it is bought.", sold
            )


def drop_failures(lines: Lines, staging: Staging, options: Options) -> list[str]:
    """Gives the statuses that it has read, which may also say that an order was refunded."""
    few = [c for c in staging.unread(but="refund|dispute|return|tax") if c.distinct <= MAX_WORDS]
    named = [column for column in few if mentions(column.name, "status|state|outcome|result")]
    columns = named + [c for c in few if c not in named and _says_paid(c)]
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
    statuses = [name for _, name, _ in signs]
    for column in staging.unread(CANCELLED, but="reason|by|code|message", or_empty=True):
        is_unused_date = not column.filled and mentions(column.name, "at|on|date")
        if is_unused_date or staging.reader.dates.holds_dates(column):
            signs.append((column, staging.read(staging.date_field(column)), " is not null"))
        elif column.is_flag:
            signs.append((column, staging.read(Field("flag", column.header)), ""))
    first_lines = FirstLines(lines)
    values = {name: first_lines.spread(column, name) for column, name, _ in signs}
    tests = [values[name] + test for _, name, test in signs]
    if went_through := staging.flag(r"^(is_)?(captured|paid|success\w*|succeeded)$"):
        tests.append(f"not {went_through}")
    if tests:
        why = "Failed, voided and cancelled rows are neither visits nor spend."
        if is_windowed := any(name != value for name, value in values.items()):
            why += " An order's first line speaks for all of it."
        staging.drop("sales", why, "\n    or ".join(tests), is_windowed)
    return [values[name] for name in statuses]


def _says_paid(column: Column) -> bool:
    """Whatever its name, a status says of most rows that they were paid, and of others that they were not."""
    if not (paid := column.words().intersection(PAID_WORDS.split())):
        return False
    meaning = Field("payment", column.header).cell_sql
    is_paid = f"lower(trim(cell)) in ({', '.join(map(literal, paid))})"
    return 2 * column.count(is_paid) > column.filled and column.count(f"{meaning} != 'sale'") > 0


def _is_of_payment(column: Column) -> bool:
    words = {word.removeprefix("wc-") for word in column.words()}
    says_so = words & {*PAID_WORDS.split(), "failed"} or mentions(column.name, "payment|financial")
    return bool(says_so) and not mentions(column.name, r"fulfil\w*|ship\w*|deliver\w*")
