"""A past experiment in a customer table: its arms, and the columns that were recorded after the offer."""

import re

from churnmart.init.field import Field
from churnmart.init.naming import mentions, snake_case
from churnmart.init.options import Options
from churnmart.init.survey import NO, Column, Survey

MAX_ARMS = 20
CONTROLS = r"control([ _-]?group)?|ctrl|hold[ _-]?out|untreated"
ARM_NAMES = r"(is_|was_)?(treatment|treated)(_group|_flag)?"
AFTERWARDS = (
    r"after|post|conver(ted|sion)|respon(ded|se)|redeemed|accepted|clicked|opened|reached|contacted"
)
# A count of customers that chance would hardly leave all on one side of the label.
ONE_SIDED_ROWS = 30


def arm_field(survey: Survey, options: Options) -> tuple[Field, str] | None:
    """The arm, and the value of its control group. Unless it is given, only a column that plainly is one counts."""
    if not options.treatment:
        kept = [survey.named(name, "--keep") for name in options.keep]
        found = [
            c
            for c in survey.columns
            if 2 <= c.distinct <= MAX_ARMS and c not in kept and _controls(c)
        ]
        if not (column := survey.only([found], "the arm of an experiment", "--treatment")):
            return None
    else:
        column = survey.named(options.treatment, "--treatment")
    # "None" is an arm here, not a blank.
    field = Field("category", column.header, {"not_blank": ["none"]})
    arms = {
        arm: rows
        for arm, rows in column.commonest(field.cell_sql, MAX_ARMS + 2).items()
        if arm is not None
    }
    counts = ", ".join(f"{arm!r} ({rows:,})" for arm, rows in arms.items())
    if not 2 <= len(arms) <= MAX_ARMS:
        raise survey.error(
            f"--treatment needs 2 to {MAX_ARMS} arms, and {column.header!r} has: {counts}."
        )
    given = (options.control_value or "").strip().lower()
    controls = [
        arm
        for arm in arms
        if (_is_same(arm, given) if given else re.fullmatch(CONTROLS, arm) or arm in NO)
    ]
    if len(controls) != 1:
        raise survey.error(
            f"say with --control-value which arm of {column.header!r} got no offer: {counts}."
        )
    remark = f"the arm of an experiment, never trained on; {controls[0]!r} got no offer"
    return Field("category", column.header, field.arguments, remark=remark), controls[0]


def came_after(survey: Survey, field: Field, label: Field) -> str | None:
    """Why a column seems to be an outcome too, if so."""
    header = field.header or ""
    stems = [re.sub(r"_?\d+d?", "", snake_case(name)) for name in (header, label.header or "")]
    if mentions(header, AFTERWARDS) or stems[0] == stems[1]:
        return "its name speaks of an outcome, and only what was known before the offer may train"
    if field.macro != "number":
        return None
    ((churners, stayers, rate),) = survey.session.sql(f"""
        select
            count(*) filter (churned and number != 0), count(*) filter (not churned and number != 0),
            avg(churned::integer)
        from (select {field.value_sql} as number, {label.value_sql} as churned from ({survey.raw.sql_query()}) as raw)
    """).fetchall()
    if churners == 0 and stayers * (rate or 0) >= ONE_SIDED_ROWS:
        return "only those who stayed have one, so it is an outcome too"
    return None


def _controls(column: Column) -> bool:
    words = column.words()
    is_flag = re.fullmatch(ARM_NAMES, snake_case(column.name)) and len(words) == 2 and words & NO
    return bool(is_flag) or any(re.fullmatch(CONTROLS, word) for word in words)


def _is_same(arm: str, given: str) -> bool:
    """0.0 in a file is the 0 of a command line."""
    return arm.removesuffix(".0") == given.removesuffix(".0")
