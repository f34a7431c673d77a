"""An additive logistic model: a broken line for each number, an effect for each category."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit, logit

from churnmart.ml.matrix import Flags, Floats, Ints

SEGMENTS = 8
MAX_LEVELS = 30
MAX_TERMS = 500
CURVATURE_ROWS = 4000
STEPS = 8
PRIOR = [0.3**2, 0.1**2, 0.3**2]
STRENGTH = 1.0
LINEAR, BEND, LEVEL = range(3)


class Splines:
    """Every effect is shrunk by as much as the training rows themselves call for.

    A column without signal fades out and a straight one stays straight, with no rows held out.
    """

    def __init__(self, matrix: Floats, levels: Ints, y: Flags) -> None:
        self.levels = levels
        knots, bases, blocks, kinds, owners = [], [], [], [], []
        for index, column in enumerate(matrix.T):
            points, basis, kind = (_level_basis if levels[index] else _line_basis)(column)
            block = _design(column, points, basis, bool(levels[index]))
            mean = block.mean(axis=0)
            knots.append(points)
            bases.append(basis - mean)
            blocks.append(block - mean)
            kinds.append(kind)
            owners.append(np.full(len(kind), index))
        kind, owner = np.concatenate(kinds), np.concatenate(owners)
        design = np.concatenate([*blocks, np.ones((len(y), 1), np.float32)], axis=1)
        weights = _solve(design, y, kind, owner)
        self.intercept = float(weights[-1])
        effects = [basis @ weights[:-1][owner == index] for index, basis in enumerate(bases)]
        self.ends = np.cumsum([len(points) for points in knots])
        self.knots = np.concatenate(knots)
        self.effects = np.concatenate([effect[:-1] for effect in effects])
        self.missing = np.array([effect[-1] for effect in effects])

    def contributions(self, matrix: Floats) -> Floats:
        parts = np.full((len(matrix), matrix.shape[1] + 1), self.intercept, order="F")
        for index, column in enumerate(matrix.T):
            span = slice(self.ends[index - 1] if index else 0, self.ends[index])
            effect = np.interp(column, self.knots[span], self.effects[span])
            parts[:, index] = np.where(np.isnan(column), self.missing[index], effect)
        return parts

    def log_odds(self, matrix: Floats) -> Floats:
        return np.asarray(self.contributions(matrix).sum(axis=1))


def _level_basis(column: Floats) -> tuple[Floats, Floats, Ints]:
    count = min(int(column.max()) + 1, MAX_LEVELS)
    return np.arange(count + 1.0), np.eye(count + 2, count), np.full(count, LEVEL)


def _line_basis(column: Floats) -> tuple[Floats, Floats, Ints]:
    known = column[~np.isnan(column)]
    if not len(known):
        return np.zeros(1), np.zeros((2, 0)), np.zeros(0, dtype=np.int64)
    grid = np.r_[0.005, 0.04, np.arange(1, SEGMENTS) / SEGMENTS, 0.96, 0.995]
    knots = np.unique(np.quantile(known, grid, method="nearest"))
    count = len(knots)
    terms, kind = [], []
    if count > 1:
        line = np.arcsinh(
            (knots - np.median(known))
            / (np.subtract(*np.quantile(known, [0.9, 0.1])) or known.std())
        )
        spread = np.interp(known[:5000], knots, line)
        terms.append((line - spread.mean()) / max(spread.std(), 0.1))
        kind.append(LINEAR)
    if count > 2:
        for step in range(1, count):
            ramp = (np.arange(count) >= step) * 1.0
            terms.append(ramp - np.interp(known[:5000], knots, ramp).mean())
            kind.append(BEND)
    basis = np.zeros((count + 1, len(terms)))
    if terms:
        basis[:-1] = np.column_stack(terms)
    if len(known) < len(column):
        basis = np.column_stack([basis, np.arange(count + 1) == count])
        kind.append(LEVEL)
    return knots, basis, np.array(kind, dtype=np.int64)


def _design(column: Floats, knots: Floats, basis: Floats, categorical: bool) -> Floats:
    position = np.interp(column, knots, np.arange(len(knots)))
    position[np.isnan(column)] = len(knots)
    below = position.astype(np.int64)
    table = basis.astype(np.float32)
    slope = np.diff(table, axis=0, append=table[-1:])
    return table[below] + slope[below] * (position - below).astype(np.float32)[:, None]


def _solve(design: Floats, y: Flags, kind: Ints, owner: Ints) -> Floats:
    _, group = np.unique(owner * 3 + kind, return_inverse=True)
    prior = np.array(PRIOR)[kind]
    variance = prior.copy()
    weights = np.zeros(design.shape[1])
    weights[-1] = logit(y.mean())
    scores = np.full(len(y), weights[-1])
    sample = slice(None, None, -(-len(y) // CURVATURE_ROWS))
    for step in range(STEPS):
        p = expit(scores)
        spread = p * (1 - p)
        if step in (0, 2, 4):
            rooted = design[sample] * np.sqrt(spread[sample], dtype=np.float32)[:, None]
            curvature = (rooted.T @ rooted).astype(np.float64) * len(y) / len(rooted)
        penalty = np.append(1 / variance, 1e-2)
        inverse = np.linalg.inv(curvature + np.diag(penalty))
        gradient = (y - p).astype(np.float32) @ design - penalty * weights
        move = inverse @ gradient
        shift = design @ move.astype(np.float32)
        size = min(1.0, (gradient @ move) / (spread @ shift**2 + penalty @ move**2 + 1e-12))
        weights += size * move
        scores += size * shift
        if 0 < step < STEPS - 2:
            used = 1 - np.diag(inverse)[:-1] / variance
            variance = (np.bincount(group, weights[:-1] ** 2)[group] + STRENGTH * prior) / (
                np.bincount(group, used)[group] + STRENGTH
            )
    return weights
