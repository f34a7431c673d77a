"""The report says what the published tables say, and a browser shows it as it is."""

import html
import os
import re
import shutil

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from churnmart.errors import ChurnmartError
from churnmart.report import write_report

HOSTILE = "<script>hit=1</script>\"'><img src=x onerror=hit=1>{{7*7}}$x^$解約שלום"
MODEL_TABLES = [
    "call_list",
    "calibration",
    "confusion_matrix",
    "leaderboard",
    "lift",
    "score_reasons",
    "threshold_metrics",
]


def query(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(sql).fetchall()


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def article(report, study):
    articles = re.findall("<article.*?</article>", report.read_text("utf-8"), re.DOTALL)
    return next(found for found in articles if words(found).startswith(f"{study} "))


def rows(markup, css_class):
    """The cells' text, row by row, of the first table in or of that class."""
    table = re.search(f'class="(card )?{css_class}".*?</table>', markup, re.DOTALL)[0]
    return [
        [words(cell) for cell in re.findall("<td.*?</td>", row, re.DOTALL)]
        for row in re.findall("<tr.*?</tr>", table, re.DOTALL)[1:]
    ]


@pytest.fixture(scope="module")
def report(examples, tmp_path_factory):
    output = tmp_path_factory.mktemp("report") / "report.html"
    write_report(examples.database, output)
    return output


@pytest.fixture
def altered(examples, tmp_path):
    """`altered(study, *statements)` is the study's report after these changes to the tables."""

    def write(study, *statements):
        database = tmp_path / "churn.duckdb"
        shutil.copy(examples.database, database)
        with duckdb.connect(database) as connection:
            connection.execute("set variable hostile = ?", [HOSTILE + "W" * 5000])
            connection.execute(";".join(statements).replace("HOSTILE", "getvariable('hostile')"))
        write_report(database, tmp_path / "report.html", study)
        return tmp_path / "report.html"

    return write


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("There is no chromium on PATH.")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, chromium_sandbox=not is_root)


