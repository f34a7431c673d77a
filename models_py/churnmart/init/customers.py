"""Decisions about a customer table: a labelled one, or the attributes beside a log."""

import re

from churnmart.init.columns import OUTCOME, ColumnReader
from churnmart.init.customer_ids import holds_addresses, named_ids
from churnmart.init.experiment import arm_field, came_after
from churnmart.init.field import Field
from churnmart.init.labels import find_label, label_field, lapsed_field, sounds_like_churn
from churnmart.init.naming import mentions, snake_case
from churnmart.init.options import Options
from churnmart.init.plan import Plan
from churnmart.init.survey import NO, YES, Column, Survey, quoted

MAX_FOLDS = 100
SINCE_LAST_SEEN = r"last|latest|recent|recency|since|inactive|idle|\d+_?d(ays)?"
TENURE = r"(.*_)?tenure(_in)?(_(days|weeks|months|years))?|account_length|months_in_service"
VALUE_PERIODS = {
    "month": "monthly|month|mrr|mensual|mensal|mensuel|monatlich",
    "year": "annual|yearly|year|arr|anual|annuel",
}
SEVERAL_PERIODS = r"\d+\w*|two|three|four|five|six|nine|twelve|to_date"


def plan_customers(plan: Plan, survey: Survey, options: Options) -> None:
    reader = ColumnReader(survey, options)
    is_labelled = plan.settings["kind"] == "customers"
    special: dict[str | None, Field] = {}
    id_column = _id_column(survey, reader, options, may_lack_one=is_labelled)
    if id_column:
        # As the log or the subscriptions have them.
        any_case = {"any_case": True} if not is_labelled and holds_addresses(id_column) else {}
        special[id_column.header] = Field("id", id_column.header, any_case, "customer_id")
        _require_unique(survey, special[id_column.header])
    else:
        plan.settings["generated_ids"] = True
    if options.last_seen and options.horizon_days:
        seen = reader.date(survey.named(options.last_seen, "--last-seen"), "--last-seen")
        special[seen.header] = lapsed_field(
            survey, seen, options.horizon_days, options.as_of and options.as_of.date()
        )
    elif is_labelled:
        label = survey.named(options.label, "--label") if options.label else find_label(survey)
        if label is id_column:
            raise survey.error(f"{label.header!r} cannot be both the id and the label.")
        special[label.header] = label_field(survey, reader.checked(label), options.churned_value)
        read_as = special[label.header].arguments
        if any(map(sounds_like_churn, read_as["churned"])) and (
            odd := list(filter(sounds_like_churn, read_as["stayed"]))
        ):
            plan.notes.append(
                f"Check the label: {quoted(odd)} will count as NOT churned. If that is wrong, move them "
                f"from `stayed` to `churned` in stg_{plan.study}__customers.sql."
            )
    if is_labelled and not options.value:
        plan.notes.append(
            "No --value was given, so the call list goes by the chance of churn, not by money."
        )

    arm = arm_field(survey, options) if is_labelled else None
    if arm:
        _plan_experiment(plan, survey, special, *arm)

    kept = [survey.named(name, "--keep") for name in options.keep]
    fixed = [survey.named(name, "--fixed") for name in options.fixed]
    value = survey.named(options.value, "--value") if options.value else None
    if taken := [c.header for c in (*kept, value) if c and c.header in special]:
        raise survey.error(f"{taken[0]!r} is the id or the label, so not for --keep or --value.")
    fields = (
        list(special.values())
        if id_column
        else [Field("row_id", None, name="customer_id"), *special.values()]
    )
    for column in survey.columns:
        if column.header in special:
            continue
        if is_labelled and column not in (*kept, value) and (split := _own_split(column)):
            fields.append(split)
            continue
        if column is value:
            field = reader.number(column, "--value")
        elif column in kept:
            field = Field("text", column.header, remark="shown in the call list, never trained on")
        elif options.last_seen and mentions(column.name, SINCE_LAST_SEEN):
            field = Field.ignored(column.header, "changes with the silence that makes the label")
        elif not is_labelled and mentions(column.name, OUTCOME):
            field = Field.ignored(
                column.header, "says how things stand today, which no past cutoff knew"
            )
        else:
            field = reader.field(column)
        if arm and column not in (*kept, value) and field.macro != "ignore":
            outcome = next(own for own in special.values() if own.name == "churned")
            if why := came_after(survey, field, outcome):
                field = Field.ignored(column.header, why)
        field = field.called(plan.names.claim(column.header))
        fields.append(field)
        if field.macro != "ignore":
            plan.descriptions[field.name] = f"The column {column.header}."
        for setting, columns in (("keep", kept), ("fixed_attributes", fixed)):
            if column in columns and field.macro != "ignore":
                plan.settings.setdefault(setting, []).append(field.name)
        if column is value:
            plan.lines["features"] = [f"{field.name} as customer_value"]
            _plan_value_period(plan, column.header)
        if is_labelled and field.macro == "number" and re.fullmatch(TENURE, field.name):
            _plan_survival(plan, field.name)
    plan.fields["customers"] = fields
    if not is_labelled:
        plan.notes.append(
            "The customer table describes today, so its columns segment but do not train. "
            "List those that never change after signup under fixed_attributes."
        )


