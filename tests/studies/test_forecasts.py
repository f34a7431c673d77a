"""Forecasts and values, on simulated businesses whose futures are known."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import brier_score_loss, roc_auc_score, root_mean_squared_error

import samples
from independent import DAY
from support import QUICK

pytestmark = pytest.mark.xdist_group("forecasts")

END, LATER = pd.Timestamp("2024-01-01"), pd.Timestamp("2024-04-15")
YEAR = END + 365 * DAY
DATED = ["shop", "club"]


def orders(size=1200):
    """From 2021 to 2024, by the day. Customers differ in pace and in size, and stay for two years on average."""
    random = np.random.default_rng(0)
    first = random.integers(-400, 1460, size)
    stay = np.minimum(random.geometric(1 / 730, size), 1460 - first)
    customer = np.repeat(np.arange(size), 1 + random.poisson(stay * random.gamma(2, 0.02, size)))
    days = first[customer] + random.integers(stay[customer])
    amount = random.lognormal(3.5, 0.3, size)[customer] * random.lognormal(0, 0.6, len(customer))
    log = pd.DataFrame(
        {
            "customer": customer.astype(str),
            "at": END + (days - 1095) * DAY,
            "amount": amount.round(2),
        }
    )
    once = pd.DataFrame({"customer": ["once"], "at": END - 80 * DAY, "amount": 900.0})
    return pd.concat([log[days >= 0], once])


def seasonal():
    """Each order of the last quarter of a year is twice as large."""
    return orders().assign(amount=lambda log: log.amount * (1 + (log["at"].dt.quarter == 4)))


def members(end, size=2000):
    """As exported at `end`. At a renewal, 3% of the monthly contracts end, and 30% of the yearly ones."""
    random = np.random.default_rng(0)
    start, months = END + random.integers(-1095, 365, size) * DAY, random.choice([1, 1, 12], size)
    lasts = months * random.geometric(np.where(months == 1, 0.03, 0.3))
    ends = pd.DatetimeIndex(
        [day + pd.DateOffset(months=int(n)) for day, n in zip(start, lasts, strict=True)]
    )
    noticed = ends - 20 * DAY
    table = pd.DataFrame(
        {
            "customer_id": [f"m{number}" for number in range(size)],
            "start_date": start,
            "canceled_at": noticed.where(noticed < end),
            "end_date": ends.where(noticed < end),
            "billing_interval": np.where(months == 1, "month", "year"),
            "mrr": random.choice([30, 60], size),
        }
    )
    return table[start < end]


def export(project, end):
    orders().query("at < @end").to_csv(project.folder / "shop.csv", index=False)
    members(end).to_csv(project.folder / "club.csv", index=False)


def build(project):
    export(project, END)
    folder, money = project.folder, ["--amount", "amount", "--horizon-days", 90]
    project.init("shop", "--events", folder / "shop.csv", *money)
    project.configure("shop", {"margin": 0.4, "offer_cost": 5, "offer_success_rate": 0.2})
    project.init("club", "--subscriptions", folder / "club.csv")
    project.configure("club", QUICK)
    orders().query("'2023-10-15' <= at < @END").to_csv(folder / "young.csv", index=False)
    project.init("young", "--events", folder / "young.csv", *money)
    orders().to_csv(folder / "slow.csv", index=False)
    project.init("slow", "--events", folder / "slow.csv", "--horizon-days", 300)
    seasonal().query("at < @END").to_csv(folder / "gifts.csv", index=False)
    project.init("gifts", "--events", folder / "gifts.csv", *money)
    seasonal().query("'2022-12-01' <= at < @END").to_csv(folder / "new_gifts.csv", index=False)
    project.init("new_gifts", "--events", folder / "new_gifts.csv", *money)
    seasonal().query("'2023-03-01' <= at < @END").to_csv(folder / "first_gifts.csv", index=False)
    project.init("first_gifts", "--events", folder / "first_gifts.csv", *money)
    for study in ("young", "slow", "gifts", "new_gifts", "first_gifts"):
        project.configure(study, QUICK)
    samples.customers().rename(columns={"spend": "Monthly Fee"}).to_csv(
        folder / "fees.csv", index=False
    )
    project.init("fees", "--customers", folder / "fees.csv", "--value", "Monthly Fee")
    project.configure(
        "fees",
        {
            "margin": 0.5,
            "value_days": 730,
            "offer_cost": 900,
            "offer_success_rate": 0.2,
            "candidates": {"blend": False},
        },
    )
    project.dbt()


@pytest.fixture(scope="module")
def project(built):
    return built("forecasts", build)


def wide(project, study, column):
    return project.table("customer_forecasts", study).pivot(
        index="customer_id", columns="days", values=column
    )


def scores(project, study, where="true"):
    return project.table("customer_scores", study, where).set_index("customer_id")


def spend(start, end):
    log = orders()
    known = log.customer[log["at"] < start].unique()
    return (
        log.query("@start <= at < @end")
        .groupby("customer")
        .amount.sum()
        .reindex(known, fill_value=0)
    )


def fees(start, end):
    rows = members(YEAR + 30 * DAY).query("start_date < @start").set_index("customer_id")
    return rows.mrr * 12 / 365 * (rows.end_date.fillna(end).clip(start, end) - start).dt.days


@pytest.mark.parametrize("study", DATED)
def test_everybody_has_a_forecast_that_agrees_with_their_score_and_moves_the_right_way(
    project, study
):
    chances, everybody = wide(project, study, "active_probability"), scores(project, study)
    active = everybody[everybody.status == "active"]
    assert set(chances.index) == set(everybody.index) > set(active.index)
    assert list(chances) == [30, 90, 180, 365]
    np.testing.assert_allclose(chances[90][active.index], 1 - active.churn_probability, atol=1e-6)
    steps = np.diff(chances if study == "shop" else -chances.loc[active.index])
    assert (steps >= 0).all()
    assert (np.diff(wide(project, study, "expected_revenue")) >= 0).all()


@pytest.mark.parametrize(("study", "truth", "within"), [("shop", spend, 0.1), ("club", fees, 0.03)])
def test_a_years_revenue_comes_true(project, study, truth, within):
    (total,) = project.table("forecast_totals", study, "days = 365").itertuples()
    assert total.as_of == END
    assert not total.is_extrapolated
    assert total.expected_revenue == pytest.approx(
        wide(project, study, "expected_revenue")[365].sum()
    )
    assert total.expected_revenue == pytest.approx(truth(END, YEAR).sum(), rel=within)
    assert (
        total.revenue_low
        < truth(END, YEAR).sum()
        < total.revenue_high
        < total.revenue_low * (1 + 6 * within)
    )


@pytest.mark.parametrize(("study", "within"), [("gifts", 0.15), ("new_gifts", 0.25)])
def test_the_season_that_has_just_ended_is_not_taken_for_growth(project, study, within):
    """The last 90 days brought twice as much as the next will."""
    total = project.table("forecast_totals", study).set_index("days").loc[90]
    truth = spend(END, END + 90 * DAY).sum()
    assert total.expected_revenue == pytest.approx(truth, rel=within)
    assert total.revenue_low < truth < total.revenue_high


def test_a_first_peak_is_marked_and_its_interval_holds_whether_it_passes_or_lasts(project):
    totals = project.table("forecast_totals", "first_gifts").set_index("days")
    truth = spend(END, END + 90 * DAY)[scores(project, "first_gifts").index].sum()
    assert totals.is_extrapolated.all()
    assert totals.revenue_low[90] < truth < 2 * truth < totals.revenue_high[90]
    assert not project.table("forecast_totals", "new_gifts", "days = 90").is_extrapolated.item()


def test_a_contract_ends_at_a_renewal_or_as_its_notice_says(project):
    chances, revenue = (
        wide(project, "club", name) for name in ("active_probability", "expected_revenue")
    )
    active = scores(project, "club", "status = 'active'").join(
        members(END).set_index("customer_id")
    )
    late = active.index[
        (active.billing_interval == "year") & (active.next_renewal_on > END + 200 * DAY)
    ]
    assert chances[180][late].min() > 0.97
    assert chances[365][late].mean() == pytest.approx(0.7, abs=0.08)
    leaving = active[active.has_given_notice]
    assert len(leaving) > 10
    assert chances[30][leaving.index].max() <= 0.0101
    np.testing.assert_allclose(revenue[30][leaving.index], fees(END, YEAR)[leaving.index], atol=1)
    # Kept, they would pay for most of the year.
    assert (active.customer_value / active.mrr).between(8, 12.1).all()


def test_a_logs_value_is_the_margin_on_a_year_of_one_who_stays(project):
    active = scores(project, "shop", "status = 'active'")
    stayed = active.index[spend(END, END + 90 * DAY)[active.index] > 0]
    assert active.customer_value[stayed].sum() == pytest.approx(
        0.4 * spend(END, YEAR)[stayed].sum(), rel=0.1
    )
    assert active.customer_value["once"] < 0.4 * 900 * 365 / 90 / 2
    assert project.table("studies", "shop")[["value_days", "margin"]].values.tolist() == [
        [365, 0.4]
    ]
    held_out = project.table("predictions", "shop")
    assert held_out.customer_value.median() == pytest.approx(
        active.customer_value.median(), rel=0.25
    )
    assert held_out.customer_value.notna().all()


def test_the_metrics_are_those_of_a_forecast_from_the_past(project):
    metrics = project.table("forecast_metrics", "shop", "split = 'test' and days = 90")
    found = metrics.pivot(index="model", columns="metric", values="value")
    cutoff = END - 90 * DAY
    came = spend(cutoff, END)
    last = spend(cutoff - 90 * DAY, cutoff).reindex(came.index)
    last = last.fillna(orders().query("at < @cutoff").groupby("customer").amount.sum())
    assert found.loc["last_window"].to_dict() == pytest.approx(
        {
            "customers": len(came),
            "active_brier_score": brier_score_loss(came > 0, last > 0),
            "active_roc_auc": roc_auc_score(came > 0, last > 0),
            "revenue_rmse": root_mean_squared_error(came, last),
            "revenue_total_ratio": last.sum() / came.sum(),
            "revenue_rank_correlation": last.round(2).corr(came.round(2), "spearman"),
        },
        rel=1e-4,
    )
    assert found.revenue_rmse["forecast"] < min(
        found.revenue_rmse["last_window"], 1.03 * found.revenue_rmse["bg_nbd"]
    )
    assert project.table("forecast_metrics", "club").model.nunique() == 3


def test_a_log_too_short_for_a_model_is_forecast_and_says_how_little_that_was_tested(project):
    rows = project.table("customer_forecasts", "young")
    assert rows.is_extrapolated.all()
    assert rows.expected_revenue.gt(0).all()


def test_a_long_horizon_is_validated_forward_and_days_have_no_sessions(project):
    assert project.table(
        "model_checks", "slow", "check_name = 'forward_validation'"
    ).status.tolist() == ["ok"]
    names = project.query("from slow_features").columns
    assert not names.str.contains("session|night|morning|evening").any()
    assert project.table("customer_forecasts", "slow").expected_revenue.isna().all()


def test_the_lapsed_are_listed_by_what_they_may_still_bring(project):
    listed = project.table("win_back_list", "shop")
    assert set(listed.customer_id) == set(scores(project, "shop", "status = 'lapsed'").index)
    assert listed.expected_revenue.is_monotonic_decreasing
    came = spend(END, YEAR)[listed.customer_id] > 0
    assert roc_auc_score(came, listed.return_probability) > 0.8
    assert listed.return_probability.mean() == pytest.approx(came.mean(), abs=0.04)


def test_a_monthly_value_is_brought_to_the_period_in_the_tables_and_live(project):
    table, found = samples.customers().set_index("customer_id"), scores(project, "fees")
    np.testing.assert_allclose(found.customer_value, table.spend[found.index] * 24 * 0.5)
    assert set(project.table("call_list", "fees").value_period) == {"730 days"}
    assert project.table("scoring_models", "fees").min_value_at_risk[0] == pytest.approx(
        900 / 0.2 / 12
    )


def test_a_forecast_is_judged_once_its_outcome_arrives(project, tmp_path):
    later = project.copy(tmp_path / "later")
    export(later, LATER)
    later.keep_only("shop", "club")
    later.dbt()
    for study, truth in (("shop", spend), ("club", fees)):
        first = later.table("forecast_history", study, f"as_of = '{END}'").set_index("days")
        assert (
            first.expected_revenue.tolist()
            == project.table("forecast_totals", study).expected_revenue.tolist()
        )
        assert first.revenue.notna().tolist() == [True, True, False, False]
        assert first.revenue[90] == pytest.approx(truth(END, END + 90 * DAY).sum())
        outcome = later.table("score_outcomes", study).churners[0]
        assert first.leavers[90] == outcome


@pytest.mark.parametrize(
    ("study", "settings", "model"),
    [
        ("shop", {"customer_value": 600}, "customer_values"),
        ("club", {"value_per": "month"}, "customer_values"),
        ("slow", {"margin": 0.3}, "customer_values"),
        ("fees", {"value_per": None}, "study_settings"),
        ("shop", {"grace_days": 3}, "study_settings"),
    ],
)
def test_a_setting_that_would_have_no_effect_is_an_error(project, tmp_path, study, settings, model):
    changed = project.copy(tmp_path / "changed")
    changed.configure(study, settings)
    output = changed.dbt("run", "--select", "study_settings", model, fails=True)
    assert f"churn_studies.{study}." in output
    assert "would have no effect" in output
