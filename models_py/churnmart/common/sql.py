"""Users' text in SQL that Python writes."""

import glob
from collections.abc import Iterable
from pathlib import Path


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def exactly(path: Path) -> str:
    """DuckDB takes every path for a glob."""
    return glob.escape(str(path))


def read_parquet(paths: Iterable[Path]) -> str:
    """Files may type a column differently. With partitioning, a folder named `id=9` would overwrite the column `id`."""
    listed = ", ".join(literal(exactly(path)) for path in paths)
    return f"read_parquet([{listed}], hive_partitioning = false, union_by_name = true)"
