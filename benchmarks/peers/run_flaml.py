"""FLAML, searching for the best AUC for 60 seconds."""

from collections.abc import Iterable

import pandas as pd
from exchange import LABEL, answer
from flaml import AutoML


def fit_predict(train: pd.DataFrame, test: pd.DataFrame) -> Iterable[float]:
    model = AutoML(task="classification", metric="roc_auc", time_budget=60, verbose=0)
    model.fit(train.drop(columns=LABEL), train[LABEL])
    return model.predict_proba(test)[:, 1]


if __name__ == "__main__":
    answer(fit_predict)
