"""What outlasts a build: score history and stored models, as Parquet files under state/."""

import os
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.errors import ChurnmartError
from churnmart.sql import literal, read_parquet

FORMAT_VERSION = 1
HISTORY_COLUMNS = {
    "study": "varchar",
    "scoring_id": "varchar",
    "scored_at": "timestamp",
    "data_origin": "varchar",
    "model": "varchar",
    "model_id": "varchar",
    "label_period_days": "integer",
    "customer_id": "varchar",
    "as_of": "date",
    "churned": "boolean",
    "churn_probability": "double",
    "predicted_churn": "boolean",
    "risk_rank": "bigint",
}


def check_format(version: int, origin: Path) -> None:
    if version > FORMAT_VERSION:
        raise ChurnmartError(
            f"{origin} has format version {version}, from a newer churnmart. Upgrade churnmart."
        )


def move_into_place(draft: Path, target: Path) -> None:
    """A rename is atomic, but after a power cut it could name data that never reached the disk."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def results_folder(project: Path, target: str) -> Path:
    """The project's own for the first dbt target to publish there, so that dev cannot replace prod."""
    owner = State(project).owner
    is_taken = owner.exists() and owner.read_text("utf-8").strip() != target
    return project / "churn_targets" / target if is_taken else project


class State:
    def __init__(self, project: Path) -> None:
        self.owner = project / "state" / "target.txt"
        self.scorings = project / "state" / "score_history"
        self.models = project / "state" / "models"

    def history(self, session: DuckDBPyConnection) -> DuckDBPyRelation:
        if files := sorted(self.scorings.glob("*.parquet")):
            return _read(session, files).select(", ".join(HISTORY_COLUMNS))
        nulls = ", ".join(f"null::{kind} as {name}" for name, kind in HISTORY_COLUMNS.items())
        return session.sql(f"select {nulls} limit 0")

    def fits(self, session: DuckDBPyConnection, study: str) -> DuckDBPyRelation | None:
        """The rows of `fits` from the study's last published training."""
        path = self.models / f"{study}.parquet"
        return _read(session, [path]) if path.exists() else None

    def model_id(self, session: DuckDBPyConnection, study: str) -> str | None:
        stored = self.fits(session, study)
        return None if stored is None else str(stored.select("model_id").limit(1).fetchall()[0][0])

    def save(
        self,
        session: DuckDBPyConnection,
        fits: DuckDBPyRelation,
        history: DuckDBPyRelation,
        target: str,
    ) -> None:
        """A scoring is one file, written once and never changed."""
        if not self.owner.exists():
            self.owner.parent.mkdir(exist_ok=True)
            (draft := self.owner.with_name("unfinished")).write_text(target, "utf-8")
            move_into_place(draft, self.owner)
        for study, scoring in history.select("study, scoring_id").distinct().fetchall():
            path = self.scorings / f"{study}-{scoring}.parquet"
            if not path.exists():
                rows = history.filter(
                    f"study = {literal(study)} and scoring_id = {literal(scoring)}"
                )
                _write(session, rows, path)
        trained = fits.filter("model_id is not null").select("study, model_id").distinct()
        for study, model_id in trained.fetchall():
            if self.model_id(session, study) != model_id:
                _write(
                    session,
                    fits.filter(f"study = {literal(study)}"),
                    self.models / f"{study}.parquet",
                )


def _read(session: DuckDBPyConnection, files: list[Path]) -> DuckDBPyRelation:
    try:
        rows = session.sql(f"from {read_parquet(files)}")
        check_format(rows.max("format_version").fetchall()[0][0], files[0].parent)
    except duckdb.Error as error:
        raise ChurnmartError(
            f"A file in {files[0].parent} is damaged; restore or remove it: {error}"
        ) from None
    return rows.select("* exclude (format_version)")


def _write(session: DuckDBPyConnection, rows: DuckDBPyRelation, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name("unfinished")
    stamped = f"select *, {FORMAT_VERSION} as format_version from ({rows.sql_query()})"
    session.execute(f"copy ({stamped}) to {literal(draft)} (format parquet, compression zstd)")
    move_into_place(draft, path)