def _plan_experiment(
    plan: Plan, survey: Survey, special: dict[str | None, Field], arm: Field, control: str
) -> None:
    if arm.header in special:
        raise survey.error(f"{arm.header!r} is the id or the label, so not for --treatment.")
    special[arm.header] = arm = arm.called(plan.names.claim(arm.header or ""))
    plan.settings |= {"treatment": arm.name, "control_value": control}
    plan.descriptions[arm.name] = "The arm of the experiment."
    plan.notes.append(
        f"{arm.header!r} is read as a randomised experiment. Churn is learned from those without an offer. "
        "If a column above was recorded after the offer, list it under exclude."
    )


def value_period(name: str) -> str | None:
    """The period that a column of money plainly covers. `spend_12_month` is not a month's."""
    found = [period for period, words in VALUE_PERIODS.items() if mentions(name, words)]
    return found[0] if len(found) == 1 and not mentions(name, SEVERAL_PERIODS) else None


def _plan_value_period(plan: Plan, header: str) -> None:
    if period := value_period(header):
        plan.settings["value_per"] = period
        plan.notes.append(
            f"{header!r} is read as one {period}'s money, and a customer's value is a year of it. "
            "See value_per, value_days and margin."
        )
    else:
        plan.notes.append(
            f"{header!r} is taken as all that keeping a customer is worth. "
            "If it is one month's money, set value_per: month."
        )


def _plan_survival(plan: Plan, tenure: str) -> None:
    if plan.settings.setdefault("tenure_column", tenure) == tenure:
        plan.notes.append(
            f"For survival curves by {tenure}, say whom the table holds: set label_period_days and "
            "tenure_unit, or has_all_leavers if it lists everybody who ever left."
        )


def _own_split(column: Column) -> Field | None:
    """A column that is named and filled as a split is, which would be wrong to train on."""
    values = column.words()
    name, remark = snake_case(column.name), "your own split, never trained on"
    if name == "fold" and 2 <= len(values) <= MAX_FOLDS and all(map(str.isdecimal, values)):
        return Field("number", column.header, name=name, remark=remark)
    if name == "is_test" and len(values) == 2 and values & YES and values & NO:
        return Field("flag", column.header, name=name, remark=remark)
    return None


def _id_column(
    survey: Survey, reader: ColumnReader, options: Options, may_lack_one: bool
) -> Column | None:
    if given := options.customers_id or options.id:
        return survey.named(given, "--customers-id" if options.customers_id else "--id")
    # Nearly unique is enough: an id with a few duplicates is a fault to report, not to pass over.
    unique = [c for c in survey.columns if c.distinct >= 0.9 * c.rows]
    named_id, named_customer = named_ids(survey)
    ranks = [named_id, [c for c in named_customer if c.distinct >= 0.5 * c.rows]]
    ranks.append([c for c in unique if snake_case(c.name) == "id"])
    ranks.append([c for c in unique if mentions(c.name, "id|uuid|guid")])
    ranks.append([c for c in unique if not may_lack_one and holds_addresses(c)])
    ranks.append(
        [
            c
            for c in unique
            if c.distinct == c.rows
            and reader.field(c).macro == "ignore"
            and reader.field(c).details not in ("free text", "a row number")
            and not any(" " in cell for cell in c.sample)
        ]
    )
    found = survey.only(ranks, "the customer id", "--id")
    if found or may_lack_one:
        return found
    raise survey.ask("the customer id", "--customers-id", unique)


def _require_unique(survey: Survey, field: Field) -> None:
    repeated = survey.session.sql(f"""
        select {field.value_sql} as id, count(*) from ({survey.raw.sql_query()}) as raw
        group by 1 having count(*) > 1 and id is not null order by 1 limit 1
    """).fetchall()
    if repeated:
        raise survey.error(
            f"the id {repeated[0][0]!r} is on {repeated[0][1]} rows of {field.header!r}, and a customer "
            "table has one row each. Remove the duplicates, or pass another --id; for a log, use --events."
        )
