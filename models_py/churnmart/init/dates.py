"""Which columns hold dates, and in which formats. Day or month first is never guessed."""

import re
from statistics import fmean

from churnmart.common.sql import literal
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.numbers import is_too_many
from churnmart.init.survey import SAMPLE_VALUES, Column, Survey

DAY_FIRST = ["%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"]
MONTH_FIRST = ["%m/%d/%Y", "%m.%d.%Y", "%m-%d-%Y"]
YEAR_FIRST = ["%Y.%m.%d"]
MONTHS = ["%Y-%m", "%Y/%m", "%m/%Y", "%b %Y", "%B %Y", "%b-%Y"]
# What a database writes for no date.
NO_DATE = r"[^\W\d_]+|0|0000-00-00( 00:00:00)?"
# Dates written as numbers, by the range that the years 1970 to 2100 or so fall into.
NUMERIC = {
    "excel": (25_569, 73_000),
    "%Y%m": (199_001, 204_012),
    "%Y%m%d": (19_000_101, 21_001_231),
    "epoch_seconds": (3e8, 4.1e9),
    "epoch_milliseconds": (3e11, 4.1e12),
    "epoch_microseconds": (3e14, 4.1e15),
    "epoch_nanoseconds": (3e17, 4.1e18),
}
# A spreadsheet's serials from 1910 to 2030, and from 1990 to 2040.
BIRTH_SERIALS, RECENT_SERIALS = (3654, 47_484), (32_874, 51_136)
BIRTH_WORDS = r"dob|birth\w*|born|geburt\w*"
DATE_WORDS = rf"\w*date|datetime|timestamp|ts|epoch|\w*datum|fecha|{BIRTH_WORDS}"
EVENT_WORDS = (
    r"at|on|since|until|from|when|dt|day|month|period|time|data|first|last|created|updated|modified|sign(ed)?_?up|"
    r"join\w*|regist\w+|enrol\w+|onboard\w+|activat\w+|acquired|subscribed|start\w*|beg[aiu]n\w*|end(ed|s)?|"
    r"open\w*|clos\w+|cancel\w*|churned|renew\w+|expir\w+|due|hired?|install\w*|seen|login|anniversary"
)
# `income_at_signup` and `spend_to_date` speak of a time, and are not one.
MEASURE_WORDS = (
    r"income|salary|pay|amount|revenue|sales|spend|spent|price|cost|fee|value|balance|mrr|arr|limit|budget|"
    r"total|sum|count|number|score|points|miles|mileage|seconds|minutes|hours|days|mb|bytes|usage|views|"
    r"id|zip|code|usd|eur|gbp|to_date"
)
LOOKS_LIKE_DATE = re.compile(
    r"\w{1,9}[-/. ]+\w{1,9}[-/., ]+\d{1,4}(?!\d)|\d{4}[-/]\d\d$|\w{1,9}[-/ ]\d{4}$|[A-Za-z]{3}-\d\d$"
)
MAX_STRAYS = 6
COMPARED_ROWS = 100_000


def _reads(patterns: list[str]) -> str:
    return f"({macros().parse_timestamp('cell', patterns)}) is not null"


def _is_day_first(pattern: str | None) -> bool | None:
    """None where the format leaves no doubt."""
    found = re.match(r"%-?([dm])\W%-?[dm]", pattern or "")
    return None if found is None else found[1] == "d"


def _swapped(pattern: str) -> str:
    return re.sub(
        r"%(-?)([dm])", lambda found: f"%{found[1]}{'m' if found[2] == 'd' else 'd'}", pattern
    )


def _in_order(patterns: list[str], day_first: bool) -> list[str]:
    ordered = (p if _is_day_first(p) in (None, day_first) else _swapped(p) for p in patterns)
    return list(dict.fromkeys(ordered))


