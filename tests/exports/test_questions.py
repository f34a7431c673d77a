"""What `init` settles about a raw export, and where it asks."""

import duckdb
import pandas as pd
import pytest

import samples
from churnmart import load
from churnmart.init.macros import macros
from support import QUICK, Project, churnmart

PLAIN = samples.subscriptions()
IS_RUNNING = PLAIN.end.isna()
SEATS = 1 + PLAIN.index % 4


@pytest.fixture
def init(tmp_path):
    def run(table, *flags, kind="--subscriptions", fails=False):
        table.to_csv(tmp_path / "input.csv", index=False)
        output = churnmart(
            "init", tmp_path / "s", kind, tmp_path / "input.csv", *flags, fails=fails
        )
        return " ".join(output.split())

    return run


@pytest.mark.parametrize(
    ("months", "spellings"),
    [
        (1, ["month", "Monthly", "P1M", "1 mo", "30 days", "month-to-month", "pro_monthly", "1m"]),
        (3, ["quarter", "P3M", "Every 3 months", "90 days", "three months"]),
        (6, ["semi-annual", "SemiAnnually", "half-yearly", "6-month"]),
        (
            12,
            [
                "year",
                "ANNUAL",
                "P1Y",
                "12 months",
                "ProYearly",
                "52 weeks",
                "Team 5 (annual)",
                "jährlich",
            ],
        ),
        (24, ["Two year", "2 yrs", "biennial"]),
        (12 / 52, ["week", "P1W"]),
        (48 / 52, ["4 weeks"]),
        (float("inf"), ["lifetime", "one-time"]),
        (None, ["pro", "Monday", "3", "yearbook"]),
    ],
)
def test_intervals(months, spellings):
    query = f"select cell, {macros().interval('cell')} from (select unnest(?) as cell) as raw"
    assert dict(duckdb.execute(query, [spellings]).fetchall()) == pytest.approx(
        dict.fromkeys(spellings, months)
    )


@pytest.mark.parametrize("months", [1, 3, 12])
def test_the_next_renewal_is_the_first_on_or_after_a_day(months):
    days = pd.DataFrame({"day": pd.date_range("2024-01-31", "2026-03-01")})
    renewals = pd.Series([days.day[0] + pd.DateOffset(months=n * months) for n in range(1, 40)])
    sql = macros().next_renewal("date '2024-01-31'", f"{months}::double", "day::date")
    found = duckdb.from_df(days).select(f"{sql} as renewal").df().renewal
    assert found.tolist() == renewals[renewals.searchsorted(days.day)].tolist()


def priced(**columns):
    return PLAIN.rename(columns={"mrr": "price"}).assign(**columns)


STATUS = IS_RUNNING.map({True: "active", False: "cancelled"})
QUESTIONS = {
    "currencies": (priced(currency=["USD", "EUR", "USD"] * 200), [], "--rate EUR=RATE"),
    "a rate without a currency": (PLAIN, ["--rate", "EUR=1.1"], "there is none"),
    "a rate of nothing": (PLAIN, ["--rate", "EUR=0"], "not in the range"),
    "two rates": (PLAIN, ["--rate", "EUR=1", "--rate", "eur=2"], "once for each"),
    "cents": (priced(price=PLAIN.mrr * 100 - 1, currency="USD"), [], "--cents if 4999 means 49.99"),
    "seats or a flat price": (priced(seats=SEATS), [], "--amount-per seat or"),
    "ended without an end": (PLAIN.assign(status=STATUS, end=PLAIN.end[:400]), [], "--trust status"),
    "the same in other words": (
        PLAIN.assign(status=STATUS.map({"active": "läuft", "cancelled": "weg"}), end=PLAIN.end[:400]),
        [], "--trust status"),
    "running past its end": (
        PLAIN.assign(status=STATUS, end=PLAIN.end.fillna(PLAIN.start + pd.Timedelta(days=365))),
        [], "after a first term"),
    "twins without a sign": (
        pd.concat([PLAIN, PLAIN[:60]], ignore_index=True).reset_index(names="id"), [], "--concurrent-plans"),
    "an MRR that is wiped": (PLAIN.assign(mrr=PLAIN.mrr * IS_RUNNING), [], "Export the price"),
    "only the current period": (PLAIN.rename(columns={"start": "current_period_start"}), [], "not the subscription"),
    "an unknown meaning": (PLAIN.assign(status=STATUS), ["--status", "active=fine"], "must be one of running"),
}  # fmt: skip


@pytest.mark.parametrize("case", QUESTIONS)
def test_what_the_file_cannot_tell_is_asked(init, tmp_path, case):
    table, flags, message = QUESTIONS[case]
    assert message in init(table, *flags, fails=True)
    assert not (tmp_path / "s").exists()


@pytest.mark.parametrize(
    "table",
    [
        PLAIN.assign(status=STATUS, currency="EUR"),
        PLAIN.assign(seats=SEATS, billing=["monthly", "annual"] * 300),
        PLAIN.assign(state=["CA", "NY", "TX"] * 200, member_status=["gold", "silver"] * 300),
        priced(price=PLAIN.mrr * SEATS, seats=SEATS),
        priced(price=PLAIN.mrr * 50, currency="USD"),
        priced(contract=["Month-to-month", "One year", "Two year"] * 200),
        PLAIN.assign(had_trial=[True, False] * 300, is_trial=[True, False] * 300),
    ],
)
def test_a_clean_list_is_left_as_it_is(init, table):
    assert "What the rows mean" not in init(table)


