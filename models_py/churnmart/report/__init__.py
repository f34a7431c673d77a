"""One self-contained HTML file that tells what the published tables say."""

from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from churnmart.errors import ChurnmartError
from churnmart.report import page
from churnmart.report.tables import Tables

__all__ = ["write_report"]


def write_report(database: Path, output: Path, study: str | None = None) -> None:
    """Reports on one study of a published database, or on all of them."""
    if not database.is_file():
        raise ChurnmartError(f"There is no database at {database}. Run `dbt build` to make it.")
    if output.exists() and output.samefile(database):
        raise ChurnmartError(f"The report would replace {database}. Choose another file for it.")
    try:
        with duckdb.connect(database.resolve(), read_only=True) as connection:
            html = page.render([Tables(connection, name) for name in _names(connection, study)])
    except (duckdb.IOException, duckdb.CatalogException, duckdb.BinderException) as error:
        raise ChurnmartError(
            f"Cannot read {database} as the churn.duckdb that `dbt build` publishes: "
            f"{str(error).splitlines()[0]}"
        ) from error
    _write(html, output)


def _names(connection: duckdb.DuckDBPyConnection, study: str | None) -> list[str]:
    names = [name for (name,) in connection.sql("select study from studies order by 1").fetchall()]
    if study is None:
        return names
    if study not in names:
        raise ChurnmartError(f"There is no study {study!r}. Choose from: {', '.join(names)}.")
    return [study]


def _write(html: str, output: Path) -> None:
    try:
        # A temporary file would be private to its owner; one in a temporary folder is not.
        with TemporaryDirectory(prefix=".report.", dir=output.parent) as scratch:
            draft = Path(scratch, "report.html")
            draft.write_text(html, encoding="utf-8")
            draft.replace(output)
    except OSError as error:
        raise ChurnmartError(f"Cannot write the report to {output}: {error.strerror}.") from error
