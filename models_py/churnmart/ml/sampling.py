"""Choices of rows inside one fit. Rows arrive shuffled, so none of these needs a seed."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit

from churnmart.ml.matrix import Flags, Ints

FOLDS = 5


def assign_folds(y: Flags, groups: ArrayLike | None) -> Ints:
    """A fold for each row, stratified by outcome, with all rows of a group in the same one."""
    codes = np.arange(len(y)) if groups is None else np.asarray(groups)
    distinct = np.unique_all(codes)
    first, group = distinct.indices, distinct.inverse_indices
    rate = np.bincount(group, weights=y) / np.bincount(group)
    fold = np.empty(len(first), dtype=np.int64)
    fold[np.lexsort((first, -rate))] = np.arange(len(first)) % FOLDS
    return np.asarray(fold[group])


def holdouts(y: Flags, groups: ArrayLike | None) -> list[Flags]:
    """The folds that have both outcomes on either side; there may be none."""
    fold = assign_folds(y, groups)
    masks = [fold == index for index in range(FOLDS)]
    return [held for held in masks if all(0 < y[side].sum() < side.sum() for side in (held, ~held))]


def cap_rows(y: Flags, limit: int) -> tuple[Ints, float]:
    """At most `limit` rows, sparing the rarer outcome, and the log-odds that this choice adds."""
    rare, common = sorted((np.flatnonzero(y), np.flatnonzero(~y)), key=len)
    rare = rare[: limit // 2]
    rows = np.sort(np.concatenate([rare, common[: limit - len(rare)]]))
    return rows, float(logit(y[rows].mean()) - logit(y.mean()))
