"""Parquet files and DuckDB tables, whose columns have types of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType

from churnmart.common.sql import identifier, literal
from churnmart.errors import ChurnmartError
from churnmart.sources.header import column_names
from churnmart.sources.limits import MAX_NESTING

PARQUET = (".parquet", ".pq")
DATABASE = (".duckdb", ".ddb", ".db")


@contextmanager
def database_table(
    session: DuckDBPyConnection, path: Path, name: str | None
) -> Iterator[DuckDBPyRelation]:
    """The named table of a DuckDB file, or its only one."""
    database = f"source_{uuid4().hex}"
    try:
        session.execute(f"attach {literal(path)} as {database} (read_only)")
    except duckdb.Error as error:
        raise ChurnmartError(
            f"{path} cannot be opened: {error}. To read a model of this dbt project, select from it "
            "in the study's stg_*__raw_* model instead, as docs/dbt-project.md shows."
        ) from None
    try:
        query = (
            "select table_schema, table_name from information_schema.tables where table_catalog = ?"
        )
        tables = {".".join(row): row for row in session.execute(query, [database]).fetchall()}
        chosen = [
            row
            for full_name, row in tables.items()
            if name is None or name.lower() in (row[1].lower(), full_name.lower())
        ]
        if len(chosen) != 1:
            raise ChurnmartError(f"Name one table of {path} with --table: {sorted(tables)}.")
        yield session.sql(f"from {database}.{'.'.join(map(identifier, chosen[0]))}")
    finally:
        session.execute(f"detach {database}")


def flat(relation: DuckDBPyRelation, path: Path) -> DuckDBPyRelation:
    """Each field of a struct as a column named `outer.inner`."""
    cells = [
        cell
        for name, kind in zip(relation.columns, relation.types, strict=True)
        for cell in _cells([name], kind, path)
    ]
    names = column_names([name for name, _ in cells], path)
    pairs = zip(cells, names, strict=True)
    return relation.select(", ".join(f"{sql} as {identifier(name)}" for (_, sql), name in pairs))


def _cells(fields: list[str], kind: DuckDBPyType, path: Path) -> Iterator[tuple[str, str]]:
    if len(fields) > MAX_NESTING:
        raise ChurnmartError(f"{path} is nested deeper than the limit of {MAX_NESTING} levels.")
    if kind.id == "struct":
        for name, inner in kind.children:
            assert isinstance(inner, DuckDBPyType)
            yield from _cells([*fields, name], inner, path)
        return
    inner_fields = "".join(f"[{literal(field)}]" for field in fields[1:])
    yield ".".join(fields), f"{identifier(fields[0])}{inner_fields}"