class DateReader:
    def __init__(self, survey: Survey, given: str | None, zone: str | None) -> None:
        self.survey, self.given, self.zone = survey, given, zone
        self.found = {column.header: self._formats(column, False) for column in survey.columns}

    def holds_dates(self, column: Column) -> bool:
        return self.found[column.header] is not None

    @property
    def columns(self) -> list[Column]:
        return list(filter(self.holds_dates, self.survey.columns))

    def agree(self, one: Column, other: Column, days: int) -> bool:
        """Whether two columns are at most so many days apart in nearly all rows that have both."""
        first, second = (
            (self.field(column, True) or Field("date", column.header)).value_sql
            for column in (one, other)
        )
        rows = f"from ({self.survey.raw.sql_query()} limit {COMPARED_ROWS}) as raw"
        ((share,),) = self.survey.session.sql(
            f"select avg((abs({first} - {second}) <= {days})::integer) {rows}"
        ).fetchall()
        return bool((share or 0) >= 0.99)

    def field(self, column: Column, is_required: bool = False) -> Field | None:
        """None where the column does not hold dates."""
        patterns = self.found[column.header]
        if patterns is None and (patterns := self._formats(column, is_required)) is None:
            return None
        if any(_is_day_first(pattern) is not None for pattern in patterns):
            patterns = _in_order(patterns, self._settle(column, patterns))
        arguments: dict[str, object] = {}
        if patterns:
            arguments["format"] = patterns if len(patterns) > 1 else patterns[0]
        arguments |= {"zone": self.zone} if self.zone else {}
        unread = f"not {_reads(patterns)}"
        strays = column.commonest("trim(cell)", MAX_STRAYS, unread)
        if len(strays) < MAX_STRAYS and (
            words := {w.lower() for w in strays if re.fullmatch(NO_DATE, w)}
        ):
            # Such as `ongoing` for an end date.
            arguments["missing"] = sorted(words)
            strays = {stray: rows for stray, rows in strays.items() if stray.lower() not in words}
        unreadable = column.count(unread) if len(strays) == MAX_STRAYS else sum(strays.values())
        if is_too_many(unreadable, column):
            raise self.survey.error(
                f"{unreadable:,} values of the column {column.header!r} are not dates in the format "
                f"{' or '.join(patterns) or 'ISO'}, such as {next(iter(strays))!r}. "
                "Mend them, or pass --date-format."
            )
        return Field("date", column.header, arguments)

    def _formats(self, column: Column, is_required: bool) -> list[str] | None:
        """Those that it takes beside ISO and months by name, with day and month in either order.
        None where most values are no dates."""
        if not column.sample or (
            mentions(column.name, "version|ver|build|release")
            and not (is_required or mentions(column.name, f"{DATE_WORDS}|at|on"))
        ):
            return None
        written = fmean(bool(LOOKS_LIKE_DATE.match(cell)) for cell in column.sample)
        # Beside dates that are written out, a number is a date as well.
        ranges = _numeric_ranges(column.name, is_required or written >= 0.1)
        numeric = [
            name
            for name, (low, high) in ranges.items()
            if any(_is_between(cell, low, high) for cell in column.sample)
        ]
        if not (written or numeric or is_required):
            return None
        given = [self.given] if self.given else []
        tests = {p: _reads([p]) for p in [*given, *YEAR_FIRST, *MONTHS, *DAY_FIRST, *MONTH_FIRST]}
        for name in numeric:
            low, high = ranges[name]
            tests[name] = f"try_cast(cell as double) between {low} and {high}"
        # Planning all these tests takes far longer than running them, and most dates are plain.
        if column.in_sample([_reads([])]) != [len(column.sample)]:
            is_date = " or ".join(tests.values())
            readable, numbers = column.in_sample(
                [is_date, f"try_cast(cell as double) is not null and not ({is_date})"]
            )
            if 2 * readable < len(column.sample) or 5 * numbers > len(column.sample):
                return None
        return self._cover(column, tests)

    def _cover(self, column: Column, tests: dict[str, str]) -> list[str]:
        """Again and again, the format that reads most of what the others have left."""
        chosen, left = [], f"not {_reads([])}"
        while sample := column.one(f"min_by(cell, hash(cell), {SAMPLE_VALUES})", left):
            counts = column.in_sample(list(tests.values()), sample)
            if not max(counts):
                break
            chosen.append(list(tests)[counts.index(max(counts))])
            left += f" and ({tests[chosen[-1]]}) is not true"
        # As milliseconds, any number is a date, so the narrower formats are tried first.
        return [name for name in tests if name in chosen]

    def _settle(self, column: Column, patterns: list[str]) -> bool:
        """Whether the day is first: by the user's word, the column's values, or the other columns'."""
        if (given := _is_day_first(self.given)) is not None:
            # `field` says so where the values contradict it.
            return given
        shown = self._orders(column, patterns)
        if len(shown) == 2:
            raise self.survey.error(
                f"the column {column.header!r} has both day-first and month-first dates: "
                f"{shown[True]!r} and {shown[False]!r}. Mend them, or pass --date-format."
            )
        orders = set(shown) or {
            order
            for other in self.survey.columns
            for order in self._orders(other, self.found[other.header] or [])
        }
        if len(orders) == 1:
            return orders.pop()
        pattern = next(p for p in _in_order(patterns, True) if _is_day_first(p))
        value = column.one("min(cell)", f"{_reads([pattern])} and not {_reads([])}")
        raise self.survey.error(
            f"in the column {column.header!r}, {value!r} could have the day or the month first, and no "
            f"value settles it. Pass --date-format {literal(pattern)} or --date-format {literal(_swapped(pattern))}."
        )

    def _orders(self, column: Column, patterns: list[str]) -> dict[bool, str]:
        """A value that can only be day first (under True), and one that can only be month first."""
        if all(_is_day_first(pattern) is None for pattern in patterns):
            return {}
        reads = {order: _reads(_in_order(patterns, order)) for order in (True, False)}
        found = {
            order: column.one("min(cell)", f"{reads[order]} and not {reads[not order]}")
            for order in reads
        }
        return {order: value for order, value in found.items() if value}


def _numeric_ranges(header: str, is_date: bool) -> dict[str, tuple[float, float]]:
    """The numbers that are dates under this name. An amount can lie among a spreadsheet's serials."""
    is_measure = mentions(header, MEASURE_WORDS)
    if mentions(header, BIRTH_WORDS) and not is_measure:
        return NUMERIC | {"excel": BIRTH_SERIALS}
    if is_date or (mentions(header, DATE_WORDS) and not mentions(header, "to_date|at")):
        return dict(NUMERIC)
    if mentions(header, f"{DATE_WORDS}|{EVENT_WORDS}") and not is_measure:
        return NUMERIC | {"excel": RECENT_SERIALS}
    return {}


def _is_between(cell: str, low: float, high: float) -> bool:
    return re.fullmatch(r"\d+(\.\d+)?", cell) is not None and low <= float(cell) <= high
