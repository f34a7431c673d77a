"""The months that one bill covers: from a word, a word and a count, a number, a plan's name or a period's length."""

import re
from enum import Enum, auto

from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.staging import call
from churnmart.init.subscriptions.export import Export
from churnmart.init.survey import Column, quoted

BILLING = r"interval|frequency|cycle|billing|billed|period|periodicity|duration|recurr\w+|cadence"
TERMS, PLANS = r"term|contract|commitment", r"plan|product|tier|package|edition|price_id|sku"
COUNTS = r"(interval|period|cycle|billing)_(count|length|number|value)|billing_period|frequency|interval$|every"
NOT_INTERVALS = (
    r"trial|tenure|remaining|completed|cycles|anchor|of_month|status|reason|discount|coupon|"
    r"amount|price$|fee|quantity|seats"
)
MAX_VALUES = 200
USUAL_COUNTS = "1, 2, 3, 4, 6, 7, 12, 14, 24, 28, 30, 31, 36, 60, 90, 180, 360, 365"
IN_MONTHS = {"months?": "", "days?": " * 12 / 365", "weeks?": " * 12 / 52", "years?": " * 12"}


class Told(Enum):
    """What gave the interval. Only one that is named for billing says by itself what the amount is for."""

    BY_BILLING = auto()
    BY_A_NAME = auto()
    BY_PERIODS = auto()


def read_interval(export: Export) -> Told | None:
    """Gives the rows billing_months, where the export tells them."""
    if _read_words(export, BILLING, least_share=0.5) or _read_number(export, f"{BILLING}|{PLANS}"):
        return Told.BY_BILLING
    if _read_words(export, TERMS) or _read_number(export, TERMS) or _read_plan(export):
        return Told.BY_A_NAME
    if _read_words(export, ".*") or _read_frequency(export):
        return Told.BY_BILLING
    if export.shape != "periods":
        return Told.BY_PERIODS if _read_current_period(export) else None
    term = call("period_months", "(ended_on - started_on)")
    usual = f"mode({term}) over (partition by {export.staging.amount or 'null'})"
    months = f"coalesce(\n    {term},\n    {usual},\n    greatest(ended_on - started_on, 1) * 12 / 365.25\n)"
    why = "A row is one paid period. One of an odd length is billed as others of its price are."
    export.staging.change("periods", why, billing_months=months)
    return Told.BY_PERIODS


def _worded(export: Export, names: str) -> list[Column]:
    reader = export.reader
    return [
        column
        for column in export.staging.unread(names, NOT_INTERVALS)
        if column.distinct <= MAX_VALUES
        and not reader.dates.holds_dates(column)
        and column.header not in reader.numbers.marks
    ]


def _counts(export: Export, names: str) -> list[Column]:
    is_usual = f"try_cast(cell as double) in ({USUAL_COUNTS})"
    found = export.staging.unread(names, f"{NOT_INTERVALS}|id")
    return [c for c in found if c.distinct <= 12 and c.count(is_usual) >= 0.95 * c.filled]


def _read_words(export: Export, names: str, least_share: float = 1) -> bool:
    staging, months = export.staging, macros().parse_interval("cell")
    for column in _worded(export, names):
        if column.count(f"{months} is not null") < least_share * column.filled:
            continue
        if odd := column.commonest("cell", 3, f"{months} is null"):
            raise export.survey.error(
                f"the billing interval {column.header!r} holds {quoted(odd)}. Write it as `month`, `1 year`, "
                "`P3M` or the like."
            )
        field, counts = Field("interval", column.header), _counts(export, COUNTS)
        if counts and not re.search(r"\d|quarter|annual", " ".join(column.words())):
            count = staging.read(export.reader.number(counts[0], counts[0].header))
            _set_months(export, f"{staging.read(field)} * coalesce({count}, 1)")
        else:
            staging.read(field, "billing_months")
        return True
    return False


def _read_number(export: Export, names: str) -> bool:
    """Its name gives the unit, or else its sizes do."""
    for column in _counts(export, names):
        sizes = {int(word) for word in column.words() if word.isdecimal()}
        units = [unit for unit in IN_MONTHS if mentions(column.name, unit)]
        if mentions(column.name, f"interval|period|cycle|{TERMS}"):
            units += ["months?"] if {12} <= sizes <= {1, 3, 6, 12, 24, 36} else []
            units += ["days?"] if sizes <= {7, 30, 90, 180, 365} else []
        if units:
            count = export.staging.read(export.reader.number(column, column.header))
            _set_months(export, f"nullif({count}, 0){IN_MONTHS[units[0]]}")
            return True
    return False


def _read_plan(export: Export) -> bool:
    for column in _worded(export, PLANS):
        if column.count(f"{macros().parse_interval('cell')} > 1"):
            export.staging.read(
                Field("interval", column.header, {"otherwise": 1}), "billing_months"
            )
            return True
    return False


def _read_frequency(export: Export) -> bool:
    """A flag for yearly billing, or the number of payments in a year."""
    if is_yearly := export.staging.flag(
        r"^(is_|billed_|paid_)?(annual|annually|yearly)(_plan|_billing|_flag)?$"
    ):
        _set_months(export, f"if({is_yearly}, 12, 1)")
        return True
    for column in _counts(export, r"(payments|bills|invoices|instal+ments)_(per|a)_year"):
        count = export.staging.read(export.reader.number(column, column.header))
        _set_months(export, f"12 / nullif({count}, 0)")
        return True
    return False


def _read_current_period(export: Export) -> bool:
    """Its length, unless it is a trial or was cut short."""
    if export.shape == "snapshots" or not (
        export.roles.peek("period_start") and export.roles.peek("period_end")
    ):
        return False
    start, end = export.date("period_start"), export.date("period_end")
    term = call("period_months", f"({end} - {start})")
    if export.share(f"{term} is not null", f"{end} > {start}") < 0.6:
        return False
    if trial_end := export.date("trial_end"):
        term = f"if({end} <= {trial_end} + 1, null, {term})"
    usual = f"mode({term}) over (partition by {export.staging.amount or 'null'})"
    why = "A bill covers as many months as the current period, or else as it does for others of that price."
    export.staging.change(
        "intervals", why, billing_months=f"coalesce(\n    {term},\n    {usual},\n    1\n)"
    )
    return True


def _set_months(export: Export, months: str) -> None:
    why = "The months that one bill covers."
    export.staging.change("intervals", why, billing_months=call("whole_months", f"({months})"))
