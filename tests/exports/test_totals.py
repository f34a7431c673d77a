"""Whether `init` counts an amount on each row or once an order, whatever the order's id is called."""

import re

import numpy as np
import pandas as pd
import pytest

from support import Project, churnmart

pytestmark = pytest.mark.xdist_group("totals")


def simulated_lines(size=900, seed=0):
    random = np.random.default_rng(seed)
    orders = pd.DataFrame(
        {
            "Bestellnummer": range(70_000, 70_000 + size),
            "customer_id": random.integers(1, 200, size),
            "date": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(random.integers(0, 366 * 86_400, size), "s"),
            "fare": random.choice([15, 25, 40, 60], size),
        }
    )
    rows = orders.loc[orders.index.repeat(random.integers(1, 4, size))].reset_index(drop=True)
    rows["Artikel"] = random.choice(list("abcdefghij"), len(rows))
    rows["own"] = random.integers(200, 4000, len(rows)) / 100
    rows["Betrag"] = rows.groupby("Bestellnummer").own.transform("sum").round(2)
    return rows


LINES = simulated_lines()
ORDERS = LINES.drop_duplicates("Bestellnummer")
REVENUE = ORDERS.Betrag.sum()
DAYS = LINES.date.dt.floor("D")
BASE = ["customer_id", "date", "Artikel"]
WITH_ID = ["Bestellnummer", *BASE]


def stages():
    """Each order has a row for being placed and for being sent."""
    sent = ORDERS.assign(date=ORDERS.date + pd.Timedelta(days=2), Artikel="sent")
    return pd.concat([ORDERS, sent])[WITH_ID].assign(total=[*ORDERS.Betrag] * 2)


def renewals():
    months = [ORDERS.assign(date=ORDERS.date + pd.Timedelta(days=30 * n)) for n in range(3)]
    return pd.concat(months).rename(columns={"Bestellnummer": "order_id", "fare": "total"})


def with_refund_rows():
    later = ORDERS[::5].assign(date=ORDERS.date + pd.Timedelta(days=9), Betrag=2, type="refund")
    return pd.concat([LINES.assign(type="sale"), later])[[*WITH_ID, "type", "Betrag"]]


def sessions():
    """Few sessions come to a payment, and a failed one leaves the views before it."""
    is_payment = ~LINES.Bestellnummer.duplicated() & (LINES.Bestellnummer % 5 == 0)
    status = np.where(LINES.Bestellnummer % 2, "failed", "paid")
    rows = LINES.assign(date=DAYS, status=pd.Series(status).where(is_payment))
    return rows.rename(columns={"Bestellnummer": "Sitzung"}).assign(total=LINES.own[is_payment])


def retries():
    """A tenth of the payments fail, and are made again."""
    failed = ORDERS[::10].assign(failed_at=ORDERS.date)
    rows = pd.concat(
        [failed, ORDERS.assign(date=ORDERS.date + pd.Timedelta(seconds=1))]
    ).sort_index(kind="stable")
    return rows.assign(date=rows.date.dt.floor("D"))[["customer_id", "date", "failed_at", "Betrag"]]


