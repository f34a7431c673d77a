"""A study's sources: their names, where they are, and which of the flags each one takes."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from churnmart.errors import ChurnmartError
from churnmart.init.naming import snake_case
from churnmart.init.options import UNITS_OF_LOGS, Options
from churnmart.init.survey import Survey
from churnmart.sources import Source
from churnmart.sources.databases import SQLITE

# The first source gives the label.
ROLES = ("subscriptions", "events", "customers")
# These would give a log the models of another source.
TAKEN = (*ROLES, "raw", "study")


@dataclass(frozen=True)
class Input:
    name: str
    role: str
    given: str

    def source(self, options: Options) -> Source:
        return Source.of(self.given, Path(), options.sheet, options.table)

    def setting(self, options: Options) -> str | dict[str, Any]:
        if self.given.startswith(SQLITE):
            file, _, table = self.given.removeprefix(SQLITE).rpartition("#")
            return f"{SQLITE}{_from_project(Path(file), options)}#{table}"
        text = self.given if "://" in self.given else _from_project(Path(self.given), options)
        parts = {name: value for name in ("sheet", "table") if (value := getattr(options, name))}
        return {"path": text, **parts} if parts else text


def inputs_of(options: Options, taken: tuple[str, ...] = ()) -> list[Input]:
    """A study's only log is named `events`. Any other is named after its file or table, and not as in `taken`."""
    if len(set(options.events)) < len(options.events):
        raise ChurnmartError("The same log was given twice as --events.")
    logs: list[Input] = []
    for given in options.events:
        words = snake_case(Source.of(given, Path(), table=options.table).name)
        name = re.sub(r"^[^a-z]+|[^a-z0-9_]", "", words).rstrip("_") or "log"
        while name in (*TAKEN, *taken, *(log.name for log in logs)):
            name += "_log"
        logs.append(
            Input(name if len(options.events) > 1 or options.add else "events", "events", given)
        )
    subscriptions, customers = (
        [Input(role, role, given)] if (given := getattr(options, role)) else []
        for role in ("subscriptions", "customers")
    )
    return subscriptions + logs + customers


def own_options(
    options: Options, inputs: list[Input], surveys: dict[str, Survey]
) -> dict[str, Options]:
    """Each source's options. A column goes to the sources that have it, or as LOG=COL to that log."""
    first, roles = inputs[0], {one.name: one.role for one in inputs}
    own: dict[str, dict[str, Any]] = {name: {} for name in roles}
    for flag, values in options.columns.items():
        takes = ("subscriptions", "events") if flag in ("amount", "quantity") else ("events",)
        names = [name for name, role in roles.items() if role in takes]
        named = {
            name: column
            for name, _, column in (value.partition("=") for value in values)
            if name in names and column
        }
        for value in (value for value in values if value.partition("=")[0] not in named):
            holders = [name for name in names if surveys[name].find(value)] or names[:1]
            for name in holders[:1] if "subscriptions" in holders else holders:
                if flag in own[name]:
                    raise ChurnmartError(
                        f"--{flag.replace('_', '-')} was given 2 times for {name}, and takes one value for each "
                        "source. Say which is whose, as in LOG=COL."
                    )
                own[name][flag] = value
        for name, column in named.items():
            own[name][flag] = column

    # A kept column is the customer table's if it has one of that name, and else the subscriptions'.
    if first.role == "subscriptions":
        in_table = [
            name for name in options.keep if "customers" in own and surveys["customers"].find(name)
        ]
        own[first.name]["keep"] = tuple(name for name in options.keep if name not in in_table)
        own.get("customers", {})["keep"] = tuple(in_table)
    for name, role in roles.items():
        own[name]["amount_per"] = tuple(
            unit for unit in options.amount_per if (unit in UNITS_OF_LOGS) == (role == "events")
        )
    for name in list(own)[1:]:
        if options.id and not surveys[name].find(options.id):
            own[name]["id"] = None
    return {name: replace(options, **changes) for name, changes in own.items()}


def _from_project(path: Path, options: Options) -> str:
    """A file in the project, or given by a relative path, is found from the project's folder."""
    project, file = options.directory.resolve(), path.expanduser()
    whole = file.parent.resolve() / file.name
    is_relative = whole.is_relative_to(project) or not file.is_absolute()
    return Path(os.path.relpath(whole, project) if is_relative else file).as_posix()
