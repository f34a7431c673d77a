"""Turns each of a source's files into a part: a Parquet file of text, made once for each version."""

import hashlib
import zlib
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.errors import ChurnmartError
from churnmart.files import padding, records, typed, workbook
from churnmart.files.delimited import DelimitedFile, rewrite
from churnmart.files.source import Source, suffix_of
from churnmart.progress import Progress, Report
from churnmart.source_code import source_code
from churnmart.sql import identifier, literal, read_parquet

# One file of a day is too small to keep the cores busy.
FILES_AT_ONCE = 3
# The writer holds a row group of every column in memory.
ROW_GROUP_ROWS, ROW_GROUP_CELLS = 122_880, 4_000_000


@dataclass(frozen=True)
class Loaded:
    parts: list[Path]
    columns: list[str]

    @property
    def sql(self) -> str:
        return f"select {', '.join(map(identifier, self.columns))} from {read_parquet(self.parts)}"


def load(
    session: DuckDBPyConnection,
    source: Source,
    folder: Path,
    in_order: bool = True,
    report: Report = lambda _: None,
) -> Loaded:
    """Reads the files that have no part in `folder` yet. Keeping rows in order takes a quarter longer."""
    files = source.files()
    parts = [folder / f"{_version(source, path, in_order)}.parquet" for path in files]
    unread = {path: part for path, part in zip(files, parts, strict=True) if not part.exists()}

    def read(path: Path) -> None:
        try:
            with session.cursor() as own:
                own.execute("set enable_progress_bar = false")
                _read(own, source, path, _writer(own, unread[path], in_order))
        except (OSError, EOFError, UnicodeError, zlib.error, duckdb.InvalidInputException) as error:
            raise ChurnmartError(f"{path} cannot be read: {error}") from None

    progress = Progress(report, f"files of {source.path.name} read", len(unread))
    with ThreadPoolExecutor(FILES_AT_ONCE) as pool:
        for _ in pool.map(read, unread):
            progress.add(1)

    _check_columns(session, files, parts)
    _check_copies(session, files, parts)
    rows = session.sql(f"from {read_parquet(parts)}")
    if not rows.limit(1).fetchall():
        raise ChurnmartError(f"{source.path} has a header but no rows.")
    return Loaded(parts, padding.used_columns(rows))


def _version(source: Source, path: Path, in_order: bool) -> str:
    """A copy may keep a file's size and modification time, but no program can set its change time."""
    if suffix_of(path) in typed.DATABASE:
        # A database's latest rows may be in its log, and not in this file.
        return uuid4().hex
    stat = path.stat()
    facts = [path.absolute(), stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
    described = repr([facts, source.sheet, in_order]).encode()
    return hashlib.sha256(described + source_code("files")).hexdigest()[:32]


def _read(
    session: DuckDBPyConnection,
    source: Source,
    path: Path,
    store: Callable[[DuckDBPyRelation], None],
) -> None:
    suffix = suffix_of(path)
    if suffix in typed.PARQUET:
        return store(typed.as_text(session.sql(f"from {read_parquet([path])}"), path))
    if suffix in typed.DATABASE:
        with typed.database_table(session, path, source.table) as relation:
            return store(typed.as_text(relation, path))

    if suffix in workbook.SUFFIXES:
        rows = workbook.rows(path, source.sheet)
    elif suffix in records.SUFFIXES:
        rows = records.rows(path)
    else:
        file = DelimitedFile(path)
        rows = file.rows()
        if layout := file.layout():
            try:
                return store(session.sql(layout.sql))
            except duckdb.InvalidInputException:
                # Rewriting mends what is harmless, such as mixed line ends, and names what is not.
                pass
    with TemporaryDirectory() as folder:
        return store(session.sql(rewrite(rows, path, Path(folder, "rows.csv")).sql))


def _writer(
    session: DuckDBPyConnection, part: Path, in_order: bool
) -> Callable[[DuckDBPyRelation], None]:
    draft = part.with_suffix(".draft")

    def write(rows: DuckDBPyRelation, in_order: bool) -> DuckDBPyRelation:
        size = min(ROW_GROUP_ROWS, ROW_GROUP_CELLS // len(rows.columns))
        session.execute(f"""
            copy ({rows.sql_query()}) to {literal(draft)}
            (format parquet, preserve_order {in_order}, row_group_size {size}, write_bloom_filter false)
        """)
        return session.sql(f"from {read_parquet([draft])}")

    def store(rows: DuckDBPyRelation) -> None:
        rows = padding.without_layout_rows(rows)
        if padding.count_totals(write(rows, in_order)):
            write(padding.without_last_total(rows), in_order=True)
        draft.replace(part)

    return store


def _check_columns(session: DuckDBPyConnection, files: list[Path], parts: list[Path]) -> None:
    """A column that one file lacks would be blank for all of its rows, unnoticed."""
    first, *others = (
        {name.lower(): name for name in session.sql(f"from {read_parquet([part])}").columns}
        for part in parts
    )
    for path, own in zip(files[1:], others, strict=True):
        if odd := [(first | own)[name] for name in sorted(first.keys() ^ own.keys())]:
            raise ChurnmartError(f"{path} and the files before it differ in the columns {odd}.")


def _check_copies(session: DuckDBPyConnection, files: list[Path], parts: list[Path]) -> None:
    """A file that was saved twice would count every event and every amount twice."""
    sizes = Counter(path.stat().st_size for path in files)
    seen: dict[bytes, Path] = {}
    for path, part in zip(files, parts, strict=True):
        if (
            sizes[path.stat().st_size] > 1
            and session.sql(f"from {read_parquet([part])} limit 1").fetchall()
        ):
            with path.open("rb") as file:
                first = seen.setdefault(hashlib.file_digest(file, "sha256").digest(), path)
            if first != path:
                raise ChurnmartError(f"{path} is a copy of {first.name}. Remove one of them.")
