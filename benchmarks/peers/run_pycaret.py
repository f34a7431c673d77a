"""The model that PyCaret's compare_models ranks first by AUC."""

from collections.abc import Iterable

import pandas as pd
from exchange import LABEL, answer
from pycaret.classification import ClassificationExperiment


def fit_predict(train: pd.DataFrame, test: pd.DataFrame) -> Iterable[float]:
    experiment = ClassificationExperiment()
    experiment.setup(train, target=LABEL, session_id=0, html=False, verbose=False)
    # These two give no probabilities, so they would have no log loss.
    best = experiment.compare_models(sort="AUC", exclude=["ridge", "svm"], verbose=False)
    # Without this refit, the winner would never learn from the 30% that setup holds back.
    model = experiment.finalize_model(best)
    scored = experiment.predict_model(model, test, raw_score=True, round=12, verbose=False)
    return scored["prediction_score_1"]


if __name__ == "__main__":
    answer(fit_predict)
