"""What happens to a log's row later, as a ticket's closing or an invoice's payment, becomes a row of that day."""

from dataclasses import replace

from churnmart.init.field import Field
from churnmart.init.measures import CLOSINGS, LABELS, STAGES
from churnmart.init.naming import mentions, snake_case
from churnmart.init.plan import Plan
from churnmart.init.staging import Staging
from churnmart.init.survey import Column

# A row shows only its last update, so that one before a cutoff would tell that none came after.
OVERWRITTEN = r"updated|modified|last|due|expected|estimated|planned|promised"
# These are given some time after a closing, on a day that the file does not have.
LATER_STILL = r"refund\w*|churn\w*|reopen\w*"


def follow_up(plan: Plan, staging: Staging, time: Column, fields: list[Field]) -> list[Field]:
    """Takes the later dates, and what is known by them, out of the ignored fields."""
    ignored = {str(field.header): field for field in fields if field.macro == "ignore"}
    rows = [
        _rows(plan, staging, stage, ignored)
        for stage in staging.reader.dates.columns
        if stage is not time and stage.header in ignored and _comes_later(staging, stage)
    ]
    if rows:
        own = f"select *, false as is_follow_up from {staging.last}"
        why = "What happens to a row later is known from its own day on."
        staging.append("follow_ups", why, "\nunion all by name\n".join([own, *rows]))
    return [field for field in fields if field.macro != "ignore" or field.header in ignored]


def _time(staging: Staging, stage: Column) -> Field:
    return replace(staging.reader.date(stage, stage.header), macro="timestamp")


def _comes_later(staging: Staging, stage: Column) -> bool:
    """A date that comes with the event itself tells nothing."""
    if mentions(stage.name, OVERWRITTEN) or not mentions(stage.name, f"{CLOSINGS}|{STAGES}"):
        return False
    with staging.trying(_time(staging, stage)) as at:
        return staging.count(f"{at}::date > occurred_at::date") > 0.02 * stage.filled


def _rows(plan: Plan, staging: Staging, stage: Column, ignored: dict[str, Field]) -> str:
    """One for each row that has reached the stage. What they read is no longer `ignored`."""
    survey = staging.survey

    def read(field: Field) -> str:
        staging.names.taken.discard(ignored.pop(str(field.header)).name)
        return staging.read(field)

    at, words = read(_time(staging, stage)), snake_case(stage.name).split("_")
    word = next(word for word in words if mentions(word, f"{CLOSINGS}|{STAGES}"))
    plan.declare(survey.name, name := staging.names.claim(word), "follow_up")
    items = [
        "customer_id",
        f"greatest({at}, occurred_at) as occurred_at",
        "true as is_follow_up",
        f"greatest(0, epoch({at} - occurred_at) / 86400) as {name}",
    ]
    for column in [c for c in survey.columns if c.header in ignored]:
        is_known_then = mentions(stage.name, CLOSINGS) or survey.is_filled_with(column, stage)
        if is_known_then and (value := _value(staging, column)):
            measure = staging.names.claim(f"{word} {column.header}")
            plan.declare(survey.name, measure, "number")
            items.append(f"cast({read(value)} as double) as {measure}")
    listed, has_both = ",\n    ".join(items), f"{at} is not null and occurred_at is not null"
    return f"select\n    {listed}\nfrom {staging.last}\nwhere {has_both}"


def _value(staging: Staging, column: Column) -> Field | None:
    """A number or a yes-or-no, such as a rating or whether it was escalated."""
    if mentions(column.name, f"{LABELS}|{LATER_STILL}") or staging.reader.dates.holds_dates(column):
        return None
    if column.is_flag:
        return Field("flag", column.header) if column.distinct > 1 else None
    field = staging.reader.field(column)
    return field if field.macro == "number" else None
