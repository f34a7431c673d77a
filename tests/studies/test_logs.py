"""Activity logs: point-in-time properties, timestamps as they come, strays and outages."""

from hashlib import md5

import numpy as np
import pandas as pd
import pytest

import independent
from independent import DAY
from samples import events
from support import QUICK, doc_blocks

pytestmark = pytest.mark.xdist_group("logs")

CUTOFF = pd.Timestamp("2023-09-01")
END = pd.Timestamp("2024-01-01")
SECOND = pd.Timedelta(seconds=1)
WINDOW = ["--horizon-days", 30, "--active-days", 30]
FIXED = [*WINDOW, "--cutoff", "2023-09-01", "--as-of", "2024-01-01"]
SPELLINGS = {
    "offsets": lambda at: (at + pd.Timedelta(hours=5.5)).dt.strftime("%Y-%m-%dT%H:%M:%S+05:30"),
    "american": lambda at: at.dt.strftime("%-m/%-d/%y %I:%M %p"),
    "epoch": lambda at: at.astype("datetime64[ms]").astype("int64"),
}
EDGES = {
    "once": [CUTOFF - 3 * DAY],
    "on_cutoff": [CUTOFF - DAY, CUTOFF],
    "only_on_cutoff": [CUTOFF],
    "on_window_start": [CUTOFF - 30 * DAY],
    "before_window": [CUTOFF - 30 * DAY - SECOND],
    "last_second": [CUTOFF - SECOND, CUTOFF + 30 * DAY - SECOND],
    "on_horizon": [CUTOFF - SECOND, CUTOFF + 30 * DAY],
    "over_midnight": [CUTOFF - 600 * SECOND, CUTOFF - 60 * SECOND, CUTOFF + 600 * SECOND],
}


def extra(rows, **values):
    return pd.DataFrame(rows, columns=["customer", "at"]).assign(
        **{"action": "view", "price": 1.0, "units": 1} | values
    )


def with_other_future(seed):
    """Events from the cutoff on are removed, changed and added at random."""
    log, other = events(), events(seed=seed)
    is_future = log["at"] >= CUTOFF
    changed = (
        log[is_future].sample(frac=0.5, random_state=seed).assign(price=lambda rows: -rows.price)
    )
    return pd.concat([log[~is_future], changed, other[other["at"] >= CUTOFF]])


def build(project):
    def add(study, log, *flags):
        log.to_csv(project.folder / f"{study}.csv", index=False)
        project.init(study, "--events", project.folder / f"{study}.csv", *flags)
        project.configure(study, {} if study in ("rolling", "short") else QUICK)

    log, money = events(), ["--amount", "price", "--quantity", "units"]
    add("base", log, *FIXED, *money)
    add("reordered", log.sample(frac=1, random_state=0), *FIXED, *money)
    for seed in (1, 2):
        add(f"future_{seed}", with_other_future(seed), *FIXED, *money)
    for name, spell in SPELLINGS.items():
        add(name, log.assign(at=spell(log["at"])), *FIXED, *money)
    edges = extra([(customer, at) for customer, times in EDGES.items() for at in times])
    refunds = extra([("once", CUTOFF - DAY), ("once", CUTOFF + DAY)], price=-0.25)
    add("edges", pd.concat([log, edges, refunds]), *FIXED, *money)

    add("rolling", log, *WINDOW)
    project.configure("rolling", {"max_training_rows": 1500, "sample_past": False})
    add("sampled", log, *WINDOW)
    project.configure("sampled", {"max_training_rows": 1500})
    strays = extra(
        [
            ("u1", "1970-01-01"),
            ("u2", "2099-01-01"),
            ("u5", "2022-06-01"),
            ("u3", "2024-02-20"),
            ("", CUTOFF),
            ("u4", ""),
        ]
    )
    add("strays", pd.concat([log, strays]), *WINDOW)
    busy = events(900)
    trickle = extra([("u1", day) for day in pd.date_range("2023-06-02", "2023-07-14", freq="3D")])
    after = extra([("u1", day) for day in pd.date_range("2024-01-05", periods=14, freq="3D")])
    broken = busy[~busy["at"].between("2023-06-01", "2023-07-16", inclusive="left")]
    add("outage", pd.concat([broken, trickle, after]), *WINDOW)
    project.configure("outage", {"max_cutoffs": 60})
    add("resumed", log[~log["at"].between("2023-11-20", "2023-12-30", inclusive="left")], *WINDOW)
    add("short", events(900)[lambda rows: rows["at"] < "2023-03-10"], *WINDOW)

    pd.DataFrame(
        {
            "person": [f"u{n}" for n in range(300)],
            "country": ["de", "fr", "uk"] * 100,
            "tier": ["a", "b"] * 150,
            "started_on": ["x", "y"] * 150,
        }
    ).to_csv(project.folder / "people.csv", index=False)
    people = [
        "--customers",
        project.folder / "people.csv",
        "--customers-id",
        "person",
        "--fixed",
        "country",
    ]
    add("joined", log, *FIXED, *people)
    (_, total, lines), (raw,) = (
        doc_blocks(page, "jinja") for page in ("editing.md", "dbt-project.md")
    )
    for model, start, added in [
        ("days", "day_totals", total),
        ("features", "activity_features", lines),
    ]:
        project.edit(
            f"joined_{model}.sql", "{{ churnmart." + start, added + "{{ churnmart." + start
        )

    add("modelled", log, *FIXED, *money)
    project.configure("modelled", {"events_file": None})
    (project.folder / "models/fct_events.sql").write_text("select * from 'modelled.csv'")
    (project.folder / "models/modelled/stg_modelled__raw_events.sql").write_text(raw)
    project.dbt()


