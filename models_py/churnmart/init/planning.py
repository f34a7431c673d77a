"""From the user's files and flags to a plan."""

import os
import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from churnmart.common.sql import literal
from churnmart.errors import ChurnmartError
from churnmart.init.customers import plan_customers
from churnmart.init.dates import NUMERIC
from churnmart.init.events import plan_events
from churnmart.init.macros import default_setting, feature_names
from churnmart.init.naming import Names, snake_case
from churnmart.init.options import Options
from churnmart.init.plan import Plan
from churnmart.init.subscriptions import plan_subscriptions
from churnmart.init.survey import Survey
from churnmart.sources import Source

# The first input that is given supplies the label.
PLANNERS = {"subscriptions": plan_subscriptions, "events": plan_events, "customers": plan_customers}
SETTINGS = "horizon_days active_days gap_days min_events grace_days end_inclusive concurrent_plans"
# The options that would be passed over in silence, except in these kinds of study.
KINDS = {
    "label churned_value last_seen value": ["customers"],
    "active_days min_events": ["events"],
    "start end end_inclusive grace_days concurrent_plans amount_per trust": ["subscriptions"],
    "horizon_days gap_days cutoff as_of amount quantity cents rate status fixed": [
        "events",
        "subscriptions",
    ],
}
NEEDS = {
    "fixed": "customers",
    "time": "events",
    "type": "events",
    "last_seen": "horizon_days",
}
# What only a log's money can have done to it.
OF_AMOUNTS = ("quantity", "cents", "rate")


def study_name(options: Options) -> str:
    name = re.sub(
        r"[^a-z0-9]+", "_", snake_case(options.study or options.directory.resolve().name)
    ).strip("_")
    if options.study and re.fullmatch(r"[a-z][a-z0-9_]*", options.study):
        name = options.study
    # The models of a study named `study` would have the names of churnmart's own.
    return name if name[:1].isalpha() and name != "study" else f"churn_{name}".rstrip("_")


def make_plan(options: Options) -> Plan:
    paths = {name: path for name in PLANNERS if (path := getattr(options, name))}
    if not paths:
        raise ChurnmartError("Give a file with --customers, --events or --subscriptions.")
    kind = next(iter(paths))
    _check_flags(options, kind)
    plan = Plan(study_name(options), {"kind": kind})
    for name, path in paths.items():
        plan.settings[f"{name}_file"] = _file_setting(path, options)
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
            name: Survey(
                session,
                Source(path.expanduser(), options.sheet, options.table),
                name,
                Path(scratch),
            )
            for name, path in paths.items()
        }
        # A kept column is the customer table's if it has one of that name, and else the subscriptions'.
        in_table = tuple(
            name
            for name in options.keep
            if kind != "subscriptions"
            or ("customers" in surveys and surveys["customers"].find(name))
        )
        for name, survey in surveys.items():
            keep = (
                in_table
                if name == "customers"
                else tuple(k for k in options.keep if k not in in_table)
            )
            PLANNERS[name](plan, survey, replace(options, keep=keep))
            for issue, rows, example in survey.left_out:
                if example or not plan.settings.get("generated_ids"):
                    shown = f", such as {example[:60]!r}" if example else ""
                    plan.notes.append(f"Rows of {paths[name].name}: {issue} ({rows:,}{shown}).")
    return plan


def _check_flags(options: Options, kind: str) -> None:
    given = {name for name, value in vars(options).items() if value not in (None, ())}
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


def _file_setting(path: Path, options: Options) -> str | dict[str, Any]:
    """A file in the project, or given by a relative path, is found from the project's folder."""
    project, file = options.directory.resolve(), path.expanduser()
    whole = file.parent.resolve() / file.name
    is_relative = whole.is_relative_to(project) or not file.is_absolute()
    text = Path(os.path.relpath(whole, project) if is_relative else file).as_posix()
    parts = {name: value for name in ("sheet", "table") if (value := getattr(options, name))}
    return {"path": text, **parts} if parts else text
