"""A toy regression task goes through the training, storage and scoring that churn uses."""

from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline

from churnmart.errors import ChurnmartError
from churnmart.estimators.encoding import Encoder
from churnmart.storage import fit_tables
from churnmart.storage import state as state_module
from churnmart.storage.state import State
from churnmart.tasks import fits, scores
from churnmart.tasks.study import Study
from churnmart.tasks.task import Candidate, Task

SPEND = Task(
    name="spend",
    target="spend",
    prediction="expected_spend",
    settings=("seed",),
    candidates=lambda study: [
        Candidate("mean", "mean", make_pipeline(DummyRegressor()), list(study.roles)),
        Candidate("line", "line", make_pipeline(Encoder(), LinearRegression()), list(study.roles)),
    ],
    obstacle=lambda splits, folds: None,
    predict=lambda pipeline, frame: pipeline.predict(frame),
    metrics=lambda actual, predicted: {"squared_error": mean_squared_error(actual, predicted)},
    loss="squared_error",
    link=np.asarray,
    reason_range=(-np.inf, np.inf),
    explained_first="expected_spend desc",
)
SETTINGS = {"seed": 0, "retrain": True, "reasons": 1, "max_explained_customers": 5}
SHOP = Study("shop", SETTINGS, "from customers", {"age": "numeric", "visits": "numeric"}, [])
RESEEDED = replace(SHOP, settings=SETTINGS | {"seed": 1})


@pytest.fixture
def session():
    rng = np.random.default_rng(0)
    customers = pd.DataFrame(rng.normal(size=(120, 3)), columns=["age", "visits", "noise"])
    with duckdb.connect() as session:
        session.register("drawn", customers.reset_index(names="row_order"))
        session.execute("""
            create table customers as
            select
                *, 'shop' as study, row_order::varchar as customer_id, null::date as as_of,
                50 + 10 * visits + noise as spend, row_order % 4 as fold
            from drawn;
            create view splits as
            select
                * exclude (age, visits, noise), if(fold = 0, 'test', 'validation') as split, fold > 0 as is_training,
                as_of as known_on, as_of as trains_until, 1::double as weight
            from customers
        """)
        yield session


def train(session, state, study=SHOP):
    """The fit tables, and all that was reported."""
    lines = []
    fit_tables.create(session)
    fits.add_study(session, SPEND, study, "from splits", state, lines.append)
    return fit_tables.beside(session, fit_tables.finish(session, "dev"), "dev"), " ".join(lines)


def save(session, state, tables):
    state.save(session, tables, state.history(session), state.facts(session), "dev")


def contents(tables):
    return {name: rows.order("all").fetchall() for name, rows in tables.items()}


def test_a_regression_is_validated_scored_and_explained(session, tmp_path):
    tables, _ = train(session, State(tmp_path))
    assert tables["fits"].filter("is_champion").select("model").distinct().fetchall() == [("line",)]

    customers = session.table("customers").df().set_index("customer_id")
    learnt, test = customers[customers.fold > 0], customers[customers.fold == 0]
    features = list(SHOP.roles)
    expected = LinearRegression().fit(learnt[features], learnt.spend).predict(test[features])
    (error,) = tables["metrics"].filter("model = 'line' and split = 'test'").df().value
    assert error == pytest.approx(mean_squared_error(test.spend, expected))

    rows = "select study, customer_id, as_of, spend, fold, -1e9 as lowest, 1e9 as highest from customers"
    scores.create(session, SPEND, rows)
    scores.add_study(session, SPEND, SHOP, tables["fits"].sql_query(), rows, print)
    scored = scores.collect(session).df().set_index("customer_id")
    assert scored.expected_spend[test.index].tolist() == pytest.approx(expected)
    explained = scored.dropna(subset="baseline")
    assert set(explained.index) == set(scored.expected_spend.nlargest(5).index)
    assert {reason["feature"] for (reason,) in explained.reasons} == {"visits"}


def test_it_is_stored_flat_and_reused_until_a_setting_or_the_method_changes(
    session, tmp_path, monkeypatch
):
    state = State(tmp_path)
    tables, _ = train(session, state)
    trained = contents(tables)
    save(session, state, tables)
    for file in state.models.rglob("*.parquet"):
        assert not {"list", "struct"} & {kind.id for kind in session.read_parquet(str(file)).types}

    again, said = train(session, state)
    assert "using the stored model" in said
    assert contents(again) == trained
    assert "training on" in train(session, state, RESEEDED)[1]
    monkeypatch.setattr(fits, "METHOD_VERSION", fits.METHOD_VERSION + 1)
    assert "training on" in train(session, state)[1]


@pytest.mark.parametrize("files_written", range(len(fit_tables.PARTS) + 1))
def test_an_interrupted_save_leaves_the_last_training_whole(
    session, tmp_path, monkeypatch, files_written
):
    state, write, written = State(tmp_path), state_module.write, []
    save(session, state, train(session, state)[0])
    before = contents(state.fit_tables(session, "shop", "spend"))
    newer, _ = train(session, state, RESEEDED)

    def interrupted(*arguments):
        if len(written) == files_written:
            raise InterruptedError
        written.append(write(*arguments))

    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(state_module, "write", interrupted)
        save(session, state, newer)
    assert contents(state.fit_tables(session, "shop", "spend")) == before

    save(session, state, newer)
    assert contents(state.fit_tables(session, "shop", "spend")) == contents(newer)
    assert len(list(state.models.iterdir())) == 2


def test_a_lost_part_names_the_file_to_remove(session, tmp_path):
    state = State(tmp_path)
    save(session, state, train(session, state)[0])
    next(state.models.rglob("metrics.parquet")).unlink()
    with pytest.raises(ChurnmartError, match=r"remove .*shop\.parquet"):
        train(session, state)


def test_parts_of_a_later_run_never_pass_for_those_of_older_fits(session, tmp_path):
    train(session, State(tmp_path))[0]["fits"].create("older")
    train(session, State(tmp_path), RESEEDED)
    assert not fit_tables.beside(session, session.table("older"), "dev")["metrics"].fetchall()
