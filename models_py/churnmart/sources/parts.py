"""Turns each file, or a database's table, into parts: Parquet files that are made once for each version."""

import hashlib
import json
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, Self
from uuid import uuid4

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.common.progress import Progress, Report
from churnmart.common.source_code import source_code
from churnmart.common.sql import identifier, literal, read_parquet
from churnmart.errors import ChurnmartError
from churnmart.sources import (
    databases,
    padding,
    ranges,
    records,
    small_files,
    summaries,
    typed,
    workbook,
)
from churnmart.sources.delimited import DelimitedFile, rewrite
from churnmart.sources.files import File
from churnmart.sources.source import Source, suffix_of

# One file of a day is too small to keep the cores busy.
FILES_AT_ONCE = 3
# The writer holds a row group of every column in memory.
ROW_GROUP_ROWS, ROW_GROUP_CELLS = 122_880, 4_000_000


def of_files(
    session: DuckDBPyConnection, source: Source, folder: Path, in_order: bool, report: Report
) -> dict[str, Path]:
    """Each file's part, by the file's name. Only those without one are read."""
    files = source.files()
    parts = {file.name: folder / f"{_version(source, file, in_order)}.parquet" for file in files}
    unread = [file for file in files if not parts[file.name].exists()]
    progress = Progress(report, f"files of {Path(source.path).name} read", len(unread))
    if not in_order:
        unread = small_files.read_together(session, unread, parts)
        progress.add(progress.total - len(unread))

    def read(file: File) -> None:
        try:
            with session.cursor() as own, file.at_hand() as path:
                own.execute("set enable_progress_bar = false")
                _read(own, source, path, partial(_store, own, parts[file.name], in_order))
        except (OSError, EOFError, UnicodeError, zlib.error, duckdb.InvalidInputException) as error:
            raise ChurnmartError(f"{file.name} cannot be read: {error}") from None

    with ThreadPoolExecutor(FILES_AT_ONCE) as pool:
        for _ in pool.map(read, unread):
            progress.add(1)
    return parts


def of_table(
    session: DuckDBPyConnection, source: Source, folder: Path, is_log: bool, report: Report
) -> tuple[list[Path], Path]:
    """The parts, and the ledger of their ranges. Of a log in PostgreSQL, only what has changed is pulled."""
    url = str(source.path)
    ledger = folder / f"{digest(url)}.json"
    with databases.opened(url) as table, session.cursor() as own:

        def pull(part: Path, condition: str) -> int:
            with table.rows(condition) as batches:
                own.register("pulled", batches)
                rows = Rows.of(typed.flat(own.table("pulled"), Path(source.name)))
                _write(own, rows, part.with_suffix(".draft"), not is_log, []).replace(part)
            return int(own.sql(f"select count(*) from {read_parquet([part])}").fetchall()[0][0])

        if not (table_id := is_log and ranges.table_id(table)):
            pull(part := folder / f"{uuid4().hex}.parquet", "true")
            return [part], ledger
        version = digest([url, table_id, table.schema], source_code("sources"))

        def part_of(found: ranges.Range) -> Path:
            return folder / f"{digest([version, found])}.parquet"

        return ranges.pull_changes(table, ledger, part_of, pull, report), ledger


def _version(source: Source, file: File, in_order: bool) -> str:
    if suffix_of(Path(file.name)) in typed.DATABASE:
        # A database's latest rows may be in its log, and not in this file.
        return uuid4().hex
    return digest([file.version, source.sheet, in_order], source_code("sources"))


def digest(facts: object, more: bytes = b"") -> str:
    return hashlib.sha256(repr(facts).encode() + more).hexdigest()[:32]


class Rows(NamedTuple):
    """A query and its columns. A relation would open its file again for every question about it."""

    sql: str
    names: list[str]
    is_text: bool = True

    @classmethod
    def of(cls, relation: DuckDBPyRelation) -> Self:
        is_text = all(kind == "varchar" for kind in relation.types)
        return cls(relation.sql_query(), relation.columns, is_text)


def _read(
    session: DuckDBPyConnection, source: Source, path: Path, store: Callable[[Rows], None]
) -> None:
    suffix = suffix_of(path)
    if suffix in typed.PARQUET:
        return store(Rows.of(typed.flat(session.sql(f"from {read_parquet([path])}"), path)))
    if suffix in typed.DATABASE:
        with typed.database_table(session, path, source.table) as relation:
            return store(Rows.of(typed.flat(relation, path)))

    if suffix in workbook.SUFFIXES:
        rows = workbook.rows(path, source.sheet)
    elif suffix in records.SUFFIXES:
        rows = records.rows(path)
    else:
        file = DelimitedFile(path)
        rows = file.rows()
        if layout := file.layout():
            try:
                return store(Rows(layout.sql, layout.names))
            except duckdb.InvalidInputException:
                # Rewriting mends what is harmless, such as mixed line ends, and names what is not.
                pass
    with TemporaryDirectory() as folder:
        layout = rewrite(rows, path, Path(folder, "rows.csv"))
        return store(Rows(layout.sql, layout.names))


def _write(
    session: DuckDBPyConnection,
    rows: Rows,
    draft: Path,
    in_order: bool,
    captions: list[str],
) -> Path:
    size = min(ROW_GROUP_ROWS, ROW_GROUP_CELLS // len(rows.names))
    session.execute(f"""
        copy ({rows.sql}) to {literal(draft)} (
            format parquet, preserve_order {in_order}, row_group_size {size}, write_bloom_filter false,
            kv_metadata {{captions: {literal(json.dumps(captions))}}}
        )
    """)
    return draft


def _store(session: DuckDBPyConnection, part: Path, in_order: bool, rows: Rows) -> None:
    """A file whose columns have types keeps them, and was laid out by no spreadsheet."""
    if rows.is_text:
        rows = rows._replace(sql=f"from ({rows.sql}) where {padding.is_data_row(rows.names)}")
    draft = _write(session, rows, part.with_suffix(".draft"), in_order, [])
    if rows.is_text and in_order:
        row = identifier(summaries.ROW)
        numbered = f"select *, file_row_number as {row} from {read_parquet([draft])}"
        if found := summaries.find(session.sql(numbered)):
            kept = f"select * exclude ({row}) from ({numbered}) where list_position({list(found)}, {row}) is null"
            second = part.with_suffix(".kept")
            _write(session, rows._replace(sql=kept), second, True, list(found.values())).replace(
                draft
            )
    draft.replace(part)
