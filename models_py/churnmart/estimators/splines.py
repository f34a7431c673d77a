"""An additive logistic model: a broken line for each number, an effect for each category."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from churnmart.estimators.base import Explained, Floats, Ints
from churnmart.estimators.combinations import gain
from churnmart.estimators.sampling import Rows, cap_rows
from churnmart.estimators.shrinkage import fit_logistic

KNOT_QUANTILES = [0.005, 0.04, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 0.96, 0.995]
MAX_LEVELS = 30
# The fit costs rows times terms squared; the trees still see every row and column.
MAX_ROWS = 40_000
MAX_TERMS = 450
TREND, BEND, LEVEL = range(3)
PRIOR_SPREAD = np.array([0.15, 0.15, 0.4])


class Basis(NamedTuple):
    """One column's terms: their values at each knot, then for a missing value."""

    knots: Floats
    values: Floats
    kinds: list[int]


class Splines:
    """A column without signal fades out, and bends are kept only as far as the rows bear them."""

    def __init__(self, rows: Rows, levels: Ints) -> None:
        rows, offset = cap_rows(rows, MAX_ROWS)
        columns = np.ascontiguousarray(rows.matrix.T)
        bases = [
            _category_basis(column) if count else _number_basis(column)
            for column, count in zip(columns, levels, strict=True)
        ]
        bases = _strongest(bases, columns, rows)
        sizes = [len(basis.kinds) for basis in bases]
        kinds = np.array([kind for basis in bases for kind in basis.kinds], dtype=np.int64)
        group = np.repeat(np.arange(len(bases)), sizes) * len(PRIOR_SPREAD) + kinds
        terms = map(_terms, bases, columns, strict=True)
        design = np.vstack([*terms, np.ones(len(rows), dtype=np.float32)]).T
        weights = fit_logistic(design, rows, group, PRIOR_SPREAD[kinds] ** 2)

        shares = np.split(weights, np.cumsum(sizes))
        effects = [basis.values @ share for basis, share in zip(bases, shares[:-1], strict=True)]
        self.intercept = float(weights[-1]) - offset
        self.starts = np.cumsum([0] + [len(basis.knots) for basis in bases])
        self.knots = np.concatenate([basis.knots for basis in bases])
        self.effects = np.concatenate([effect[:-1] for effect in effects])
        self.missing = np.array([effect[-1] for effect in effects])

    def explain(self, matrix: Floats) -> Explained:
        parts = np.full((len(matrix), matrix.shape[1] + 1), self.intercept, order="F")
        for index, column in enumerate(matrix.T):
            span = slice(self.starts[index], self.starts[index + 1])
            parts[:, index] = np.interp(column, self.knots[span], self.effects[span])
        np.copyto(parts[:, :-1], self.missing, where=np.isnan(matrix))
        # A running sum adds in the same order for one row as for many; `sum` does not.
        return Explained(parts.cumsum(axis=1)[:, -1].copy(), parts)

    def log_odds(self, matrix: Floats) -> Floats:
        return self.explain(matrix).log_odds


def _no_terms() -> Basis:
    return Basis(np.zeros(1), np.zeros((2, 0)), [])


def _category_basis(codes: Floats) -> Basis:
    """The commonest categories get a term each; the rest share the last knot."""
    count = min(int(codes.max()) + 1, MAX_LEVELS)
    shares = np.bincount(codes.astype(np.int64))[:count] / len(codes)
    values = np.eye(count + 2, count) - shares
    values[-1] = 0.0
    return Basis(np.arange(count + 1.0), values, [LEVEL] * count)


def _number_basis(column: Floats) -> Basis:
    known = np.sort(column[~np.isnan(column)])
    if not len(known):
        return _no_terms()
    knots = np.unique(known[(np.array(KNOT_QUANTILES) * len(known)).astype(np.int64)])
    if len(knots) == 1:
        knots = np.unique(known[[0, -1]])
    count = len(knots)
    terms: list[Floats] = []
    kinds: list[int] = []
    if count > 1:
        terms, kinds = [_trend(knots, known)], [TREND]
    if count > 2:
        terms += list(np.triu(np.ones((count, count)))[1:])
        kinds += [BEND] * (count - 1)
    # Centred terms leave a missing value at the average, unless its own term moves it.
    terms = [np.append(term - np.interp(known, knots, term).mean(), 0.0) for term in terms]
    if len(known) < len(column):
        terms.append(np.eye(count + 1)[-1])
        kinds.append(LEVEL)
    return Basis(knots, np.column_stack(terms), kinds) if terms else _no_terms()


def _trend(knots: Floats, known: Floats) -> Floats:
    """Straight through the bulk of the sorted values and logarithmic in their tails."""
    low, middle, high = known[np.array([1, 5, 9]) * len(known) // 10]
    line = np.arcsinh((knots - middle) / (high - low or knots[-1] - knots[0]) * 2)
    # The floor stops a nearly constant column from giving its few odd rows a huge effect.
    return np.asarray(line / max(np.interp(known, knots, line).std(), np.ptp(line) / 8))


def _strongest(bases: list[Basis], columns: Floats, rows: Rows) -> list[Basis]:
    """Keeps the columns that say most by themselves, until MAX_TERMS is spent."""
    sizes = np.array([len(basis.kinds) for basis in bases])
    if sizes.sum() <= MAX_TERMS:
        return bases
    residual, variance = rows.errors(rows.rate)
    order = np.argsort([-gain(column, residual, variance) for column in columns], kind="stable")
    kept = set(order[np.cumsum(sizes[order]) <= MAX_TERMS].tolist())
    return [basis if index in kept else _no_terms() for index, basis in enumerate(bases)]


def _terms(basis: Basis, column: Floats) -> NDArray[np.float32]:
    """The basis at every value of the column, a row for each term."""
    position = np.interp(column, basis.knots, np.arange(len(basis.knots)))
    position[np.isnan(column)] = len(basis.knots)
    below = position.astype(np.int64)
    values = basis.values.T.astype(np.float32)
    slopes = np.diff(values, append=values[:, -1:])
    rise = slopes.take(below, axis=1) * (position - below).astype(np.float32)
    return np.asarray(values.take(below, axis=1) + rise)
