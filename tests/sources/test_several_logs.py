"""A study of usage, tickets and invoices at once."""

import numpy as np
import pandas as pd
import pytest

import churnmart
import support
from independent import DAY
from samples import customers, subscriptions
from support import QUICK, doc_blocks

pytestmark = pytest.mark.xdist_group("several_logs")

PLANS = subscriptions(900).assign(plan="basic", mrr=20)
CUTOFF, END = pd.Timestamp("2024-06-01"), pd.Timestamp("2025-01-01")


def rows_while_subscribed(random, days_apart):
    days = (PLANS.end.fillna(END) - PLANS.start).dt.days
    own = PLANS.loc[PLANS.index.repeat(random.poisson(days / days_apart))].reset_index(drop=True)
    lived = (own.end.fillna(END) - own.start) * random.random(len(own))
    return own.assign(at=(own.start + lived).dt.floor("min"))


def logs(seed=0):
    """Only the tickets foretell churn: leavers send urgent ones in their last four months."""
    random = np.random.default_rng(seed)
    used, asked, billed = (rows_while_subscribed(random, days) for days in (10, 25, 30))
    is_leaving = asked.end - asked["at"] < 120 * DAY
    closed = asked["at"] + pd.to_timedelta(random.integers(1, 20 * 24, len(asked)), "h")
    is_closed = (closed < END + 9 * DAY) & (random.random(len(asked)) < 0.9)
    paid = (billed["at"] + pd.to_timedelta(random.integers(0, 30, len(billed)), "D")).where(
        lambda at: at < END
    )
    return {
        "usage": pd.DataFrame(
            {
                "user_id": used.customer_id,
                "timestamp": used["at"],
                "what": random.choice(["a", "b"], len(used)),
            }
        ),
        "tickets": pd.DataFrame(
            {
                "requester": asked.customer_id.where(asked.index > 2, "stranger"),
                "created_at": asked["at"],
                "priority": np.where(
                    random.random(len(asked)) < 0.05 + 0.8 * is_leaving, "urgent", "low"
                ),
                "closed_at": closed.where(is_closed),
                "rating": pd.Series(random.integers(1, 6, len(asked))).where(is_closed),
                "status": np.where(is_closed, "closed", "open"),
            }
        ),
        "invoices": pd.DataFrame(
            {
                "customer_id": billed.customer_id,
                "issued": billed["at"],
                "total": random.integers(5, 50, len(billed)),
                "paid_at": paid,
                "status": np.where(paid.isna(), "uncollectible", "paid"),
            }
        ),
    }


def with_other_future():
    """From the cutoff on, rows are others, and earlier ones are closed, rated and paid otherwise."""
    changed = {}
    for (name, log), other in zip(logs().items(), logs(1).values(), strict=True):
        at = log.columns[1]
        past = log[log[at] < CUTOFF].copy()
        for later in {"closed_at", "paid_at"} & {*log}:
            is_later = ~(past[later] < CUTOFF)
            past.loc[is_later, later] = (CUTOFF + (past.index % 50) * DAY).where(
                past.index % 3 > 0
            )[is_later]
            if later == "paid_at":
                past["status"] = np.where(past.paid_at.isna(), "uncollectible", "paid")
            if "rating" in past:
                past.loc[is_later, "rating"] = np.where(past[later][is_later].isna(), np.nan, 1)
        changed[name] = pd.concat([past, other[other[at] >= CUTOFF]])
    return changed


def build(project):
    PLANS.to_csv(plans := project.folder / "plans.csv", index=False)
    flags = ["--subscriptions", plans, "--as-of", END.date(), "--cutoff", CUTOFF.date()]
    for study, tables in {"all": logs(), "future": with_other_future(), "added": logs()}.items():
        (folder := project.folder / study).mkdir()
        files = {}
        for name, table in tables.items():
            table.to_csv(folder / f"{name}.csv", index=False)
            files[name] = ["--events", folder / f"{name}.csv"]
        own = [
            "--events-id",
            "requester",
            "--amount",
            "invoices=total",
            *files["tickets"],
            *files["invoices"],
        ]
        if study == "added":
            project.init(study, *flags, *files["usage"])
            project.edit(
                "added_features.sql",
                "\nselect *\n",
                "\nselect *, event_count / customer_days as mine\n",
            )
            project.init(study, "--add", *own)
        else:
            project.init(study, *flags, *files["usage"], *own)
        project.configure(study, QUICK)
    project.dbt()


