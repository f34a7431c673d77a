"""Training rows, and choices among them. Rows arrive shuffled, so no choice needs a seed."""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from churnmart.estimators.base import Flags, Floats, Ints

FOLDS = 5


@dataclass(frozen=True)
class Rows:
    matrix: Floats
    y: Flags
    weight: Floats
    groups: Ints

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, chosen: Flags | Ints) -> Rows:
        return Rows(self.matrix[chosen], self.y[chosen], self.weight[chosen], self.groups[chosen])

    @property
    def rate(self) -> float:
        return float(np.average(self.y, weights=self.weight))

    def errors(self, p: Floats | float) -> tuple[Floats, Floats]:
        """The weighted residuals and variances that the probabilities `p` leave."""
        return self.weight * (self.y - p), self.weight * p * (1 - p)


def assign_folds(rows: Rows) -> Ints:
    """A fold for each row, stratified by outcome, with all rows of a group in the same one."""
    distinct = np.unique_all(rows.groups)
    first, group = distinct.indices, distinct.inverse_indices
    rate = np.bincount(group, weights=rows.y) / np.bincount(group)
    fold = np.empty(len(first), dtype=np.int64)
    fold[np.lexsort((first, -rate))] = np.arange(len(first)) % FOLDS
    return np.asarray(fold[group])


def holdouts(rows: Rows) -> list[Flags]:
    """The folds that have both outcomes on either side; there may be none."""
    fold, y = assign_folds(rows), rows.y
    masks = [fold == index for index in range(FOLDS)]
    return [held for held in masks if all(0 < y[side].sum() < side.sum() for side in (held, ~held))]


def cap_rows(rows: Rows, limit: int) -> tuple[Rows, float]:
    """At most `limit` rows, sparing the rarer outcome, and the log-odds that this choice adds."""
    rare, common = sorted((np.flatnonzero(rows.y), np.flatnonzero(~rows.y)), key=len)
    rare = rare[: limit // 2]
    kept = rows[np.sort(np.concatenate([rare, common[: limit - len(rare)]]))]
    return kept, float(logit(kept.rate) - logit(rows.rate))
