"""A study's models as they were built, to run again on other rows."""

from dataclasses import dataclass
from typing import Any, Self

from duckdb import DuckDBPyRelation

from churnmart.common.sql import literal


@dataclass(frozen=True)
class Built:
    """A row of study_models."""

    name: str
    relation: str
    parents: list[str]
    sql: str | None
    source: str | None
    raw_relation: str | None
    fields: list[dict[str, Any]]
    own_sql: str
    """With each field's key in place of its SQL."""
    is_by_day: bool
    reach: list[str]
    functions: list[str]
    columns_read: list[str]

    @classmethod
    def all_of(cls, study: str, study_models: DuckDBPyRelation) -> list[Self]:
        """Parents first, and the features last."""
        rows = study_models.filter(f"study = {literal(study)}").order("place")
        return [cls(*row) for row in rows.select(", ".join(cls.__annotations__)).fetchall()]

    def field(self, name: str) -> dict[str, Any] | None:
        """The one that gives the column of that name."""
        return next((field for field in self.fields if field["name"] == name), None)


class Replay:
    """One query, in which each step takes the place of a relation for the steps after it."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.steps: list[str] = []

    def add(self, relation: str, sql: str) -> None:
        for original, name in self.names.items():
            sql = sql.replace(original, name)
        self.names[relation] = f"step_{len(self.steps)}"
        self.steps.append(f"step_{len(self.steps)} as materialized (\n{sql}\n)")

    def query(self, select: str) -> str:
        return f"with {', '.join(self.steps)} {select}"
