"""Untidy inputs give right numbers under default settings, as the studies of one project."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from lifelines import KaplanMeierFitter
from scipy.special import expit

import churnmart
from independent import DAY
from samples import customers, events, subscriptions
from support import QUICK
from support import churnmart as command

pytestmark = pytest.mark.xdist_group("defaults")

RATES = {"a": 0.05, "b": 0.15, "c": 0.4}
SINCE = pd.Timestamp("2024-05-01")
OFFER = {"offer_cost": 60, "offer_success_rate": 0.25}


def without_ids():
    random = np.random.default_rng(0)
    plan = random.choice(list(RATES), 60_000)
    churn = random.random(60_000) < pd.Series(plan).map(RATES)
    return pd.DataFrame({"plan": plan, "device": random.choice(["x", "y"], 60_000), "churn": churn})


def snapshot(months):
    """Those who were there so many months ago, of whom 4% leave in each."""
    random = np.random.default_rng(months)
    age, life = random.integers(0, 60, 30_000), random.geometric(0.04, 30_000)
    rows = pd.DataFrame({"tenure_months": np.minimum(age + 1, life), "churn": life <= age + 1})
    return rows.assign(x=random.normal(size=30_000).round(1))[life > age + 1 - months]


def steady():
    """The same customers at the same pace all year, so that every total grows."""
    random = np.random.default_rng(0)
    customer = np.repeat(np.arange(1500), random.poisson(random.gamma(2, 10, 1500)) + 1)
    at = pd.Timestamp("2023-01-01") + pd.to_timedelta(
        random.integers(0, 525_600, len(customer)), "m"
    )
    return pd.DataFrame(
        {"customer": customer, "at": at, "price": random.uniform(5, 50, len(at)).round(2)}
    )


def rare(test_factor):
    random = np.random.default_rng(0)
    x, is_test = random.normal(size=24_000).round(1), np.arange(24_000) < 8000
    chance = expit(x - 4.8) * np.where(is_test, test_factor, 1)
    return pd.DataFrame({"x": x, "is_test": is_test, "churn": random.random(24_000) < chance})


def untidy():
    table = customers(1500).assign(
        area=["NA", "LATAM", "EMEA"] * 500, spend=lambda t: t.spend.astype(str)
    )
    table.loc[::50, "spend"], table.loc[3, "spend"], table.loc[7::100, "churn"] = (
        "",
        "#REF!",
        "Pending",
    )
    day = pd.to_datetime(table.signup)
    spellings = [
        day.dt.strftime("%d.%m.%Y"),
        day.dt.strftime("%B %-d, %Y"),
        (day - pd.Timestamp("1899-12-30")).dt.days,
    ]
    return table.assign(signup=np.choose(table.index % 3, spellings))


def build(project):
    def add(study, table, *flags, kind="--customers", **settings):
        table.to_csv(project.folder / f"{study}.csv", index=False)
        project.init(study, kind, project.folder / f"{study}.csv", *flags)
        project.configure(study, QUICK | settings)

    add("sampled", without_ids(), max_training_rows=20_000)
    add("month", snapshot(1), label_period_days=31)
    add("year", snapshot(12), label_period_days=365)
    add("ever", snapshot(99), has_all_leavers=True)
    add("unsaid", snapshot(1))
    add("rare", rare(1))
    add("rising", rare(2))
    add(
        "useless",
        customers(2000).assign(churn=lambda t: np.random.default_rng(3).permutation(t.churn)),
    )
    add("untidy", untidy(), "--value", "spend", **OFFER)
    add("budget", customers(1500), "--value", "spend", max_contacts=40)
    add("both", customers(1500), "--value", "spend", max_contacts=40, threshold=0.5, **OFFER)
    add("few", customers(3000).drop(index=range(2950, 2988)))

    window = ["--horizon-days", 30, "--amount", "price"]
    log = pd.concat([events(), events().head(1).assign(customer="refunded", price=-5)])
    log.loc[log.customer.isin([f"u{n}" for n in range(30)]), "price"] = np.nan
    add("log", log, *window, kind="--events")
    add("steady", steady(), *window, kind="--events")
    dearer = steady().assign(price=lambda t: t.price.mask(t["at"] >= "2023-12-01", 3 * t.price))
    add("dearer", dearer, *window, kind="--events")
    (folder := project.folder / "parts").mkdir()
    numbered = log.assign(customer=log.customer.str[1:])
    numbered[log["at"] < "2023-09-01"].to_csv(folder / "a.csv", index=False)
    later = numbered[log["at"] >= "2023-06-01"]
    later.assign(customer=later.customer.str.replace(r"(\d)$", r"\1.0", regex=True)).to_csv(
        folder / "b.csv", index=False
    )
    project.init("parts", "--events", folder / "*.csv", *window)
    project.configure("parts", QUICK)

    rows = subscriptions(2000).assign(subscription_id=range(2000))
    second = rows.head(5).assign(subscription_id=range(2000, 2005))
    add("twice", pd.concat([rows, rows.head(100), second]), kind="--subscriptions")
    add("recent", rows[~(rows.end < SINCE)], kind="--subscriptions")
    project.dbt()


@pytest.fixture(scope="module")
def project(built):
    return built("defaults", build)


def curve(project, study):
    return project.table("survival_curves", study, "feature = '(all)'").set_index("duration")


def assert_kaplan_meier(found, durations, observed, entries):
    fit = KaplanMeierFitter().fit(durations, observed, entry=entries, timeline=found.index)
    assert len(found) > 20
    assert found.survival.tolist() == pytest.approx(fit.survival_function_.iloc[:, 0].tolist())


def test_equal_rows_without_ids_are_sampled_one_by_one(project):
    scores = project.query(
        "from customer_scores join sampled_features using (customer_id) where study = 'sampled'"
    )
    for plan, chances in scores.groupby("plan").churn_probability:
        assert (chances - RATES[plan]).abs().max() < 0.025
    best = project.table("leaderboard", "sampled", "is_champion").iloc[0]
    assert best.train_roc_auc_mean == pytest.approx(best.roc_auc_mean, abs=0.015)


def test_survival_of_a_months_snapshot_matches_lifelines(project):
    rows = snapshot(1)
    assert_kaplan_meier(
        curve(project, "month"), rows.tenure_months, rows.churn, rows.tenure_months - 1
    )


@pytest.mark.parametrize("study", ["month", "year", "ever"])
def test_survival_is_the_truth_whatever_the_label_covers(project, study):
    assert curve(project, study).survival[[12, 24]].tolist() == pytest.approx(
        [0.96**12, 0.96**24], abs=0.04
    )


def test_there_is_no_curve_where_entry_times_are_unknown(project):
    assert curve(project, "unsaid").empty
    assert (
        "has_all_leavers"
        in project.table("model_checks", "unsaid", "check_name = 'survival'").message[0]
    )


def test_those_who_were_there_before_a_log_are_not_in_its_curve(project):
    first = events().groupby("customer")["at"].min().dt.normalize()
    assert (
        curve(project, "log").at_risk.iloc[0]
        == first.between("2023-01-31", project.table("studies", "log").as_of[0] - DAY).sum()
    )


def test_a_list_without_its_early_leavers(project):
    rows = subscriptions(2000).loc[lambda rows: ~(rows.end < SINCE)]
    last, first_end = project.table("studies", "recent").as_of[0] - DAY, rows.end.min()
    durations = (rows.end.fillna(last).clip(upper=last) - rows.start).dt.days
    # lifelines takes no negative entry, so all is moved by a day.
    entries = (first_end - rows.start).dt.days.clip(lower=0)
    assert_kaplan_meier(
        curve(project, "recent").rename(lambda day: day + 1),
        durations + 1,
        rows.end <= last,
        entries,
    )
    assert (
        project.table("churn_by_period", "recent", "period < '2024-05-01'").churn_rate.isna().all()
    )


def test_calibration_is_judged_against_the_rate(project):
    found = (
        project.query("from model_checks where check_name = 'calibration'")
        .set_index("study")
        .status
    )
    assert found[["rare", "rising", "sampled"]].tolist() == ["ok", "warn", "ok"]


def test_neither_chance_nor_the_calendar_is_drift(project):
    assert project.table("feature_drift", "few").current_rows.eq(12).all()
    for study in ("few", "steady"):
        assert set(project.table("feature_drift", study).status) == {"stable"}
    drifted = project.table("feature_drift", "dearer", "status = 'drifted'").feature
    assert "net_amount_max" in set(drifted)
    assert drifted.str.contains("price|amount").all()


def test_overlapping_files_with_ids_as_floats_give_the_tables_of_one(project):
    whole, parts = (project.table("customer_scores", study) for study in ("log", "parts"))
    values = [
        table.set_index(table.customer_id.str.lstrip("u")).customer_value.sort_index()
        for table in (whole, parts)
    ]
    pd.testing.assert_series_equal(*values)
    assert "also in an earlier file, counted once" in set(
        project.table("data_issues", "parts").issue
    )


def test_a_subscription_that_is_there_twice_is_one_and_a_second_is_two(project):
    rows = subscriptions(2000)
    rows = pd.concat([rows, rows.head(5)])
    paying = rows[(rows.start <= "2024-06-30") & ~(rows.end <= "2024-06-30")]
    assert (
        project.table("mrr_movements", "twice", "period = '2024-06-01'").mrr_end[0]
        == paying.mrr.sum()
    )
    assert project.table("data_issues", "twice", "issue like 'repeats%'").row_count[0] == 100


def test_regions_labels_and_dates_as_people_write_them(project):
    found, table = project.query("from untidy_features"), untidy()
    assert found.area.tolist() == table.area.str.lower().tolist()
    assert (
        found.churned.isna().tolist() == (table.churn.isna() | table.churn.eq("Pending")).tolist()
    )
    assert found.signup.tolist() == pd.to_datetime(customers(1500).signup).tolist()


@pytest.mark.parametrize("study", ["untidy", "log"])
def test_an_unknown_value_is_a_typical_one_and_marked(project, study):
    scores = project.table("customer_scores", study, "status != 'lapsed'")
    typical, known = scores[scores.is_value_typical], scores[~scores.is_value_typical]
    assert 0 < len(typical) <= 31
    assert typical.customer_value.tolist() == pytest.approx(
        [known.customer_value.median()] * len(typical)
    )
    assert project.table("call_list", study).value_at_risk.is_monotonic_decreasing


def test_whom_to_call_follows_the_gain_and_the_budget(project):
    calls = project.table("call_list", "untidy")
    assert calls.predicted_churn.tolist() == (calls.expected_gain > 0).tolist()
    assert 0 < calls.predicted_churn.mean() < 1
    for study in ("budget", "both"):
        calls = project.table("call_list", study)
        assert calls.predicted_churn.tolist() == (calls.call_rank <= 40).tolist()
    assert calls.churn_probability[:40].min() >= 0.5
    assert project.table("call_list", "budget").value_at_risk.is_monotonic_decreasing


@pytest.mark.parametrize("study", ["untidy", "budget", "both"])
def test_live_scoring_calls_whom_the_list_calls(project, study):
    rows = pd.read_csv(project.folder / f"{study}.csv", dtype=str, keep_default_na=False).tail(50)
    published = project.table("customer_scores", study).set_index("customer_id").predicted_churn
    answers = churnmart.load(project.database, study).predict(rows)
    assert [answer["predicted_churn"] for answer in answers] == published[rows.customer_id].tolist()


def test_a_churned_customer_is_not_called_active(project):
    predictor, rows = churnmart.load(project.database, "budget"), customers(1500).head(40)
    expected = rows.churn.map({"yes": "churned", "no": "active"}).tolist()
    for given in (rows.drop(columns="customer_id"), rows.drop(columns="churn")):
        assert [answer["status"] for answer in predictor.predict(given)] == expected


def test_one_who_only_had_a_refund_does_not_stop_a_log(project):
    output = command(
        "predict", project.folder / "log.csv", "--database", project.database, "--study", "log"
    )
    assert pd.read_csv(io.StringIO(output)).query("status == 'unknown'").customer_id.tolist() == [
        "refunded"
    ]


def test_a_model_no_better_than_chance_calls_nobody(project, tmp_path):
    scores = project.table("customer_scores", "useless")
    assert project.table("call_list", "useless").empty
    assert (scores.predicted_churn.count(), scores.churn_probability.count()) == (0, 2000)
    assert (
        churnmart.load(project.database, "useless").predict(customers().head(1))[0][
            "predicted_churn"
        ]
        is None
    )
    export = ["export", "--database", project.database, "-o", tmp_path / "list.csv"]
    assert "Study useless has no call list" in command(*export)
    before = (tmp_path / "list.csv").read_bytes()
    assert "no better than the baseline" in command(*export, "--study", "useless", fails=True)
    assert (tmp_path / "list.csv").read_bytes() == before


def test_export_writes_a_real_workbook_and_replaces_only_a_call_list(project, tmp_path):
    export = ["export", "--database", project.database, "--study", "budget", "-o"]
    for name in ["list.xlsx", "list.csv"] * 2:
        command(*export, tmp_path / name)
    ids = [row[2] for row in openpyxl.load_workbook(tmp_path / "list.xlsx").active.values]
    assert ids[1:] == project.table("call_list", "budget").customer_id.tolist()
    customers().to_excel(tmp_path / "source.xlsx")
    for path in (
        project.folder / "budget.csv",
        project.folder / "warehouse.duckdb",
        tmp_path / "source.xlsx",
    ):
        before = path.stat()
        assert path.name in command(*export, path, fails=True)
        assert (path.stat().st_ino, path.stat().st_size) == (before.st_ino, before.st_size)
