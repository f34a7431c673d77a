"""What outlasts a build, under state/: past scores and forecasts, models, and the facts of the last export."""

import os
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.sql import literal, read_parquet
from churnmart.errors import ChurnmartError
from churnmart.storage import migrations
from churnmart.storage.fit_tables import PARTS, Tables

FORMAT_VERSION = 2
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
FORECAST_COLUMNS = {
    "study": "varchar",
    "as_of": "date",
    "days": "integer",
    "customers": "bigint",
    "active_customers": "bigint",
    "expected_revenue": "double",
    "revenue_low": "double",
    "revenue_high": "double",
    "expected_leavers": "double",
    "leavers_low": "double",
    "leavers_high": "double",
    "is_extrapolated": "boolean",
    "customers_found": "bigint",
    "revenue": "double",
    "leavers": "bigint",
}
FACT_COLUMNS = {
    "study": "varchar",
    "data_origin": "varchar",
    "customers": "bigint",
    "active_customers": "bigint",
    "labelled_rows": "bigint",
    "churned_rows": "bigint",
    "as_of": "date",
    "model": "varchar",
    "definition_id": "varchar",
    "saved_as_of": "date",
    "cliff": "struct(day date, share double)",
    "accepted_days_past_end": "double",
    "fields": "struct(feature varchar, input varchar, source_name varchar, input_rows bigint, "
    "filled bigint, distinct_values bigint)[]",
}


def check_format(version: int, origin: Path | str) -> None:
    if version > FORMAT_VERSION:
        raise ChurnmartError(
            f"{origin} has format version {version}, from a newer churnmart. Upgrade churnmart."
        )


def move_into_place(draft: Path, target: Path) -> None:
    """A rename is atomic, but after a power cut it could name data that never reached the disk."""
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def results_folder(project: Path, target: str, targets: Collection[str]) -> Path:
    """The project's own for the first dbt target to publish there, so that dev cannot replace prod."""
    file, own = State(project).owner, project / "churn_targets" / target
    owner = file.read_text("utf-8-sig").strip() if file.exists() else ""
    if owner == target or not (owner or own.is_dir()):
        return project
    if owner not in targets and not own.is_dir():
        raise ChurnmartError(
            f"{file} gives the project's results to the target {owner!r}, which the profile does not "
            f"have. Write {target} into it or, to keep this target's results apart, make the folder {own}."
        )
    return own


