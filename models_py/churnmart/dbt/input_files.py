"""The `input_files` table: one row per study and input, with the Parquet files that hold it."""

from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.progress import Report
from churnmart.common.sql import exactly, read_parquet
from churnmart.errors import ChurnmartError
from churnmart.sources import Identity, Loaded, Source, load

# Not under target/, which people publish as their dbt docs.
FOLDER = "warehouse_files"
ISSUE = ("issue", "row_count", "example")
SPARK_RESULTS = ("features", "days", "labels", "calendar", "periods")


def table(
    session: DuckDBPyConnection, studies: dict[str, Any], project: Path, report: Report
) -> DuckDBPyRelation:
    folder = project / FOLDER
    folder.mkdir(exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    session.execute("""
        create or replace temp table new_inputs (
            study varchar, input varchar, files varchar[], columns varchar[],
            issues struct(issue varchar, row_count bigint, example varchar)[]
        )
    """)
    in_use: set[Path] = set()
    for study, settings in studies.items():
        for name, loaded in _inputs(session, study, settings, project, report).items():
            issues = [dict(zip(ISSUE, found, strict=True)) for found in loaded.left_out]
            row = [study, name, list(map(exactly, loaded.parts)), loaded.columns, issues]
            session.execute("insert into new_inputs values (?, ?, ?, ?, ?)", row)
            in_use.update(loaded.stored)
    for path in set(folder.glob("[!.]*.*")) - in_use:
        path.unlink()
    return session.table("new_inputs")


def _inputs(
    session: DuckDBPyConnection, study: str, settings: dict[str, Any], project: Path, report: Report
) -> dict[str, Loaded]:
    if results := settings["spark_results"]:
        root = project / Path(results).expanduser()
        return {
            f"{study}_{part}": _spark_result(session, root / f"{study}_{part}")
            for part in SPARK_RESULTS
        }
    folder, inputs = project / FOLDER, {}
    for name, source in settings["sources"].items():
        if source["file"]:
            in_order, has_ids = source["role"] != "events", not settings["generated_ids"]
            try:
                files = Source.from_setting(source["file"], project)
                identity = source["identity"] and Identity(**source["identity"])
                inputs[name] = load(session, files, folder, in_order, report, has_ids, identity)
            except ChurnmartError as error:
                setting = f"{name}_file" if name == source["role"] else f"sources.{name}.file"
                place = f"churn_studies.{study}.{setting} in dbt_project.yml"
                raise ChurnmartError(f"{error} (The path is {place}.)") from None
        elif size := settings["simulated_customers"]:
            with TemporaryDirectory() as scratch:
                path = Path(scratch, "simulated.csv")
                import_module(f"churnmart.simulate.{study}").table(size).to_csv(path, index=False)
                inputs[name] = load(session, Source(path), folder)
    return inputs


def _spark_result(session: DuckDBPyConnection, folder: Path) -> Loaded:
    parts = sorted(folder.glob("*.parquet"))
    if not (parts and (folder / "_SUCCESS").exists()):
        raise ChurnmartError(
            f"{folder} holds no finished table. Build the study with `--target spark` first, "
            "and copy its location_root to the folder that spark_results names."
        )
    return Loaded(parts, session.sql(f"from {read_parquet(parts)}").columns)
