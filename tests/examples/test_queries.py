"""The queries in sql/."""

import pytest

from support import ROOT


def run(examples, name):
    return examples.query((ROOT / "sql" / f"{name}.sql").read_text())


def test_every_query_has_a_test():
    assert {f"test_{path.stem}" for path in (ROOT / "sql").glob("*.sql")} <= set(globals())


def test_who_to_call(examples):
    calls = run(examples, "who_to_call")
    assert calls.groupby("study").size().eq(20).all()
    assert calls[calls.study == "telco"].value_at_risk.is_monotonic_decreasing
    assert calls[calls.study == "telecom"].churn_probability.is_monotonic_decreasing
    assert not calls.reason_1.str.contains("[_=]").any()


def test_riskiest_segments(examples):
    top = run(examples, "riskiest_segments").query("study == 'telco'")
    assert ("tenure", "01: up to 2") in zip(top.feature, top.segment, strict=True)
    assert "gender" not in set(top.feature)


def test_model_comparison(examples):
    models = run(examples, "model_comparison")
    assert models.groupby("study").first().is_champion.all()
    assert models[models.model == "baseline"].validation_auc.eq(0.5).all()


def test_score_by_hand(examples):
    scores = run(examples, "score_by_hand")
    assert len(scores) > 1400
    assert scores.by_hand.tolist() == pytest.approx(scores.from_the_model.tolist(), abs=1e-9)
