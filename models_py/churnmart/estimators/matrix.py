"""A frame of numbers and categories as one float matrix, with categories matched by value."""

import numpy as np
import pandas as pd

from churnmart.estimators.base import Floats, Ints

# Infinities are cut to this, so that sums and variances stay finite.
LARGEST = 1e18


class Matrix:
    """Numbers stay as they are; a category becomes its rank by frequency in the training rows.

    Missing is a category like any other, and a category that training never saw becomes NaN.
    A number that was never missing in training gets the median, where LightGBM would read zero.
    """

    def __init__(self, X: pd.DataFrame) -> None:
        vocabularies = [_vocabulary(column) for _, column in X.items()]
        # One array for all columns, because storage costs per object.
        self.values = np.array([value for values in vocabularies for value in values], dtype=str)
        self.levels = np.array([len(values) for values in vocabularies], dtype=np.int64)
        self.fill = np.full(X.shape[1], np.nan)
        self.fill = np.where(self.levels, np.nan, np.median(self.transform(X), axis=0))

    def transform(self, X: pd.DataFrame) -> Floats:
        matrix = np.empty(X.shape, order="F")
        ends = np.cumsum(self.levels)
        for index, (_, column) in enumerate(X.items()):
            if self.levels[index]:
                known = self.values[ends[index] - self.levels[index] : ends[index]].tolist()
                ranks = {value: rank for rank, value in enumerate(known)}
                values, codes = _labels(column)
                matrix[:, index] = np.array([ranks.get(value, np.nan) for value in values])[codes]
            else:
                matrix[:, index] = column.to_numpy(dtype=np.float64)
        np.copyto(matrix, self.fill, where=np.isnan(matrix))
        return np.clip(matrix, -LARGEST, LARGEST, out=matrix)


def _labels(column: pd.Series) -> tuple[list[str], Ints]:
    """The column's values, with "" last for missing, and each row's position among them."""
    array = column.array
    categorical = array if isinstance(array, pd.Categorical) else pd.Categorical(array)
    # Quoting keeps an empty value apart from a missing one.
    values = [f"'{value}'" for value in categorical.categories.tolist()] + [""]
    return values, categorical.codes.astype(np.int64) % len(values)


def _vocabulary(column: pd.Series) -> list[str]:
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return []
    values, codes = _labels(column)
    counts = np.bincount(codes, minlength=len(values))
    return [value for count, value in sorted(zip(-counts, values, strict=True)) if count]
