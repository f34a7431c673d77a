"""Churn analytics on dbt and DuckDB."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from churnmart.errors import ChurnmartError

if TYPE_CHECKING:
    from pandas import DataFrame

    from churnmart.live.predictor import Predictor

__all__ = ["ChurnmartError", "build", "load"]


def build(
    directory: str | Path | None = None, *, settings: dict[str, Any] | None = None, **options: Any
) -> dict[str, DataFrame]:
    """The published tables of a study of data frames: `build(customers=frame, value="spend")["call_list"]`.

    `options` are those of `churnmart init`, and `settings` the study's. Without a directory, nothing is kept.
    """
    from churnmart import notebook

    return notebook.build(Path(directory) if directory else None, settings or {}, options)


def load(database: str | Path = "churn.duckdb", study: str | None = None) -> Predictor:
    """The published model of a study: `load("churn.duckdb", "telco").predict(records)`."""
    # Importing the package must stay cheap, for `churnmart --help`.
    from churnmart.live import predictor

    return predictor.load(Path(database), study)
