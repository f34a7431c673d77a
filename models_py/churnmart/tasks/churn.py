"""The churn task: the chance that a customer leaves."""

import numpy as np
import pandas as pd
from scipy.special import logit
from sklearn.metrics import average_precision_score, roc_auc_score
from sklearn.pipeline import Pipeline

from churnmart.estimators.base import Flags, Floats
from churnmart.tasks.classifiers import candidates
from churnmart.tasks.folds import Fold
from churnmart.tasks.task import Task

MIN_CUSTOMERS = 40
MIN_PER_CLASS = 10
MIN_PER_CLASS_IN_FOLD = 4
# No model is ever certain, and log-odds must be finite.
SMALLEST_PROBABILITY = 1e-9


def _obstacle(splits: pd.DataFrame, folds: list[Fold]) -> str | None:
    churned = splits["churned"].to_numpy(dtype=bool)
    churners, customers = churned.sum(), splits.loc[splits["is_training"], "customer_id"].nunique()
    if churners in (0, len(churned)):
        return (
            f"there is only one class: {'every' if churners else 'no'} labelled customer churned."
        )
    if customers < MIN_CUSTOMERS or _rarer(churned) < MIN_PER_CLASS:
        return (
            f"too few rows: {customers} customers to train on, and {churners} of {len(churned)} "
            f"labelled rows churned. It takes {MIN_CUSTOMERS} customers, and {MIN_PER_CLASS} rows "
            "of each class."
        )
    for fold in folds:
        if _rarer(churned[fold.train]) < MIN_PER_CLASS_IN_FOLD:
            return f"fold {fold.number} leaves too few rows of one class to train on."
    return None


def _rarer(churned: Flags) -> int:
    return int(min(churned.sum(), (~churned).sum()))


def _probabilities(pipeline: Pipeline, frame: pd.DataFrame) -> Floats:
    chances = pipeline.predict_proba(frame)[:, 1]
    return np.asarray(np.clip(chances, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY))


def _metrics(churned: Flags, probabilities: Floats) -> dict[str, float]:
    """Those that need no threshold. SQL derives the others from the confusion matrix."""
    found = {
        "log_loss": -np.log(np.where(churned, probabilities, 1 - probabilities)).mean(),
        "brier_score": np.square(probabilities - churned).mean(),
    }
    # With one class, there is nothing to rank.
    if _rarer(churned):
        found["roc_auc"] = roc_auc_score(churned, probabilities)
        found["average_precision"] = average_precision_score(churned, probabilities)
    return {name: float(value) for name, value in found.items()}


CHURN = Task(
    name="churn",
    target="churned",
    prediction="churn_probability",
    settings=("candidates", "seed"),
    candidates=candidates,
    obstacle=_obstacle,
    predict=_probabilities,
    metrics=_metrics,
    loss="log_loss",
    link=logit,
    # Forests and neighbours answer 0 and 1, whose log-odds would swamp every other reason.
    reason_range=(0.005, 0.995),
    explained_first="churned is true, churn_probability desc",
)
