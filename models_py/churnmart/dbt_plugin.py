"""The dbt-duckdb plugin that a project's profile names."""

import gc
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.flags import get_flags
from dbt_common.clients import agate_helper
from duckdb import DuckDBPyConnection

from churnmart.dbt.package import project_folder

_new_type_tester = cache(agate_helper.build_type_tester)


def _type_tester(text_columns: Iterable[str], string_null_values: Any = ("null", "")) -> Any:
    return _new_type_tester(frozenset(text_columns), string_null_values)


# dbt makes one of these for each statement, with new date parsers. That is over a twentieth of a small build.
agate_helper.empty_table = cache(agate_helper.empty_table)
agate_helper.build_type_tester = _type_tester


class Plugin(BasePlugin):
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        """A relative path starts in the project. From elsewhere, it would be a second warehouse and lock."""
        # dbt's manifest is millions of objects, which each full collection would walk again.
        gc.set_threshold(100_000)
        if ":" not in creds.path and (given := getattr(get_flags(), "PROJECT_DIR", None)):
            creds.path = str(project_folder(Path(given)) / creds.path)

    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        """Shows a bar for a long query in a terminal. In a log file it would be thousands of lines."""
        cursor.execute(f"set enable_progress_bar = {sys.stdout.isatty()}")
