"""Which columns hold numbers, and with which decimal mark."""

import re

from churnmart.init.field import Field
from churnmart.init.macros import default_setting, macros
from churnmart.init.survey import Column, Survey, quoted

MAX_MISSING_WORDS = 5
HAS_MARK = "(contains(cell, '.') or contains(cell, ','))"


def is_too_many(unreadable: int, column: Column) -> bool:
    """Whether the first build would stop at so many unreadable values."""
    return bool(unreadable > max(1, default_setting("max_unreadable_share") * column.filled))


def _reads(decimal: str) -> str:
    return f"({macros().parse_number('cell', decimal)}) is not null"


class NumberReader:
    def __init__(self, survey: Survey, decimal: str | None) -> None:
        self.survey, self.given = survey, decimal
        self.marks: dict[str, str | None] = {}
        """For each column that looks numeric, the decimal mark that its values reveal."""
        for column in survey.columns:
            if any(re.search(r"\d", cell) for cell in column.sample):
                self._examine(column)

    def field(self, column: Column) -> Field | None:
        """None where too many of the column's values are not numbers."""
        if column.header not in self.marks:
            return None
        decimal = self.marks[column.header] or self._convention(column)
        arguments: dict[str, object] = {} if decimal == "." else {"decimal": decimal}
        strays = column.commonest(
            "lower(trim(cell))", MAX_MISSING_WORDS + 1, f"not {_reads(decimal)}"
        )
        if strays and is_too_many(column.count(f"not {_reads(decimal)}"), column):
            # A word among many numbers, such as `unknown`, is a way to say missing. `5+` is not.
            has_digits = any(re.search(r"\d", word) for word in strays if word[0] != "#")
            if (
                has_digits
                or len(strays) > MAX_MISSING_WORDS
                or column.distinct < 3 * len(strays) + 3
            ):
                return None
            arguments["missing"] = sorted(strays)
        self._check_currencies(column)
        self._check_percentages(column, decimal)
        return Field("number", column.header, arguments)

    def _examine(self, column: Column) -> None:
        point, comma = column.in_sample([_reads("."), _reads(",")])
        if 2 * max(point, comma) < len(column.sample):
            return
        if point == comma and column.distinct > len(column.sample):
            point, comma = (column.count(f"{HAS_MARK} and {_reads(mark)}") for mark in ".,")
        self.marks[column.header] = None if point == comma else "." if point > comma else ","

    def _convention(self, column: Column) -> str:
        """The mark for a column that fits both, such as 1.234: the one that the others use."""
        shown = set(self.marks.values()) - {None}
        if self.given or len(shown) == 1:
            return self.given or str(shown.pop())
        example = column.one("min(cell)", f"{HAS_MARK} and {_reads('.')}")
        if example is None or self.survey.source.favours_decimal_point():
            return "."
        raise self.survey.error(
            f"in the column {column.header!r}, {example!r} could have a decimal mark or a "
            "thousands separator. Say which is the decimal mark: --decimal . or --decimal ,"
        )

    def _check_currencies(self, column: Column) -> None:
        signs = column.commonest(
            r"regexp_extract(cell, '\p{Sc}')", 3, "try_cast(cell as double) is null"
        )
        if len(found := sorted(filter(None, signs))) > 1:
            raise self.survey.error(
                f"the column {column.header!r} mixes the currencies {quoted(found)}. Convert them to one."
            )

    def _check_percentages(self, column: Column, decimal: str) -> None:
        """A spreadsheet shows the number 0.1 and the text 10% alike."""
        if percent := column.one("min(cell)", "contains(cell, '%')"):
            size = f"abs({macros().parse_number('cell', decimal)})"
            largest = column.one(f"max({size})", "not contains(cell, '%')")
            if largest and largest <= 1 and column.count(f"{size} > 1"):
                raise self.survey.error(
                    f"the column {column.header!r} mixes percentages such as {percent!r} with "
                    f"fractions such as {largest:g}. Write them all in one way."
                )
