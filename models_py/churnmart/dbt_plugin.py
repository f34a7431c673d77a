"""The dbt-duckdb plugin that a project's profile names."""

import sys

from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import DuckDBPyConnection


class Plugin(BasePlugin):
    def configure_cursor(self, cursor: DuckDBPyConnection) -> None:
        """Shows a bar for a long query in a terminal. In a log file it would be thousands of lines."""
        cursor.execute(f"set enable_progress_bar = {sys.stdout.isatty()}")
