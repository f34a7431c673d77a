"""The estimators behave as scikit-learn's own do."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.base import clone
from sklearn.metrics import roc_auc_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from churnmart.estimators.blend import Blend
from churnmart.estimators.boosting import BoostedTrees, RandomisedTrees
from churnmart.estimators.encoding import Encoder
from churnmart.estimators.one_column_rule import OneColumnRule

CLASSIFIERS = [Blend(), BoostedTrees(), RandomisedTrees(), OneColumnRule()]


def expected_failures(estimator):
    if isinstance(estimator, Blend | BoostedTrees | RandomisedTrees):
        return {
            "check_sample_weight_equivalence_on_dense_data": "As in scikit-learn's boosted trees, "
            "bins, leaf sizes and the rows held out for early stopping count rows, not weights."
        }
    return {}


@parametrize_with_checks([*CLASSIFIERS, Encoder()], expected_failed_checks=expected_failures)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def two_kinds(rows=1200):
    """Customers of one kind leave over column a and those of the other, less often, over b."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(rows, 3)), columns=list("abc"))
    is_first = np.arange(rows) % 2 == 0
    return X, rng.random(rows) < expit(np.where(is_first, 3 * X.a, 3 * X.b - 3)), is_first


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=repr)
@pytest.mark.parametrize("favoured", [True, False])
def test_the_heavier_rows_decide_the_ranking_and_the_level(classifier, favoured):
    X, y, is_first = two_kinds()
    heavy = is_first == favoured
    weight = np.where(heavy, 20, 1)
    chances = clone(classifier).fit(X, y, sample_weight=weight).predict_proba(X)[:, 1]
    assert roc_auc_score(y[heavy], chances[heavy]) > 0.9
    assert roc_auc_score(y[~heavy], chances[~heavy]) < 0.75
    assert np.average(chances - y, weights=weight) == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("classifier", CLASSIFIERS, ids=repr)
def test_a_row_without_weight_is_as_good_as_absent(classifier):
    X, y, is_first = two_kinds(400)
    weighted = clone(classifier).fit(X, y, sample_weight=is_first)
    alone = clone(classifier).fit(X[is_first], y[is_first])
    np.testing.assert_allclose(weighted.predict_proba(X), alone.predict_proba(X), atol=1e-12)


@pytest.mark.parametrize("estimator", [*CLASSIFIERS, Encoder()], ids=repr)
def test_an_array_gives_what_its_frame_gives(estimator):
    X, y, _ = two_kinds(400)
    X.loc[::7, "a"] = np.nan
    method = "predict_proba" if estimator in CLASSIFIERS else "transform"
    answers = [getattr(clone(estimator).fit(rows, y), method)(rows) for rows in (X, X.to_numpy())]
    np.testing.assert_array_equal(*answers)
