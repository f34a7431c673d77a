"""Finds the features that see past their cutoff, by what they do.

Some customers' features are worked out twice: from all of their rows, and from the rows that were known
at one past cutoff. Both runs have the same customers, so a feature may compare one with the others.
"""

from datetime import date
from typing import Any

from duckdb import DuckDBPyConnection

from churnmart.common.sql import identifier
from churnmart.dbt.lineage import Built, Replay

CUSTOMERS = 1000
# A staging model may move times to another zone, so its source is cut a little later than it is itself.
MARGIN_DAYS = 2
NUMBERS = ("double", "float")


def leaks(
    session: DuckDBPyConnection, settings: dict[str, Any], models: list[Built], rows_sql: str
) -> list[str]:
    """`rows_sql` gives the study's rows of study_rows."""
    ((cutoff,),) = session.sql(
        f"select max(as_of) from ({rows_sql}) where churned is not null"
    ).fetchall()
    if cutoff is None:
        return []
    session.execute(f"""
        create or replace temp table checked as
        select customer_id from ({rows_sql}) where as_of = '{cutoff}'
        qualify row_number() over (partition by churned order by shuffle_key) <= {CUSTOMERS // 2}
    """)
    for name, known_on in (("whole", date.max), ("cut", cutoff)):
        session.execute(
            f"create or replace temp table {name} as {_query(settings, models, cutoff, known_on)}"
        )
    table = session.table("whole")
    differs = {
        name: _differs(identifier(name), kind.id in NUMBERS)
        for name, kind in zip(table.columns, table.types, strict=True)
        if name not in ("customer_id", "as_of", "churned")
    }
    tests = ", ".join(["0", *(f"bool_or({test})" for test in differs.values())])
    ((_, *found),) = session.sql(
        f"select {tests} from whole inner join cut using (customer_id)"
    ).fetchall()
    return [name for name, is_leak in zip(differs, found, strict=True) if is_leak]


def _differs(column: str, is_float: bool) -> str:
    """Sums of doubles differ in their last bits."""
    is_close = (
        f"abs(whole.{column} - cut.{column}) <= 1e-9 * (1 + abs(whole.{column}))"
        if is_float
        else "false"
    )
    return f"whole.{column} is distinct from cut.{column} and ({is_close}) is not true"


def _query(settings: dict[str, Any], models: list[Built], cutoff: date, known_on: date) -> str:
    """The checked customers' features at `cutoff`, from what was known on a day."""
    day, replay = f"date '{known_on}'", Replay()
    is_checked = "in (select customer_id from checked)"
    window = settings["gap_days"] + settings["horizon_days"]
    calendars = {source["calendar"] for source in settings["sources"].values()}
    for model in models:
        source = settings["sources"].get(model.source, {"is_dated": False})
        if model.name == f"{settings['study']}_labels":
            churned = f"if(as_of + {window} <= {day}, churned, null)"
            rows = f"from {model.relation} where customer_id {is_checked} and as_of <= {day}"
            replay.add(model.relation, f"select * replace ({churned} as churned) {rows}")
        elif model.is_by_day:
            # Its days are proven to depend on no later ones, which spares reading the log again.
            replay.add(
                model.relation,
                f"from {model.relation} where customer_id {is_checked} and activity_date < {day}",
            )
        elif source["is_dated"] and model.sql:
            _add_staging(replay, model, source["role"] == "subscriptions", is_checked, day)
        elif model.sql and model.name not in calendars and replay.names.keys() & model.parents:
            replay.add(model.relation, model.sql)
    return replay.query(f"from {replay.names[models[-1].relation]} where as_of = '{cutoff}'")


def _add_staging(replay: Replay, model: Built, has_ends: bool, is_checked: str, day: str) -> None:
    """Its source is cut too where its fields say how, since its own SQL may look at other rows."""
    start = "started_on" if has_ends else "occurred_at"
    if model.raw_relation and (began := model.field(start)):
        late, ends = f"{day} + {MARGIN_DAYS}", ""
        if has_ends and (end := model.field("ended_on")) and not _settles_ends(model):
            header = identifier(end["header"])
            ends = f"replace (if({end['value']} >= {late}, null, raw.{header}) as {header})"
        rows = f"from {model.raw_relation} as raw where {began['value']} < {late}"
        replay.add(model.raw_relation, f"select * {ends} {rows}")
    ends = f"replace (if(ended_on >= {day}, null, ended_on) as ended_on)" if has_ends else ""
    replay.add(
        model.relation,
        f"select * {ends} from ({model.sql}\n) where customer_id {is_checked} and {start} < {day}",
    )


def _settles_ends(model: Built) -> bool:
    """Whether it weighs an end against a status, other dates or other rows, which a blanked end would contradict."""
    kinds = [field["kind"] for field in model.fields]
    return (
        "SUBQUERY" in model.reach
        or kinds.count("date") > 2
        or not {"status", "flag"}.isdisjoint(kinds)
    )
