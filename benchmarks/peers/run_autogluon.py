"""AutoGluon's default preset, held to its tree models and told that AUC is the aim."""

from collections.abc import Iterable

# AutoGluon imports its learners while fitting, which would count them in its fitting time.
import catboost  # noqa: F401
import lightgbm  # noqa: F401
import pandas as pd
import xgboost  # noqa: F401
from autogluon.tabular import TabularPredictor
from exchange import LABEL, answer


def fit_predict(train: pd.DataFrame, test: pd.DataFrame) -> Iterable[float]:
    model = TabularPredictor(label=LABEL, eval_metric="roc_auc", verbosity=1)
    # By default a learner that breaks is skipped, and a weaker AutoGluon would be measured.
    model.fit(
        train, included_model_types=["GBM", "CAT", "XGB", "RF", "XT"], raise_on_model_failure=True
    )
    return model.predict_proba(test)[1]


if __name__ == "__main__":
    answer(fit_predict)
