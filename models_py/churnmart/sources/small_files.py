"""A log's many small CSV files, read a hundred to a statement. One statement takes as long as seven such files."""

from collections import defaultdict
from contextlib import suppress
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from churnmart.common.sql import literal
from churnmart.errors import ChurnmartError
from churnmart.sources import padding
from churnmart.sources.delimited import DelimitedFile, Layout
from churnmart.sources.files import File

MAX_BYTES = 250_000
# DuckDB keeps so many files open as it writes, and would otherwise write some in two pieces.
TOGETHER = 100


def read_together(
    session: duckdb.DuckDBPyConnection, files: list[File], parts: dict[str, Path]
) -> list[File]:
    """Makes the parts of the regular ones, and gives the others. Read alone, those are mended or refused by name."""
    alike: dict[tuple[str, ...], list[Layout]] = defaultdict(list)
    for file in files:
        path = Path(file.name)
        with suppress(ChurnmartError, OSError):
            is_small = (
                not file.store
                and path.suffix.lower() == ".csv"
                and path.stat().st_size <= MAX_BYTES
            )
            if is_small and (layout := DelimitedFile(path).layout()):
                alike[layout.delimiter, *layout.names].append(layout)
    for layouts in alike.values():
        for batch in batched(layouts, TOGETHER, strict=False):
            with suppress(duckdb.InvalidInputException), session.cursor() as own:
                own.execute("set enable_progress_bar = false")
                _write(own, batch, [parts[str(layout.path)] for layout in batch])
    return [file for file in files if not parts[file.name].exists()]


def _write(
    session: duckdb.DuckDBPyConnection, layouts: tuple[Layout, ...], parts: list[Path]
) -> None:
    first = layouts[0]
    with TemporaryDirectory(dir=parts[0].parent) as folder:
        session.execute(f"""
            copy (
                select *, file_index {first.sql_for(layout.path for layout in layouts)}
                where {padding.is_data_row(first.names)}
            ) to {literal(folder)} (format parquet, partition_by file_index, write_bloom_filter false)
        """)
        for place, part in enumerate(parts):
            if len(pieces := list(Path(folder, f"file_index={place}").glob("*"))) == 1:
                pieces[0].replace(part)
