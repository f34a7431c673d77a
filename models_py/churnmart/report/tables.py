"""One study's rows of the published tables."""

from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

Row = dict[str, Any]


@dataclass(frozen=True)
class Tables:
    connection: DuckDBPyConnection
    study: str

    def rows(self, query: str, **values: object) -> list[Row]:
        """The query may use `$study`, and `labels` for each feature as the user spells it."""
        result = self.connection.execute(
            f"""
            with labels as (
                select study, feature, coalesce(source_name, feature) as label
                from column_roles where study = $study
            )
            {query}
            """,
            {"study": self.study, **values},
        )
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def column(rows: list[Row], name: str) -> list[float]:
    """A null becomes NaN, which a chart leaves as a gap."""
    return [float("nan") if row[name] is None else float(row[name]) for row in rows]
