"""Campaigns under state/: a file for each draw, written once, and one of the outcomes seen so far."""

from pathlib import Path

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.sql import literal, read_parquet
from churnmart.storage.state import State, empty, write

# A draw's file also has `options`, and two structs: `listed`, the row of the call list, and `features`.
DRAWN = {
    "campaign": "varchar",
    "customer_id": "varchar",
    "arm": "varchar",
    "as_of": "date",
    "drawn_at": "timestamp",
    "was_labelled": "boolean",
    "churn_probability": "double",
    "customer_value": "double",
    "offer_cost": "double",
}
OUTCOMES = {
    "study": "varchar",
    "campaign": "varchar",
    "customer_id": "varchar",
    "churned": "boolean",
    "is_closed": "boolean",
    "is_final": "boolean",
}


class Campaigns:
    def __init__(self, state: State) -> None:
        self.state = state
        self.folder = state.folder / "campaigns"
        self.outcomes = state.folder / "campaign_outcomes.parquet"

    def path(self, study: str, name: str) -> Path:
        return self.folder / f"{study}-{name.lower()}.parquet"

    def assignments(self, session: DuckDBPyConnection) -> DuckDBPyRelation:
        """One row per campaign and customer, with what the last publication knew of their outcome."""
        drawn = [empty(session, {"study": "varchar"} | DRAWN)] + [
            self.state.read(session, [path]).select(
                f"{literal(study)} as study, {', '.join(DRAWN)}"
            )
            for study, path in self._files()
        ]
        seen = (
            self.state.read(session, [self.outcomes])
            if self.outcomes.exists()
            else empty(session, OUTCOMES)
        )
        return session.sql(f"""
            from ({" union all ".join(f"({rows.sql_query()})" for rows in drawn)})
            left join ({seen.select(", ".join(OUTCOMES)).sql_query()}) using (study, campaign, customer_id)
        """)

    def features_sql(self, study: str) -> str:
        """The features of the study's assigned customers, as they were at each draw. One may be named `campaign`."""
        return " union all by name ".join(
            ["select null::varchar as churnmart_campaign, null::varchar as customer_id where false"]
            + [
                f"select campaign as churnmart_campaign, customer_id, unnest(features) from {read_parquet([path])}"
                for own, path in self._files()
                if own == study
            ]
        )

    def save_outcomes(self, session: DuckDBPyConnection, outcomes: DuckDBPyRelation) -> None:
        if files := self._files():
            write(session, outcomes.filter("is_drawn").select(", ".join(OUTCOMES)), self.outcomes)
        for _, path in files:
            path.rename(self.state.renamed(path))

    def _files(self) -> list[tuple[str, Path]]:
        """Each draw, with today's name of its study."""
        paths = sorted(self.folder.glob("*-*.parquet"))
        return [(self.state.renamed(path).stem.partition("-")[0], path) for path in paths]
