"""Which columns hold dates, and in which format. Day or month first is never guessed."""

import re
from statistics import fmean

from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.numbers import is_too_many
from churnmart.init.survey import Column, Survey

DAY_FIRST = ["%d/%m/%Y", "%d.%m.%Y", "%d-%m-%Y"]
MONTH_FIRST = ["%m/%d/%Y", "%m.%d.%Y", "%m-%d-%Y"]
PLAIN = [
    "%Y.%m.%d",
    "%Y-%m",
    "%d %b %Y",
    "%d-%b-%Y",
    "%d %B %Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%b %d %Y",
]
# Dates written as numbers, by the range that the years 1970 to 2100 or so fall into.
NUMERIC = {
    "excel": (25_569, 73_000),
    "%Y%m%d": (19_000_101, 21_001_231),
    "epoch_seconds": (3e8, 4.1e9),
    "epoch_milliseconds": (3e11, 4.1e12),
}
DATE_WORDS = "date|datetime|timestamp|ts|at|on|since|created|signup|joined|epoch|dob"
LOOKS_LIKE_DATE = re.compile(r"\w{1,9}[-/. ]\w{1,9}[-/., ]+\d{1,4}(?!\d)|\d{4}-\d\d$")


def _reads(pattern: str | None) -> str:
    return f"({macros().parse_timestamp('cell', pattern)}) is not null"


def _is_day_first(pattern: str | None) -> bool | None:
    """None where the format leaves no doubt."""
    found = re.match(r"%-?([dm])\W%-?[dm]", pattern or "")
    return None if found is None else found[1] == "d"


class DateReader:
    def __init__(self, survey: Survey, given: str | None, zone: str | None) -> None:
        self.survey, self.given, self.zone = survey, given, zone
        self.fits = {column.header: self._formats(column, False) for column in survey.columns}

    def field(self, column: Column, is_required: bool = False) -> Field | None:
        """None where the column does not hold dates."""
        patterns = self.fits[column.header] or self._formats(column, is_required)
        if not patterns:
            return None
        pattern = patterns[0] if len(patterns) == 1 else self._settle(column, patterns)
        arguments: dict[str, object] = {"format": pattern} if pattern else {}
        arguments |= {"zone": self.zone} if self.zone else {}
        strays = column.commonest("lower(trim(cell))", 6, f"not {_reads(pattern)}")
        if len(strays) < 6 and (words := sorted(word for word in strays if word.isalpha())):
            # Such as `ongoing` for an end date.
            arguments["missing"] = words
            strays = {stray: rows for stray, rows in strays.items() if stray not in words}
        unreadable = (
            column.count(f"not {_reads(pattern)}") if len(strays) == 6 else sum(strays.values())
        )
        if is_too_many(unreadable, column):
            raise self.survey.error(
                f"{unreadable:,} values of the column {column.header!r} are not dates in the format "
                f"{pattern or 'ISO'}, such as {next(iter(strays))!r}. Mend them, or pass --date-format."
            )
        return Field("date", column.header, arguments)

    def _formats(self, column: Column, is_required: bool) -> list[str | None]:
        """The format that reads the most values, or both orders where they read as many."""
        if mentions(column.header, "version|ver|build|release") and not (
            is_required or mentions(column.header, DATE_WORDS)
        ):
            return []
        candidates: list[str | None] = [self.given] if self.given else []
        numbers = [float(cell) for cell in column.sample if re.fullmatch(r"\d+(\.\d+)?", cell)]
        if 2 * len(numbers) > len(column.sample):
            if not (is_required or mentions(column.header, DATE_WORDS)):
                return []
            # An amount can lie in the range of a spreadsheet's serials, and be `income_at_signup`.
            is_date = mentions(column.header, "date") and not mentions(column.header, "to_date")
            candidates += [
                name
                for name, (low, high) in NUMERIC.items()
                if fmean(low <= number <= high for number in numbers) >= 0.8
                and (name != "excel" or is_date or is_required)
            ]
        elif (
            2 * sum(bool(LOOKS_LIKE_DATE.match(cell)) for cell in column.sample)
            >= len(column.sample)
            > 0
        ):
            candidates = [None, *candidates, *PLAIN, *DAY_FIRST, *MONTH_FIRST]
        elif not (is_required and column.sample):
            return []
        counts = (
            column.in_sample([_reads(pattern) for pattern in candidates]) if candidates else [0]
        )
        if 2 * max(counts) < len(column.sample):
            return []
        best = candidates[counts.index(max(counts))]
        if _is_day_first(best) is None:
            return [best]
        if _is_day_first(self.given) is not None:
            # The user's word holds; `field` says so where the values contradict it.
            return [best if _is_day_first(best) == _is_day_first(self.given) else _swapped(best)]
        return self._orders(column, [best, _swapped(best)])

    def _orders(self, column: Column, both: list[str | None]) -> list[str | None]:
        first, second = (
            column.one("min(cell)", f"{_reads(one)} and not {_reads(other)}")
            for one, other in (both, both[::-1])
        )
        if first and second:
            raise self.survey.error(
                f"the column {column.header!r} has both day-first and month-first dates: "
                f"{first!r} and {second!r}. Mend them, or pass --date-format."
            )
        return both[:1] if first else both[1:] if second else both

    def _settle(self, column: Column, patterns: list[str | None]) -> str | None:
        shown = {_is_day_first(fit[0]) for fit in self.fits.values() if len(fit) == 1} - {None}
        if len(shown) == 1:
            return next(pattern for pattern in patterns if _is_day_first(pattern) in shown)
        choices = " or ".join(f"--date-format '{pattern}'" for pattern in patterns)
        raise self.survey.error(
            f"in the column {column.header!r}, {column.sample[0]!r} could have the day or the month "
            f"first, and no value settles it. Pass {choices}."
        )


def _swapped(pattern: str | None) -> str:
    return re.sub(
        r"%(-?)([dm])", lambda found: f"%{found[1]}{'m' if found[2] == 'd' else 'd'}", pattern or ""
    )
