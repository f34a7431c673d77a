"""All that sets one thing to predict apart from another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from churnmart.estimators.base import Floats, Ints
from churnmart.tasks.folds import Fold
from churnmart.tasks.study import Study

Targets = NDArray[Any]


@dataclass(frozen=True)
class Candidate:
    name: str
    estimator: str
    pipeline: Pipeline
    features: list[str]
    may_be_champion: bool = True
    resample: Callable[[Ints, Targets], Ints] | None = None
    """The rows to train on, given a fold's training rows and every row's target."""
    screen: Callable[[pd.DataFrame, Targets], list[str]] | None = None
    """The features to keep, given a fold's training rows and their targets."""


@dataclass(frozen=True)
class Task:
    name: str
    target: str
    """The column of the splits that is learned."""
    prediction: str
    """The column that scoring adds."""
    settings: tuple[str, ...]
    """Those of a study's settings that its fits depend on."""
    candidates: Callable[[Study], list[Candidate]]
    obstacle: Callable[[pd.DataFrame, list[Fold]], str | None]
    """Why these splits can train no model, if so."""
    predict: Callable[[Pipeline, pd.DataFrame], Floats]
    metrics: Callable[[Targets, Floats], dict[str, float]]
    loss: str
    """The metric that the champion has least of, on validation rows."""
    link: Callable[[Floats], Floats]
    """From predictions to the scale on which reasons add up."""
    reason_range: tuple[float, float]
    """Predictions are cut to this where a reason is the difference between two of them."""
    explained_first: str | None
    """SQL that orders the scores, since only so many get reasons. Without it, none do."""
