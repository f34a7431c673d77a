"""A fitted pipeline with what scoring needs beside it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from churnmart.ml.matrix import Floats

# No model is ever certain, and log-odds must be finite.
SMALLEST_PROBABILITY = 1e-9
TYPICAL_ROWS = 8


@dataclass
class Model:
    pipeline: Pipeline
    roles: dict[str, str]
    base_rate: float
    typical: dict[str, list[Any]]
    """Evenly spaced quantiles of each feature in the training rows; reasons compare with them."""

    def probabilities(self, frame: pd.DataFrame) -> Floats:
        chances = self.pipeline.predict_proba(frame[list(self.roles)])[:, 1]
        return np.asarray(np.clip(chances, SMALLEST_PROBABILITY, 1 - SMALLEST_PROBABILITY))


def typical_values(frame: pd.DataFrame) -> dict[str, list[Any]]:
    places = (2 * np.arange(TYPICAL_ROWS) + 1) * len(frame) // (2 * TYPICAL_ROWS)
    return {name: frame[name].sort_values().iloc[places].tolist() for name in frame}
