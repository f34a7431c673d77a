"""The registry of classifiers, and the candidates that a study's settings make of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import false_discovery_control
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ParameterGrid
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils import all_estimators

from churnmart.errors import ChurnmartError
from churnmart.estimators.base import Flags, Ints
from churnmart.estimators.blend import Blend
from churnmart.estimators.boosting import BoostedTrees, RandomisedTrees
from churnmart.estimators.encoding import Encoder
from churnmart.estimators.one_column_rule import OneColumnRule, p_value
from churnmart.tasks.study import Study
from churnmart.tasks.task import Candidate


@dataclass(frozen=True)
class Classifier:
    make: Callable[[], BaseEstimator]
    needs_numbers: bool
    """Whether it takes encoded numbers, or the frame with its categories and gaps."""


CLASSIFIERS = {
    "baseline": Classifier(DummyClassifier, False),
    "one_column_rule": Classifier(OneColumnRule, False),
    "logistic_regression": Classifier(partial(LogisticRegression, solver="newton-cholesky"), True),
    # A k-d tree breaks ties between equally near rows in the same way on every machine.
    "k_nearest_neighbors": Classifier(partial(KNeighborsClassifier, 25, algorithm="kd_tree"), True),
    "random_forest": Classifier(RandomForestClassifier, True),
    "gradient_boosting": Classifier(BoostedTrees, False),
    "randomised_trees": Classifier(RandomisedTrees, False),
    "blend": Classifier(Blend, False),
}
# They show what a model adds, and give too few different scores to rank customers by.
YARDSTICKS = ("baseline", "one_column_rule")
WIDE_FEATURES, LEAST_FEATURES = 300, 40


def candidates(study: Study) -> list[Candidate]:
    """One for each candidate in the settings and each point of its grid."""
    found, seed = [], study.settings["seed"]
    is_wide = len(study.roles) > WIDE_FEATURES
    for name, settings in study.settings["candidates"].items():
        place = f"churn_studies.{study.name}.candidates.{name}"
        classifier = _classifier(settings["classifier"], place)
        for feature in settings["features"]:
            _require(feature, study.roles, f"{place}: column_roles has no usable feature")
        how = settings["resample"]
        try:
            for point in ParameterGrid(settings["grid"]):
                label = ", ".join(f"{key}={value}" for key, value in point.items())
                pipeline = _pipeline(classifier, settings, point, seed)
                # Resampling and class weights distort probabilities, and published ones are calibrated.
                is_distorted = how or getattr(pipeline[-1], "class_weight", None) is not None
                found.append(
                    Candidate(
                        name=f"{name}({label})" if point else name,
                        estimator=settings["classifier"],
                        pipeline=pipeline,
                        features=settings["features"] or list(study.roles),
                        may_be_champion=not (is_distorted or settings["classifier"] in YARDSTICKS),
                        resample=partial(_resampled, how, seed) if how else None,
                        screen=_telling if is_wide and not settings["features"] else None,
                    )
                )
        except (TypeError, ValueError) as error:
            raise ChurnmartError(f"{place}: {error}") from None
    if not any(candidate.may_be_champion for candidate in found):
        raise ChurnmartError(
            f"churn_studies.{study.name}.candidates needs one that can be the champion: "
            f"none of {YARDSTICKS}, and neither resampled nor class-weighted."
        )
    return found


def _classifier(name: str, place: str) -> Classifier:
    """An entry of the registry, or any classifier of scikit-learn by its path."""
    if not name.startswith("sklearn."):
        _require(name, CLASSIFIERS, f"{place}: there is no classifier")
        return CLASSIFIERS[name]
    offered = {
        f"sklearn.{kind.__module__.split('.')[1]}.{title}": kind
        for title, kind in all_estimators("classifier")
    }
    _require(name, offered, f"{place}: there is no classifier")
    return Classifier(offered[name], True)


def _pipeline(
    classifier: Classifier, settings: dict[str, Any], point: dict[str, Any], seed: int
) -> Pipeline:
    estimator = classifier.make()
    seeded = {"random_state": seed} if "random_state" in estimator.get_params() else {}
    estimator.set_params(**(seeded | settings["params"] | point))
    if not hasattr(estimator, "predict_proba"):
        raise ValueError(f"{settings['classifier']} gives no probabilities with these params")
    steps: list[tuple[str, BaseEstimator]] = []
    if classifier.needs_numbers:
        steps.append(("encode", Encoder(settings["scale"])))
    if settings["interactions"]:
        if not classifier.needs_numbers:
            raise ValueError(f"{settings['classifier']} takes no interaction terms")
        steps.append(("interact", PolynomialFeatures(interaction_only=True, include_bias=False)))
    return Pipeline([*steps, ("classify", estimator)])


def _resampled(how: str, seed: int, rows: Ints, churned: Flags) -> Ints:
    """`rows`, with the classes made equal by leaving some out (under) or repeating some (over)."""
    random = np.random.default_rng(seed)
    rare, common = sorted((rows[churned[rows]], rows[~churned[rows]]), key=len)
    if how == "under":
        return np.sort(np.concatenate([rare, random.choice(common, len(rare), replace=False)]))
    return np.sort(np.concatenate([rows, random.choice(rare, len(common) - len(rare))]))


def _telling(frame: pd.DataFrame, churned: Flags) -> list[str]:
    """Where nine features in ten are noise, those that are as likely to say something as not. Otherwise all.

    Half of the noise has a p-value above a half, and hardly any other feature does.
    """
    chances = pd.Series({name: p_value(frame[name], churned) for name in frame})
    if 2 * (chances[chances < 1] > 0.5).mean() < 0.9:
        return list(frame)
    is_telling = false_discovery_control(chances) <= 0.5
    return list(chances.index[is_telling | (chances.rank(method="first") <= LEAST_FEATURES)])


def _require(name: str, known: Iterable[str], complaint: str) -> None:
    if name not in known:
        nearest = get_close_matches(name, known, n=1, cutoff=0)
        raise ChurnmartError(f"{complaint} `{name}`. Did you mean `{''.join(nearest)}`?")
