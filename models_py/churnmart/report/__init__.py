"""What people read: one self-contained HTML file, and the call list for a spreadsheet."""

import csv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from churnmart.errors import ChurnmartError
from churnmart.report.tables import Tables
from churnmart.spreadsheet import harmless

__all__ = ["write_call_list", "write_report"]


def write_report(database: Path, output: Path, study: str | None = None) -> None:
    """Reports on one study of a published database, or on all of them."""
    # Charts take a second to import, which the call list should not pay.
    from churnmart.report import page

    with _opened(database) as connection, _draft(output, database) as draft:
        html = page.render([Tables(connection, name) for name in _names(connection, study)])
        draft.write_text(html, encoding="utf-8")


def write_call_list(database: Path, output: Path, study: str | None = None) -> None:
    with _opened(database) as connection, _draft(output, database) as draft:
        query = "from call_list where list_contains(?, study) order by study, call_rank"
        connection.execute(query, [_names(connection, study)])
        # Excel takes a file for UTF-8 only if it begins with the mark.
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(column[0] for column in connection.description)
            while rows := connection.fetchmany(10_000):
                writer.writerows(map(harmless, row) for row in rows)


@contextmanager
def _opened(database: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    if not database.is_file():
        raise ChurnmartError(
            f"There is no database at {database}. Run `dbt build` to make it, in the project's folder."
        )
    try:
        with duckdb.connect(database.resolve(), read_only=True) as connection:
            yield connection
    except (duckdb.IOException, duckdb.CatalogException, duckdb.BinderException) as error:
        raise ChurnmartError(
            f"Cannot read {database} as the churn.duckdb that `dbt build` publishes, or another "
            f"program has it open for writing: {str(error).splitlines()[0]}"
        ) from error


def _names(connection: duckdb.DuckDBPyConnection, study: str | None) -> list[str]:
    names = [name for (name,) in connection.sql("select study from studies order by 1").fetchall()]
    if study is None:
        return names
    if study not in names:
        raise ChurnmartError(f"There is no study {study!r}. Choose from: {', '.join(names)}.")
    return [study]


@contextmanager
def _draft(output: Path, database: Path) -> Iterator[Path]:
    if output.exists() and output.samefile(database):
        raise ChurnmartError(f"The report would replace {database}. Choose another file for it.")
    try:
        # A temporary file would be private to its owner; one in a temporary folder is not.
        with TemporaryDirectory(prefix=".report.", dir=output.parent) as scratch:
            yield (draft := Path(scratch, "draft"))
            draft.replace(output)
    except OSError as error:
        raise ChurnmartError(f"Cannot write the report to {output}: {error.strerror}.") from error
