"""What happens to a log's row later, as a ticket's closing or an invoice's payment, becomes a row of that day."""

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
    survey, reader, read = staging.survey, staging.reader, {f.header: f for f in staging.fields}
    ignored = [
        c
        for c in survey.columns
        if any(f.header == c.header and f.macro == "ignore" for f in fields)
    ]
    stages = [
        c
        for c in reader.dates.columns
        if c is not time
        and (c in ignored or c.header in read)
        and mentions(c.header, f"{CLOSINGS}|{STAGES}")
        and not mentions(c.header, OVERWRITTEN)
    ]
    rows, used = [], set()
    for stage in stages:
        field = Field("timestamp", stage.header, reader.date(stage, stage.header).arguments)
        with staging.trying(field) as at:
            # One that comes with the event itself tells nothing, nor does one whose rows are all left out.
            is_later = staging.count(f"{at}::date > occurred_at::date") > 0.02 * stage.filled
        if not is_later:
            continue
        at = staging.read(field)
        word = next(
            word
            for word in snake_case(stage.header).split("_")
            if mentions(word, f"{CLOSINGS}|{STAGES}")
        )
        name = staging.names.claim(word)
        plan.declare(survey.name, name, "follow_up")
        items = [
            f"greatest({at}, occurred_at) as occurred_at",
            "true as is_follow_up",
            f"greatest(0, epoch({at} - occurred_at) / 86400) as {name}",
        ]
        for column in ignored:
            is_known_then = mentions(stage.header, CLOSINGS) or survey.is_filled_with(column, stage)
            if column.header in used or not is_known_then or not (value := _value(staging, column)):
                continue
            measure = staging.names.claim(f"{word} {column.header}")
            plan.declare(survey.name, measure, "number")
            items.append(f"cast({staging.read(value)} as double) as {measure}")
            used.add(column.header)
        used.add(stage.header)
        listed = ",\n    ".join(["customer_id", *items])
        rows.append(
            f"select\n    {listed}\nfrom {staging.last}\nwhere {at} is not null and occurred_at is not null"
        )
    if rows:
        sql = "\nunion all by name\n".join(
            [f"select *, false as is_follow_up from {staging.last}", *rows]
        )
        staging.append(
            "follow_ups", "What happens to a row later is known from its own day on.", sql
        )
    return [field for field in fields if field.header not in used]


def _value(staging: Staging, column: Column) -> Field | None:
    """A number or a yes-or-no, such as a rating or whether it was escalated."""
    if mentions(column.header, f"{LABELS}|{LATER_STILL}") or staging.reader.dates.holds_dates(
        column
    ):
        return None
    if column.is_flag:
        return Field("flag", column.header) if column.distinct > 1 else None
    field = staging.reader.field(column)
    return field if field.macro == "number" else None
