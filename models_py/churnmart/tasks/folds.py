"""The rows that each fit trains on and is judged on, as SQL assigned them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from churnmart.estimators.base import Ints
from churnmart.tasks.study import REFIT_FOLD


@dataclass(frozen=True)
class Fold:
    number: int
    split: str | None
    """`validation` or `test`; None where the fit is only there to score rows out of sample."""
    train: Ints
    held_out: Ints


def folds_of(splits: pd.DataFrame) -> list[Fold]:
    """Every fold of `splits`, then the refit on all its rows."""
    numbers = splits["fold"].to_numpy(dtype=float, na_value=np.nan)
    folds = []
    for number in np.unique(numbers[~np.isnan(numbers)]):
        is_held = numbers == number
        split, trains_until = splits.loc[is_held, ["split", "trains_until"]].iloc[0]
        may_train = splits["is_training"] & ~is_held & ~(splits["known_on"] > trains_until)
        split = None if pd.isna(split) else split
        folds.append(Fold(int(number), split, np.flatnonzero(may_train), np.flatnonzero(is_held)))
    return [*folds, Fold(REFIT_FOLD, None, np.arange(len(splits)), np.arange(0))]


def obstacle(splits: pd.DataFrame, folds: list[Fold], feature_count: int) -> str | None:
    """Why no task can train on these splits, if so."""
    if splits.empty:
        return (
            "no customer's outcome is known yet. A log needs enough history for a cutoff "
            "and a whole horizon after it, and a table needs labels."
        )
    if not feature_count:
        return "no column can be used as a feature; column_roles says why."
    if not any(fold.split == "validation" for fold in folds):
        return "no row is left to validate on."
    return None
