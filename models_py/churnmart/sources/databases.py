"""A table of a database, streamed as Arrow through ADBC."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

import duckdb

from churnmart.common.sql import identifier, literal
from churnmart.errors import ChurnmartError, first_line

PASSWORD = "CHURNMART_DATABASE_PASSWORD"
SQLITE = "sqlite:///"
# By a URL's scheme. Each is an extra of this package too.
DRIVERS = {name: name for name in ("postgresql", "sqlite", "snowflake", "bigquery")}
DRIVERS["postgres"] = "postgresql"
# In small batches, one is written while the next arrives.
BATCH_BYTES = str(2**21)
CONNECT_SECONDS = "20"


class Table:
    def __init__(self, connection: Any, driver: str, name: str) -> None:
        self.connection, self.driver = connection, driver
        self.name = ".".join(map(self._quoted, name.split(".")))
        with connection.cursor() as cursor:
            cursor.execute(f"select * from {self.name} limit 0")
            self.schema = cursor.fetch_arrow_table().schema
        # The driver gives PostgreSQL's `money` as a whole number of cents.
        money = "select attname from pg_attribute where atttypid = 'money'::regtype "
        money += f"and attrelid = {literal(self.name)}::regclass"
        self.money = {name for (name,) in self.ask(money)} if driver == "postgresql" else set()

    def ask(self, query: str) -> list[tuple[Any, ...]]:
        with self.connection.cursor() as cursor:
            cursor.execute(query)
            return list(cursor.fetchall())

    @contextmanager
    def rows(self, condition: str = "true") -> Iterator[Any]:
        """A reader of Arrow batches."""
        columns = ", ".join(
            f"{self._value(field)} as {self._quoted(field.name)}" for field in self.schema
        )
        with self.connection.cursor() as cursor:
            if self.driver == "postgresql":
                cursor.adbc_statement.set_options(
                    **{"adbc.postgresql.batch_size_hint_bytes": BATCH_BYTES}
                )
            cursor.execute(f"select {columns} from {self.name} where {condition}")
            yield cursor.fetch_record_batch()

    def _quoted(self, name: str) -> str:
        return identifier(name).replace('"', "`") if self.driver == "bigquery" else identifier(name)

    def _value(self, field: Any) -> str:
        column = self._quoted(field.name)
        if self.driver == "sqlite":
            # Any cell may have any type, and the driver would go by the first rows'. `quote` keeps a real's digits.
            text = f"coalesce(cast({column} as text), '')"
            return f"case typeof({column}) when 'real' then quote({column}) else {text} end"
        if field.name in self.money:
            return f"cast({column} as numeric)"
        # What Arrow has no type for, such as a UUID, would come as bytes.
        is_bytes = "binary" in str(getattr(field.type, "storage_type", field.type))
        return f"cast({column} as varchar)" if is_bytes else column


@contextmanager
def opened(url: str) -> Iterator[Table]:
    """All that is read from it is of one moment, and nothing is written."""
    address, _, name = url.rpartition("#")
    driver, password = DRIVERS[url.partition("://")[0]], os.environ.get(PASSWORD, "")
    if not (address and name):
        raise ChurnmartError(f"{url} names no table. End it in #table or #schema.table.")
    if not (find_spec(f"adbc_driver_{driver}") and find_spec("pyarrow")):
        raise ChurnmartError(f"{url} needs the `{driver}` extra: uv pip install '.[{driver}]'")
    from adbc_driver_manager import Error, dbapi

    try:
        path = import_module(f"adbc_driver_{driver}")._driver_path()
        with dbapi.connect(driver=path, db_kwargs={"uri": _uri(address, password)}) as connection:
            if driver == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("set transaction isolation level repeatable read read only")
            yield Table(connection, driver, name)
    except (Error, OSError, duckdb.InvalidInputException) as error:
        cause = first_line(error)
        for secret in filter(None, [quote(password, safe=""), password]):
            cause = cause.replace(secret, "***")
        raise ChurnmartError(f"{url} cannot be read: {cause}") from None


def _uri(address: str, password: str) -> str:
    if address.startswith(SQLITE):
        return f"{Path(address.removeprefix(SQLITE)).absolute().as_uri()}?mode=ro"
    # libpq would wait for ever for a host that does not answer.
    os.environ.setdefault("PGCONNECT_TIMEOUT", CONNECT_SECONDS)
    user, at, rest = address.partition("@")
    return f"{user}:{quote(password, safe='')}@{rest}" if at and password else address
