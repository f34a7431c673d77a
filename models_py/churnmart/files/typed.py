"""Parquet files and DuckDB tables, whose columns have types of their own."""

from collections.abc import Iterator
from pathlib import Path

from duckdb import DuckDBPyRelation
from duckdb.sqltypes import DuckDBPyType

from churnmart.errors import ChurnmartError
from churnmart.files.header import column_names
from churnmart.files.limits import MAX_NESTING
from churnmart.sql import identifier, literal


def as_text(relation: DuckDBPyRelation, path: Path) -> DuckDBPyRelation:
    """Every column as text, and each field of a struct as a column named `outer.inner`."""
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
    text = f"cast({identifier(fields[0])}{inner_fields} as varchar)"
    # pandas stores ids as floats once one is missing, and 7.0 is then customer 7.
    yield (
        ".".join(fields),
        f"regexp_replace({text}, '\\.0$', '')" if kind.id in ("float", "double") else text,
    )
