"""The blend with each hand-written part swapped for a library's own, on repeated 70/30 splits."""

import argparse
import time
import timeit
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import lightgbm as lgb
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.preprocessing import TargetEncoder
from threadpoolctl import threadpool_limits

import harness
from accuracy import FIRST_SEED, TABLES, Table, means
from churnmart.estimators import forest, members, splines
from churnmart.estimators.base import Explained, Floats, Ints
from churnmart.estimators.blend import Blend
from churnmart.estimators.combinations import Formula
from churnmart.estimators.derived import Derived
from churnmart.estimators.sampling import Rows

DIGITS = {"AUC": 4, "log loss": 4, "CPU s": 2, "CPU ms for one row": 1}
RIDGE = LogisticRegression(solver="newton-cholesky")
TUNED_RIDGE = LogisticRegressionCV(
    Cs=np.logspace(-1, 1, 5),
    l1_ratios=[0],
    cv=3,
    scoring="neg_log_loss",
    solver="newton-cholesky",
    use_legacy_attributes=False,
)


def solved_by(model: Any, design: Floats, rows: Rows, group: Ints, prior: Floats) -> Floats:
    """The same terms and priors: scaling a term by its spread makes C = 1 that prior."""
    spread = np.sqrt(prior)
    model.fit(design[:, :-1] * spread, rows.y)
    return np.append(model.coef_[0] * spread, model.intercept_)


class PlainCodes(Derived):
    def __init__(self, rows: Rows, levels: Ints, formulas: list[Formula]) -> None:
        super().__init__(rows, np.zeros_like(levels), formulas)
        self.categories = np.flatnonzero(levels > 2).tolist()


class TargetEncoded(PlainCodes):
    def extend_training(self, rows: Rows) -> Floats:
        extended = super().extend(rows.matrix)
        if self.categories:
            self.encoder = TargetEncoder(cv=StratifiedKFold())
            codes = rows.matrix[:, self.categories]
            extended[:, self.categories] = self.encoder.fit_transform(codes, rows.y)
        return extended

    def extend(self, matrix: Floats) -> Floats:
        extended = super().extend(matrix)
        if self.categories:
            extended[:, self.categories] = self.encoder.transform(matrix[:, self.categories])
        return extended


class NativeCategories(PlainCodes):
    def extend_training(self, rows: Rows) -> Floats:
        # The forests that read these columns are grown next.
        forest.Start.dataset = lambda start, **options: DATASET(
            start, categorical_feature=self.categories, **options
        )
        return super().extend_training(rows)


class TreeShap(forest.Forest):
    def __init__(self, text: str) -> None:
        self.booster = lgb.Booster(model_str=text)
        self.first_leaf = np.zeros(self.booster.num_trees())

    def explain(self, matrix: Floats) -> Explained:
        parts = self.booster.predict(matrix, pred_contrib=True, num_threads=1)
        return Explained(parts.sum(axis=1), parts)


class JsonDump(forest.Forest):
    """The same credits from `dump_model`, on which `trees_to_dataframe` is built too."""

    def __init__(self, text: str) -> None:
        self.booster = lgb.Booster(model_str=text)
        trees, columns = self.booster.dump_model()["tree_info"], self.booster.num_feature()
        leaves = [tree["num_leaves"] for tree in trees]
        self.first_leaf = np.cumsum(leaves) - leaves
        credits = np.zeros((sum(leaves), columns + 1))

        def walk(node: Any, first: int, credit: Floats, column: int, above: float) -> None:
            value, credit = node.get("leaf_value", node.get("internal_value")), credit.copy()
            credit[column] += value - above
            if "leaf_value" in node:
                credits[first + node.get("leaf_index", 0)] = credit
            else:
                for side in ("left_child", "right_child"):
                    walk(node[side], first, credit, node["split_feature"], value)

        for tree, first in zip(trees, self.first_leaf, strict=True):
            walk(tree["tree_structure"], first, np.zeros(columns + 1), columns, 0.0)
        self.credits, self.leaf_values = sparse.csr_array(credits), credits.sum(axis=1)


DATASET = forest.Start.dataset
SWAPS = {
    "as it is": nullcontext(),
    "LogisticRegression": patch.object(splines, "fit_logistic", partial(solved_by, RIDGE)),
    "LogisticRegressionCV": patch.object(splines, "fit_logistic", partial(solved_by, TUNED_RIDGE)),
    "TargetEncoder": patch.object(members, "Derived", TargetEncoded),
    "LightGBM's categories": patch.object(members, "Derived", NativeCategories),
    "dump_model": patch.object(forest, "Forest", JsonDump),
    "pred_contrib": patch.object(forest, "Forest", TreeShap),
    "no derived columns": patch.object(members, "search", lambda *_: []),
}


def read(table: Table, data: Path) -> tuple[pd.DataFrame, pd.Series]:
    rows = pd.read_csv(data / table.file, dtype={table.label: str})
    X = rows.drop(columns=[table.id, table.label, *table.dropped])
    for name in table.numbers_as_text:
        X[name] = pd.to_numeric(X[name], errors="coerce")
    categories = [*X.select_dtypes(exclude="number"), *table.categories_as_numbers]
    return X.astype(dict.fromkeys(categories, "category")), rows[table.label] == table.churned_value


def measure(name: str, data: Path, splits: int) -> Iterator[dict[str, Any]]:
    X, y = read(TABLES[name], data)
    for split in range(splits):
        train, test, known, unknown = train_test_split(
            X, y, test_size=0.3, stratify=y, random_state=FIRST_SEED + split
        )
        for tool, swap in SWAPS.items():
            with swap, patch.object(forest.Start, "dataset", DATASET):
                started = time.process_time()
                model = Blend().fit(train, known)
                chances = model.predict_proba(test)[:, 1]
                model.explain(test)
                seconds = time.process_time() - started
            one_row = partial(model.explain, test[:1])
            answer = min(timeit.repeat(one_row, timer=time.process_time, number=1, repeat=20))
            auc, loss = roc_auc_score(unknown, chances), log_loss(unknown, chances)
            figures = dict(zip(DIGITS, [auc, loss, seconds, 1000 * answer], strict=True))
            yield {"table": name, "tool": tool, **figures}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    data = harness.HERE.parent.parent / "shared" / "data"
    parser.add_argument("--data", type=Path, default=data, help="default: ../shared/data")
    parser.add_argument("--splits", type=int, default=3, help="default: 3")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    options = parser.parse_args()
    with threadpool_limits(1):
        results = pd.DataFrame(
            row for name in options.tables for row in measure(name, options.data, options.splits)
        )
    for figure, digits in DIGITS.items():
        figures = means(results, figure).map(f"{{:.{digits}f}}".format)
        harness.print_table([figure, *figures.columns], figures.itertuples())


if __name__ == "__main__":
    main()
