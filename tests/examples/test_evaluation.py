"""Splits, metrics and scores against scikit-learn, and against the simulated truth."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from churnmart.simulate import telco

pytestmark = pytest.mark.xdist_group("examples")


def predictions(examples, model, where="true", study="telco"):
    return examples.table("predictions", study, f"model = '{model}' and {where}")


@pytest.mark.parametrize("model", ["blend", "charges_undersampled", "baseline"])
@pytest.mark.parametrize(("split", "fold"), [("test", 0), ("validation", 2)])
def test_metrics_are_scikit_learns(examples, model, split, fold):
    where = f"model = '{model}' and split = '{split}' and fold = {fold}"
    rows = examples.table("predictions", "telco", where)
    y, p = rows.churned, rows.churn_probability
    said = p >= 0.5
    found = examples.table("model_metrics", "telco", where).set_index("metric").value
    assert found.to_dict() == pytest.approx(
        {
            "accuracy": metrics.accuracy_score(y, said),
            "weighted_accuracy": metrics.accuracy_score(y, said, sample_weight=1 + y),
            "balanced_accuracy": metrics.balanced_accuracy_score(y, said),
            "precision": metrics.precision_score(y, said, zero_division=0),
            "recall": metrics.recall_score(y, said),
            "f1": metrics.f1_score(y, said),
            "log_loss": metrics.log_loss(y, p),
            "brier_score": metrics.brier_score_loss(y, p),
            "roc_auc": metrics.roc_auc_score(y, p),
            "average_precision": metrics.average_precision_score(y, p),
        }
    )
    matrix = examples.table("confusion_matrix", "telco", where).iloc[0, -4:]
    assert matrix.tolist() == metrics.confusion_matrix(y, said).ravel().tolist()
    expected = metrics.classification_report(
        y, said, target_names=["stayed", "churned"], output_dict=True, zero_division=0
    )
    for row in examples.table("classification_report", "telco", where).itertuples():
        found = [row.precision, row.recall, row.f1, row.support]
        assert found == pytest.approx(list(expected[row.label].values()))


def test_curves_follow_from_the_predictions(examples):
    where = "model = 'blend' and split = 'test'"
    rows = examples.table("predictions", "telco", where)
    for point in examples.table("threshold_metrics", "telco", where).itertuples():
        called = rows.churned[rows.churn_probability >= point.threshold]
        assert (point.contacted, point.true_positives) == (len(called), called.sum())
    rates, means = calibration_curve(
        rows.churned, rows.churn_probability, n_bins=10, strategy="uniform"
    )
    bins = examples.table("calibration", "telco", where)
    assert bins.churn_rate.tolist() == pytest.approx(rates)
    assert bins.mean_probability.tolist() == pytest.approx(means)
    top = examples.table("lift", "telco", where).iloc[0]
    riskiest = rows.nlargest(top.customers, "churn_probability")
    assert top.lift == pytest.approx(riskiest.churned.mean() / rows.churned.mean())


def test_folds_are_stratified_and_cover_every_row(examples):
    rows = predictions(examples, "blend")
    folds = rows.groupby("fold").churned.agg(["size", "mean"])
    assert rows.customer_id.nunique() == len(rows) == 7043
    assert folds["size"].tolist() == pytest.approx([7043 * 0.2] + [7043 * 0.16] * 5, abs=2)
    assert np.ptp(folds["mean"]) < 0.002


@pytest.mark.parametrize("fold", [0, 3])
def test_a_fit_learns_from_its_training_rows_alone(examples, fold):
    rows = predictions(examples, "charges").merge(
        examples.query("from telco_features"), on="customer_id"
    )
    train, held = rows[~rows.fold.isin([0, fold])], rows[rows.fold == fold]
    names = ["total_charges", "monthly_charges"]
    model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
    expected = model.fit(train[names], train.churned_x).predict_proba(held[names])[:, 1]
    assert held.churn_probability.tolist() == pytest.approx(expected, abs=1e-9)


def test_the_leaderboard_sums_up_the_folds(examples):
    board = examples.table("leaderboard", "telco").set_index("model")
    losses = examples.table(
        "model_metrics", "telco", "split = 'validation' and metric = 'log_loss'"
    )
    by_model = losses.groupby("model").value
    assert board.log_loss_mean.to_dict() == pytest.approx(by_model.mean().to_dict())
    assert board.log_loss_std.to_dict() == pytest.approx(by_model.std(ddof=0).to_dict())
    assert board.index[0] == by_model.mean().idxmin()
    assert board.accuracy_lift["baseline"] == pytest.approx(1, abs=1e-4)
    assert board.recall_mean["charges_undersampled"] > board.recall_mean["charges"] + 0.15


def test_a_labelled_customers_score_is_the_held_out_one(examples):
    champion = examples.value("select champion from studies where study = 'telco'")
    both = examples.table("customer_scores", "telco").merge(
        predictions(examples, champion), on="customer_id"
    )
    assert len(both) == 7043
    assert both.churn_probability_x.tolist() == pytest.approx(both.churn_probability_y, abs=1e-12)
    active = both[~both.churned_x].sort_values("risk_rank")
    assert active.risk_rank.tolist() == list(range(1, len(active) + 1))
    assert active.churn_probability_x.is_monotonic_decreasing
    assert both[both.churned_x].risk_rank.isna().all()


def test_the_champion_comes_close_to_the_truth(examples):
    truth = telco.with_truth(7043).set_index("customerID").true_probability
    scores = examples.table("customer_scores", "telco").set_index("customer_id")
    best = metrics.roc_auc_score(scores.churned, truth[scores.index])
    assert (
        best - 0.012
        < metrics.roc_auc_score(scores.churned, scores.churn_probability)
        < best + 0.003
    )
    assert (scores.churn_probability - truth).abs().mean() < 0.035
    weights = examples.table("feature_importance", "telco").set_index("feature").model_importance
    assert weights.sum() == pytest.approx(1)
    assert weights["contract"] > 10 * weights["gender"]


@pytest.mark.parametrize("study", ["telco", "telecom", "wow", "saas"])
def test_reasons_add_up_to_the_score(examples, study):
    scores = (
        examples.table("customer_scores", study).set_index("customer_id").churn_probability.dropna()
    )
    reasons = examples.table("score_reasons", study).groupby("customer_id")
    total = reasons.contribution.sum() + reasons.baseline.first() + reasons.remainder.first()
    assert total[scores.index].tolist() == pytest.approx(logit(scores).tolist(), abs=1e-9)
    assert reasons.contribution.is_monotonic_decreasing.all()


def test_reasons_show_the_customers_own_values(examples):
    features = examples.query("from telco_features").set_index("customer_id")
    for reason in examples.table("score_reasons", "telco").head(600).itertuples():
        value = features.loc[reason.customer_id, reason.feature]
        assert type(value)(reason.value) == value


def test_no_model_trains_on_an_outcome_that_its_cutoff_did_not_know(examples):
    splits = examples.query("from splits where study = 'saas'", "warehouse.duckdb")
    rows = predictions(examples, "baseline", study="saas")
    assert rows[rows.split == "test"].as_of.unique().tolist() == [splits.as_of.max()]
    assert rows.fold.nunique() == 4
    # The baseline answers with its training rows' churn rate, which shows what those rows were.
    for (_, cutoff), held in rows.groupby(["fold", "as_of"]):
        known = splits[splits.as_of + pd.Timedelta(days=90 + 7) <= cutoff]
        assert held.churn_probability.iloc[0] == pytest.approx(known.churned.mean())


def test_calling_by_gain_earns_what_the_metrics_say(examples):
    study = examples.table("studies", "saas").iloc[0]
    rows = predictions(examples, study.champion, "split = 'test'", "saas")
    called = rows[rows.churn_probability * rows.customer_value * 0.25 > 20]
    where = f"model = '{study.champion}' and split = 'test' and metric = 'profit'"
    earned = examples.table("model_metrics", "saas", where).value[0]
    assert earned == pytest.approx((called.churned * called.customer_value * 0.25 - 20).sum())
    assert (study.threshold_rule, earned > 0) == ("profit", True)
    calls = examples.table("call_list", "saas")
    expected = calls.churn_probability * calls.customer_value * 0.25 - 20
    assert calls.expected_gain.tolist() == pytest.approx(expected.tolist())


def test_no_money_is_invented(examples):
    assert examples.table("customer_scores", "telecom").value_at_risk.isna().all()
    assert examples.table("threshold_metrics", "telco").profit.isna().all()
