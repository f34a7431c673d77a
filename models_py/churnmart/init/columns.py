"""What a column is: the id, a number, a date, a category, or nothing that a model should see."""

import re
from statistics import fmean

from churnmart.common.sql import identifier
from churnmart.init.customer_ids import ID
from churnmart.init.dates import DateReader
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.numbers import NumberReader, is_too_many
from churnmart.init.options import Options
from churnmart.init.survey import Column, Survey, quoted

PERSONAL = (
    "name|surname|firstname|lastname|nome|nombre|email|e_mail|mail|phone|mobile|address|street"
)
CODES = "zip|zipcode|postcode|postal|plz|(.*_)?code$|(.*_)?id$"
PLACES = "region|geo|geography|continent|territory|theater|theatre|market|zone|country|area"
REGIONS = {"emea", "apac", "apj", "latam", "lac", "anz", "mena", "mea", "dach", "eu"}
NORTH_AMERICA = {"north america", "amer", "americas", "nam", "noram", "us", "usa"}
# Words for how it ended. A file holds today's answer, which no past cutoff knew.
OUTCOME = (
    r"churn\w*|cancel\w*|exited|attrit\w*|terminat\w*|closed|resol\w+|refund\w*|returned|"
    r"status|outcome|is_active|deleted"
)


class ColumnReader:
    def __init__(self, survey: Survey, options: Options) -> None:
        self.survey = survey
        self.dates = DateReader(survey, options.date_format, options.time_zone)
        self.numbers = NumberReader(survey, options.decimal)

    def field(self, column: Column) -> Field:
        if not column.filled:
            return Field.ignored(column.header, "empty")
        if column.filled == column.rows and len({cell.lower() for cell in column.sample}) == 1:
            return Field.ignored(column.header, "the same in every row")
        # A ratio to nothing is rightly missing.
        self.checked(column, harmless="#DIV/0!")
        if date := self.dates.field(column):
            return date
        if reason := _identifying(column):
            return Field.ignored(column.header, reason)
        if not _is_code(column) and (number := self.numbers.field(column)):
            return number
        if reason := _unrepeated(column):
            if column.header in self.numbers.marks and not _is_code(column):
                reason = "mostly numbers, but too many values are not: mend them to use it"
            return Field.ignored(column.header, reason)
        return Field(
            "category", column.header, {"not_blank": ["na"]} if self._is_place(column) else {}
        )

    def _is_place(self, column: Column) -> bool:
        """Whether NA would be North America here, or among countries' codes Namibia."""
        values = {cell.lower() for cell in column.sample}
        is_named_so = mentions(column.name, PLACES)
        if values & (REGIONS | {"europe", "asia", "row"} if is_named_so else REGIONS):
            return not values & NORTH_AMERICA
        if not (is_named_so and all(len(value) <= 3 and value.isalpha() for value in values)):
            return False
        # A file that has NA among its numbers has it for every blank.
        in_numbers = [f"{identifier(header)}::varchar = 'NA'" for header in self.numbers.marks]
        return not self.survey.raw.filter(" or ".join(["false", *in_numbers])).limit(1).fetchall()

    def holds_numbers(self, column: Column) -> bool:
        return column.header in self.numbers.marks and not self.dates.holds_dates(column)

    def checked(self, column: Column, harmless: str = "") -> Column:
        """Stops at a spreadsheet's errors, which would otherwise pass for blanks."""
        is_error = f"{macros().is_error('cell')} and cell != '{harmless}'"
        if any(cell.startswith("#") for cell in column.sample) or column.distinct > len(
            column.sample
        ):
            errors = column.commonest("cell", 9, is_error)
            if is_too_many(sum(errors.values()), column):
                raise self.survey.error(
                    f"the column {column.header!r} has {sum(errors.values()):,} cells with a spreadsheet's "
                    f"error: {quoted(errors)}. Mend the formulas, and save the file again."
                )
        return column

    def number(self, column: Column, flag: str) -> Field:
        if field := self.numbers.field(self.checked(column)):
            return field
        raise self.survey.error(
            f"{flag} needs numbers, but {column.header!r} has values such as {column.sample[:3]}."
        )

    def date(self, column: Column, flag: str) -> Field:
        if field := self.dates.field(self.checked(column), is_required=True):
            return field
        raise self.survey.error(
            f"{flag} needs dates, but {column.header!r} has values such as {column.sample[:3]}. "
            "Give their strptime pattern with --date-format."
        )


def _identifying(column: Column) -> str | None:
    if mentions(column.name, PERSONAL) and column.distinct > max(12, 0.1 * column.filled):
        is_measure = all(re.fullmatch(r"-?\d{1,6}|-?[\d,]*[.,]\d+", cell) for cell in column.sample)
        return None if is_measure else "a name or contact detail"
    if mentions(column.name, "id|uuid|guid") and column.distinct > max(12, 0.5 * column.filled):
        return "an identifier"
    if column.distinct == column.rows > 12 and all(cell.isdecimal() for cell in column.sample):
        span = column.one("max(try_cast(cell as hugeint)) - min(try_cast(cell as hugeint))")
        if span == column.rows - 1:
            return "a row number"
        lengths = {len(cell) for cell in column.sample}
        if mentions(column.name, ID) or (len(lengths) == 1 and lengths.pop() >= 8):
            return "an identifier"
    return None


def _is_code(column: Column) -> bool:
    """Digits that stand for something and measure nothing."""
    if any("." in cell or "," in cell for cell in column.sample):
        return False
    is_serial = mentions(column.name, "(no|nr|number)$") and column.distinct > 100
    is_padded = any(re.fullmatch(r"0\d\d+", cell) for cell in column.sample)
    return mentions(column.name, CODES) or is_serial or is_padded


def _unrepeated(column: Column) -> str | None:
    is_prose = fmean(len(cell.split()) for cell in column.sample) >= 4
    if is_prose and column.distinct > min(100, max(12, 0.5 * column.filled)):
        return "free text"
    if column.distinct > max(12, 0.5 * column.filled) and column.distinct > min(
        200, 0.9 * column.filled
    ):
        return "different in most rows, like an identifier or a name"
    return None
