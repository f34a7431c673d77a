"""New rows in Python, from a file and over HTTP."""

import base64
import io
import shutil
from fractions import Fraction

import duckdb
import pandas as pd
import pytest
import skops.io
from fastapi.testclient import TestClient

import churnmart
import support
from churnmart.live.server import MAX_REQUEST_BYTES, create_app
from samples import customers

RECORD = {"plan": "Basic", "calls": 4, "spend": 120.5, "age": None, "signup": "2023-02-01"}


@pytest.fixture(scope="module")
def predictor(shop):
    return churnmart.load(shop.database)


def test_an_open_row_gets_the_published_score_through_the_analysts_sql(shop, predictor):
    scores = shop.query("from customer_scores").set_index("customer_id")
    reasons = shop.query("from score_reasons").groupby("customer_id")
    answers = predictor.predict(customers().tail(50).drop(columns="churn"))
    assert "spend_per_call" in predictor.scorer.model.roles
    assert len(answers) == 50
    for answer in answers:
        published, why = scores.loc[answer["customer_id"]], reasons.get_group(answer["customer_id"])
        assert answer["churn_probability"] == pytest.approx(published.churn_probability, abs=1e-9)
        assert answer["predicted_churn"] == published.predicted_churn
        assert [(r["feature"], r["value"]) for r in answer["reasons"]] == list(
            zip(why.feature, why.value, strict=True)
        )


def test_spelling_does_not_matter_and_an_unseen_category_is_scored(predictor):
    spelt = {
        " PLAN": " basic ",
        "Calls": "4",
        "spend": "$120.50",
        "age": "NA",
        "signup": "2023/02/01",
        "x": 1,
    }
    assert predictor.predict(spelt) == predictor.predict(RECORD)
    assert 0 < predictor.predict(RECORD | {"plan": "it's new"})["churn_probability"] < 1


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"plan": "pro", "spend": 1, "age": 1, "signup": None}, "Row 2 lacks the field 'calls'"),
        (RECORD | {"spend": "a lot"}, "Row 2: the field 'spend' cannot be read: 'a lot'"),
        (RECORD | {"signup": "01/02/23"}, "Row 2: the field 'signup' cannot be read"),
        ("text", "Row 2: a record must be an object"),
    ],
)
def test_a_bad_field_is_named(predictor, record, message):
    with pytest.raises(churnmart.ChurnmartError, match=message):
        predictor.predict([RECORD, record])


@pytest.mark.parametrize("sql", ["coalesce(age, avg(age) over ())", "length(customer_id)"])
def test_a_feature_that_a_lone_row_cannot_give_is_refused_not_miscomputed(moved, sql):
    moved.edit("shop_features.sql", "spend / (1 + calls)", sql)
    moved.dbt()
    with pytest.raises(
        churnmart.ChurnmartError, match=r"cannot score new rows, since .* depends on"
    ):
        churnmart.load(moved.database)


def test_a_log_is_looked_up_by_id(examples):
    scores = examples.table("customer_scores", "wow").groupby("status").first()
    predictor = churnmart.load(examples.database, "wow")
    active, lapsed = predictor.predict([{"char": int(key)} for key in scores.customer_id])
    assert active["churn_probability"] == scores.churn_probability["active"]
    assert len(active["reasons"]) == 3
    assert (lapsed["status"], lapsed["churn_probability"]) == ("lapsed", None)
    with pytest.raises(churnmart.ChurnmartError, match="no customer with the id 'nobody'"):
        predictor.predict({"customer_id": "nobody"})


def test_predict_writes_csv_in_the_files_order(shop, predictor, tmp_path, monkeypatch):
    monkeypatch.setattr("churnmart.live.batch.BATCH_CELLS", 400)
    rows = (
        customers(seed=3).head(50).assign(customer_id=["007", "007", "=1+1", *map(str, range(47))])
    )
    rows.to_csv(tmp_path / "new.csv", sep=";", index=False)
    output = support.churnmart("predict", tmp_path / "new.csv", "--database", shop.database)
    found = pd.read_csv(io.StringIO(output), dtype={"customer_id": str})
    assert found.customer_id[:3].tolist() == ["007", "007", "'=1+1"]
    assert found.churn_probability.tolist() == pytest.approx(
        [a["churn_probability"] for a in predictor.predict(rows)]
    )

    rows.assign(calls=[*rows.calls[:44], *["many"] * 6]).to_csv(tmp_path / "new.csv", index=False)
    output = support.churnmart(
        "predict", tmp_path / "new.csv", "--database", shop.database, fails=True
    )
    assert output == "Error: Row 45: the field 'calls' cannot be read: 'many'.\n"


def altered(database, target, sql, *parameters):
    draft = shutil.copy(database, target.with_name("draft.duckdb"))
    with duckdb.connect(draft) as connection:
        connection.execute(sql, parameters)
    draft.replace(target)
    return target


def test_a_stored_model_of_a_foreign_type_is_not_loaded(shop, tmp_path):
    foreign = base64.b64encode(skops.io.dumps(Fraction(1, 2))).decode()
    database = altered(
        shop.database,
        tmp_path / "churn.duckdb",
        "update scoring_models set stored_model = ?",
        foreign,
    )
    with pytest.raises(churnmart.ChurnmartError, match="not one that churnmart loads"):
        churnmart.load(database)


def test_the_server(shop, predictor, tmp_path):
    database = altered(
        shop.database, tmp_path / "churn.duckdb", "update scoring_models set threshold = 0.001"
    )
    client = TestClient(create_app(database, None))
    assert client.get("/health").json() == {"status": "ok"}
    assert "/predict" in client.get("/openapi.json").json()["paths"]
    assert client.post("/predict", json=RECORD).json() == predictor.predict(RECORD) | {
        "predicted_churn": True
    }
    assert len(client.post("/predict", json=[RECORD] * 3).json()) == 3

    missing = client.post("/predict", json={"plan": "pro"})
    assert (missing.status_code, "'calls'" in missing.text) == (422, True)
    assert client.post("/predict?study=other", json=RECORD).status_code == 422
    assert client.post("/predict", content=b"[" * 50_000).status_code == 400
    assert client.post("/predict", content=b" " * (MAX_REQUEST_BYTES + 1)).status_code == 413

    altered(shop.database, database, "update scoring_models set threshold = 0.999")
    assert client.post("/predict", json=RECORD).json()["predicted_churn"] is False
