"""A table as the plain numbers that most of scikit-learn's estimators need."""

from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import TransformerMixin

from churnmart.estimators.base import Floats, Table, TableEstimator

MAX_CATEGORIES = 50

# A feature, with the category that the term stands for; None for the number itself.
Term = tuple[str, str | None]
MISSING = "(missing)"


class Encoder(TransformerMixin, TableEstimator):
    """One-hot categories; numbers with the median for a missing one, a flag for it, and scaled.

    The output is an affine function of plain terms (a number or 0, "is missing", "is this
    category"), so a linear model can be told in those terms.
    """

    def __init__(self, scale: bool = True) -> None:
        self.scale = scale

    def fit(self, X: Table, y: object = None) -> Self:
        frame = self._frame(X, reset=True)
        self.categories_: dict[str, list[str]] = {}
        self.numbers_: dict[str, list[float]] = {}
        self.flagged_: list[str] = []
        for name, column in frame.items():
            if isinstance(column.dtype, pd.CategoricalDtype):
                counts = column.value_counts(sort=False).sort_values(ascending=False, kind="stable")
                self.categories_[name] = sorted(counts[counts > 0].index[:MAX_CATEGORIES])
            else:
                numbers = column.to_numpy(dtype=np.float64)
                fill = 0.0 if np.isnan(numbers).all() else float(np.nanmedian(numbers))
                filled = np.nan_to_num(numbers, nan=fill)
                centre, spread = (filled.mean(), filled.std() or 1) if self.scale else (0, 1)
                self.numbers_[name] = [fill, float(centre), float(spread)]
            if column.hasnans:
                self.flagged_.append(name)
        self.means_ = self.transform(X).mean(axis=0)
        return self

    def terms(self) -> list[Term]:
        """What each output column stands for."""
        return [
            *((name, None) for name in self.numbers_),
            *((name, value) for name, values in self.categories_.items() for value in values),
            *((name, MISSING) for name in self.flagged_),
        ]

    def transform(self, X: Table) -> Floats:
        frame = self._frame(X)
        columns = [
            (np.nan_to_num(frame[name].to_numpy(dtype=np.float64), nan=fill) - centre) / spread
            for name, (fill, centre, spread) in self.numbers_.items()
        ]
        for name, values in self.categories_.items():
            column = pd.Categorical(frame[name])
            # An unseen category matches no code, and neither does a missing one.
            codes = column.categories.get_indexer(pd.Index(values, dtype=object))
            columns += [column.codes == (code if code >= 0 else -2) for code in codes]
        columns += [frame[name].isna().to_numpy() for name in self.flagged_]
        return np.array(columns, dtype=np.float64).T

    def in_own_units(self) -> tuple[list[Term | None], Floats]:
        """Plain terms, with None for the constant, and the matrix that takes them to the constant
        and the output columns. A missing number is 0 there, and its "(missing)" term is 1."""
        outputs = self.terms()
        unflagged = [(name, MISSING) for name in self.numbers_ if name not in self.flagged_]
        terms: list[Term | None] = [None, *outputs, *unflagged]
        matrix = np.eye(len(outputs) + 1, len(terms))
        for row, (name, (fill, centre, spread)) in enumerate(self.numbers_.items(), start=1):
            columns = [0, row, terms.index((name, MISSING))]
            matrix[row, columns] = np.array([-centre, 1, fill]) / spread
        return terms, matrix
