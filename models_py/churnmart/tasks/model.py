"""A fitted pipeline with what scoring needs beside it, and the frames that it takes."""

from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from churnmart.estimators.base import Floats
from churnmart.storage import models
from churnmart.tasks.task import Task

TYPICAL_ROWS = 8
TWIN_ROWS = 2000
TWIN_CORRELATION = 0.85


@dataclass
class Model:
    task: Task
    pipeline: Pipeline
    roles: dict[str, str]
    mean_target: float
    typical: dict[str, list[Any]] = field(default_factory=dict)
    """Evenly spaced quantiles of each feature in the training rows; reasons compare with them."""
    twins: dict[str, str] = field(default_factory=dict)
    """For a number that ranks customers nearly as an earlier one does, that one."""

    @classmethod
    def load(cls, task: Task, stored: bytes) -> Self:
        pipeline, facts = models.load(stored)
        return cls(task, pipeline, **facts)

    def dump(self) -> bytes:
        facts = {"roles": self.roles, "mean_target": self.mean_target, "typical": self.typical}
        return models.dump(self.pipeline, facts | {"twins": self.twins})

    def predict(self, frame: pd.DataFrame) -> Floats:
        return self.task.predict(self.pipeline, frame[list(self.roles)])


def typical_values(frame: pd.DataFrame) -> dict[str, list[Any]]:
    places = (2 * np.arange(TYPICAL_ROWS) + 1) * len(frame) // (2 * TYPICAL_ROWS)
    return {name: frame[name].sort_values().iloc[places].tolist() for name in frame}


def twins_of(frame: pd.DataFrame) -> dict[str, str]:
    ranks = frame[:TWIN_ROWS].select_dtypes("number").rank(pct=True)
    centred = (ranks - ranks.mean()).fillna(0).to_numpy()
    unit = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-12)
    is_alike, twins = np.abs(unit.T @ unit) >= TWIN_CORRELATION, dict[int, int]()
    for later, earlier in zip(*np.nonzero(np.tril(is_alike, -1)), strict=True):
        if earlier not in twins:
            twins.setdefault(later, earlier)
    return {ranks.columns[later]: ranks.columns[earlier] for later, earlier in twins.items()}


def feature_values(rows: pd.DataFrame, roles: dict[str, str]) -> pd.DataFrame:
    """The numbered feature columns of `rows`, under their own names."""
    values = rows[[f"feature_{position}" for position in range(len(roles))]]
    return values.set_axis(list(roles), axis="columns")


def model_frame(values: pd.DataFrame, roles: dict[str, str]) -> pd.DataFrame:
    """Numbers as floats, dates as days since 1970 and the rest as categories."""
    convert = {"numeric": _floats, "categorical": pd.Categorical}
    return pd.DataFrame({name: convert[role](values[name]) for name, role in roles.items()})


def _floats(column: pd.Series) -> Floats:
    if pd.api.types.is_datetime64_any_dtype(column):
        column = (column - pd.Timestamp(0, tz=column.dt.tz)) / np.timedelta64(1, "D")
    numbers = column.to_numpy(dtype=np.float64, na_value=np.nan)
    return np.asarray(np.where(np.isfinite(numbers), numbers, np.nan))
