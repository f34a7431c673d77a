"""One simulated shop, exported in several layouts, gives the same revenue and customers from each."""

import numpy as np
import pandas as pd
import pytest

pytestmark = pytest.mark.xdist_group("orders")


def simulated_orders(size=1500):
    random = np.random.default_rng(0)
    person = random.integers(1, 121, size) * (random.random(size) > 0.15)
    total = random.integers(4, 400, size) * 0.5
    state = random.choice(
        ["paid", "failed", "cancelled", "refunded", "partly"], size, p=[0.7, 0.1, 0.06, 0.07, 0.07]
    )
    return pd.DataFrame(
        {
            "order": range(1000, 1000 + size),
            "person": person,
            "at": pd.Timestamp("2024-01-01")
            + pd.to_timedelta(random.integers(0, 366 * 1440, size), "min"),
            "total": total,
            "state": state,
            "refund": total * pd.Series(state).map({"refunded": 1, "partly": 0.5}).fillna(0),
            "channel": random.choice(["web", "shop", "app"], size),
        }
    )


ORDERS = simulated_orders()
SALES = ORDERS[~ORDERS.state.isin(["failed", "cancelled"])]
LINES = ORDERS.loc[ORDERS.index.repeat(1 + ORDERS.order % 3)].assign(
    line=lambda rows: rows.groupby("order").cumcount()
)


def address(rows):
    spelt = ("u" + rows.person.astype(str) + "@example.com").where(rows.person > 0)
    return spelt.where(rows.order % 4 > 0, spelt.str.upper())


def lines(is_repeated):
    def of_order(values):
        return values if is_repeated else values.where(LINES.line == 0)

    words = {"failed": "voided", "cancelled": "paid", "partly": "partially_refunded"}
    return pd.DataFrame(
        {
            "Name": "#" + LINES.order.astype(str),
            "Email": address(LINES),
            "Financial Status": of_order(LINES.state.replace(words)),
            "Total": of_order(LINES.total),
            "Created at": LINES["at"],
            "Lineitem name": "item " + ((LINES.order + LINES.line) % 7).astype(str),
            "Lineitem sku": (LINES.order + LINES.line) % 7 + 500,
            "Cancelled at": of_order(
                (LINES["at"] + pd.Timedelta(hours=5)).where(LINES.state == "cancelled")
            ),
            "Cancel note": of_order(LINES.channel.where(LINES.state == "cancelled")),
            "Refunded Amount": of_order(LINES.refund),
            "Source": of_order(LINES.channel),
        }
    )


def charges():
    is_yen, unit = ORDERS.person % 5 == 1, np.where(ORDERS.person % 5 == 1, 200, 100)
    real = pd.DataFrame(
        {
            "id": "ch_" + ORDERS.order.astype(str),
            "customer": ("cus_" + ORDERS.person.astype(str)).where(ORDERS.person > 0),
            "created": (ORDERS["at"] - pd.Timestamp(0)) // pd.Timedelta(microseconds=1),
            "amount": (ORDERS.total * unit).astype(int),
            "amount_refunded": (ORDERS.refund * unit).astype(int),
            "currency": np.where(is_yen, "jpy", "usd"),
            "status": np.where(ORDERS.index.isin(SALES.index), "succeeded", "failed"),
            "livemode": True,
        }
    )
    return pd.concat(
        [real, real[:30].assign(livemode=False, customer="cus_tester", currency="eur")]
    )


def transactions():
    """A refund has a row of its own, with a positive amount."""
    refunds = SALES[SALES.refund > 0]
    rows = pd.concat(
        [ORDERS.assign(type="sale"), refunds.assign(type="refund", total=refunds.refund)]
    )
    return pd.DataFrame(
        {
            "customer_id": rows.person,
            "date": rows["at"],
            "type": rows.type,
            "total": rows.total,
            "status": "wc-"
            + rows.state.replace(dict.fromkeys(["paid", "refunded", "partly"], "completed")),
            "store_number": rows.order % 4,
            "hour": rows["at"].dt.hour,
        }
    )