@pytest.fixture(scope="module")
def project(built):
    return built("logs", build)


def features(project, study, where="true"):
    return project.query(f"from {study}_features where {where} order by as_of, customer_id")


def at_cutoff(project, study):
    return features(project, study, "as_of = '2023-09-01'").set_index("customer_id")


def test_labels_and_features_match_pandas_at_every_cutoff(project):
    log, rows = events(), features(project, "base", "churned is not null")
    assert rows.as_of.nunique() == 24
    for cutoff, found in rows.groupby("as_of"):
        labels = independent.labels(log, cutoff, 30, 30)
        past = log[log["at"] < cutoff]
        recent = past[past["at"] >= cutoff - 30 * DAY]
        expected = independent.activity_features(log, cutoff).assign(
            churned=labels,
            net_amount_sum_recent=(recent.price * recent.units).groupby(recent.customer).sum(),
            price_mean=past.groupby("customer").price.mean(),
            action_order_count=past.action.eq("order").groupby(past.customer).sum(),
            action_variety=past.groupby("customer").action.nunique(),
        )
        independent.assert_same(found.set_index("customer_id"), expected.loc[labels.index])


@pytest.mark.parametrize("study", ["future_1", "future_2"])
def test_no_feature_sees_an_event_at_or_after_its_cutoff(project, study):
    base, other = (features(project, name, "as_of <= '2023-09-01'") for name in ("base", study))
    assert not base.churned.equals(other.churned)
    pd.testing.assert_frame_equal(
        base.drop(columns="churned"), other.drop(columns="churned"), check_exact=True
    )


@pytest.mark.parametrize("study", ["reordered", "modelled", *SPELLINGS])
def test_row_order_and_the_spelling_of_times_change_nothing(project, study):
    pd.testing.assert_frame_equal(
        features(project, "base"), features(project, study), check_exact=True
    )
    scores = [project.table("customer_scores", name) for name in ("base", study)]
    pd.testing.assert_frame_equal(*scores, check_exact=True)


def test_an_event_on_a_boundary_counts_once(project):
    found = at_cutoff(project, "edges").loc[lambda rows: rows.index.isin(EDGES)]
    assert found.churned.to_dict() == {
        "once": True,
        "on_cutoff": False,
        "on_window_start": True,
        "last_second": False,
        "on_horizon": True,
        "over_midnight": False,
    }
    assert found.event_count_30d.drop("over_midnight").eq(1).all()
    assert found.mean_session_minutes["over_midnight"] == 9


def test_a_refund_lowers_value_and_is_not_activity(project):
    once = at_cutoff(project, "edges").loc["once"]
    assert (once.net_amount_sum_recent, once.recency_days, once.churned) == (0.75, 3, True)


