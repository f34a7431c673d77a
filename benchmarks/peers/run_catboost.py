"""CatBoost with its defaults."""

from collections.abc import Iterable

import pandas as pd
from catboost import CatBoostClassifier
from exchange import LABEL, answer


def fit_predict(train: pd.DataFrame, test: pd.DataFrame) -> Iterable[float]:
    categories = list(test.select_dtypes(exclude="number"))
    # CatBoost refuses a null category.
    blanks = dict.fromkeys(categories, "missing")
    model = CatBoostClassifier(cat_features=categories, verbose=False, allow_writing_files=False)
    model.fit(train.drop(columns=LABEL).fillna(blanks), train[LABEL])
    return model.predict_proba(test.fillna(blanks))[:, 1]


if __name__ == "__main__":
    answer(fit_predict)