def priced_lines():
    """Each line has its own amount, and repeats its order's refund."""
    sold = LINES[LINES.order.isin(SALES.order)]
    share = (1 + sold.line) / (1 + sold.line).groupby(sold.order).transform("sum")
    columns = {"order_id": sold.order, "customer_id": sold.person, "date": sold["at"]}
    return pd.DataFrame(columns | {"line_total": sold.total * share, "Returned Value": sold.refund})


def with_charges(has_lines, refund_on, *shown):
    """Tax is a fifth of the goods. Shipping is paid back only with a whole order."""
    sold = LINES[LINES.order.isin(SALES.order) & (has_lines | (LINES.line == 0))]
    share = (1 + sold.line) / (1 + sold.line).groupby(sold.order).transform("sum")
    tax = 0.2 * ("tax" in shown or "total" in shown)
    refund = sold.refund * (1 + tax) + 5 * (sold.state == "refunded")
    columns = {
        "order_id": sold.order,
        "tax": sold.total * tax,
        "shipping": 5,
        "total": sold.total * (1 + tax) + 5,
    }
    rows = pd.DataFrame(
        {"customer_id": sold.person, "date": sold["at"]}
        | {"line_total" if has_lines else "subtotal": sold.total * share}
        | {name: columns[name] for name in shown}
        | {"refunded": refund.where((sold.line == 0) | (refund_on == "each"))}
    ).reset_index(drop=True)
    if refund_on != "own":
        return rows
    later = rows[rows.refunded > 0].assign(line_total=np.nan)
    later["date"] = later.date.dt.floor("D") + pd.offsets.MonthEnd(0)
    return pd.concat([rows.assign(refunded=np.nan), later])


def refund_rows(amount, refunded, on_sales, has_type=True):
    """What a refund's own row, a month's end later, has as its amount and as its refund."""
    own = SALES[SALES.refund > 0].assign(
        type="refund", nothing=0, negative=lambda rows: -rows.refund
    )
    own["at"] = own["at"].dt.floor("D") + pd.offsets.MonthEnd(0)
    rows = pd.concat(
        [
            SALES.assign(type="sale", refunded=SALES.refund * on_sales),
            own.assign(total=own[amount], refunded=own[refunded]),
        ]
    ).rename(columns={"person": "customer_id"})
    return rows[["customer_id", "at", "total", "refunded"] + ["type"] * has_type]


def lines_and_rare_refund_rows():
    """Each line repeats the total. A few refunds have a negative row under the order's id, and the others none."""
    sold = LINES[LINES.order.isin(SALES.order)]
    is_listed = sold.order.isin(SALES.order[SALES.refund > 0][:8])
    own = sold[is_listed & (sold.line == 0)]
    rows = pd.concat(
        [sold.assign(total=sold.total - sold.refund * ~is_listed), own.assign(total=-own.refund)]
    )
    rows = rows.rename(columns={"person": "customer_id", "order": "order_id"})
    return rows[["order_id", "customer_id", "at", "total"]]


def negative_refunds():
    """The order says that it was refunded, and the refund has a row too."""
    refunds = SALES[SALES.refund > 0]
    rows = pd.concat([SALES, refunds.assign(total=-refunds.refund)])
    return rows.rename(columns={"person": "customer_id"})[["customer_id", "at", "total", "state"]]


def funnel():
    net = SALES.assign(total=SALES.total - SALES.refund)
    rows = pd.concat([net.assign(event_name="purchase"), SALES.assign(event_name="begin_checkout")])
    return rows.rename(columns={"person": "user_id"})[["user_id", "at", "event_name", "total"]]