def show(browser, report, width):
    """The page, which has loaded quietly and fits the window."""
    # Without its content security policy, so that the escaping alone has to hold.
    page = browser.new_page(viewport={"width": width, "height": 900}, bypass_csp=True)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.goto(report.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(item => item.open = true)")
    assert requests == [report.as_uri()]
    assert complaints == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    return page


@pytest.mark.parametrize("study", ["saas", "telco", "telecom", "wow"])
def test_headlines_match_the_tables(examples, report, study):
    [(definition, rate, is_dated, days, churners, active, value)] = query(
        examples.database,
        f"""
        select
            churn_definition, churn_rate, studies.as_of is not null, label_period_days,
            sum(churn_probability), count(*), sum(value_at_risk)
        from studies inner join customer_scores using (study)
        where study = '{study}' and risk_rank is not null
        group by all
        """,
    )
    text = words(article(report, study))
    period = "period unknown" if days is None else f"over {days} days"
    assert text.startswith(f"{study} Simulated data {definition}")
    assert f"Churn rate {rate:.1%}" in text
    assert f"Expected to churn {churners:,.0f} of {active:,} active customers, {period}" in text
    assert ("customer-cutoff rows" in text) == is_dated
    if value is None:
        assert "Value at risk" not in text
    else:
        assert re.search(f"Value at risk {value:,.0f} [^,]*, {period}", text)


def test_lists_match_the_tables(examples, report):
    telco, database = article(report, "telco"), examples.database
    calls = query(
        database,
        """select customer_id, churn_probability, value_at_risk from call_list
        where study = 'telco' order by call_rank limit 10""",
    )
    assert [row[:3] for row in rows(telco, "calls")] == [
        [customer, f"{chance:.1%}", f"{value:.2f}"] for customer, chance, value in calls
    ]
    [(customers, rate, ratio, low, high)] = query(
        database,
        """select customers, churn_rate, risk_ratio, risk_ratio_low, risk_ratio_high
        from segment_risk where study = 'telco' and segment = 'month-to-month'""",
    )
    interval = f"{ratio:.1f}\N{MULTIPLICATION SIGN} {low:.1f}\N{EN DASH}{high:.1f}"
    segment = ["Contract month-to-month", f"{customers:,}", f"{rate:.1%}", "", interval]
    assert segment in rows(telco, "segments")
    models = query(database, "select log_loss_mean from leaderboard where study = 'telco'")
    assert [row[3] for row in rows(telco, "leaderboard")] == [f"{loss:.3f}" for (loss,) in models]


@pytest.mark.parametrize("split", ["test", "validation"])
def test_confusion_matrix_counts_the_test_rows_or_else_the_validation_rows(
    examples, report, altered, split
):
    if split == "validation":
        tables = ["calibration", "confusion_matrix", "lift", "threshold_metrics"]
        report = altered("telco", *(f"delete from {name} where split = 'test'" for name in tables))
    counts = query(
        examples.database,
        f"""
        select count(*) from predictions inner join studies using (study)
        where study = 'telco' and model = champion and split = '{split}'
        group by churned, churn_probability >= threshold
        order by churned desc, churn_probability >= threshold desc
        """,
    )
    telco = article(report, "telco")
    shown = [cell.split()[0] for row in rows(telco, "confusion") for cell in row]
    assert shown == [f"{count:,}" for (count,) in counts]
    assert f"The champion on {sum(count for (count,) in counts):,} {split} rows" in words(telco)


def test_only_complete_months_have_a_point(examples, report):
    [(complete, months)] = query(
        examples.database,
        """select count(*) filter (status = 'complete'), count(*)
        from churn_by_period where study = 'wow'""",
    )
    chart = re.search("Monthly churn rate.*?</figure>", article(report, "wow"), re.DOTALL)[0]
    assert len(re.findall("<use [^>]*fill: #c8442f", chart)) == complete < months
    assert "Incomplete month" in chart


def test_profit_says_that_its_period_is_unknown(altered):
    report = altered(
        "saas",
        "update studies set label_period_days = null",
    )
    assert re.search(
        r"gain would have earned [\d.,]+ .*The period is unknown", words(article(report, "saas"))
    )


def test_a_study_without_a_model_says_why_first(altered):
    report = altered(
        "telco",
        *(f"delete from {table}" for table in MODEL_TABLES),
        "update studies set champion = null, threshold = null, data_origin = 'mine.csv'",
        "update feature_importance set model_importance = null",
        "insert into model_checks values ('telco', 'leaks', 'warn', 'A leak.')",
        "insert into model_checks values ('telco', 'model_trained', 'fail', 'Too few churners.')",
    )
    text = words(article(report, "telco"))
    assert text.index("Too few churners.") < text.index("Warning") < text.index("Churn rate")
    assert "Riskiest segments" in text and "Drivers" in text
    assert not re.search("Whom to call|Expected to churn|ROC|In the model|imulated|None", text)


def test_a_study_without_outcomes_has_no_rate(altered):
    empty = [*MODEL_TABLES, "segment_risk", "feature_importance", "survival_curves"]
    report = altered(
        "wow",
        *(f"delete from {table}" for table in [*empty, "cohort_retention"]),
        "update studies set champion = null, churn_rate = null, labelled_rows = 0",
        "update churn_by_period set status = 'warm_up', churn_rate = null",
    )
    assert "Churn rate \N{EN DASH} No outcome is known yet." in words(article(report, "wow"))
    assert "<svg" not in article(report, "wow")


def test_large_tables_give_a_small_file(altered):
    copies = {
        "call_list": "call_rank + 10000 * n as call_rank",
        "column_roles": "feature || n as feature",
        "data_issues": "source_name || n as source_name",
        "feature_importance": "feature || n as feature",
        "segment_risk": "feature || n as feature",
        "survival_curves": "duration + n / 60 as duration",
    }
    report = altered(
        "telco",
        *(
            f"""insert into {table} select {table}.* replace ({change})
            from {table}, range(1, 60) as copies (n) where study = 'telco'"""
            for table, change in copies.items()
        ),
    )
    assert report.stat().st_size < 250_000


def test_the_same_tables_give_the_same_file(examples, report, tmp_path):
    write_report(examples.database, tmp_path / "saas.html", "saas")
    assert article(tmp_path / "saas.html", "saas") == article(report, "saas")
    assert (tmp_path / "saas.html").read_text("utf-8").count("<article") == 1


def test_errors_name_the_cause_and_keep_the_last_report(examples, tmp_path):
    output, other, notes = tmp_path / "report.html", tmp_path / "other.duckdb", tmp_path / "notes"
    output.write_text("the last report")
    notes.write_text("not a database")
    duckdb.connect(other).close()
    for arguments, message in [
        ((tmp_path / "missing.duckdb", output), "no database at .*missing.duckdb.*dbt build"),
        ((examples.database, output, "telko"), "no study 'telko'.*saas, telco, telecom, wow"),
        ((other, output), "Cannot read .*other.duckdb"),
        ((notes, output), "Cannot read .*notes"),
        ((other, other), "needs to end in .html"),
        ((examples.database, tmp_path / "absent" / "report.html", "telco"), "Cannot write"),
    ]:
        with pytest.raises(ChurnmartError, match=message):
            write_report(*arguments)
    assert output.read_text() == "the last report"
    assert set(tmp_path.iterdir()) == {output, other, notes}


@pytest.mark.parametrize("width", [390, 1280])
def test_a_browser_draws_every_chart(browser, report, width):
    page = show(browser, report, width)
    assert set(page.locator("#study-1 h4").all_inner_texts()) >= {
        "Monthly churn rate",
        "Revenue movements",
        "Survival",
        "Retention by signup month",
        "ROC curve",
        "Precision and recall",
        "Calibration",
        "Lift",
        "Profit of the offer",
        "Confusion matrix",
    }
    # Grid lines and ticks are grey: only data is blue or red.
    charts = page.locator(".plot svg").evaluate_all("""charts => charts.map(chart => ({
        width: chart.getBoundingClientRect().width,
        marks: [...chart.querySelectorAll('path, use')].filter(
            mark => /#(2457a6|c8442f)/.test(mark.getAttribute('style')) && mark.getBBox().height
        ).length,
    }))""")
    assert len(charts) > 20
    assert all(chart["width"] > 280 and chart["marks"] for chart in charts)


def test_customers_text_stays_text(browser, altered):
    report = altered(
        "telco",
        "update studies set churn_definition = HOSTILE, data_origin = HOSTILE",
        "update model_checks set message = HOSTILE, status = 'warn'",
        "update column_roles set source_name = HOSTILE, reason = HOSTILE",
        "update segment_risk set segment = HOSTILE",
        "update survival_curves set segment = HOSTILE || segment, unit = HOSTILE",
        "update leaderboard set model = HOSTILE",
        "update data_issues set source_name = HOSTILE, issue = HOSTILE, example = HOSTILE",
        "insert into churn_reasons values ('telco', 'contract', HOSTILE, 12, 0.25)",
        "delete from score_reasons where customer_id not in "
        "(select customer_id from call_list where call_rank <= 10)",
        "update score_reasons set customer_id = HOSTILE || customer_id, value = HOSTILE",
        """create or replace table call_list as
        select
            study, call_rank, HOSTILE || customer_id as customer_id,
            HOSTILE as gender, null::varchar as kept_by_another_study,
            columns('^(churn_probability|predicted_churn|value_at_risk|expected_gain)$')
        from call_list where call_rank <= 10""",
    )
    assert report.stat().st_size < 250_000
    for width in [390, 1280]:
        page = show(browser, report, width)
        assert page.evaluate("window.hit") is None
        assert page.locator("script, img, [onerror]").count() == 0
    whole = [".definition", ".alert", ".segments td", ".drivers td", ".stated td", ".customer"]
    for selector in [*whole, ".kept", ".lifecycle .axis", ".leaderboard td", ".issues td"]:
        assert HOSTILE in page.locator(selector).first.inner_text(), selector
    for selector in [".reason", ".lifecycle figure:last-child li"]:
        assert HOSTILE[:30] in page.locator(selector).first.inner_text(), selector
    assert "kept_by_another_study" not in page.content()