class State:
    def __init__(self, project: Path, renames: Mapping[str, str] | None = None) -> None:
        """`renames` gives today's name for each study that was stored under another."""
        self.folder = project / "state"
        self.owner = self.folder / "target.txt"
        self.scorings = self.folder / "score_history"
        self.models = self.folder / "models"
        self.last_facts = self.folder / "export_facts.parquet"
        self.past_forecasts = self.folder / "forecast_history.parquet"
        self.renames = renames or {}

    def history(self, session: DuckDBPyConnection) -> DuckDBPyRelation:
        # A build that was killed in the middle of a renaming has left a scoring under both names.
        files = {self.renamed(path): path for path in sorted(self.scorings.glob("*.parquet"))}
        if not files:
            return empty(session, HISTORY_COLUMNS)
        rows = migrations.history(self.read(session, list(files.values())))
        return rows.select(", ".join(HISTORY_COLUMNS))

    def forecasts(self, session: DuckDBPyConnection) -> DuckDBPyRelation:
        if not self.past_forecasts.exists():
            return empty(session, FORECAST_COLUMNS)
        return self.read(session, [self.past_forecasts]).select(", ".join(FORECAST_COLUMNS))

    def save_forecasts(self, session: DuckDBPyConnection, history: DuckDBPyRelation) -> None:
        write(session, history.select(", ".join(FORECAST_COLUMNS)), self.past_forecasts)

    def facts(self, session: DuckDBPyConnection) -> DuckDBPyRelation:
        """The rows of `export_facts` at the last publication."""
        if self.last_facts.exists():
            rows = self.read(session, [self.last_facts]).sql_query()
        else:
            rows = migrations.facts(self.history(session))
        typed = empty(session, FACT_COLUMNS).sql_query()
        return session.sql(f"({typed}) union all by name ({rows})").select(", ".join(FACT_COLUMNS))

    def fit_tables(self, session: DuckDBPyConnection, study: str, task: str) -> Tables:
        """The task's rows from the study's last published training; no tables if it had none."""
        names = [study, *(old for old, new in self.renames.items() if new == study)]
        paths = (self.models / f"{name}.parquet" for name in names)
        if not (path := next(filter(Path.exists, paths), None)):
            return {}
        fits = self.read(session, [path])
        if not (parts := migrations.parts(fits)):
            folder = _parts_folder(path, _model_ids(fits))
            parts = {name: self.read(session, [folder / f"{name}.parquet"], path) for name in PARTS}
        return {
            name: rows.filter(f"task = {literal(task)}").select("* exclude (format_version)")
            for name, rows in {"fits": migrations.fits(fits), **parts}.items()
        }

    def save(
        self,
        session: DuckDBPyConnection,
        trained: Tables,
        history: DuckDBPyRelation,
        facts: DuckDBPyRelation,
        target: str,
    ) -> None:
        """A scoring is one file, written once and never changed."""
        self.owner.parent.mkdir(exist_ok=True)
        (draft := self.owner.with_name("unfinished")).write_text(target, "utf-8")
        move_into_place(draft, self.owner)
        for study, scoring in history.select("study, scoring_id").distinct().fetchall():
            path = self.scorings / f"{study}-{scoring}.parquet"
            if not path.exists():
                rows = history.filter(
                    f"study = {literal(study)} and scoring_id = {literal(scoring)}"
                )
                write(session, rows, path)
        fits = trained["fits"].filter("model_id is not null")
        folders = {
            study: self._save_training(session, study, trained | {"fits": fits})
            for (study,) in fits.select("study").distinct().fetchall()
        }
        write(session, facts.select(", ".join(FACT_COLUMNS)), self.last_facts)
        for path in [*self.scorings.glob("*.parquet"), *self.models.glob("*.parquet")]:
            if self.renamed(path) != path and self.renamed(path).exists():
                path.unlink()
        for folder in self.models.glob(f"*-{'[0-9a-f]' * 12}/"):
            if folders.get(self.renamed(folder).name.partition("-")[0], folder) != folder:
                shutil.rmtree(folder)

    def _save_training(self, session: DuckDBPyConnection, study: str, trained: Tables) -> Path:
        """The fits name the folder of their parts and are written last, so one rename saves all."""
        own = {name: rows.filter(f"study = {literal(study)}") for name, rows in trained.items()}
        path, model_ids = self.models / f"{study}.parquet", _model_ids(own["fits"])
        folder = _parts_folder(path, model_ids)
        if not path.exists() or _model_ids(self.read(session, [path])) != model_ids:
            for name in PARTS:
                write(session, own[name], folder / f"{name}.parquet")
            write(session, own["fits"], path)
        return folder

    def renamed(self, path: Path) -> Path:
        study, dash, scoring = path.stem.partition("-")
        return path.with_stem(f"{self.renames.get(study, study)}{dash}{scoring}")

    def read(
        self, session: DuckDBPyConnection, files: list[Path], whole: Path | None = None
    ) -> DuckDBPyRelation:
        try:
            rows = session.sql(f"from {read_parquet(files)}")
            check_format(rows.max("format_version").fetchall()[0][0] or 0, files[0].parent)
        except duckdb.Error as error:
            fix = f"restore it or remove {whole}" if whole else "restore or remove it"
            raise ChurnmartError(
                f"A file in {files[0].parent} is damaged; {fix}: {error}"
            ) from None
        for old, new in self.renames.items():
            rows = rows.select(
                f"* replace (if(study = {literal(old)}, {literal(new)}, study) as study)"
            )
        return rows


def _model_ids(fits: DuckDBPyRelation) -> dict[str, str]:
    return dict(migrations.fits(fits).select("task, model_id").distinct().order("task").fetchall())


def _parts_folder(fits_file: Path, model_ids: dict[str, str]) -> Path:
    return fits_file.with_name("-".join([fits_file.stem, *model_ids.values()]))


def empty(session: DuckDBPyConnection, columns: dict[str, str]) -> DuckDBPyRelation:
    nulls = ", ".join(f"null::{kind} as {name}" for name, kind in columns.items())
    return session.sql(f"select {nulls} limit 0")


def write(session: DuckDBPyConnection, rows: DuckDBPyRelation, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name("unfinished")
    stamped = f"select *, {FORMAT_VERSION} as format_version from ({rows.sql_query()})"
    session.execute(f"copy ({stamped}) to {literal(draft)} (format parquet, compression zstd)")
    move_into_place(draft, path)
