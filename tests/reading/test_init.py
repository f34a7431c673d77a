"""What `init` decides, and where it asks instead."""

import re
import subprocess
import sys

import pandas as pd
import pytest

import samples
from support import Project, churnmart


@pytest.fixture
def init(tmp_path):
    def run(table, *flags, kind="--customers", fails=False, **options):
        table.to_csv(tmp_path / "input.csv", index=False, **options)
        return churnmart(
            "init", tmp_path / "My Shop", kind, tmp_path / "input.csv", *flags, fails=fails
        )

    return run


def cycle(*values, size=600):
    return (list(values) * size)[:size]


def line(output, header):
    return next(row for row in output.splitlines() if row.strip().startswith(f"{header} "))


def test_columns_that_no_model_should_see(init):
    table = samples.customers().assign(
        constant="x",
        row=range(1, 601),
        surname=[f"Name{n % 200}" for n in range(600)],
        order_id=[f"o{n * 7}" for n in range(600)],
        comment=[f"called on day {n} about the bill" for n in range(600)],
        plan_name=cycle("Small", "Large"),
        zip=cycle("01067", "10115"),
        price=cycle(*map(str, range(20)), "unknown"),
        app_version=cycle("2.3.10", "2.4.11"),
        mobile_revenue=[1000.25 + n for n in range(600)],
        income_at_signup=cycle(40_000, 45_500, 52_000),
        last_login=cycle(44_805, 43_762, 45_001),
        birthday=cycle(18_000, 25_000, 36_000),
        first_salary=cycle(44_805, 43_762, 45_001),
        margin=cycle(*map(str, range(20)), "#DIV/0!"),
        children=cycle("0", "1", "2", "3+"),
    )
    output = init(table)
    expected = {
        "constant": "the same in every row", "row": "a row number", "surname": "a name", "order_id": "an identifier",
        "comment": "free text", "plan_name": "category", "zip": "category", "price": "number", "children": "category",
        "income_at_signup": "number", "last_login": "excel", "birthday": "excel", "first_salary": "number",
        "margin": "number",
        "app_version": "category", "mobile_revenue": "number", "signup": "date",
        "churn": "blank is to be scored (50)",
    }  # fmt: skip
    assert {
        header: words for header, words in expected.items() if words not in line(output, header)
    } == {}


@pytest.mark.parametrize(
    ("values", "churned"),
    [
        (["Yes", "no ", "NO"], 200),
        (["1.0", "0", "0.0"], 200),
        (["Yes", "No", "Unknown"], 200),
        (["Exited", "Stayed", "Stayed"], 200),
        (["yes", "TRUE", "1", "churned", "no", "0"], 400),
    ],
)
def test_obvious_labels(init, values, churned):
    mapping = line(init(samples.customers().assign(churn=cycle(*values))), "churn")
    assert sum(map(int, re.findall(r"is churned \((\d+)\)", mapping))) == churned


