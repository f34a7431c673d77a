"""How the accuracy benchmark talks to a peer: through files in the working directory."""

import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd

LABEL = "churned"


def answer(fit_predict: Callable[[pd.DataFrame, pd.DataFrame], Iterable[float]]) -> None:
    """Times a function from labelled and unlabelled rows to the latter's churn probabilities."""
    # One file, so that a column has the same type on both sides of the split.
    rows = pd.read_csv("rows.csv", low_memory=False)
    held_out = rows[LABEL].isna()
    train = rows[~held_out].astype({LABEL: int}).reset_index(drop=True)
    test = rows[held_out].drop(columns=LABEL).reset_index(drop=True)

    started = time.perf_counter()
    probabilities = [float(probability) for probability in fit_predict(train, test)]
    seconds = time.perf_counter() - started
    Path("answer.json").write_text(json.dumps({"probabilities": probabilities, "seconds": seconds}))
