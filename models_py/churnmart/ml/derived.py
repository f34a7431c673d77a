"""Extra columns for trees: churn rates of many-valued categories, and sums and ratios."""

import numpy as np
from numpy.typing import ArrayLike

from churnmart.ml.combinations import Formula, evaluate
from churnmart.ml.matrix import Flags, Floats, Ints
from churnmart.ml.sampling import FOLDS, assign_folds

# Trees can single out each of this many categories by themselves.
FEW_LEVELS = 10
# A category's rate is shrunk as if this many average customers belonged to it too.
PRIOR_ROWS = 20


class Derived:
    """Appends the extra columns to a matrix, and hands their credit back to their sources."""

    def __init__(self, matrix: Floats, levels: Ints, y: Flags, formulas: list[Formula]) -> None:
        self.operators = [operator for operator, _ in formulas]
        self.operands = [columns for _, columns in formulas]
        self.categories: list[int] = np.flatnonzero(levels > FEW_LEVELS).tolist()
        self.rates = [_rates(matrix[:, j], y, levels[j]) for j in self.categories]

    def extend(self, matrix: Floats) -> Floats:
        formulas = zip(self.operators, self.operands, strict=True)
        extra = [evaluate(formula, matrix) for formula in formulas]
        for column, rates in zip(self.categories, self.rates, strict=True):
            extra.append(rates[np.nan_to_num(matrix[:, column], nan=-1).astype(np.int64)])
        return np.column_stack([matrix, *extra])

    def extend_training(self, matrix: Floats, y: Flags, groups: ArrayLike | None) -> Floats:
        """As `extend`, with rates from other customers only, or trees would read the label."""
        extended = self.extend(matrix)
        fold = assign_folds(y, groups)
        for offset, (column, rates) in enumerate(zip(self.categories, self.rates, strict=True)):
            codes = matrix[:, column].astype(np.int64)
            for own in (fold == index for index in range(FOLDS)):
                others = _rates(matrix[~own, column], y[~own], len(rates) - 1)
                extended[own, offset - len(self.categories)] = others[codes[own]]
        return extended

    def credit_sources(self, parts: Floats) -> Floats:
        """Contributions of the extended columns and a constant, as those of the original ones."""
        sources = self.operands + [[column] for column in self.categories]
        original = parts.shape[1] - 1 - len(sources)
        credited = np.column_stack([parts[:, :original], parts[:, -1]])
        for index, columns in enumerate(sources, original):
            credited[:, columns] += parts[:, [index]] / len(columns)
        return credited


def _rates(codes: Floats, y: Flags, levels: int) -> Floats:
    """Each category's churn rate above the average, then zero for an unseen one."""
    category = codes.astype(np.int64)
    excess = np.bincount(category, y - y.sum() / max(len(y), 1), levels + 1)
    return excess / (np.bincount(category, minlength=levels + 1) + PRIOR_ROWS)
