"""One LightGBM model on a float matrix, with its log-odds split among the columns."""

import re
from typing import Any

import lightgbm as lgb
import numpy as np
from scipy import sparse

from churnmart.ml.matrix import Flags, Floats, Ints

MAX_TREES = 1000
FIXED = {
    "objective": "binary",
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "feature_pre_filter": False,
    "max_bin": 63,
    "seed": 0,
    "verbosity": -1,
}


def grow(
    settings: dict[str, Any],
    matrix: Floats,
    y: Flags,
    start: Floats,
    trees: int | None = None,
    held_out: Flags | None = None,
) -> lgb.Booster:
    """Boost from the log-odds `start`: for `trees` rounds, or until `held_out` stops improving."""
    params = FIXED | settings
    if held_out is None:
        rows = lgb.Dataset(matrix, y, init_score=start, params=params)
        return lgb.train(params, rows, trees or MAX_TREES)
    rows = lgb.Dataset(matrix[~held_out], y[~held_out], init_score=start[~held_out], params=params)
    check = rows.create_valid(matrix[held_out], y[held_out], init_score=start[held_out])
    stop = lgb.early_stopping(round(1.5 / params["learning_rate"]), verbose=False)
    return lgb.train(params, rows, MAX_TREES, valid_sets=[check], callbacks=[stop])


class Forest:
    """Each split on a row's path credits its column with the change in the expected log-odds.

    The credits of a leaf are the same for every row that reaches it, so explaining costs little
    more than predicting, where TreeSHAP costs tens of times as much.
    """

    def __init__(self, booster: lgb.Booster) -> None:
        self.booster = booster
        text = booster.model_to_string()
        leaves = _field(text, "num_leaves").astype(np.int64)
        self.first_leaf = np.cumsum(leaves) - leaves
        credits = _leaf_credits(text, leaves, booster.num_feature())
        self.credits = [credits.data, credits.indices, credits.indptr]

    def log_odds(self, matrix: Floats) -> Floats:
        return np.asarray(self.booster.predict(matrix, raw_score=True, num_threads=1))

    def contributions(self, matrix: Floats) -> Floats:
        """One column for each of the matrix, then a constant; a row sums to its log-odds."""
        leaves = self.booster.predict(matrix, pred_leaf=True, num_threads=1)
        reached = (np.asarray(leaves) + self.first_leaf).ravel()
        count = len(self.credits[2]) - 1
        starts = np.arange(len(matrix) + 1) * len(self.first_leaf)
        visits = sparse.csr_array((np.ones(len(reached)), reached, starts), (len(matrix), count))
        credits = sparse.csr_array(tuple(self.credits), (count, matrix.shape[1] + 1))
        return np.asarray((visits @ credits).toarray())


def _field(text: str, name: str) -> Floats:
    """One field of LightGBM's model text, over all trees; far quicker than its JSON dump."""
    return np.array(" ".join(re.findall(f"\n{name}=(.*)", text)).split(), dtype=np.float64)


def _leaf_credits(text: str, leaves: Ints, columns: int) -> sparse.csr_array:
    # Nodes are numbered across trees: all leaves first, then all splits.
    total, splits = int(leaves.sum()), leaves - 1
    value = np.concatenate([_field(text, "leaf_value"), _field(text, "internal_value")])
    feature = _field(text, "split_feature").astype(np.int64)
    first_leaf = np.repeat(np.cumsum(leaves) - leaves, splits)
    first_split = np.repeat(np.cumsum(splits) - splits, splits) + total
    parent = np.full(len(value), -1)
    for side in ("left_child", "right_child"):
        child = _field(text, side).astype(np.int64)
        numbered = np.where(child < 0, first_leaf + ~child, first_split + child)
        parent[numbered] = np.arange(total, len(value))

    # A root has no parent: it reads the appended entries, so its value goes to the constant.
    change = value - np.append(value, 0.0)[parent]
    column = np.concatenate([np.zeros(total, dtype=np.int64), feature, [columns]])[parent]
    leaf = node = np.arange(total)
    steps = []
    while len(node):
        steps.append((leaf, node))
        below_root = parent[node] >= 0
        leaf, node = leaf[below_root], parent[node[below_root]]
    leaf, node = np.concatenate(steps, axis=1)
    return sparse.csr_array((change[node], (leaf, column[node])), (total, columns + 1))
