"""One LightGBM model on a float matrix, with its log-odds split among the columns."""

import re
from functools import cached_property
from typing import Any, NamedTuple

import lightgbm as lgb
import numpy as np
from scipy import sparse

from churnmart.estimators.base import Explained, Floats, Ints
from churnmart.estimators.sampling import Rows

MAX_TREES = 600
MIN_IMPROVEMENT = 1e-4
# For a table too small to hold any rows out.
UNTRIED_TREES = 30
# Up to here, adding whole rows of credits is quicker than adding only those that are not zero.
MAX_DENSE_COLUMNS = 64
DEFAULTS: dict[str, Any] = {
    "objective": "binary",
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "feature_pre_filter": False,
    "max_bin": 63,
    "lambda_l2": 5.0,
    "feature_fraction": 0.8,
    "seed": 0,
    "verbosity": -1,
}


class Start(NamedTuple):
    """Rows, their columns as the trees see them, and the log-odds that boosting starts from."""

    rows: Rows
    columns: Floats
    log_odds: Floats
    target: Floats | None = None
    """What the trees are to fit, where that is not the rows' label."""

    def dataset(self, **options: Any) -> lgb.Dataset:
        y, weight = self.rows.y if self.target is None else self.target, self.rows.weight
        return lgb.Dataset(self.columns, y, weight=weight, init_score=self.log_odds, **options)


def grow(settings: dict[str, Any], start: Start, stop: int | Start) -> Forest:
    """Boost for `stop` rounds or, if it holds rows, until the loss on them stops falling."""
    # Large leaves would leave a tiny table nothing to split.
    params = DEFAULTS | {"min_data_in_leaf": min(20, max(2, len(start.rows) // 10))} | settings
    train = start.dataset(params=params)
    if not isinstance(stop, Start):
        return Forest(lgb.train(params, train, stop, keep_training_booster=True).model_to_string())
    check = stop.dataset(reference=train, params=params)
    patience = max(15, round(1.5 / params["learning_rate"]))
    stopping = lgb.early_stopping(patience, verbose=False, min_delta=MIN_IMPROVEMENT)
    booster = lgb.train(
        params, train, MAX_TREES, [check], callbacks=[stopping], keep_training_booster=True
    )
    return Forest(booster.model_to_string(num_iteration=booster.best_iteration))


def trees_for(forests: list[Forest]) -> int:
    """Rounds for a refit, which sees more rows than these forests did and so bears a few more."""
    return int(1.1 * np.mean([len(forest.first_leaf) for forest in forests])) + 1


class Forest:
    """Each split on a row's path credits its column with the change in the expected log-odds.

    The credits of a leaf are the same for every row that reaches it, so explaining costs little
    more than predicting, where TreeSHAP costs tens of times as much.
    """

    def __init__(self, text: str) -> None:
        self.text, self.booster = text, lgb.Booster(model_str=text)
        leaves = _field(text, "num_leaves").astype(np.int64)
        self.first_leaf = np.cumsum(leaves) - leaves
        self.leaf_values = _field(text, "leaf_value")

    @cached_property
    def credits(self) -> Any:
        """Most forests only validate, and never need these."""
        leaves = np.diff(self.first_leaf, append=len(self.leaf_values))
        credits = _leaf_credits(self.text, leaves, self.booster.num_feature())
        return credits.toarray() if credits.shape[1] <= MAX_DENSE_COLUMNS else credits

    def __getstate__(self) -> dict[str, str]:
        """LightGBM's text is the whole model."""
        return {"text": self.text}

    def __setstate__(self, state: dict[str, str]) -> None:
        Forest.__init__(self, state["text"])

    def log_odds(self, matrix: Floats) -> Floats:
        return np.asarray(self.booster.predict(matrix, raw_score=True, num_threads=1))

    def explain(self, matrix: Floats) -> Explained:
        """One walk through the trees gives both, and the same log-odds as `log_odds`."""
        leaves = self.booster.predict(matrix, pred_leaf=True, num_threads=1)
        reached = (np.asarray(leaves) + self.first_leaf).ravel()
        count = self.credits.shape[0]
        starts = np.arange(len(matrix) + 1) * len(self.first_leaf)
        visits = sparse.csr_array((np.ones(len(reached)), reached, starts), (len(matrix), count))
        parts = visits @ self.credits
        return Explained(
            visits @ self.leaf_values, parts.toarray() if sparse.issparse(parts) else parts
        )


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
