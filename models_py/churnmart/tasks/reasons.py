"""Why a model gave a score: each feature's part in it, on the task's link (for churn, log-odds)."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from churnmart.estimators.base import Floats, Ints
from churnmart.estimators.encoding import MISSING
from churnmart.estimators.explained import ExplainedClassifier
from churnmart.tasks.model import Model, model_frame
from churnmart.words.phrases import Word, silence

# More than any contribution, on any link.
REPEATED = 1e6


class Explanation(NamedTuple):
    """For each row, baseline + contributions + remainder are the link of its prediction."""

    predictions: Floats
    features: NDArray[Any]
    values: NDArray[Any]
    contributions: Floats
    texts: NDArray[Any]
    baseline: Floats
    remainder: Floats


def explain(
    model: Model,
    values: pd.DataFrame,
    frame: pd.DataFrame,
    count: int,
    words: dict[str, Word],
    published: Floats | None = None,
) -> Explanation:
    """The `count` features that raise each row's prediction most, but only one of those that say the same.

    A contract may have moved the `published` predictions from the model's own.
    """
    own, parts = contributions(model, frame)
    predictions = own if published is None else published
    names = np.array(list(model.roles), dtype=object)
    topics = [
        (name in words and words[name].topic) or model.twins.get(name, name) for name in names
    ]
    top = _strongest(parts[:, :-1], pd.factorize(np.array(topics))[0], count)
    shown, texts = np.empty(top.shape, dtype=object), np.empty(top.shape, dtype=object)
    for column in np.unique(top):
        rows, ranks = np.nonzero(top == column)
        codes, distinct = pd.factorize(values[names[column]].iloc[rows])
        shown[rows, ranks] = np.array([*map(_show, distinct.tolist()), MISSING], dtype=object)[
            codes
        ]
        texts[rows, ranks] = _texts(names[column], frame, rows, words)
    chosen, baseline = np.take_along_axis(parts, top, axis=1), parts[:, -1]
    remainder = model.task.link(predictions) - baseline - chosen.sum(axis=1)
    return Explanation(predictions, names[top], shown, chosen, texts, baseline, remainder)


def _strongest(parts: Floats, topics: Ints, count: int) -> Ints:
    """For each row, the columns of the largest parts. A topic's second comes only after every other topic's first."""
    left, top = parts.copy(), np.empty((len(parts), min(count, len(topics))), dtype=np.int64)
    for rank in range(top.shape[1]):
        top[:, rank] = best = left.argmax(axis=1)
        left -= REPEATED * (topics == topics[best][:, None])
        left[np.arange(len(left)), best] = -np.inf
    return top


def _texts(name: str, frame: pd.DataFrame, rows: Ints, words: dict[str, Word]) -> list[str]:
    word = words.get(name) or Word(name.replace("_", " "))
    codes, distinct = pd.factorize(frame[name].iloc[rows])
    said = [word.reason(value) for value in [*distinct.tolist(), np.nan]]
    if word.silence is not None and (recency := f"{word.silence}recency_days") in frame:
        gaps = frame.get(f"{word.silence}usual_gap_days", frame[recency] * np.nan)
        habits = zip(frame[recency].to_numpy()[rows], gaps.to_numpy()[rows], codes, strict=True)
        return [silence(words[recency], days, gap) or said[code] for days, gap, code in habits]
    return [said[code] for code in codes]


def importances(model: Model, frame: pd.DataFrame) -> dict[str, float]:
    """Each feature's share of how far the model moves these rows' predictions."""
    sizes = np.abs(contributions(model, frame)[1][:, :-1]).mean(axis=0)
    return dict(zip(model.roles, (sizes / (sizes.sum() or 1)).tolist(), strict=True))


def contributions(model: Model, frame: pd.DataFrame) -> tuple[Floats, Floats]:
    """The predictions, and their parts: a column for each of the model's features, then the baseline."""
    frame, estimator = frame[list(model.roles)], model.pipeline[-1]
    if isinstance(estimator, ExplainedClassifier):
        return estimator.explain(frame)
    if isinstance(estimator, LogisticRegression) and "interact" not in model.pipeline.named_steps:
        return model.predict(frame), _linear(model, frame)
    return model.predict(frame), _by_replacement(model, frame)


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
    if isinstance(value, pd.Timestamp):
        return str(value.date())
    if not isinstance(value, float):
        return str(value)
    # A number as somebody wrote it keeps its digits; a computed ratio does not need them all.
    if round(value, 4) == value:
        return f"{value:.12g}"
    return f"{value:.4g}" if abs(value) < 100 else f"{value:.1f}"