def test_a_lone_cutoff_is_the_test_and_the_latest_is_scored(project):
    assert project.table("predictions", "base", "split = 'test'").as_of.unique().tolist() == [
        CUTOFF
    ]
    assert features(project, "base", "churned is null").as_of.unique().tolist() == [END]
    assert project.table("customer_scores", "base").as_of.eq(END).all()
    assert "in the 30 days before a cutoff" in project.table("studies", "base").churn_definition[0]


def test_stray_dates_and_rows_without_customer_or_time_change_nothing(project):
    pd.testing.assert_frame_equal(features(project, "rolling"), features(project, "strays"))
    months = [project.table("churn_by_period", study) for study in ("rolling", "strays")]
    pd.testing.assert_frame_equal(*months)
    assert project.table("data_issues", "strays")[
        ["source_name", "issue", "row_count"]
    ].values.tolist() == [
        ["customer", "blank, row dropped", 1],
        ["at", "blank, row dropped", 1],
        ["at", "stray date, left out", 4],
    ]


def test_a_large_log_has_a_sample_of_whole_customers_at_its_past_cutoffs(project):
    whole, sample = features(project, "rolling"), features(project, "sampled")
    chosen = whole.customer_id.map(lambda key: md5(key.encode()).hexdigest() < "8")
    expected = whole[chosen | (whole.as_of == whole.as_of.max())]
    pd.testing.assert_frame_equal(sample, expected.reset_index(drop=True))
    assert project.table("studies", "sampled").sampled_share[0] == 0.5
    assert (
        "one customer in 2"
        in project.table("model_checks", "sampled", "check_name = 'sampled_past'").message[0]
    )
    pd.testing.assert_frame_equal(
        *(project.table("churn_by_period", study) for study in ("rolling", "sampled"))
    )


def test_an_outage_makes_nobody_a_churner(project):
    rows = features(project, "outage")
    overlaps = (rows.as_of < "2023-07-16") & (rows.as_of + 30 * DAY > "2023-06-01")
    assert overlaps.any()
    assert rows[overlaps].churned.isna().all()
    assert rows.groupby("as_of").churned.mean().max() < 0.4
    months = project.table("churn_by_period", "outage").set_index("period")
    assert months.status["2023-06-01":"2023-07-01"].tolist() == ["partial", "partial"]
    assert months.churn_rate.max() < 0.5
    assert project.table("data_issues", "outage").row_count.tolist() == [45, 14]


def test_a_late_outage_neither_lapses_customers_nor_raises_their_scores(project):
    scores = project.table("customer_scores", "resumed", "status = 'active'")
    assert scores.as_of.min() >= END - DAY
    assert len(scores) == pytest.approx(
        project.table("churn_by_period", "resumed").customers_end.iloc[-1], abs=3
    )
    assert features(project, "resumed").recency_days.max() == 30
    assert scores.churn_probability.mean() < 0.35


def test_too_little_history_keeps_each_customer_in_one_fold(project):
    check = project.table("model_checks", "short", "check_name = 'forward_validation'").iloc[0]
    assert check.status == "warn"
    rows = project.table("predictions", "short", "model = 'baseline'")
    assert rows.fold.nunique() == 6
    assert rows.groupby("customer_id").fold.nunique().eq(1).all()


def test_attributes_segment_and_train_only_if_fixed(project):
    assert {"country", "tier"} <= set(project.table("segment_risk", "joined").feature)
    assert "tier" in set(project.table("survival_curves", "joined").feature)
    trained = set(project.table("model_coefficients", "joined").feature)
    assert "country" in trained
    assert "tier" not in trained


def test_an_analysts_line_of_sql_is_a_feature(project):
    log = events()
    week = log[log["at"].between(CUTOFF - 7 * DAY, CUTOFF, inclusive="left")]
    assert np.isclose(at_cutoff(project, "joined").spend_7d.sum(), (week.price * week.units).sum())
    assert "price_7d" in set(project.table("model_coefficients", "joined").feature)


def test_no_feature_that_the_package_makes_is_taken_for_a_leak(project):
    assert project.query("from model_checks where check_name = 'point_in_time'").empty