LAYOUTS = {
    "priced_lines": (priced_lines(), ["--amount", "line_total"]),
    "shipping_refunded": (with_charges(True, "each", "order_id"), ["--amount", "line_total"]),
    "no_order_id": (with_charges(True, "first", "tax", "shipping"), ["--amount", "line_total"]),
    "refund_rows": (with_charges(True, "own", "order_id"), ["--amount", "line_total"]),
    "subtotal": (with_charges(False, "each", "total", "shipping"), ["--amount", "subtotal"]),
    "negative_refunds": (negative_refunds(), ["--amount", "total"]),
    "refund_in_both": (refund_rows("refund", "refund", False), ["--amount", "total"]),
    "refund_beside_sale": (refund_rows("total", "refund", False), ["--amount", "total"]),
    "refund_twice": (refund_rows("refund", "nothing", True), ["--amount", "total"]),
    "negative_twice": (refund_rows("negative", "nothing", True, False), ["--amount", "total"]),
    "column_twice": (refund_rows("nothing", "refund", True, False), ["--amount", "total"]),
    "rare_refund_rows": (lines_and_rare_refund_rows(), ["--amount", "total"]),
    "funnel": (funnel(), ["--amount", "total"]),
    "first_line": (lines(False), ["--amount", "total"]),
    "each_line": (lines(True), ["--amount", "total"]),
    "charges": (charges(), ["--amount", "amount", "--cents", "--rate", "JPY=0.005"]),
    "transactions": (transactions(), ["--amount", "total"]),
    "checkouts": (
        pd.DataFrame(
            {
                "customer_id": SALES.order * 7,
                "user_id": SALES.person.where(SALES.person < 9),
                "email": address(SALES),
                "ordered_at": SALES["at"],
                "net": SALES.total - SALES.refund,
            }
        ),
        ["--amount", "net"],
    ),
}
LAYOUTS["qualified_order_id"] = (
    LAYOUTS["rare_refund_rows"][0].rename(columns={"order_id": "SalesOrderNumber"}),
    ["--amount", "total"],
)
LAYOUTS["german"] = (
    lines(True)
    .replace({"paid": "Bezahlt", "voided": "Storniert"})
    .set_axis(
        [
            *["Bestellnummer", "E-Mail", "Zahlung", "Betrag", "Datum", "Artikel", "Artikelnummer"],
            *["Storniert am", "Notiz", "Rückerstattung", "Kanal"],
        ],
        axis="columns",
    ),
    ["--amount", "Betrag", "--time", "Datum", "--amount-per", "order"],
)
# Some exports put a table's name before each header.
LAYOUTS["joined_tables"] = (
    LAYOUTS["refund_twice"][0]
    .add_prefix("Orders ")
    .rename(columns={"Orders customer_id": "Users ID"}),
    ["--amount", "Orders total"],
)


def build(project):
    for study, (table, flags) in LAYOUTS.items():
        table.to_csv(file := project.folder / f"{study}.csv", index=False)
        project.init(study, "--events", file, "--horizon-days", 60, *flags)
    project.dbt("run", "--select", "+churn_by_period", "+study_summary")


@pytest.fixture(scope="module")
def project(built):
    return built("orders", build)


@pytest.mark.parametrize("study", LAYOUTS)
def test_revenue_and_customers_are_those_of_the_shop(project, study):
    def query(table):
        return project.query(
            f"from main_churnmart.{table} where study = '{study}'", "warehouse.duckdb"
        )

    net, months = SALES.total - SALES.refund, query("churn_by_period").sort_values("period")
    assert months.revenue.tolist() == pytest.approx(
        net.groupby(SALES["at"].dt.month).sum().tolist()
    )
    assert months.guest_revenue.sum() == pytest.approx(net[SALES.person == 0].sum())
    assert query("study_summary").customers.item() == SALES.person[SALES.person > 0].nunique()


def test_a_failed_order_is_no_visit(project):
    visits = project.query("select sum(event_count) from charges_days", "warehouse.duckdb")
    assert visits.iloc[0, 0] == (SALES.person > 0).sum()


def test_what_describes_an_order_is_a_measure_and_made_once(project):
    def measures(study):
        declared = project.settings()[study]["sources"]["events"]["measures"]
        return {name: kind for name, kind in declared.items() if isinstance(kind, str)}

    assert measures("first_line") == {
        "net_amount": "number",
        "lineitem_name": "category",
        "source": "category",
    }
    assert [name for name, kind in measures("transactions").items() if kind == "number"] == [
        "net_amount"
    ]
