"""The `input_files` table: one row per study and input, with the Parquet files that hold it."""

from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.progress import Report
from churnmart.common.sql import exactly, identifier, read_parquet
from churnmart.errors import ChurnmartError
from churnmart.sources import Identity, Loaded, Source, load

# Not under target/, which people publish as their dbt docs.
FOLDER = "warehouse_files"
ISSUE = ("issue", "row_count", "example")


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
        names = [f"{study}_{part}" for part in ("features", "labels", "periods")]
        names += [
            log[part] for log in settings["sources"].values() for part in ("rows", "calendar")
        ]
        return {name: _spark_result(session, root / name, project / FOLDER) for name in names}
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


def _spark_result(session: DuckDBPyConnection, folder: Path, copies: Path) -> Loaded:
    parts = sorted(folder.glob("*.parquet"))
    if not (parts and (folder / "_SUCCESS").exists()):
        raise ChurnmartError(
            f"{folder} holds no finished table. Build the study with `--target spark` first, "
            "and copy its location_root to the folder that spark_results names."
        )
    rows = session.sql(f"from {read_parquet(parts)}")
    # A named log's features are the fields of one column, whose name is their prefix.
    cells = {
        name + field: ".".join(map(identifier, filter(None, [name, field])))
        for name, kind in zip(rows.columns, rows.types, strict=True)
        for field, _ in (
            kind.children if kind.id == "struct" and name.endswith("_") else [("", kind)]
        )
    }
    if list(cells) == rows.columns:
        return Loaded(parts, rows.columns)
    copy = copies / f"{folder.name}.parquet"
    rows.select(
        ", ".join(f"{sql} as {identifier(name)}" for name, sql in cells.items())
    ).write_parquet(str(copy))
    return Loaded([copy], list(cells), stored=[copy])
