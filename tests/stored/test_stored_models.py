"""Every kind of champion as data: as this version stores it, and as version 1 did."""

import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import duckdb
import numpy as np
import pandas as pd
import pytest
from sklearn.pipeline import make_pipeline

from churnmart.errors import ChurnmartError
from churnmart.estimators.blend import Blend
from churnmart.estimators.boosting import BoostedTrees
from churnmart.storage import models
from churnmart.tasks.churn import CHURN
from churnmart.tasks.model import Model, model_frame
from churnmart.tasks.reasons import contributions

# Small models of simulated customers, with version 1's own answers for some new rows. They include
# every classifier of scikit-learn 1.9 that it could store.
CHAMPIONS = duckdb.read_parquet(str(Path(__file__).parent / "v1/champions*.parquet")).df()
CHAMPIONS = {champion.model: champion for champion in CHAMPIONS.itertuples()}


def opened(name):
    model = Model.load(CHURN, bytes(CHAMPIONS[name].stored_model))
    return model, model_frame(pd.DataFrame(json.loads(CHAMPIONS[name].rows)), model.roles)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", CHAMPIONS)
def test_a_champion_of_version_1_answers_as_it_did_even_when_stored_again(name):
    (old, frame), then = opened(name), CHAMPIONS[name]
    for model in (old, Model.load(CHURN, old.dump())):
        assert model.predict(frame) == pytest.approx(then.probabilities, abs=1e-9)
        assert contributions(model, frame)[1].ravel() == pytest.approx(then.contributions, abs=1e-9)


@pytest.mark.parametrize("kind", [Blend, BoostedTrees])
def test_a_new_model_names_no_class_of_ours_and_comes_back_exactly(kind):
    old, frame = opened("blend")
    pipeline = make_pipeline(kind().fit(frame, frame["day"] > 100))
    model = Model(CHURN, pipeline, old.roles, 0.5)
    assert b"churnmart" not in ZipFile(BytesIO(model.dump())).read("schema.json")
    loaded = Model.load(CHURN, model.dump())
    np.testing.assert_array_equal(loaded.predict(frame), model.predict(frame))
    np.testing.assert_array_equal(contributions(loaded, frame)[1], contributions(model, frame)[1])


def test_a_class_may_move(monkeypatch):
    model, frame = opened("blend")
    stored, moved = model.dump(), type("Moved", (Blend,), {})
    monkeypatch.setitem(models.KINDS, "blend", moved)
    loaded = Model.load(CHURN, stored)
    assert type(loaded.pipeline[-1]) is moved
    np.testing.assert_array_equal(loaded.predict(frame), model.predict(frame))


def test_a_model_of_a_newer_format_is_refused(monkeypatch):
    monkeypatch.setattr(models, "FORMAT_VERSION", 99)
    with pytest.raises(ChurnmartError, match="newer churnmart"):
        Model.load(CHURN, opened("logistic_regression")[0].dump())
