"""From the user's files and flags to a plan."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from churnmart.common.sql import literal
from churnmart.errors import ChurnmartError
from churnmart.init.customers import plan_customers
from churnmart.init.dates import NUMERIC
from churnmart.init.events import plan_events
from churnmart.init.inputs import inputs_of, own_options
from churnmart.init.macros import default_setting, feature_names
from churnmart.init.naming import Names, snake_case
from churnmart.init.options import PER_SOURCE, UNITS_OF_LOGS, Options
from churnmart.init.plan import Plan
from churnmart.init.subscriptions import plan_subscriptions
from churnmart.init.survey import Survey

PLANNERS = {"subscriptions": plan_subscriptions, "events": plan_events, "customers": plan_customers}
SETTINGS = "horizon_days active_days gap_days min_events grace_days end_inclusive concurrent_plans"
# The options that would be passed over in silence, except in these kinds of study.
KINDS = {
    "label churned_value last_seen value treatment control_value": ["customers"],
    "active_days min_events": ["events"],
    "start end end_inclusive grace_days concurrent_plans trust": ["subscriptions"],
    "horizon_days gap_days cutoff as_of amount amount_per quantity cents rate status fixed": [
        "events",
        "subscriptions",
    ],
}
NEEDS = {
    "fixed": "customers",
    "time": "events",
    "type": "events",
    "events_id": "events",
    "last_seen": "horizon_days",
    "control_value": "treatment",
}
OF_ADDED_LOGS = "directory study add events sheet table id date_format decimal time_zone amount_per cents rate status"
# What only a log's money can have done to it.
OF_AMOUNTS = ("quantity", "amount_per", "cents", "rate")


def study_name(options: Options) -> str:
    name = re.sub(
        r"[^a-z0-9]+", "_", snake_case(options.study or options.directory.resolve().name)
    ).strip("_")
    if options.study and re.fullmatch(r"[a-z][a-z0-9_]*", options.study):
        name = options.study
    # The models of a study named `study` would have the names of churnmart's own.
    return name if name[:1].isalpha() and name != "study" else f"churn_{name}".rstrip("_")


def make_plan(options: Options, taken: tuple[str, ...] = ()) -> Plan:
    """With `add`, the plan has only the new logs, whose names are not in `taken`."""
    if not (inputs := inputs_of(options, taken)):
        raise ChurnmartError("Give a file with --customers, --events or --subscriptions.")
    kind = inputs[0].role
    _check_flags(options, kind)
    plan = Plan(study_name(options), {"kind": kind}, None if options.add else inputs[0].name)
    for one in inputs:
        plan.roles[one.name] = one.role
        if one.name == one.role:
            plan.settings[f"{one.name}_file"] = one.setting(options)
        else:
            plan.source_settings(one.name).update(role=one.role, file=one.setting(options))
    plan.settings |= {
        name: getattr(options, name)
        for name in SETTINGS.split()
        if getattr(options, name) is not None
    }
    if options.cutoff:
        plan.settings["cutoffs"] = sorted({cutoff.date() for cutoff in options.cutoff})
    if options.as_of:
        plan.settings["as_of"] = options.as_of.date()
    if options.last_seen:
        days = plan.settings.pop("horizon_days")
        plan.settings.pop("as_of", None)
        plan.settings["churn_definition"] = (
            f"A customer has churned if they were not seen in the table's last {days} days."
        )
    if kind == "subscriptions":
        plan.settings.setdefault("horizon_days", default_setting("horizon_days"))
    if kind != "customers":
        plan.names = Names(feature_names({}))

    with (
        TemporaryDirectory() as scratch,
        duckdb.connect(config={"temp_directory": scratch}) as session,
    ):
        session.execute("set enable_progress_bar = false")
        surveys = {
            one.name: Survey(
                session, one.source(options), one.name, Path(scratch), one.role == "events"
            )
            for one in inputs
        }
        for name, own in own_options(options, inputs, surveys).items():
            PLANNERS[plan.roles[name]](plan, survey := surveys[name], own)
            for issue, rows, example in survey.left_out:
                if example or not plan.settings.get("generated_ids"):
                    shown = f", such as {example[:60]!r}" if example else ""
                    plan.notes.append(
                        f"Rows of {Path(survey.source.path).name}: {issue} ({rows:,}{shown})."
                    )
    return plan


def _check_flags(options: Options, kind: str) -> None:
    flags = vars(options) | options.columns
    given = {name for name, value in flags.items() if value not in (None, ()) and name != "columns"}
    if options.add and (odd := sorted(given - {*OF_ADDED_LOGS.split(), *PER_SOURCE})):
        raise ChurnmartError(
            f"--add adds logs to a study, and {_flag(odd[0])} does not apply to those."
        )
    # A label by the last visit has a window and an end, as a log's has.
    is_dated = {"horizon_days", "as_of"} if options.last_seen else set()
    for names, kinds in KINDS.items():
        for name in sorted(given.intersection(names.split()) - is_dated):
            if kind not in kinds:
                raise ChurnmartError(
                    f"{_flag(name)} does not apply to a study whose label comes from --{kind}."
                )
    needs = (
        NEEDS | dict.fromkeys(OF_AMOUNTS, "amount") | {"keep": "customers"}
        if kind == "events"
        else NEEDS
    )
    if options.last_seen and (options.label or options.churned_value):
        raise ChurnmartError("--last-seen makes the label, so give no --label or --churned-value.")
    for name, needed in needs.items():
        if name in given and needed not in given:
            raise ChurnmartError(f"{_flag(name)} needs {_flag(needed)}.")
    for unit in options.amount_per:
        if not flags[needed := "events" if unit in UNITS_OF_LOGS else "subscriptions"]:
            raise ChurnmartError(f"--amount-per {unit} needs {_flag(needed)}.")
    zones = "from pg_timezone_names() where name = ?"
    if options.time_zone and not duckdb.connect().execute(zones, [options.time_zone]).fetchall():
        raise ChurnmartError(
            f"--time-zone {options.time_zone!r} is not a zone such as Europe/Paris."
        )
    if options.date_format is not None and not _is_date_format(options.date_format):
        raise ChurnmartError(
            f"--date-format {options.date_format!r} is not a pattern with a year and a month, such as "
            f"%d/%m/%Y or '%b %d %Y %H:%M', or one of {', '.join(NUMERIC)}."
        )


def _is_date_format(pattern: str) -> bool:
    """Whether a date that is written in it reads back."""
    written = f"strftime(timestamp '2024-11-23', {literal(pattern)})"
    try:
        query = f"select strftime(try_strptime({written}, {literal(pattern)}), '%Y-%m')"
        ((month,),) = duckdb.connect().execute(query).fetchall()
    except duckdb.Error:
        return False
    return month == "2024-11" or pattern in NUMERIC


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
