"""The columns as trees see them: categories as churn rates, and added sums and ratios."""

import numpy as np

from churnmart.estimators.base import Flags, Floats, Ints
from churnmart.estimators.combinations import Formula, evaluate
from churnmart.estimators.sampling import FOLDS, Rows, assign_folds

# With so few categories, a row's own label hardly moves their order by churn rate.
FEW_LEVELS = 10
# A category's rate is shrunk as if this many average customers belonged to it too.
PRIOR_ROWS = 20


class Derived:
    """Extends a matrix, and hands the credit of the added columns back to their sources.

    A column of few categories is replaced by their churn rates, so that one split parts the risky
    from the safe. A column of many keeps its ranks by frequency and gains a column of rates.
    """

    def __init__(self, rows: Rows, levels: Ints, formulas: list[Formula]) -> None:
        self.operators = [operator for operator, _ in formulas]
        self.operands = [columns for _, columns in formulas]
        self.few: list[int] = np.flatnonzero((levels > 2) & (levels <= FEW_LEVELS)).tolist()
        self.many: list[int] = np.flatnonzero(levels > FEW_LEVELS).tolist()
        # Every column's rates in one array, because storage costs per object.
        sizes = np.where(levels > 2, levels + 1, 0)
        self.levels, self.starts = levels, np.cumsum(sizes) - sizes
        rates = [
            _rates(rows.matrix[:, j], rows.y, rows.weight, levels[j]) for j in np.flatnonzero(sizes)
        ]
        self.rates = np.concatenate([np.empty(0), *rates])

    def extend(self, matrix: Floats) -> Floats:
        formulas = zip(self.operators, self.operands, strict=True)
        extra = [evaluate(formula, matrix) for formula in formulas]
        extended = np.column_stack([matrix, *extra, self._look_up(matrix, self.many)])
        extended[:, self.few] = self._look_up(matrix, self.few)
        return extended

    def extend_training(self, rows: Rows) -> Floats:
        """As `extend`, with rates from other customers only, or trees would read the label."""
        extended, fold = self.extend(rows.matrix), assign_folds(rows)
        for position, column in enumerate(self.many, -len(self.many)):
            codes = rows.matrix[:, column].astype(np.int64)
            for own in (fold == index for index in range(FOLDS)):
                others = _rates(codes[~own], rows.y[~own], rows.weight[~own], self.levels[column])
                extended[own, position] = others[codes[own]]
        return extended

    def credit_sources(self, parts: Floats) -> Floats:
        """Contributions of the extended columns and a constant, as those of the original ones."""
        sources = self.operands + [[column] for column in self.many]
        original = parts.shape[1] - 1 - len(sources)
        credited = np.column_stack([parts[:, :original], parts[:, -1]])
        for index, columns in enumerate(sources, original):
            credited[:, columns] += parts[:, [index]] / len(columns)
        return credited

    def _look_up(self, matrix: Floats, columns: list[int]) -> Floats:
        values = matrix[:, columns]
        codes = np.where(np.isnan(values), self.levels[columns], values).astype(np.int64)
        return np.asarray(self.rates[self.starts[columns] + codes])


def _rates(codes: Floats | Ints, y: Flags, weight: Floats, levels: int) -> Floats:
    """Each category's churn rate above the average, then zero for an unseen one."""
    category = codes.astype(np.int64)
    excess = np.bincount(category, weight * (y - weight[y].sum() / (weight.sum() or 1)), levels + 1)
    return excess / (np.bincount(category, weight, levels + 1) + PRIOR_ROWS)
