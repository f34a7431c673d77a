"""The published database that a command reads, and the file that it writes."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from churnmart.errors import ChurnmartError
from churnmart.storage.campaigns import Campaigns
from churnmart.storage.state import State


@contextmanager
def opened(database: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """It has the table `busy` too: the customers of the campaigns that are still running."""
    if not database.is_file():
        raise ChurnmartError(
            f"There is no database at {database}. Run `dbt build` to make it, in the project's folder."
        )
    try:
        with duckdb.connect(database.resolve(), read_only=True) as connection:
            # A campaign may have been drawn since the build. Its control group must not be called either.
            drawn = Campaigns(State(database.parent)).assignments(connection).sql_query()
            connection.execute(f"""
                create temp table busy as
                select study, customer_id from ({drawn}) where is_closed is not true
            """)
            yield connection
    except (duckdb.IOException, duckdb.CatalogException, duckdb.BinderException) as error:
        raise ChurnmartError(
            f"Cannot read {database} as the churn.duckdb that `dbt build` publishes, or another "
            f"program has it open for writing, or an earlier churnmart built it: {str(error).splitlines()[0]}"
        ) from error


def study_names(connection: duckdb.DuckDBPyConnection, study: str | None) -> list[str]:
    names = [name for (name,) in connection.sql("select study from studies order by 1").fetchall()]
    if study is None:
        return names
    if study not in names:
        raise ChurnmartError(f"There is no study {study!r}. Choose from: {', '.join(names)}.")
    return [study]


@contextmanager
def drafted(output: Path) -> Iterator[Path]:
    try:
        # A temporary file would be private to its owner; one in a temporary folder is not.
        with TemporaryDirectory(prefix=".report.", dir=output.parent) as scratch:
            yield (draft := Path(scratch, "draft"))
            draft.replace(output)
    except OSError as error:
        raise ChurnmartError(f"Cannot write to {output}: {error.strerror}.") from error