IS_FIRST = ~LINES.Bestellnummer.duplicated()
IS_GONE = LINES.Bestellnummer % 10 == 0
KEPT = LINES.own[~IS_GONE].sum()
OWN = LINES[[*BASE, "own"]].rename(columns={"own": "total"})
OWN_WITH_ID = OWN.assign(Bestellnummer=LINES.Bestellnummer)
STATUS = pd.Series(np.where(IS_GONE, "cancelled", "paid")).where(IS_FIRST)
CANCELLED = LINES.date.where(IS_GONE & IS_FIRST)
BUSY_DAYS = {"date": DAYS, "customer_id": (LINES.customer_id % 20).astype("Int64").replace(0, None)}
SESSIONS = sessions()[["Sitzung", *BASE, "status", "total"]]
# The table, the amount's column, other flags, and the revenue.
SETTLED = {
    "foreign_id": (LINES[[*WITH_ID, "Betrag"]], "Betrag", [], REVENUE),
    "bare_dates": (LINES[[*WITH_ID, "Betrag"]].assign(date=DAYS), "Betrag", [], REVENUE),
    "no_id": (LINES[[*BASE, "Betrag"]], "Betrag", [], REVENUE),
    "items_subtotal": (LINES[WITH_ID].assign(item_sum=LINES.Betrag), "item_sum", [], REVENUE),
    "named_total": (LINES[WITH_ID].assign(total=LINES.fare), "total", [], ORDERS.fare.sum()),
    "other_products": (LINES[WITH_ID].assign(fare=LINES.fare, sku=LINES.Artikel), "fare", [], ORDERS.fare.sum()),
    "a_customers_name": (
        LINES[[*WITH_ID, "Betrag"]].assign(Name="N" + LINES.customer_id.astype(str)), "Betrag", [], REVENUE),
    "refund_rows": (with_refund_rows(), "Betrag", [], REVENUE - 2 * len(ORDERS[::5])),
    "listed_twice": (pd.concat([ORDERS, ORDERS[:60]])[[*WITH_ID, "fare"]], "fare", [], ORDERS.fare.sum()),
    "copies_without_id": (
        pd.concat([ORDERS, ORDERS[:60]])[[*BASE, "fare"]], "fare", [], ORDERS.fare.sum() + ORDERS.fare[:60].sum()),
    "own_amounts": (LINES[WITH_ID].assign(total=LINES.own), "total", [], REVENUE),
    "one_price_each": (
        LINES[WITH_ID[1:]].assign(total=LINES.customer_id % 7 + 1), "total", [], (LINES.customer_id % 7 + 1).sum()),
    "renewals": (renewals()[["order_id", *BASE, "total"]], "total", [], 3 * ORDERS.fare.sum()),
    "sessions": (SESSIONS, "total", [], SESSIONS.total[SESSIONS.status == "paid"].sum()),
    "first_status": (OWN.assign(status=STATUS).sample(frac=1, random_state=0), "total", [], KEPT),
    "first_status_by_day": (
        OWN.assign(status=STATUS, **BUSY_DAYS), "total", [], OWN.total[~IS_GONE & (LINES.customer_id % 20 > 0)].sum()),
    "first_cancelled": (OWN.assign(cancelled_at=CANCELLED), "total", ["--time", "date"], KEPT),
    "one_line_cancelled": (
        OWN_WITH_ID.assign(cancelled_at=LINES.date[::7]), "total", ["--time", "date"], REVENUE - OWN.total[::7].sum()),
    "retries": (retries(), "Betrag", ["--time", "date"], REVENUE),
    "tickets": (LINES[[*WITH_ID, "fare"]], "fare", ["--amount-per", "row"], LINES.fare.sum()),
    "stages": (stages(), "total", ["--amount-per", "order"], REVENUE),
}  # fmt: skip


def init_says(folder, table, *flags, fails=False):
    """Its output on one line."""
    table.to_csv(file := folder.with_suffix(".csv"), index=False)
    return " ".join(churnmart("init", folder, "--events", file, *flags, fails=fails).split())


def build(project):
    for study, (table, amount, flags, _) in SETTLED.items():
        table.to_csv(file := project.folder / f"{study}.csv", index=False)
        project.init(study, "--events", file, "--amount", amount, *flags)
    project.dbt("run", "--select", *(f"+{study}_events" for study in SETTLED))


@pytest.mark.parametrize("study", SETTLED)
def test_each_sale_counts_once(built, study):
    events = built("totals", build).query(f"from {study}_events", "warehouse.duckdb")
    assert events.net_amount.sum() == pytest.approx(SETTLED[study][-1])


def test_a_session_is_no_order(built):
    events = built("totals", build).query("from sessions_events", "warehouse.duckdb")
    assert len(events) == (SESSIONS.status != "failed").sum()


def test_an_orders_id_is_no_measure(built):
    measures = built("totals", build).settings()["foreign_id"]["sources"]["events"]["measures"]
    assert "bestellnummer" not in measures


@pytest.mark.parametrize(
    "table",
    [
        LINES[[*WITH_ID, "fare"]],
        LINES[[*BASE, "fare"]],
        LINES[[*BASE, "Betrag"]].assign(date=DAYS, customer_id=LINES.customer_id % 20),
        LINES[WITH_ID].assign(total=LINES.Betrag + (LINES.index % 40 == 0)),
        stages(),
    ],
    ids=["tickets", "tickets without an id", "several orders a day", "edited orders", "stages"],
)
def test_an_amount_that_may_be_either_is_asked_about(tmp_path, table):
    output = init_says(tmp_path / "s", table, "--amount", table.columns[-1], fails=True)
    assert re.search("--amount-per order .* --amount-per row", output)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (OWN.assign(date=LINES.date[IS_FIRST], customer_id=LINES.customer_id[IS_FIRST]), "further lines"),
        (OWN.assign(date=LINES.date[IS_FIRST]), "further lines"),
        (OWN_WITH_ID.assign(date=LINES.date[IS_FIRST]).sort_values("date"), "further lines"),
        (OWN_WITH_ID.assign(customer_id=LINES.customer_id[IS_FIRST]), "further lines"),
        (OWN.assign(customer_id=LINES.customer_id[IS_FIRST], date=DAYS, status=STATUS).sort_values("date"), "further"),
        (OWN.assign(cancelled_at=CANCELLED, date=DAYS), "Export the order's id"),
        (OWN.assign(status=STATUS, **BUSY_DAYS).sort_values("total"), "Export the order's id"),
    ],
)  # fmt: skip
def test_lines_that_cannot_be_given_to_their_order_are_refused(tmp_path, table, cause):
    flags = ["--amount", "total", "--time", "date"]
    assert cause in init_says(tmp_path / "s", table, *flags, fails=True)


