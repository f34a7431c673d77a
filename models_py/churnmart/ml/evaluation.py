"""The metrics that need no threshold. SQL derives the others from the confusion matrix."""

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from churnmart.ml.matrix import Flags, Floats


def metrics(churned: Flags, probabilities: Floats) -> dict[str, float]:
    found = {
        "log_loss": -np.log(np.where(churned, probabilities, 1 - probabilities)).mean(),
        "brier_score": np.square(probabilities - churned).mean(),
    }
    # With one class, there is nothing to rank.
    if 0 < churned.sum() < len(churned):
        found["roc_auc"] = roc_auc_score(churned, probabilities)
        found["average_precision"] = average_precision_score(churned, probabilities)
    return {name: float(value) for name, value in found.items()}
