"""The whole loop on simulated customers whose answer to an offer is known: draw, next export, result, next list."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binomtest

from independent import DAY
from support import QUICK, churnmart

pytestmark = pytest.mark.xdist_group("campaigns")

END, VALUE, COST = pd.Timestamp("2024-01-01"), 500, 10


def people(month, size=8000):
    """By the campaign that won them: an offer keeps most who came for the price,
    does nothing for movers, and reminds sleepers to leave."""
    random = np.random.default_rng(month)
    kind, calls = random.choice(["price", "mover", "sleeper"], size), random.poisson(2, size)
    risk = expit(-2.2 + 0.4 * calls + 1.2 * (kind == "mover"))
    return pd.DataFrame(
        {
            "customer_id": [f"m{month}_{number}" for number in range(size)],
            "campaign": kind,
            "calls": calls,
            "risk": risk,
            "effect": np.select([kind == "price", kind == "sleeper"], [0.7 * risk, -0.1], 0),
            "luck": random.random(size),
        }
    ).set_index("customer_id")


def table(months, treated=()):
    """All but the last month's customers have a label. The offer makes them call once more."""
    rows = pd.concat(map(people, months))
    has_offer = rows.index.isin(treated) & rows.index.str.startswith("m2_")
    churned = (rows.luck < rows.risk - rows.effect * has_offer).astype("boolean")
    is_open = rows.index.str.startswith(f"m{months[-1]}_")
    return rows[["campaign"]].assign(
        calls=rows.calls + 5 * has_offer, churned=churned.mask(is_open)
    )


def members(treated=(), size=3000):
    """Their last days, which the offer puts off for half of those who would leave within 30 days."""
    random = np.random.default_rng(0)
    plan, start = random.choice(["basic", "pro"], size), END + random.integers(-400, 60, size) * DAY
    end = pd.Series(start + random.geometric(np.where(plan == "basic", 1 / 90, 1 / 600)) * DAY)
    ids = pd.Series([f"s{number}" for number in range(size)])
    is_kept = ids.isin(treated) & (random.random(size) < 0.5) & (end < END + 30 * DAY)
    return pd.DataFrame(
        {
            "customer_id": ids,
            "start": start,
            "end": end + is_kept * 100 * DAY,
            "plan": plan,
            "mrr": 40,
        }
    )


