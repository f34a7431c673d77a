"""Churn analytics on dbt and DuckDB."""

from pathlib import Path
from typing import TYPE_CHECKING

from churnmart.errors import ChurnmartError

if TYPE_CHECKING:
    from churnmart.live.predictor import Predictor

__all__ = ["ChurnmartError", "load"]


def load(database: str | Path = "churn.duckdb", study: str | None = None) -> "Predictor":
    """The published model of a study: `load("churn.duckdb", "telco").predict(records)`."""
    # Importing the package must stay cheap, for `churnmart --help`.
    from churnmart.live import predictor

    return predictor.load(Path(database), study)
