"""Conditions on a customer's columns, as `--segment` takes them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.sql import identifier, literal
from churnmart.errors import ChurnmartError

CONDITION = re.compile(r"(.+?)\s*(<=|>=|!=|=|<|>)\s*(.*)", re.DOTALL)


def latest_features(study: str) -> str:
    """SQL for each customer's features at the cutoff that was scored. A model of the user's own may have no cutoffs."""
    return f"""
        select * exclude (as_of) from (
            from {identifier(f"{study}_features")} union all by name select null::date as as_of where false
        )
        where as_of::date is not distinct from (select as_of from studies where study = {literal(study)})
    """


def listed(connection: DuckDBPyConnection, study: str, segments: Iterable[str]) -> str:
    """SQL for the study's rows of the call list that meet every condition, or one of a column's values."""
    features = connection.sql(latest_features(study))
    names = {name.lower(): name for name in features.columns}
    spelt = (
        "select source_name, feature from column_roles where study = ? and source_name is not null"
    )
    for source, feature in connection.execute(spelt, [study]).fetchall():
        if feature in features.columns:
            names[source.lower()] = feature
    alternatives: dict[str, list[str]] = {}
    for segment in segments:
        if not (parts := CONDITION.fullmatch(segment.strip())):
            raise ChurnmartError(
                f"Write --segment as COLUMN=VALUE or as COLUMN>=NUMBER, not {segment!r}."
            )
        if not (name := names.get(parts[1].lower())):
            nearest = "".join(get_close_matches(parts[1].lower(), names, n=1, cutoff=0))
            raise ChurnmartError(
                f"Study {study} has no column {parts[1]!r}. Did you mean {nearest!r}?"
            )
        condition = _condition(features, name, parts[2], parts[3])
        alternatives.setdefault(name if parts[2] == "=" else segment, []).append(condition)
    met = " and ".join(["true", *(f"({' or '.join(own)})" for own in alternatives.values())])
    chosen = f"select customer_id::varchar from ({features.sql_query()}) where {met}"
    return f"from call_list where study = {literal(study)} and customer_id in ({chosen})"


def _condition(features: DuckDBPyRelation, name: str, sign: str, value: str) -> str:
    column = features.select(identifier(name))
    if (kind := column.types[0]).id != "varchar":
        typed = f"try_cast({literal(value)} as {'double' if 'int' in kind.id else kind})"
        if column.filter(f"{typed} is null").limit(1).fetchall():
            raise ChurnmartError(f"{name} holds values of the type {kind}, and {value!r} is none.")
        return f"{identifier(name)} {sign} {typed}"
    if sign not in ("=", "!="):
        raise ChurnmartError(f"{name} holds text, so compare it with = or !=.")
    is_same = f"lower(coalesce({identifier(name)}, '')) = lower({literal(value)})"
    if not column.filter(is_same).limit(1).fetchall():
        seen = (
            column.aggregate(f"{identifier(name)}, count(*)")
            .order("#2 desc, #1")
            .limit(8)
            .fetchall()
        )
        raise ChurnmartError(
            f"Nobody has {value!r} as their {name}. Most have: {', '.join(repr(row[0]) for row in seen)}."
        )
    return is_same if sign == "=" else f"not {is_same}"
