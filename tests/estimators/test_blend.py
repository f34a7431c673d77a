"""The blend and the boosted trees, on simulated customers whose true risk is known."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score
from threadpoolctl import threadpool_limits

from churnmart.estimators import splines
from churnmart.estimators.blend import Blend
from churnmart.estimators.boosting import BoostedTrees
from churnmart.estimators.matrix import Matrix
from churnmart.estimators.sampling import Rows, holdouts

MODELS = [Blend, BoostedTrees]


def customers(rows, seed):
    """Features, labels and true probabilities, which turn on a total, a plan and a region."""
    rng = np.random.default_rng(seed)
    day, night = rng.normal(100, 30, (2, rows))
    plan = rng.choice(["monthly", "yearly", "prepaid", None], rows)
    region = rng.integers(30, size=rows)
    X = pd.DataFrame(
        {
            "day": day,
            "plan": pd.Categorical(plan),
            "night": night,
            "region": pd.Categorical(region.astype(str)),
            "noise": np.where(rng.random(rows) < 0.1, np.nan, rng.lognormal(0, 3, rows)),
            "constant": 1.0,
            "empty": np.nan,
        }
    )
    risk = expit(-2.5 + 3 * (day + night > 230) + (plan == "monthly") + 0.8 * (region % 3 == 0))
    return X, rng.random(rows) < risk, risk


TRAIN_X, TRAIN_Y, _ = customers(1500, seed=0)
NEW_X, NEW_Y, NEW_RISK = customers(3000, seed=1)


@pytest.fixture(scope="module", params=MODELS)
def model(request):
    return request.param().fit(TRAIN_X, TRAIN_Y)


def churn(model, X):
    return model.predict_proba(X)[:, 1]


def assert_adds_up(model, X):
    chances, parts = model.explain(X)
    np.testing.assert_array_equal(chances, churn(model, X))
    assert parts.shape == (len(X), X.shape[1] + 1)
    assert np.isfinite(parts).all()
    np.testing.assert_allclose(parts.sum(axis=1), logit(churn(model, X)), rtol=0, atol=1e-9)


def test_scores_are_calibrated_and_rank_nearly_as_well_as_the_truth(model):
    assert churn(model, NEW_X).mean() == pytest.approx(NEW_RISK.mean(), abs=0.03)
    assert roc_auc_score(NEW_Y, churn(model, NEW_X)) > roc_auc_score(NEW_Y, NEW_RISK) - 0.06


@pytest.mark.parametrize("model", [Blend], indirect=True)
def test_the_blend_beats_a_logistic_regression(model):
    def encode(X):
        return pd.get_dummies(X[["day", "night", "plan"]]) / [30, 30, 1, 1, 1]

    plain = LogisticRegression().fit(encode(TRAIN_X), TRAIN_Y)
    assert log_loss(NEW_Y, churn(model, NEW_X)) < log_loss(NEW_Y, churn(plain, encode(NEW_X)))


@pytest.mark.parametrize("model", [Blend], indirect=True)
def test_the_blend_finds_a_total_and_credits_both_its_parts(model):
    assert log_loss(NEW_Y, churn(model, NEW_X)) < log_loss(NEW_Y, NEW_RISK) + 0.03
    size = dict(zip(NEW_X, np.abs(model.explain(NEW_X)[1][:, :-1]).mean(axis=0), strict=True))
    assert size["day"] == pytest.approx(size["night"], rel=0.3)
    assert size["day"] > 3 * size["noise"]


def test_contributions_add_up_and_are_centred(model):
    assert_adds_up(model, NEW_X)
    parts = model.explain(TRAIN_X)[1]
    np.testing.assert_allclose(parts[:, :-1].mean(axis=0), 0, atol=1e-9)
    assert np.ptp(parts[:, -1]) < 1e-9
    assert not parts[:, [5, 6]].round(12).any()


def test_a_row_scores_the_same_alone_with_its_own_vocabulary(model):
    scores, parts = churn(model, NEW_X), model.explain(NEW_X)[1]
    for index in range(10):
        row = NEW_X.iloc[[index]].copy()
        for name in ("plan", "region"):
            row[name] = row[name].cat.remove_unused_categories()
        assert churn(model, row)[0] == scores[index]
        np.testing.assert_array_equal(model.explain(row)[1][0], parts[index])


def test_unseen_missing_and_infinite_values_are_scored(model):
    odd = NEW_X.head(3).assign(
        plan=pd.Categorical(["new", "", None]),
        region=pd.Categorical([None] * 3),
        day=[np.nan, np.inf, -1e300],
        empty=5.0,
    )
    assert_adds_up(model, odd)
    assert_adds_up(model, odd.head(0))


def test_a_number_missing_for_the_first_time_counts_as_typical(model):
    missing, typical = (NEW_X.assign(day=day) for day in (np.nan, TRAIN_X["day"].median()))
    np.testing.assert_array_equal(churn(model, missing), churn(model, typical))


def test_the_same_data_gives_the_same_model_alone_or_beside_another_fit(model):
    with threadpool_limits(1), ThreadPoolExecutor(2) as pool:
        alone = clone(model).fit(TRAIN_X, TRAIN_Y)
        fits = list(pool.map(lambda _: clone(model).fit(TRAIN_X, TRAIN_Y), range(2)))
    for again in fits:
        np.testing.assert_array_equal(churn(again, NEW_X), churn(alone, NEW_X))


def test_folds_settle_a_new_unfitted_model(model):
    informed = model.informed_by([(model, NEW_X[:1000], NEW_Y[:1000])])
    assert informed.trees and model.trees is None
    assert not hasattr(informed, "classes_")
    refit = clone(informed).fit(TRAIN_X, TRAIN_Y)
    rest, labels = NEW_X[1000:], NEW_Y[1000:]
    assert log_loss(labels, churn(refit, rest)) < log_loss(labels, churn(model, rest)) + 0.01


def test_wrong_input_says_what_to_pass(model):
    with pytest.raises(ValueError, match="feature names should match"):
        model.predict_proba(NEW_X.iloc[:, ::-1])
    with pytest.raises(ValueError, match="both outcomes"):
        clone(model).fit(TRAIN_X, np.zeros(len(TRAIN_X), dtype=bool))


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize("churners", [1, 4])
@pytest.mark.parametrize(
    "columns", [list(TRAIN_X), ["noise"], ["plan", "region"], ["constant"], ["empty"]]
)
def test_tiny_tables(kind, churners, columns):
    X, y = TRAIN_X[columns].head(40), np.arange(40) < churners
    model = kind().fit(X, y)
    assert_adds_up(model, NEW_X[columns].head(50))
    assert churn(model, X).mean() == pytest.approx(y.mean(), abs=0.05)


@pytest.mark.parametrize("kind", MODELS)
def test_a_perfect_predictor_still_adds_up(kind):
    X = TRAIN_X[["day", "plan"]].head(400)
    model = kind().fit(X, X["day"] > 100)
    assert_adds_up(model, X)
    assert (model.predict(X) == (X["day"] > 100)).mean() > 0.97


def test_a_wide_table_keeps_its_one_useful_column():
    rng = np.random.default_rng(2)
    X = pd.DataFrame(rng.normal(size=(600, 120))).add_prefix("x")
    y = rng.random(600) < expit(3 * X["x119"].to_numpy())
    model = Blend([5, 5, 5], [0.25] * 4).fit(X[:300], y[:300])
    assert roc_auc_score(y[300:], churn(model, X[300:])) > 0.85
    assert np.abs(model.explain(X)[1][:, :-1]).mean(axis=0).argmax() == 119


def test_splines_stay_calibrated_on_a_sample_of_the_rows(monkeypatch):
    monkeypatch.setattr(splines, "MAX_ROWS", 1000)
    encoder = Matrix(NEW_X)
    matrix = encoder.transform(NEW_X)
    rows = Rows(matrix, NEW_Y, np.ones(len(matrix)), np.arange(len(matrix)))
    log_odds = splines.Splines(rows, encoder.levels).log_odds(matrix)
    assert expit(log_odds).mean() == pytest.approx(NEW_Y.mean(), abs=0.03)


def test_holdouts_never_divide_a_customer():
    groups = np.random.default_rng(3).integers(200, size=len(TRAIN_Y))
    masks = holdouts(Rows(TRAIN_X.to_numpy(), TRAIN_Y, np.ones(len(groups)), groups))
    assert (np.sum(masks, axis=0) == 1).all()
    assert not any(set(groups[held]) & set(groups[~held]) for held in masks)


@pytest.mark.parametrize("kind", MODELS)
def test_repeated_customers_with_random_labels_are_not_memorised(kind):
    rng = np.random.default_rng(4)
    groups = rng.permutation(np.repeat(np.arange(300), 6))
    y = (rng.random(300) < 0.3)[groups]
    model = kind().fit(TRAIN_X.iloc[groups], y, groups=groups)
    assert churn(model, NEW_X).std() < 0.06
