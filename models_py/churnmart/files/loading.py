"""From a path or a glob to one table of text."""

import glob
import zlib
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from churnmart.errors import ChurnmartError
from churnmart.files import records, typed, workbook
from churnmart.files.delimited import DelimitedFile, Layout, rewrite
from churnmart.files.limits import MAX_LINE_BYTES
from churnmart.files.padding import drop_layout_rows, without_padding
from churnmart.sql import literal

PARQUET = (".parquet", ".pq")
DATABASE = (".duckdb", ".ddb", ".db")
_table_numbers = count()


@dataclass(frozen=True)
class Source:
    path: Path
    sheet: str | None = None
    table: str | None = None

    @classmethod
    def from_setting(cls, setting: str | dict[str, Any], project: Path) -> Self:
        given = setting if isinstance(setting, dict) else {"path": setting}
        if unknown := given.keys() - {"path", "sheet", "table"}:
            raise ChurnmartError(f"A file takes path, sheet and table, not {sorted(unknown)}.")
        sheet, table = (str(given[key]) if key in given else None for key in ("sheet", "table"))
        return cls(project / Path(given["path"]).expanduser(), sheet, table)

    def favours_decimal_point(self) -> bool:
        """Where the comma is the decimal mark, programs do not separate cells with it."""
        path = self.files()[0]
        is_delimited = _suffix(path) not in (
            *PARQUET,
            *DATABASE,
            *workbook.SUFFIXES,
            *records.SUFFIXES,
        )
        return not is_delimited or DelimitedFile(path).delimiter == ","

    def files(self) -> list[Path]:
        """The file of that very name, such as `c[1].csv`, or else those that the glob matches."""
        if self.path.is_file():
            return [self.path]
        folder = next(parent for parent in self.path.absolute().parents if parent.is_dir())
        pattern = str(self.path.absolute().relative_to(folder))
        if found := sorted(path for path in folder.glob(pattern) if path.is_file()):
            return found
        raise ChurnmartError(f"There is no file {self.path}.")


def load(session: DuckDBPyConnection, source: Source) -> DuckDBPyRelation:
    """A temporary table with the files' columns, as text, and their rows in order."""
    table = f"loaded_{next(_table_numbers)}"
    for number, path in enumerate(source.files()):
        try:
            _load_file(session, source, path, table, is_first=number == 0)
        except (OSError, EOFError, UnicodeError, zlib.error, duckdb.InvalidInputException) as error:
            raise ChurnmartError(f"{path} cannot be read: {error}") from None
        drop_layout_rows(session, table)
    if not session.table(table).limit(1).fetchall():
        raise ChurnmartError(f"{source.path} has a header but no rows.")
    return without_padding(session.table(table))


def _load_file(
    session: DuckDBPyConnection, source: Source, path: Path, table: str, is_first: bool
) -> None:
    def store(relation: DuckDBPyRelation) -> None:
        if is_first:
            session.execute(f"create temp table {table} as {relation.sql_query()}")
            return
        # A column that one file lacks would be blank for all of its rows, unnoticed.
        known = {name.lower(): name for name in session.table(table).columns}
        own = {name.lower(): name for name in relation.columns}
        if odd := [(known | own)[name] for name in sorted(known.keys() ^ own.keys())]:
            raise ChurnmartError(f"{path} and the files before it differ in the columns {odd}.")
        session.execute(f"insert into {table} by name {relation.sql_query()}")

    suffix = _suffix(path)
    if suffix in PARQUET:
        scan = f"from read_parquet({_exactly(path)}, hive_partitioning = false)"
        return store(typed.as_text(session.sql(scan), path))
    if suffix in DATABASE:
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
                return store(_scan(session, layout))
            except duckdb.InvalidInputException:
                # Rewriting mends what is harmless, such as mixed line ends, and names what is not.
                pass
    with TemporaryDirectory() as folder:
        store(_scan(session, rewrite(rows, path, Path(folder, "rows.csv"))))
    return None


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _scan(session: DuckDBPyConnection, layout: Layout) -> DuckDBPyRelation:
    columns = ", ".join(f"{literal(name)}: 'varchar'" for name in layout.names)
    compression = "gzip" if layout.path.suffix.lower() == ".gz" else "none"
    # DuckDB would take a line break inside the first row's quotes for the file's line end.
    line_end = r", new_line = '\r\n'" if layout.is_rewritten else ""
    return session.sql(f"""
        from read_csv(
            {_exactly(layout.path)}, columns = {{{columns}}}, delim = {literal(layout.delimiter)},
            skip = {layout.skipped_lines}, header = false, auto_detect = false, quote = '"',
            escape = '"', max_line_size = {MAX_LINE_BYTES}, compression = '{compression}',
            hive_partitioning = false{line_end}
        )
    """)


def _exactly(path: Path) -> str:
    """DuckDB takes every path for a glob."""
    return literal(glob.escape(str(path)))
