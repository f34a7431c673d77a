"""One study's rows of the published tables."""

from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from churnmart.words.phrases import words_from

Row = dict[str, Any]


@dataclass(frozen=True)
class Tables:
    connection: DuckDBPyConnection
    study: str

    def rows(self, query: str, **values: object) -> list[Row]:
        """The query may use `$study`, and `labels` for each feature in words."""
        result = self.connection.execute(
            f"with labels as (select study, feature, label from column_roles where study = $study) {query}",
            {"study": self.study, **values},
        )
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def spellings(self) -> dict[str, dict[str, str]]:
        """For each feature, its categories as the user's file has them."""
        stored = self.rows("select words from scoring_models where study = $study")
        return {
            name: word.spellings
            for row in stored
            for name, word in words_from(row["words"]).items()
        }