AMBIGUOUS = {
    "three statuses": ({"churn": cycle("Stayed", "Churned", "Joined")}, [], "--churned-value"),
    "an opposite label": (
        {"is_active": cycle("yes", "no", "no")},
        ["--label", "is_active"],
        "--churned-value",
    ),
    "a nameless majority": ({"y": cycle("1", "1", "0")}, ["--label", "y"], "--churned-value"),
    "a label of something else": (
        {"repurchased": cycle("1", "0", "0")},
        ["--label", "repurchased"],
        "--churned-value",
    ),
    **{
        f"a label named {name}": (
            {name: cycle("1", "0", "0")},
            ["--label", name],
            "--churned-value",
        )
        for name in ("playing_after_6_months", "d30_return", "churn_prevented", "with_us")
    },
    "errors as values": (
        {"spend": cycle("#DIV/0!", "1", "2", "3")},
        ["--value", "spend"],
        "error: '#DIV/0!'",
    ),
    "errors as labels": ({"churn": cycle("#NAME?", "yes", "no")}, ["--label", "churn"], "'#NAME?'"),
    "errors as a feature": ({"plan": cycle("#REF!", "a", "b")}, [], "'#REF!'"),
    "one date of another kind": (
        {"signup": ["05.06.2022", *cycle("2022-01-30", size=599)]},
        [],
        "'05.06.2022' could",
    ),
    "dates that are none": (
        {"signup": cycle(*["30/01/2022"] * 5, "31/02/2022", "1/2/2022")},
        [],
        "such as '31/02/2022'",
    ),
    **{
        f"the format {pattern}": ({}, ["--date-format", pattern], "is not a pattern")
        for pattern in ("%d/%Q/%Y", "DD/MM/YYYY", "%")
    },
    "a flag given twice": ({}, ["--value", "spend", "--value=age"], "--value was given 2 times"),
    "a status beside a flag": (
        {"state": cycle("active", "churned")},
        [],
        "--label; candidates: 'churn', 'state'",
    ),
    "an id on many rows": ({"customer_id": cycle(*range(100))}, [], "is on 6 rows"),
    "a value that is absent": ({}, ["--churned-value", "gone"], "'gone' is not in 'churn'"),
    "two labels": ({"exited": cycle("1", "0")}, [], "--label; candidates: 'churn', 'exited'"),
    "two ids": ({"user_id": range(600)}, [], "--id; candidates: 'customer_id', 'user_id'"),
    "a repeated id": (
        {"customer_id": ["c1", *map("c{}".format, range(1, 600))]},
        [],
        "'c1' is on 2 rows",
    ),
    "day or month": (
        {"signup": cycle("01/02/2024", "03/04/2024")},
        [],
        "--date-format '%d/%m/%Y' or",
    ),
    "day equal to month": ({"signup": cycle("01/01/24", "02/02/24")}, [], "--date-format"),
    "both orders": (
        {"signup": cycle("13/02/2024", "02/14/2024")},
        [],
        "both day-first and month-first",
    ),
    "a contradicted order": (
        {"signup": cycle("13/02/2024", "14/02/2024")},
        ["--date-format", "%m/%d/%Y"],
        "13/02",
    ),
    "two currencies": ({"spend": cycle("$5", "€7")}, [], "mixes the currencies"),
    "an unknown column": ({}, ["--value", "spent"], "The nearest are 'spend'"),
    "text as value": ({}, ["--value", "plan"], "--value needs numbers"),
    "a flag of another kind": ({}, ["--horizon-days", "30"], "--horizon-days does not apply"),
}


@pytest.mark.parametrize("case", AMBIGUOUS)
def test_doubt_is_a_message_and_writes_nothing(init, tmp_path, case):
    columns, flags, message = AMBIGUOUS[case]
    assert message in init(samples.customers().assign(**columns), *flags, fails=True)
    assert not (tmp_path / "My Shop").exists()


def test_a_mark_that_could_be_either(init):
    table = samples.customers().assign(spend=cycle("1.234", "12.500", "980"))
    assert "--decimal" in init(table, sep=";", fails=True)
    assert "decimal ','" in line(init(table.assign(rate=cycle("0,5", "1,25")), sep=";"), "spend")


def test_the_flag_settles_the_order_of_dates(init):
    table = samples.customers().assign(signup=cycle("01/02/2024", "03/04/2024"))
    assert "%m/%d/%Y" in line(init(table, "--date-format", "%m/%d/%Y"), "signup")


def test_a_second_study_is_added_and_nothing_is_overwritten(init, tmp_path):
    project = Project(tmp_path / "My Shop")
    init(samples.customers())
    project.edit("dbt_project.yml", "      kind:", "      # mine\n      kind:")
    project.edit("my_shop_features.sql", "    *,", "    *, 1 as mine,")
    assert "never overwrites" in init(samples.customers(), fails=True)
    init(samples.customers(), "--study", "second")
    assert list(project.settings()) == ["my_shop", "second"]
    assert "# mine" in (project.folder / "dbt_project.yml").read_text()
    assert "1 as mine" in (project.folder / "models/my_shop/my_shop_features.sql").read_text()


