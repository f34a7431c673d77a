"""The rows that each fit trains on and is judged on, as SQL assigned them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from churnmart.ml.matrix import Flags, Ints
from churnmart.tasks.study import REFIT_FOLD

MIN_CUSTOMERS = 40
MIN_PER_CLASS = 10
MIN_PER_CLASS_IN_FOLD = 4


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
    """Why no model can be trained, if so."""
    churned = splits["churned"].to_numpy(dtype=bool)
    churners, customers = churned.sum(), splits.loc[splits["is_training"], "customer_id"].nunique()
    if not len(churned):
        return (
            "no customer's outcome is known yet. A log needs enough history for a cutoff "
            "and a whole horizon after it, and a table needs labels."
        )
    if churners in (0, len(churned)):
        return (
            f"there is only one class: {'every' if churners else 'no'} labelled customer churned."
        )
    if customers < MIN_CUSTOMERS or _rarer(churned) < MIN_PER_CLASS:
        return (
            f"too few rows: {customers} customers to train on, and {churners} of {len(churned)} "
            f"labelled rows churned. It takes {MIN_CUSTOMERS} customers, and {MIN_PER_CLASS} rows "
            "of each class."
        )
    if not feature_count:
        return "no column can be used as a feature; column_roles says why."
    if not any(fold.split == "validation" for fold in folds):
        return "no row is left to validate on."
    for fold in folds:
        if _rarer(churned[fold.train]) < MIN_PER_CLASS_IN_FOLD:
            return f"fold {fold.number} leaves too few rows of one class to train on."
    return None


def resampled(rows: Ints, churned: Flags, how: str | None, seed: int) -> Ints:
    """`rows`, with the classes made equal by leaving some out (under) or repeating some (over)."""
    if how is None:
        return rows
    random = np.random.default_rng(seed)
    rare, common = sorted((rows[churned[rows]], rows[~churned[rows]]), key=len)
    if how == "under":
        return np.sort(np.concatenate([rare, random.choice(common, len(rare), replace=False)]))
    return np.sort(np.concatenate([rows, random.choice(rare, len(common) - len(rare))]))


def _rarer(churned: Flags) -> int:
    return int(min(churned.sum(), (~churned).sum()))
