"""What a log and a subscription list have in common: a customer on every row, and dates."""

from churnmart.init.columns import ColumnReader, customer_ids
from churnmart.init.field import Field
from churnmart.init.naming import mentions
from churnmart.init.survey import Column, Survey


def id_field(survey: Survey, given: str | None, flag: str) -> Field:
    """A bare `id` is the row's own, so it is never taken for the customer's."""
    column = (
        survey.named(given, flag)
        if given
        else survey.only(customer_ids(survey), "the customer id", flag)
    )
    if column is None:
        raise survey.ask(
            "the customer id", flag, [c for c in survey.columns if mentions(c.header, "id")]
        )
    return Field("id", column.header, name="customer_id")


def date_columns(reader: ColumnReader) -> list[Column]:
    return [column for column in reader.survey.columns if reader.dates.holds_dates(column)]


def values_sql(survey: Survey, fields: list[Field]) -> str:
    """The fields as the build will read them."""
    items = ", ".join(f"{field.value_sql} as {field.name}" for field in fields)
    return f"(select {items} from ({survey.raw.sql_query()}) as raw)"
