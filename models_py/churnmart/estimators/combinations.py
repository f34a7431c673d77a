"""Finds the sums, differences and ratios of columns that say more than their parts.

Trees split on one column at a time, so they need many splits to follow a total or a rate.
"""

from itertools import combinations

import numpy as np
from scipy.special import expit

from churnmart.estimators.base import Floats, Ints
from churnmart.estimators.matrix import LARGEST
from churnmart.estimators.sampling import Rows

# An operator (+, - or /) and the columns it joins.
Formula = tuple[str, list[int]]
# For each column, those of like size: only they can be in the same unit.
Alike = dict[int, list[int]]

COLUMNS = 14
BINS = 16
MAX_PAIRS = 5
MAX_SUMS = 4
MAX_SUM_COLUMNS = 5
# A gain is about chi-squared on BINS degrees of freedom; one in 700 useless pairs reaches this.
MIN_PAIR_GAIN = 38.0
MIN_STEP_GAIN = 8.0


def evaluate(formula: Formula, matrix: Floats) -> Floats:
    operator, columns = formula
    operation = {"+": np.add, "-": np.subtract, "/": np.divide}[operator]
    values = matrix[:, columns[0]]
    with np.errstate(all="ignore"):
        for column in columns[1:]:
            values = operation(values, matrix[:, column])
    return np.clip(values, -LARGEST, LARGEST)


def search(rows: Rows, levels: Ints, effects: Floats) -> list[Formula]:
    """`effects` are an additive model's contributions: they show what matters and what is left."""
    matrix = np.asfortranarray(rows.matrix)
    ranked = np.argsort(-effects[:, :-1].std(axis=0), kind="stable").tolist()
    columns = [j for j in ranked if not levels[j] and len(np.unique(matrix[:, j])) > 8][:COLUMNS]
    spread = {j: np.nanstd(matrix[:, j]) for j in columns}
    alike = {
        a: [b for b in columns if spread[b] / 12 < spread[a] < spread[b] * 12] for a in columns
    }
    found = _pairs(matrix, *rows.errors(expit(effects.sum(axis=1))), alike)
    found += _sums(matrix, *rows.errors(rows.rate), alike)
    return [formula for index, formula in enumerate(found) if formula not in found[:index]]


def gain(values: Floats, residual: Floats, variance: Floats) -> float:
    """How much of the residual a step function of the values explains."""
    return float(residual @ _steps(values, residual, variance))


def _steps(values: Floats, residual: Floats, variance: Floats) -> Floats:
    """The Newton step in log-odds of each row's quantile bin. Missing values share a bin."""
    order = np.argsort(values)
    ordered = values[order]
    # Equal values stay together, so the order that the sort leaves them in cannot matter.
    starts = np.searchsorted(ordered, ordered[np.arange(BINS) * len(values) // BINS])
    bins = np.empty(len(values), dtype=np.int64)
    bins[order] = np.repeat(np.arange(BINS), np.diff(starts, append=len(values)))
    return (np.bincount(bins, residual) / (np.bincount(bins, variance) + 1))[bins]


def _pairs(matrix: Floats, residual: Floats, variance: Floats, alike: Alike) -> list[Formula]:
    """Pairs that explain what the pairs before them leave of the residual."""
    candidates = [
        (operator, sorted([a, b]))
        for a, b in combinations(alike, 2)
        for operator in ("/+-" if b in alike[a] else "/")
    ]
    found: list[Formula] = []
    while len(found) < MAX_PAIRS:
        gains = [(gain(evaluate(pair, matrix), residual, variance), pair) for pair in candidates]
        passed = [pair for value, pair in sorted(gains, reverse=True) if value > MIN_PAIR_GAIN]
        if not passed:
            break
        best, *candidates = passed
        found.append(best)
        residual = residual - variance * _steps(evaluate(best, matrix), residual, variance)
    return found


def _sums(matrix: Floats, residual: Floats, variance: Floats, alike: Alike) -> list[Formula]:
    """Totals, grown a column at a time, that predict clearly better than any of their parts."""

    def score(columns: list[int]) -> float:
        return gain(evaluate(("+", columns), matrix), residual, variance)

    alone = {column: score([column]) for column in alike}
    found = []
    for first in sorted(alone, key=lambda column: -alone[column])[:MAX_SUMS]:
        best, columns = alone[first], [first]
        while len(columns) < MAX_SUM_COLUMNS:
            options = [(score([*columns, j]), j) for j in alike[first] if j not in columns]
            value, column = max(options, default=(0.0, first))
            if value < best + MIN_STEP_GAIN:
                break
            best, columns = value, [*columns, column]
        if best > 1.15 * max(alone[column] for column in columns) + MIN_STEP_GAIN:
            found.append(("+", sorted(columns)))
    return found