def test_guests_of_one_day_are_not_taken_for_one_order(tmp_path):
    rows = simulated_lines(size=3000)
    spread = rows.Bestellnummer.where(rows.Bestellnummer % 3 > 0) % 2901
    rows = rows.assign(customer_id=spread, date=rows.date.dt.to_period("M").dt.start_time)
    output = init_says(tmp_path / "s", rows[[*BASE, "Betrag"]], "--amount", "Betrag", fails=True)
    assert "guests' orders have no id" in output


@pytest.mark.parametrize(
    "order", [["date"], ["customer_id", "date"]], ids=["by date", "by customer"]
)
def test_guests_and_unpaid_orders_are_no_lost_lines(tmp_path, order):
    rows = ORDERS.sort_values(order).reset_index(drop=True)
    is_unpaid = (rows.index % 5 == 0) & rows.customer_id.duplicated()
    rows = rows.assign(
        date=rows.date.dt.floor("D").mask(is_unpaid),
        customer_id=rows.customer_id.mask(rows.index % 35 == 1),
    )
    output = init_says(tmp_path / "s", rows[[*WITH_ID, "Betrag"]], "--amount", "Betrag")
    assert (
        f"{is_unpaid.sum()} rows have no 'date' and are left out, with {rows.Betrag[is_unpaid].sum():,.2f}"
        in output
    )


def test_init_says_what_it_takes_for_guests(tmp_path):
    is_guest = ORDERS.customer_id < 30
    table = ORDERS[[*WITH_ID, "Betrag"]].assign(customer_id=ORDERS.customer_id.mask(is_guest))
    output = init_says(tmp_path / "s", table, "--amount", "Betrag")
    assert (
        f"{is_guest.sum()} rows have no customer, and their {ORDERS.Betrag[is_guest].sum():,.2f}"
        in output
    )


def test_subtotals_a_footer_and_abandoned_carts_are_no_lost_lines(tmp_path):
    orders = ORDERS[[*BASE, "Betrag"]]
    sums = orders.groupby("customer_id").Betrag.sum().reset_index()
    report = pd.concat([orders, sums]).sort_values("customer_id", kind="stable")
    footer = pd.DataFrame({"Artikel": ["Net", "Tax", "Gross"], "Betrag": [10, 2, 12]})
    for name, table in {
        "named": report,
        "bare": report.assign(customer_id=report.customer_id.where(report.date.notna())),
        "footer": pd.concat([orders[:100], footer]),
        "carts": pd.concat(
            [orders.assign(status="paid"), orders[::9][["Betrag"]].assign(status="abandoned")]
        ).sort_index(),
    }.items():
        assert "Next:" in init_says(tmp_path / name, table, "--amount", "Betrag")


def test_an_id_that_is_new_with_each_order_is_not_the_customer(tmp_path):
    table = LINES[[*WITH_ID, "Betrag"]].assign(
        email=LINES.customer_id.astype(str) + "@example.com", customer_id=LINES.Bestellnummer * 3
    )
    table.to_csv(file := tmp_path / "log.csv", index=False)
    (project := Project(tmp_path / "s")).init("s", "--events", file)
    (model,) = project.folder.glob("models/**/stg_s__events.sql")
    assert "churnmart.id('email'" in model.read_text()


@pytest.mark.parametrize("seed", range(4))
def test_amounts_that_agree_by_chance_or_by_a_copy_raise_no_question(tmp_path, seed):
    rows = simulated_lines(seed=seed)
    sold = rows.assign(date=rows.date.dt.floor("D"), amount=rows.own.round() ** 2)
    copied = sold.drop_duplicates("Bestellnummer").assign(date=rows.date)
    for name, table in {"chance": sold, "copies": pd.concat([copied, copied[:12]])}.items():
        output = init_says(tmp_path / name, table[[*BASE, "amount"]], "--amount", "amount")
        assert "What the rows mean" not in output