@pytest.fixture(scope="module")
def project(built):
    return built("several_logs", build)


def at_the_cutoff(project, study):
    return (
        project.query(f"from {study}_features where as_of = '{CUTOFF.date()}'")
        .set_index("customer_id")
        .sort_index()
    )


def test_the_log_that_foretells_churn_leads(project):
    weights = project.table("feature_importance", "all").set_index("feature")
    assert weights.model_importance.idxmax().startswith("tickets_priority_urgent")
    assert weights.mutual_information.idxmax().startswith("tickets_priority_urgent")
    assert {"usage_what_a_count", "invoices_net_amount_sum"} <= set(weights.index)
    assert project.table("column_roles", "all", "is_leak").empty


def test_what_happens_later_is_known_from_its_own_date(project):
    found, tickets = at_the_cutoff(project, "all"), logs()["tickets"]
    opened, closed = (tickets[tickets[name] < CUTOFF] for name in ("created_at", "closed_at"))
    counts = [
        rows.requester.value_counts().reindex(found.index, fill_value=0)
        for rows in (opened, closed)
    ]
    assert found.tickets_event_count.tolist() == counts[0].tolist()
    assert found.tickets_closed_pending.tolist() == (counts[0] - counts[1]).tolist()
    means = (
        closed.assign(days=(closed.closed_at - closed.created_at) / DAY)
        .groupby("requester")[["days", "rating"]]
        .mean()
    )
    for feature, name in {
        "tickets_closed_days_mean": "days",
        "tickets_closed_rating_mean": "rating",
    }.items():
        assert found[feature].tolist() == pytest.approx(
            means[name].reindex(found.index).tolist(), nan_ok=True, abs=1e-5
        )
    assert found.invoices_paid_pending.gt(0).any()


def test_nothing_after_a_cutoff_changes_a_feature(project):
    pd.testing.assert_frame_equal(
        at_the_cutoff(project, "future"), at_the_cutoff(project, "all"), check_exact=True
    )
    assert not project.query("from future_features order by all").equals(
        project.query("from all_features order by all")
    )


def test_ids_of_no_customer_are_reported(project):
    issues = project.table("data_issues", "all", "issue like 'id of no%'")
    assert issues[["feature", "row_count", "example"]].values.tolist() == [
        ["tickets.customer_id", 3, "stranger"]
    ]


def test_an_added_log_leaves_the_edits_and_the_names(project):
    added, whole = at_the_cutoff(project, "added"), at_the_cutoff(project, "all")
    assert added.mine.tolist() == (whole.usage_event_count / whole.customer_days).tolist()
    assert added.filter(like="tickets_").equals(whole.filter(like="tickets_"))


@pytest.mark.parametrize(
    ("study", "flags", "message"),
    [
        ("all", ["--add"], "has the log all/tickets.csv already"),
        ("none", ["--add"], "has none named none"),
        ("all", ["--add", "--horizon-days", 9], "--horizon-days does not apply"),
        ("new", ["--time", "created_at", "--time", "closed_at"], "--time was given 2 times"),
    ],
)
def test_what_cannot_be_added_changes_nothing(project, tmp_path, study, flags, message):
    copy = project.copy(tmp_path / "copy")
    log = ["--events", copy.folder / "all/tickets.csv", "--events-id", "requester"]
    assert message in support.churnmart(
        "init", copy.folder, "--study", study, *log, *flags, fails=True
    )
    assert copy.settings() == project.settings()


def test_a_notebook_gets_the_tables_of_its_frames(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frames = logs()
    names = {
        "orders": frames["usage"].assign(total=5),
        "tickets": frames["tickets"].rename(columns={"requester": "user_id"}),
    }
    exec(*doc_blocks("sources.md", "python")[:1], names)
    assert (
        names["tables"]["churn_features"].filter(regex="^(orders|tickets)_event_count$").shape[1]
        == 2
    )
    assert names["tables"]["studies"].label_period_days.item() == 30
    with pytest.raises(churnmart.ChurnmartError, match="has other options"):
        churnmart.build("shop", events=names["orders"])
    with pytest.raises(churnmart.ChurnmartError, match="The nearest are 'spend'"):
        churnmart.build(customers=customers().set_index("customer_id"), value="spent")