def test_a_horizon_is_proposed_from_the_gaps(init, tmp_path):
    days = pd.date_range("2023-01-01", periods=20, freq="25D")
    log = pd.DataFrame([(f"u{n}", day) for n in range(30) for day in days], columns=["user", "day"])
    assert "Proposed horizon: 30 days" in init(log, kind="--events")
    assert Project(tmp_path / "My Shop").settings()["my_shop"]["horizon_days"] == 30


def subscriptions(*periods):
    rows = [(f"c{n}", *period) for n in range(5) for period in periods]
    return pd.DataFrame(rows, columns=["customer_id", "start", "end", "mrr"])


def test_ends_that_look_inclusive_are_asked_about(init):
    rows = subscriptions(("2024-01-01", "2024-01-31", 10), ("2024-02-01", "", 10))
    assert "--end-inclusive" in init(rows, kind="--subscriptions", fails=True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda rows: rows.assign(expiry="2024-01-20"),
            "--end; candidates: 'end', 'expiry'",
        ),
        (lambda rows: rows.assign(end=["cancelled", *rows.end[1:]]), "holds 'cancelled'"),
        (
            lambda rows: rows.rename(columns={"mrr": "price"}).assign(term="year"),
            "--amount",
        ),
    ],
)
def test_doubt_about_subscriptions_is_a_message(init, change, message):
    assert message in init(
        change(subscriptions(("2024-01-01", "2024-03-01", 10))), kind="--subscriptions", fails=True
    )


def test_the_horizon_is_never_shorter_than_the_usual_gap(init):
    days = pd.date_range("2023-01-01", periods=8, freq="MS")
    log = pd.DataFrame([(f"u{n}", day) for n in range(30) for day in days], columns=["user", "day"])
    assert "Proposed horizon: 60 days" in init(log, kind="--events")


def test_both_totals_are_printed_where_plans_overlap(init):
    rows = subscriptions(("2024-01-01", "", 10), ("2024-02-01", "", 30))
    output = " ".join(init(rows, kind="--subscriptions").split())
    assert "200.00 if they add up, and 150.00 if the newest replaces" in output


@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_imports_nothing_heavy(flag):
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "from churnmart.cli import main; main()",
        flag,
    ]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "click" in result.stderr
    assert not re.search(r"\| +(dbt|sklearn|pandas|duckdb)$", result.stderr, flags=re.MULTILINE)


def test_percentages_beside_fractions_are_refused(init):
    table = samples.customers().assign(discount=cycle("10%", "0.1", "0"))
    assert "mixes percentages" in init(table, fails=True)


def test_a_stayed_label_that_sounds_like_churn_is_pointed_out(init):
    table = samples.customers().assign(churn=cycle("no", "no", "yes", "Yes - moved"))
    assert "once for each" in init(table, fails=True)
    assert "'yes - moved' will count as NOT churned" in init(table, "--churned-value", "yes")


def test_a_log_without_an_amount_names_the_likely_one(init):
    table = samples.events().rename(columns={"price": "Order Total"}).assign(tax_amount=1.5)
    assert "To count 'Order Total', write" in " ".join(init(table, kind="--events").split())


@pytest.mark.parametrize("header", ["customers.id", "Accounts ID", "users_uuid"])
def test_an_id_under_its_tables_name_comes_before_an_address(init, header):
    table = samples.events().rename(columns={"customer": header})
    output = init(table.assign(email=table[header] + "@example.com"), kind="--events")
    assert "customer_id" in line(output, header).split()


def test_a_tickets_requester_is_its_customer(init):
    table = samples.events().rename(columns={"customer": "Requester external id"})
    output = init(table.assign(ticket_id=range(len(table))), kind="--events")
    assert "customer_id" in line(output, "Requester external id")


@pytest.mark.parametrize("has_packages", [False, True])
def test_an_own_project_gets_the_flag_unless_it_has_packages(init, tmp_path, has_packages):
    (folder := tmp_path / "My Shop").mkdir()
    (folder / "dbt_project.yml").write_text("name: theirs\nprofile: theirs\n")
    if has_packages:
        (folder / "packages.yml").write_text("packages: [{local: ../utils}]\n")
    flag, output = "require_ref_searches_node_package_before_root", init(samples.customers())
    assert (flag in output) == has_packages != (flag in (folder / "dbt_project.yml").read_text())
