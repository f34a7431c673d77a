"""What people read: one self-contained HTML file, and the call list for a spreadsheet."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from churnmart.errors import ChurnmartError
from churnmart.report import call_list
from churnmart.report.tables import Tables

__all__ = ["write_call_list", "write_report"]


def write_report(database: Path, output: Path, study: str | None = None) -> None:
    """Reports on one study of a published database, or on all of them."""
    # Charts take a second to import, which the call list should not pay.
    from churnmart.report import page

    if output.suffix.lower() not in (".html", ".htm"):
        raise ChurnmartError(f"The report is a web page, so {output} needs to end in .html.")
    with _opened(database) as connection, _draft(output) as draft:
        html = page.render([Tables(connection, name) for name in _names(connection, study)])
        draft.write_text(html, encoding="utf-8")


def write_call_list(database: Path, output: Path, study: str | None = None) -> list[str]:
    """Returns why any of several studies has no list. Where none has one, nothing is written."""
    with _opened(database) as connection:
        names = _names(connection, study)
        failed = "select study, min(message) from model_checks where status = 'fail' group by 1 order by 1"
        failures = connection.sql(failed).fetchall()
        reasons = {
            name: f"Study {name} has no call list. {why}" for name, why in failures if name in names
        }
        if len(reasons) == len(names):
            raise ChurnmartError(" ".join(reasons.values()))
        write = call_list.writer_for(output)
        query = "from call_list where list_contains(?, study) order by study, call_rank"
        connection.execute(query, [[name for name in names if name not in reasons]])
        with _draft(output) as draft:
            write(connection, draft)
    return list(reasons.values())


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
def _draft(output: Path) -> Iterator[Path]:
    try:
        # A temporary file would be private to its owner; one in a temporary folder is not.
        with TemporaryDirectory(prefix=".report.", dir=output.parent) as scratch:
            yield (draft := Path(scratch, "draft"))
            draft.replace(output)
    except OSError as error:
        raise ChurnmartError(f"Cannot write to {output}: {error.strerror}.") from error
