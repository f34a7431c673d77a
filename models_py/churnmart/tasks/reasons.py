"""Why a model gave a score: each feature's part in it, on the task's link (for churn, log-odds)."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from churnmart.estimators.base import Floats
from churnmart.estimators.encoding import MISSING
from churnmart.tasks.model import Model, model_frame


class Explanation(NamedTuple):
    """For each row, baseline + contributions + remainder are the link of its prediction."""

    features: NDArray[Any]
    values: NDArray[Any]
    contributions: Floats
    baseline: Floats
    remainder: Floats


def explain(
    model: Model, values: pd.DataFrame, frame: pd.DataFrame, predictions: Floats, count: int
) -> Explanation:
    """The `count` features that raise each row's prediction most, with the row's own values."""
    parts = contributions(model, frame)
    top = np.argsort(-parts[:, :-1], axis=1, kind="stable")[:, :count]
    names = np.array(list(model.roles), dtype=object)
    shown = np.empty(top.shape, dtype=object)
    for column in np.unique(top):
        rows, ranks = np.nonzero(top == column)
        shown[rows, ranks] = [_show(value) for value in values[names[column]].iloc[rows].tolist()]
    chosen, baseline = np.take_along_axis(parts, top, axis=1), parts[:, -1]
    remainder = model.task.link(predictions) - baseline - chosen.sum(axis=1)
    return Explanation(names[top], shown, chosen, baseline, remainder)


def importances(model: Model, frame: pd.DataFrame) -> dict[str, float]:
    """Each feature's share of how far the model moves these rows' predictions."""
    sizes = np.abs(contributions(model, frame)[:, :-1]).mean(axis=0)
    return dict(zip(model.roles, (sizes / (sizes.sum() or 1)).tolist(), strict=True))


def contributions(model: Model, frame: pd.DataFrame) -> Floats:
    """A column for each of the model's features, then the baseline."""
    frame, estimator = frame[list(model.roles)], model.pipeline[-1]
    if hasattr(estimator, "contributions"):
        return np.asarray(estimator.contributions(frame))
    if isinstance(estimator, LogisticRegression) and "interact" not in model.pipeline.named_steps:
        return _linear(model, frame)
    return _by_replacement(model, frame)


def _linear(model: Model, frame: pd.DataFrame) -> Floats:
    encoder, classifier = model.pipeline["encode"], model.pipeline[-1]
    weights = classifier.coef_[0]
    belongs = np.array([[term == name for name in model.roles] for term, _ in encoder.terms()])
    parts = (encoder.transform(frame) - encoder.means_) * weights @ belongs
    baseline = classifier.intercept_[0] + encoder.means_ @ weights
    return np.column_stack([parts, np.full(len(frame), baseline)])


def _by_replacement(model: Model, frame: pd.DataFrame) -> Floats:
    """For any estimator: how far the prediction falls when typical values stand in for one feature."""
    typical = model_frame(pd.DataFrame(model.typical), model.roles)
    repeated = frame.iloc[np.repeat(np.arange(len(frame)), len(typical))]
    stand_ins = typical.iloc[np.tile(np.arange(len(typical)), len(frame))]

    def linked(rows: pd.DataFrame) -> Floats:
        predictions = model.predict(rows).reshape(len(frame), -1).mean(axis=1)
        return model.task.link(np.clip(predictions, *model.task.reason_range))

    own = linked(frame)
    parts = [own - linked(repeated.assign(**{name: stand_ins[name].array})) for name in frame]
    return np.column_stack([*parts, model.task.link(np.full(len(frame), model.mean_target))])


def _show(value: object) -> str:
    if pd.isna(value):
        return MISSING
    if isinstance(value, pd.Timestamp):
        return str(value.date())
    if not isinstance(value, float):
        return str(value)
    # A number as somebody wrote it keeps its digits; a computed ratio does not need them all.
    if round(value, 4) == value:
        return f"{value:.12g}"
    return f"{value:.4g}" if abs(value) < 100 else f"{value:.1f}"