def visits(treated=()):
    """Every fifth day, until they leave."""
    rows = members(treated)
    rows = rows.loc[rows.index.repeat((rows.end - rows.start).dt.days.clip(upper=500) // 5 + 1)]
    return pd.DataFrame(
        {
            "customer_id": rows.customer_id,
            "at": rows.start + rows.groupby(level=0).cumcount() * 5 * DAY,
        }
    )


def export(project, end, months):
    listed = {study: contacted(project, study) for study in ("table", "club", "shop")}
    table(months, listed["table"]).to_csv(project.folder / "table.csv")
    club = members(listed["club"]).query("start < @end")
    club.assign(end=club.end.where(club.end < end)).to_csv(project.folder / "club.csv", index=False)
    visits(listed["shop"]).query("at < @end").to_csv(project.folder / "shop.csv", index=False)


def contacted(project, study, name="first"):
    file = project.folder / f"{study}_{name}.csv"
    return pd.read_csv(file).customer_id.tolist() if file.exists() else []


def draw(project, study, name, *flags, fails=False):
    files = ["--database", project.database, "-o", project.folder / f"{study}_{name}.csv"]
    return churnmart("campaign", name, "--study", study, *files, *flags, fails=fails)


def start(project):
    export(project, END, [1, 2])
    project.init("table", "--customers", project.folder / "table.csv")
    project.configure(
        "table", QUICK | {"customer_value": VALUE, "offer_cost": COST, "offer_success_rate": 0.3}
    )
    project.init("club", "--subscriptions", project.folder / "club.csv", "--horizon-days", 30)
    project.configure("club", QUICK | {"offer_cost": COST})
    project.init("shop", "--events", project.folder / "shop.csv", "--horizon-days", 30)
    project.dbt()


@pytest.fixture(scope="module")
def before(built):
    return built("before_campaigns", start)


@pytest.fixture(scope="module")
def running(built, before):
    def make(project):
        project.folder.rmdir()
        before.copy(project.folder)
        draw(project, "table", "first", "--budget", 3500 * COST, "--control-share", 0.5)
        draw(project, "club", "first", "--contacts", 300, "--control-share", 0.3)
        draw(project, "shop", "first", "--contacts", 500)
        export(project, END + 10 * DAY, [1, 2])
        project.dbt()

    return built("running_campaigns", make)


@pytest.fixture(scope="module")
def after(built, running):
    def make(project):
        project.folder.rmdir()
        running.copy(project.folder)
        export(project, END + 45 * DAY, [1, 2, 3])
        project.dbt()

    return built("after_campaigns", make)


def test_a_draw_takes_the_top_of_the_list_and_is_never_drawn_again(before, tmp_path):
    project, twin = before.copy(tmp_path / "one"), before.copy(tmp_path / "twin")
    wish = ["--contacts", 400, "--segment", "Campaign=Price", "--segment", "calls>=2"]
    assert "can detect an effect of 1" in draw(project, "table", "a", *wish, "--dry-run")
    assert not (project.folder / "state/campaigns").exists()
    draw(project, "table", "a", *wish)
    draw(twin, "table", "a", *wish)
    listed = contacted(project, "table", "a")
    assert listed == contacted(twin, "table", "a")
    calls = project.table("call_list", "table").join(table([1, 2]), on="customer_id")
    best = calls.query("campaign == 'price' and calls >= 2").customer_id[:500]
    assert len(listed) == 400
    assert set(listed) < set(best)

    assert "stays as it is" in draw(project, "table", "A")
    assert contacted(project, "table", "A") == listed
    assert "never redrawn" in draw(project, "table", "a", "--contacts", 9, fails=True)
    draw(project, "table", "b", *wish)
    assert not set(contacted(project, "table", "b")) & set(best)
    said = churnmart(
        "export", "--study", "table", "--database", project.database, "-o", tmp_path / "all.csv"
    )
    assert "1,000 customers are in a running campaign" in said
    assert len(pd.read_csv(tmp_path / "all.csv")) == len(calls) - 1000


@pytest.mark.parametrize(
    ("study", "name", "flags", "message"),
    [
        ("shop", "a", ["--budget", 100], "set offer_cost"),
        ("table", "a", ["--budget", 20], "each arm needs 5"),
        ("table", "../a", [], "letters, digits"),
        ("table", "a", ["--segment", "campaign=prise"], "Most have: "),
        ("table", "a", ["--segment", "campain=price"], "Did you mean 'campaign'"),
        ("table", "a", ["--segment", "calls>1; drop table x"], "is none"),
    ],
)
def test_a_draw_that_cannot_be_made_says_why(before, study, name, flags, message):
    assert message in draw(before, study, name, *flags, fails=True)


def test_there_is_no_verdict_until_the_window_has_closed(running):
    results = running.query("from campaign_results")
    assert results.status.tolist() == ["running"] * 3
    assert results[["effect", "effect_low", "verdict", "profit"]].isna().all(axis=None)
    assert results[["treated", "control"]].values.tolist() == [[300, 129], [500, 125], [3500, 3500]]
    assert running.value("select count(uplift) from customer_scores") == 0


def truth(project, study):
    """Whether each customer churned in the campaign's window."""
    listed = contacted(project, study)
    if study == "table":
        return table([2, 3], listed).churned.dropna().astype(bool)
    if study == "club":
        return members(listed).set_index("customer_id").end < END + 30 * DAY
    return visits(listed).groupby("customer_id")["at"].max() < END


@pytest.mark.parametrize("study", ["table", "club", "shop"])
def test_the_effect_is_counted_by_assignment(after, study):
    arms = after.table("campaign_assignments", study).groupby("arm").customer_id.apply(list)
    assert set(arms["offer"]) == set(contacted(after, study))
    control, treated = (
        truth(after, study).reindex(arms[arm]).dropna() for arm in ("control", "offer")
    )
    (found,) = after.table("campaign_results", study).itertuples()
    assert (found.control_churn_rate, found.treated_churn_rate) == pytest.approx(
        (control.mean(), treated.mean())
    )
    assert found.customers_saved == pytest.approx((control.mean() - treated.mean()) * found.treated)
    ours, theirs = (
        binomtest(int(arm.sum()), len(arm)).proportion_ci(method="wilson")
        for arm in (control, treated)
    )
    below = np.hypot(control.mean() - ours.low, theirs.high - treated.mean())
    assert found.effect_low == pytest.approx(found.effect - below)
    assert (found.status, pd.isna(found.doubts)) == ("closed", study != "table")
    if study == "table":
        assert found.profit == pytest.approx(found.customers_saved * VALUE - 3500 * COST)


@pytest.mark.parametrize("study", ["table", "club", "shop"])
def test_churn_is_learned_and_judged_without_the_offer(after, study):
    rows = after.table("predictions", study, "(as_of is null or as_of > '2023-12-02')")
    assert not set(rows.customer_id) & set(contacted(after, study))
    first = after.table("score_outcomes", study).iloc[0]
    assert first.churn_rate == pytest.approx(first.mean_probability, abs=0.03)
    assert after.table("model_checks", study, "check_name = 'calibration'").status.tolist() == [
        "ok"
    ]


def test_the_second_list_earns_more_than_the_first(before, after):
    def earned(project, month):
        calls = project.table(
            "call_list", "table", f"customer_id like 'm{month}%' and predicted_churn"
        )
        return (people(month).effect[calls.customer_id[:2000]] * VALUE - COST).sum()

    assert earned(after, 3) > 2 * max(earned(before, 2), 0) + 1
    scores = (
        after.table("customer_scores", "table", "churned is null")
        .set_index("customer_id")
        .join(people(3))
    )
    assert scores.churn_probability.mean() == pytest.approx(scores.risk.mean(), abs=0.015)
    # The campaign had none of those who seldom call.
    scores = scores[scores.calls >= 2]
    assert scores.uplift.corr(scores.effect) > 0.8
    assert scores.call_rank[scores.campaign == "sleeper"].isna().mean() > 0.8
    np.testing.assert_allclose(scores.expected_gain, scores.uplift * VALUE - COST)
    curve = after.table("uplift_curve", "table").pivot(
        index="share_contacted", columns="ranking", values="customers_saved"
    )
    assert curve.loc[1].tolist() == pytest.approx(
        [
            after.table("campaign_results", "table").effect[0]
            * after.value("select count(churned) from campaign_assignments where study = 'table'")
        ]
        * 3
    )
    assert curve.uplift[0.3] > 2 * max(curve.risk[0.3], curve.random[0.3])


def test_the_report_shows_the_result_and_the_uplift_curve(after, tmp_path):
    churnmart("report", "--database", after.database, "-o", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    for saved in after.query("from campaign_results").customers_saved:
        assert f"{saved:,.0f} customers saved" in page
    assert page.count("<h4>Customers saved</h4>") == 1


def test_a_small_campaign_gives_its_average_effect_and_says_so(after):
    (result,) = after.table("campaign_results", "club").itertuples()
    calls = after.table("call_list", "club")
    np.testing.assert_allclose(
        calls.uplift, calls.churn_probability * result.effect / result.control_churn_rate
    )
    assert calls.value_at_risk.is_monotonic_decreasing
    assert (
        "ranked by risk" in after.table("model_checks", "club", "check_name = 'uplift'").message[0]
    )
    assert (
        "ranked by uplift"
        in after.table("model_checks", "table", "check_name = 'uplift'").message[0]
    )


def test_the_interval_covers_the_true_effect_nineteen_times_in_twenty(after):
    random, campaigns = np.random.default_rng(0), 2000
    sizes, risk = random.integers(100, 600, campaigns), random.uniform(0.1, 0.5, campaigns)
    effect, campaign = (
        risk * random.uniform(0, 0.5, campaigns),
        np.repeat(np.arange(campaigns), sizes),
    )
    is_control = random.random(len(campaign)) < 0.25
    churned = random.random(len(campaign)) < risk[campaign] - effect[campaign] * ~is_control
    rows = pd.DataFrame(
        {"campaign": campaign, "arm": is_control, "is_control": is_control, "churned": churned}
    )
    sql = next(after.folder.glob("target/compiled/**/campaign_effects.sql")).read_text()
    with duckdb.connect() as session:
        session.register(
            "outcomes", rows.assign(study="s", is_drawn=True, is_closed=True, has_old_label=False)
        )
        found = (
            session.sql(sql.replace('"warehouse"."main_churnmart"."campaign_outcomes"', "outcomes"))
            .order("campaign")
            .df()
        )
    assert 0.93 <= ((found.effect_low <= effect) & (effect <= found.effect_high)).mean() <= 0.97


def experiments(project):
    """Past experiments, and a table whose stayers were drawn and whose next export lacks some of the treated."""
    rows, random = people(4, 9000), np.random.default_rng(0)
    arm = random.choice(["None", "Discount", "Letter", ""], len(rows))
    churned = rows.luck < rows.risk - rows.effect * (arm == "Discount")
    past = rows[["campaign", "calls"]].assign(
        Offer=arm,
        churned=churned,
        logins=random.poisson(3 + 2 * (arm == "Discount")),
        bought=~churned * (rows.calls % 2) * 9.5,
    )
    past.to_csv(project.folder / "past.csv")
    project.init(
        "past",
        "--customers",
        project.folder / "past.csv",
        "--treatment",
        "offer",
        "--control-value",
        "NONE",
    )
    arm = np.where(random.random(len(rows)) < 0.48, "control", "treated")
    rows[["campaign", "calls"]].assign(arm=arm, churned=rows.luck < rows.risk).to_csv(
        project.folder / "idle.csv"
    )
    project.init("idle", "--customers", project.folder / "idle.csv")
    stayers = rows[["campaign", "calls"]].assign(churned=rows.luck < rows.risk)
    for study in ("daily", "lossy"):
        stayers.to_csv(project.folder / f"{study}.csv")
        project.init(study, "--customers", project.folder / f"{study}.csv")
    for study in project.settings():
        project.configure(study, QUICK)
    project.dbt()
    for study, days in (("daily", 1), ("lossy", 30)):
        draw(project, study, "first", "--contacts", 800)
        later = stayers.assign(
            churned=stayers.churned | (random.random(len(rows)) < rows.risk * days / 30)
        )
        later.drop(contacted(project, study)[:200] if study == "lossy" else []).to_csv(
            project.folder / f"{study}.csv"
        )
    project.configure("renamed", project.settings()["daily"] | {"renamed_from": "daily"})
    project.configure("daily", None)
    for path in (project.folder / "models/daily").iterdir():
        path.with_name(path.name.replace("daily", "renamed")).write_text(
            path.read_text().replace("daily", "renamed")
        )
        path.unlink()
    project.dbt()


@pytest.fixture(scope="module")
def past(built):
    return built("experiments", experiments)


def test_each_offer_of_a_past_experiment_is_measured_and_the_best_one_ranks(past):
    rows, results = people(4, 9000), past.table("campaign_results", "past").set_index("arm")
    assert results.effect_low["discount"] < rows.effect.mean() < results.effect_high["discount"]
    assert results.verdict["letter"] == "no clear effect"
    assert "differ in logins" in results.doubts["discount"]
    scores = past.table("customer_scores", "past").set_index("customer_id")
    assert scores.uplift.notna().all()
    assert scores.uplift.corr(rows.effect) > 0.8
    assert set(past.table("column_roles", "past", "role != 'excluded'").feature) == {
        "campaign",
        "calls",
    }


def test_an_arm_is_never_a_feature_and_no_effect_gives_no_uplift_model(past):
    assert set(past.table("column_roles", "idle", "role != 'excluded'").feature) == {
        "campaign",
        "calls",
    }
    assert not past.table("studies", "idle").ranks_by_uplift[0]
    assert (
        "further from equal"
        in past.table("model_checks", "idle", "check_name = 'campaign_arms'").message[0]
    )


def test_a_tables_first_leavers_close_no_window_and_lost_customers_give_no_verdict(past):
    assert past.table("campaign_results", "renamed").status.tolist() == ["running"]
    assert (past.folder / "state/campaigns/renamed-first.parquet").exists()
    (lossy,) = past.table("campaign_results", "lossy").itertuples()
    assert (lossy.status, lossy.treated_not_followed, pd.isna(lossy.verdict)) == (
        "closed",
        200,
        True,
    )
    assert past.table("customer_scores", "lossy").uplift.isna().all()
