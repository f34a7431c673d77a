"""Which of a log's other columns become measures: those known at the time, that say how much or of what kind."""

from churnmart.init import money
from churnmart.init.columns import OUTCOME
from churnmart.init.customer_ids import ID, holds_addresses, named_ids
from churnmart.init.field import Field
from churnmart.init.macros import macros
from churnmart.init.naming import mentions
from churnmart.init.orders.lines import Lines
from churnmart.init.plan import Plan
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

MAX_TYPES = 20
# A category with so few values is counted by value, whatever its name.
FEW_VALUES = 8
TYPE_NAMES = r"type|event|action|activity|kind"
# A case is worked on until it closes. An order only passes through these stages.
CLOSINGS = r"closed|resolved|solved|updated|modified"
STAGES = (
    r"completed|fulfilled|shipped|ship|delivered|delivery|refunded|returned|cancell?ed|voided|paid"
)
KNOWN_AT_ONCE = (
    r"product|item|sku|category|brand|channel|source|medium|campaign|store|platform|device|country|region|"
    r"type|kind|topic|priority|quantity|qty|price"
)
FILLED_LATER = r"reason|rating|review|satisfaction|csat|tracking|carrier|fulfil\w*|deliver\w*|dispute\w*|return\w*"
# Numbers that say which or when, and not how much.
LABELS = (
    rf"({ID}|code|sku|zip|ref|reference|version|year|month|week|weekday|day|hour|minute|timestamp|ts|epoch)$|"
    r"^(trans\w*_|event_|order_)?time$"
)
RECORDS = r"(transaction|order|invoice|receipt|card|payment|charge|intent)_(id|number|no)$"


def plan_measures(
    plan: Plan, staging: Staging, lines: Lines, time: Column, given_type: str | None
) -> list[Field]:
    """Declares the measures, and gives the fields that no step reads."""
    survey, reader = staging.survey, staging.reader
    later = [
        c
        for c in reader.dates.columns
        if c is not time and mentions(c.name, f"{CLOSINGS}|{STAGES}")
    ]
    type_column = survey.named(given_type, "--type") if given_type else None
    read = {field.header: field for field in staging.fields}
    used = [c for c in survey.columns if c.header in read and read[c.header].macro == "number"]
    fields = []
    for column in survey.columns:
        if (
            column.header in read
            and read[column.header].macro == "category"
            and mentions(column.name, TYPE_NAMES)
        ):
            # An event's kind may say which amounts are spend, and is a measure all the same.
            staging.helpers.remove((field := read[column.header]).name)
        elif column.header in read and column is not type_column:
            continue
        else:
            field = (
                Field("category", column.header)
                if column is type_column
                else _field(staging, lines, column, later, used)
            )
            fields.append(field := field.called(staging.names.claim(column.header)))
        is_type = mentions(column.name, TYPE_NAMES) and column.distinct <= 5 * MAX_TYPES
        is_counted = (
            column is type_column or (is_type and not type_column) or column.distinct <= FEW_VALUES
        )
        if field.macro == "category" and is_counted:
            values = column.commonest(macros().default__parse_category("cell"), MAX_TYPES)
            for value in sorted(filter(None, values)):
                name = staging.names.claim(f"{field.name} {value}")
                plan.declare(survey.name, name, {"column": field.name, "value": value})
        if field.macro in ("number", "category"):
            plan.declare(survey.name, field.name, field.macro)
            used.append(column)
    return fields


def _field(
    staging: Staging, lines: Lines, column: Column, later: list[Column], used: list[Column]
) -> Field:
    if reason := _not_of_the_moment(staging, column, later):
        return Field.ignored(column.header, reason)
    field = staging.reader.field(column)
    if field.macro == "ignore":
        return field
    is_number, same = field.macro == "number", staging.survey.say_the_same
    is_label = mentions(column.name, LABELS) or column.header.endswith("#")
    if mentions(column.name, RECORDS) or (is_number and is_label):
        reason = "an id or a time, which it makes no sense to add up"
    elif twin := next((other for other in used if same(column, other, is_number)), None):
        reason = f"says the same as {twin.header}"
    elif is_number and money.is_in_other_units(staging, column):
        reason = "money that is not in whole units of one currency"
    elif is_number and lines.repeat_field(field):
        reason = "repeated on each line of an order"
    return Field.ignored(column.header, reason) if reason else field


def _not_of_the_moment(staging: Staging, column: Column, later: list[Column]) -> str | None:
    name, survey = column.name, staging.survey
    if staging.reader.dates.holds_dates(column):
        return "a second date"
    if holds_addresses(column) or column in named_ids(survey)[0]:
        return "another name for the customer"
    if mentions(name, rf"{OUTCOME}|attempts?|retr(y|ies)|remaining|outstanding|amount_paid"):
        return "its name says that it is filled in after the event"
    for stage in later:
        if mentions(name, FILLED_LATER) or (
            not mentions(name, KNOWN_AT_ONCE)
            and (mentions(stage.name, CLOSINGS) or survey.is_filled_with(column, stage))
        ):
            return f"may have been filled in after the event, as {stage.header} was"
    return None