def test_a_decision_is_printed_with_its_rows_and_money(init):
    is_annual = PLAIN.index % 3 == 0
    output = init(
        priced(price=PLAIN.mrr * (1 + 11 * is_annual), interval=["year", "month", "month"] * 200)
    )
    monthly = PLAIN.mrr[is_annual].sum()
    assert (
        f"200 {12 * monthly:,.2f} {monthly:,.2f} The amount is for a whole billing interval"
        in output
    )


def test_a_users_word_stays_text_in_a_step(init, tmp_path):
    odd = "it's {{ a }} -- trial"
    trials = PLAIN[:50].assign(
        plan=odd, end=PLAIN.start[:50], start=PLAIN.start[:50] - pd.Timedelta(days=14)
    )
    init(pd.concat([PLAIN, trials]))
    (project := Project(tmp_path / "s")).dbt("run", "--select", "+s_subscriptions")
    assert (
        project.query("from s_subscriptions where is_free", "warehouse.duckdb").plan.tolist()
        == [odd] * 50
    )


@pytest.mark.parametrize(
    ("table", "kind", "cause"),
    [
        (
            PLAIN[IS_RUNNING],
            "--subscriptions",
            "No customer has left. The export likely holds only running",
        ),
        (
            PLAIN.assign(end=PLAIN.start + pd.Timedelta(days=30)),
            "--subscriptions",
            "Every customer has left. The end is likely",
        ),
        (
            samples.events().assign(customer=lambda log: log.index),
            "--events",
            "is seen twice, so everybody would churn. The id is likely",
        ),
    ],
)
def test_a_result_that_cannot_be_right_gets_a_cause(init, table, kind, cause):
    assert cause in init(table, kind=kind)


def test_a_table_with_a_last_visit_is_told_the_rule_and_can_be_given_it(init, tmp_path):
    table = samples.customers().dropna(subset="churn")
    silence = (table.index % 30 + 30 * (table.pop("churn") == "yes")).astype(int)
    table["Last Login"] = pd.Timestamp("2024-06-30") - pd.to_timedelta(silence, "D")
    table["logins_30d"] = (silence < 30) * 3
    assert "--last-seen 'Last Login' --horizon-days 90" in init(
        table, kind="--customers", fails=True
    )
    init(table, "--last-seen", "last login", "--horizon-days", 30, kind="--customers")
    (project := Project(tmp_path / "s")).configure("s", QUICK)
    project.dbt()
    features = project.query("from s_features").set_index("customer_id")
    assert features.churned[table.customer_id].tolist() == (silence >= 30).tolist()
    assert not {"last_login", "logins_30d"} & set(features)
    answer = load(project.database).predict(
        table.drop(columns=["Last Login", "customer_id"]).iloc[0].to_dict() | {"age": 30}
    )
    assert 0 < answer["churn_probability"] < 1


MONTHS = pd.Series([1, 1, 12] * 200)
RENEWS = pd.Timestamp("2025-01-01") + pd.to_timedelta(PLAIN.index % 28, "D")
BY_THE_BILL = priced(price=PLAIN.mrr * MONTHS)
STATES = pd.concat(
    [
        PLAIN.assign(status="active"),
        PLAIN[~IS_RUNNING].assign(status="cancelled", start=PLAIN.end, end=pd.NaT),
    ]
)
SAME_LIST = {
    "a flag": BY_THE_BILL.assign(is_annual=MONTHS > 1),
    "a plan's code": BY_THE_BILL.assign(plan=PLAIN.plan + "_" + MONTHS.astype(str) + "m"),
    "payments a year": BY_THE_BILL.assign(payments_per_year=12 // MONTHS),
    "the current period": BY_THE_BILL.assign(
        current_period_start=RENEWS - pd.to_timedelta((MONTHS * 30.4).round(), "D"), current_period_end=RENEWS),
    "a price per user": PLAIN.drop(columns="mrr").assign(price_per_user=PLAIN.mrr / SEATS, users=SEATS),
    "a unit price beside the total": priced(unit_price=PLAIN.mrr / SEATS, quantity=SEATS),
    "a wiped MRR beside the price": priced(mrr=PLAIN.mrr * IS_RUNNING),
    "1970 for no end": PLAIN.assign(end=PLAIN.end.fillna(pd.Timestamp(0))),
    "a first term": PLAIN.rename(columns={"end": "cancelled_on"}).assign(
        contract_end=PLAIN.start + pd.Timedelta(days=90)),
    "states": STATES,
    "a plan that becomes free": PLAIN.assign(tier=IS_RUNNING.map({True: "paid", False: "free"})),
}  # fmt: skip


def build_the_same_list(project):
    for number, table in enumerate(SAME_LIST.values()):
        table.to_csv(file := project.folder / f"{number}.csv", index=False)
        project.init(f"s{number}", "--subscriptions", file)
    project.dbt(
        "run", "--select", *(f"+s{number}_subscriptions" for number in range(len(SAME_LIST)))
    )


@pytest.mark.xdist_group("same_list")
@pytest.mark.parametrize("layout", SAME_LIST)
def test_other_ways_to_say_the_same_list(built, layout):
    project, study = built("same_list", build_the_same_list), f"s{list(SAME_LIST).index(layout)}"
    found = project.query(f"from {study}_subscriptions", "warehouse.duckdb").set_index(
        "customer_id"
    )
    found = found.loc[PLAIN.customer_id]
    assert found.amount.tolist() == pytest.approx(PLAIN.mrr.tolist())
    assert found.ended_on.fillna(RENEWS[0]).tolist() == PLAIN.end.fillna(RENEWS[0]).tolist()
    assert "tier" not in project.settings()[study]["sources"]["subscriptions"]["measures"]
